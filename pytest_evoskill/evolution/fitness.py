"""Measure a skill by replaying it on every stored case and on what is kept of every healthy page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from ..deciding.step import element_name
from ..healing.project import Project
from ..page.scenes import route_of
from ..skills.baseline import Recording
from ..skills.cases import Case
from ..skills.lifecycle import ACTIVE, is_evolved
from ..skills.retrieval import Fit, is_on
from ..skills.schema import Skill
from .replaying import finds, fires_when_healthy, is_answer, pick, triggered_by, without_answer

T = TypeVar("T")
# Rough costs in seconds. They are not timed, so that the same library gives the same plan on every machine.
_VAIN_LOOK, _FLOW_STEP = 0.05, 0.3


@dataclass
class Fitness:
    """Cases are named by the id of the skill that they were stored with."""

    rescued: set[str] = field(default_factory=set)
    missed: set[str] = field(default_factory=set)  # its own cases, and those where its locator finds something
    false_triggers: list[tuple[str, str]] = field(default_factory=list)  # the route, and what happened there
    coverage: float = 0.0
    value: float = 0.0

    @property
    def rescue(self) -> float:
        return len(self.rescued) / max(len(self.rescued) + len(self.missed), 1)


class Bench:
    """A project's evidence: the cases behind the skills in use, those of rejected skills, and the recordings."""

    def __init__(self, project: Project) -> None:
        self.project, self.settings = project, project.settings
        self.skills = skills = project.lifecycle.library.skills
        self.active = [skills[id] for id in sorted(skills) if skills[id].status in ACTIVE]
        owners = {id for skill in self.active for id in self._owners(skill)}
        owners -= {old for id in owners for old in skills[id].parents}  # of a page that has changed again
        rejected = {id for id, skill in skills.items() if skill.status == "rejected" and not is_evolved(skill)}
        self.cases = {id: case for id in sorted(owners - rejected) if (case := project.case_of(skills[id]))}
        self._wrong = {id: case for id in sorted(rejected) if (case := project.case_of(skills[id]))}
        self._by_route: dict[str, list[tuple[str, Case]]] = defaultdict(list)
        self._healthy: dict[str, list[Recording]] = defaultdict(list)
        for id, case in (*self.cases.items(), *self._wrong.items()):
            self._by_route[route_of(case.page.url)].append((id, case))
        for recording in project.baseline.of_elements():
            self._healthy[recording.scene.route].append(recording)
        self._measured: dict[str, Fitness] = {}

    def _owners(self, skill: Skill) -> list[str]:
        """The skills whose cases it answers for."""
        parents = [id for id in skill.parents if id in self.skills and not is_evolved(self.skills[id])]
        return parents if is_evolved(skill) else [skill.id]

    def route_of(self, case_id: str) -> str:
        return route_of(self.cases[case_id].page.url)

    def fitness(self, skill: Skill) -> Fitness:
        if skill.id not in self._measured:
            self._measured[skill.id] = self._measure(skill)
        return self._measured[skill.id]

    def _measure(self, skill: Skill) -> Fitness:
        result, own, looks, vain = Fitness(), {skill.id, *self._owners(skill)}, 0, 0
        for id, case in _on(skill, self._by_route):
            found = triggered_by(skill, case)
            if found is None or _is_about_another_element(found, case):
                continue
            hits, looks = self._pick(found, case), looks + 1
            vain += not hits
            if id in self._wrong:
                wrong = "picks what a person rejected" if is_answer(case, hits) else ""
            elif is_answer(case, hits):
                result.rescued.add(id)
                rest = without_answer(case) if found.reach == "domain" else None
                wrong = "picks another element when the right one is gone" if rest and self._pick(found, rest) else ""
            else:
                wrong = f"picks {case.page.elements[hits[0]].describe()}" if hits else ""
                if id in own or any(finds(found, case.page, case.is_list, case.root, case.fixed)):
                    result.missed.add(id)
            if wrong:
                result.false_triggers.append((route_of(case.page.url), f"for {case.locator} it {wrong}"))
        for recording in _on(skill, self._healthy):
            if other := fires_when_healthy(skill, recording):
                what = f"for {recording.locator} it picks {other.describe()} on the healthy page"
                result.false_triggers.append((recording.scene.route, what))
        settings, looks = self.settings, max(looks, 1)
        result.coverage = len(result.rescued) / max(len(self.cases), 1)
        added_time = _VAIN_LOOK * vain / looks + _FLOW_STEP * sum(step.do != "use" for step in skill.steps)
        result.value = (
            settings.rescue_weight * result.rescue
            + settings.coverage_weight * result.coverage
            - settings.false_trigger_weight * len(result.false_triggers)
            - settings.added_time_weight * min(added_time, 1)
        )
        return result

    def _pick(self, found: Fit, case: Case) -> list[int]:
        if not any(step.do == "use" for step in found.skill.steps):
            return case.answer  # it only clears the way, and the case's page is the one after that
        return pick(found, case, self.project.ranker)


def _on(skill: Skill, by_route: Mapping[str, list[T]]) -> Iterator[T]:
    return (item for route, items in by_route.items() if is_on(skill.trigger.route, route) for item in items)


def _is_about_another_element(found: Fit, case: Case) -> bool:
    """One locator may mean two elements of a route, each with a scene skill of its own."""
    return found.reach == "scene" and not found.values and found.skill.trigger.element != element_name(case.recording)
