"""How far a skill is trusted now: its status, its verification on this machine and the versions before it."""

from __future__ import annotations

import msgspec

from ..healing.findings import Run
from ..skills.lifecycle import Lifecycle
from ..skills.schema import Skill, Status


class Ancestor(msgspec.Struct):
    id: str
    version: int
    status: Status
    new_locator: str


class Standing(msgspec.Struct):
    id: str
    file: str
    status: Status
    version: int
    score: float
    passes: int
    passes_to_promote: int
    false_triggers: int
    last_failure: str
    ancestors: list[Ancestor]

    @property
    def verification(self) -> str:
        if self.status in ("candidate", "probation"):
            return f"{self.status}, {self.passes} of {self.passes_to_promote} verified passes, score {self.score:.2f}"
        return f"{self.status}, score {self.score:.2f}"


def standing_of(skill: Skill, lifecycle: Lifecycle) -> Standing:
    library, counter = lifecycle.library, lifecycle.counter(skill)
    ancestors = sorted(lifecycle.ancestors(skill), key=lambda parent: -parent.version)
    return Standing(
        id=skill.id,
        file=library.path_of(skill.id).relative_to(library.folders.root).as_posix(),
        status=skill.status,
        version=skill.version,
        score=counter.score,
        passes=counter.passes,
        passes_to_promote=lifecycle.settings.passes_to_promote,
        false_triggers=counter.false_triggers,
        last_failure=counter.last_failure,
        ancestors=[Ancestor(parent.id, parent.version, parent.status, parent.new_locator) for parent in ancestors],
    )


def standings(run: Run, lifecycle: Lifecycle) -> dict[str, Standing]:
    """For the run's skills that are in the project. Built-in skills have no standing."""
    named = {*(f.skill for f in run.findings), *run.new_skills, *(skill for skill, _ in run.status_changes)}
    skills = lifecycle.library.skills
    return {skill: standing_of(skills[skill], lifecycle) for skill in sorted(named & skills.keys())}
