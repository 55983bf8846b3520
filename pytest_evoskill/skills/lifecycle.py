"""How a skill earns and loses trust. Counters are local, so only a change of status touches a tracked file."""

from __future__ import annotations

from contextlib import suppress

import msgspec

from .files import FORMAT, StoreError, read_json, write_json
from .library import Library
from .schema import ANYWHERE, Skill, Status
from .settings import Settings

ACTIVE = ("candidate", "promoted", "probation")


def is_evolved(skill: Skill) -> bool:
    """Whether it stands for several repairs. Such a skill lists every skill that it replaces among its parents."""
    return skill.scope != "scene" or skill.trigger.route == ANYWHERE


class Counter(msgspec.Struct, omit_defaults=True):
    score: float
    runs: int = 0  # that were counted, for or against
    passes: int = 0
    failures_in_a_row: int = 0
    false_triggers: int = 0
    tests: list[str] = []
    last_failure: str = ""


class Counters(msgspec.Struct):
    format: int = FORMAT
    skills: dict[str, Counter] = {}
    avoid: dict[str, list[str]] = {}  # for a route and locator, the picks whose effect was wrong


class Lifecycle:
    """Use it under `Folders.locked()`, and `save()` at the end."""

    def __init__(self, library: Library, settings: Settings) -> None:
        self.library, self.settings = library, settings
        self._path = library.folders.local / "counters.json"
        self.counters = Counters()
        self.changes: list[tuple[str, Status]] = []
        with suppress(StoreError):  # absent or damaged, they start again from the skill files
            self.counters = read_json(self._path, Counters)

    def counter(self, skill: Skill) -> Counter:
        return self.counters.skills.setdefault(skill.id, Counter(skill.score))

    def tests_of(self, skill: Skill) -> list[str]:
        return sorted({*skill.tests, *self.counter(skill).tests})

    def count_run(self, skill_id: str, *, failure: str = "", false_trigger: bool = False) -> None:
        """Count one run in which the skill was used: a verified pass, unless `failure` says what went wrong."""
        skill, settings = self.library.skills[skill_id], self.settings
        counter = self.counter(skill)
        counter.score = round(settings.score_memory * counter.score + (1 - settings.score_memory) * (not failure), 4)
        counter.runs += 1
        counter.passes += not failure
        counter.failures_in_a_row = counter.failures_in_a_row + 1 if failure else 0
        counter.false_triggers += false_trigger
        counter.last_failure = failure
        if skill.status not in ACTIVE:
            return
        if failure and counter.score < settings.retire_under:
            self.set_status(skill_id, "retired")
        elif counter.failures_in_a_row >= settings.failures_to_probation:
            self.set_status(skill_id, "probation")
        elif skill.status == "probation" and not failure:
            self.set_status(skill_id, "candidate")
        elif not failure and counter.passes >= settings.passes_to_promote and not counter.false_triggers:
            self.promote(skill_id)

    def promote(self, skill_id: str) -> None:
        """Promote a skill, and retire the versions that it replaces."""
        skill = self.library.skills[skill_id]
        if skill.status == "promoted":
            return
        self._fresh_start(skill)
        self.set_status(skill_id, "promoted")
        for parent in self.replaced_by(skill):
            if parent.status != "rejected" and not self._awaits_other_parts(skill, parent):
                self.set_status(parent.id, "retired")

    def _awaits_other_parts(self, part: Skill, whole: Skill) -> bool:
        """A rule that was split by scene stays until none of its parts is still a candidate."""
        others = (other for other in self.library.skills.values() if whole.id in other.parents)
        return _is_narrower(part, whole) and any(other.status == "candidate" for other in others)

    def reject(self, skill_id: str) -> None:
        self.set_status(skill_id, "rejected")

    def rollback(self, skill_id: str) -> list[Skill]:
        """Retire a version and bring back those that it replaced, each with the status that it had."""
        skill = self.library.skills[skill_id]
        parents = [self.library.skills[id] for id in skill.parents if id in self.library.skills]
        if skill.status == "retired":
            self._fresh_start(skill)
            self.set_status(skill_id, "candidate")
            return [skill]
        if not parents:
            raise StoreError(f"{skill_id} has no earlier version. `evoskill reject {skill_id}` stops its use.")
        self.set_status(skill_id, "retired" if skill.status != "rejected" else "rejected")
        covered = {id for parent in parents if parent.retired_from == "promoted" for id in parent.parents}
        parents = [parent for parent in parents if parent.id not in covered]
        for parent in parents:
            if parent.status == "retired":
                self._fresh_start(parent)
                self.set_status(parent.id, parent.retired_from or "candidate")
        return parents

    def replaced_by(self, skill: Skill) -> list[Skill]:
        """Its ancestors, except a merged skill that other scenes still need."""
        return [old for old in self.ancestors(skill) if old.scope != "scene" or not _is_narrower(skill, old)]

    def ancestors(self, skill: Skill) -> list[Skill]:
        found: dict[str, Skill] = {}
        waiting = list(skill.parents)
        while waiting:
            if (parent := self.library.skills.get(waiting.pop())) and parent.id not in (skill.id, *found):
                found[parent.id] = parent
                waiting += [] if is_evolved(parent) else parent.parents
        return list(found.values())

    def set_status(self, skill_id: str, status: Status) -> None:
        skill = self.library.skills[skill_id]
        if skill.status == status:
            return
        counter = self.counter(skill)
        if status in ("probation", "candidate"):
            counter.passes = 0
        kept = {"retired_from": skill.status} if status == "retired" else {}
        self.library.update(skill_id, status=status, score=round(counter.score, 2), tests=self.tests_of(skill), **kept)
        self.changes.append((skill_id, status))

    def save(self) -> None:
        write_json(self._path, self.counters)

    def _fresh_start(self, skill: Skill) -> None:
        counter = self.counter(skill)
        counter.failures_in_a_row = counter.false_triggers = 0
        counter.score = max(counter.score, self.settings.score_memory)


def _is_narrower(skill: Skill, other: Skill) -> bool:
    return other.trigger.route == ANYWHERE != skill.trigger.route
