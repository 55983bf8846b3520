"""What skills, cases and the last run say should change, with every hole filled in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec

from ..healing.findings import Finding
from ..page.descriptions import by_words
from ..page.locators import Locator, parse
from ..page.query import try_find
from ..page.templates import bind, fill
from ..page.writing import same_elements
from ..skills.baseline import Recording
from ..skills.cases import Case, Site
from ..skills.schema import Skill, SkillStep
from .selector_strings import with_other_spellings
from .tracing import function_of


@dataclass(eq=False)
class Repair:
    name: str  # the skill's id
    old: Locator
    candidates: list[Locator]  # new locators, best first; none if only steps are added
    route: str
    tests: set[str] = field(default_factory=set)
    steps: list[SkillStep] = field(default_factory=list)  # all but the new locator
    is_label: bool = False  # the new locator is for this action only
    case: Case | None = None
    recording: Recording | None = None
    findings: list[Finding] = field(default_factory=list)

    @property
    def sites(self) -> list[Site]:
        return [*self.case.calls, *self.case.builds] if self.case else []

    def serves(self, test: str) -> bool:
        return test in self.tests or function_of(test) in self.tests

    def accepts(self, locator: Locator) -> bool:
        """Whether this locator is known to find the element that the repair is for."""
        if locator in self.candidates:
            return True
        if (case := self.case) is None or locator[: case.fixed] != self.old[: case.fixed]:
            return False
        return same_elements(case.page, try_find(case.page, locator[case.fixed :], case.root), case.answer)


def repairs_of(skill: Skill, case: Case | None, tests: list[str], findings: list[Finding]) -> list[Repair]:
    """One repair for each locator that the skill is known to have served."""
    repairs: dict[Locator, Repair] = {}
    trigger = read_locator(skill.trigger.locator)
    first = read_locator(case.locator) if case else fill(trigger, {})
    if skill.scope == "scene" and first and (repair := _repair(skill, first, skill.steps, bind(trigger, first))):
        repair.case, repair.recording = case, case.recording if case else None
        repair.tests = set(tests) - {function_of(finding.test) for finding in findings}
        repair.candidates += _by_its_words(repair)
        repairs[first] = repair
    for finding in findings:
        if not (old := read_locator(finding.locator)):
            continue
        if old not in repairs:
            values = bind(trigger, old) if skill.scope == "scene" else None
            steps = finding.steps or [SkillStep(do="use", locator=finding.new_locator)]
            if (repair := _repair(skill, old, steps if values is None else skill.steps, values)) is None:
                continue
            repair.route, repair.recording = finding.route, case.recording if case else None
            repairs[old] = repair
        repairs[old].tests.add(finding.test)
        repairs[old].findings.append(finding)
        # A fallback that had to step in shows that the first choice does not last.
        repairs[old].candidates.sort(key=read_locator(finding.new_locator).__ne__)
    for repair in repairs.values():
        repair.candidates = with_other_spellings(repair.old, repair.candidates, case.after.target if case else None)
        if repair.old.driver == "selenium" and repair.old.links[-1].kind == "nth" and not repair.candidates:
            repair.old = repair.old[:-1]  # steps for one of the elements that `find_elements` gave
    return list(repairs.values())


def read_locator(code: str) -> Locator:
    """An empty locator for what is none, such as the text of a refusal that names no element."""
    try:
        return parse(code)
    except ValueError:
        return Locator()


def _repair(skill: Skill, old: Locator, steps: list[SkillStep], values: Mapping[str, str] | None) -> Repair | None:
    def filled(code: str) -> Locator | None:
        return read_locator(code) if values is None else fill(read_locator(code), values)

    repair = Repair(skill.id, old, [], skill.trigger.route)
    for step in steps:
        if (locator := filled(step.locator)) is None:
            return None
        if step.do not in ("use", "label"):
            repair.steps.append(msgspec.structs.replace(step, locator=str(locator), fallbacks=[]))
        elif locator and locator != old:
            repair.candidates = [locator, *filter(None, map(filled, step.fallbacks))]
            repair.is_label = step.do == "label"
    return repair


def _by_its_words(repair: Repair) -> list[Locator]:
    """A locator that names the element. On another page it finds a control of that name or nothing."""
    case = repair.case
    if not case or not repair.candidates or repair.is_label or case.is_list or case.after.twins:
        return []
    ways = by_words(case.after.target, repair.old.driver, content=case.purpose != "read")
    links = (way.as_link(repair.old.driver, relative=case.root is not None) for way in ways)
    locators = (repair.old[: case.fixed] + Locator((link,)) for link in links if link.kind != "test_id")
    return [locator for locator in locators if repair.accepts(locator)][:3]
