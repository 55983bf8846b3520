"""Rank the recorded locators by how likely they are to break, and plan their sturdier equivalents."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import prod

from ..page.locators import Link, Locator
from ..page.redaction import DIGEST
from ..page.stability import is_generated, is_numbered
from ..page.syntax import attribute_of, is_position, path_of, text_of
from ..skills.baseline import Recording
from .evidence import Evidence
from .fitting import fits, is_vague, surely_is
from .planning import Plan, Planner
from .repairs import Repair, read_locator
from .selector_strings import with_other_spellings
from .tracing import Trace

# Each thing that a locator depends on, with a rough chance that a redesign changes it. Only the order matters.
WEIGHTS = {
    "generated id or class": 0.7,
    "copied path": 0.4,
    "position": 0.3,
    "numbered id": 0.3,
    "whole class attribute": 0.3,
    "class": 0.2,
    "wording": 0.15,
    "nesting": 0.1,
    "id or attribute": 0.1,
    "tag": 0.05,
    "role": 0.05,
    "test id": 0.02,
}
FRAGILE = 0.3  # from this risk up, an equivalent is offered
_NAMES = {"wording", "id or attribute", "role", "test id"}
_COPIED_STEPS = 3  # parent-to-child steps
_STATE = re.compile(r":(?!nth-|first-|last-|has-text|text)[a-z]|\[(?:aria-(?!label)|disabled|checked|open)")


@dataclass(frozen=True)
class Risk:
    locator: Locator
    risk: float
    reasons: list[str]
    sturdy: Locator  # empty if there is none
    recordings: list[Recording]


def risks(evidence: Evidence) -> list[Risk]:
    """The riskiest first."""
    found = []
    for locator, recordings in evidence.recordings.items():
        if locator:
            reasons = sorted(set(_dependencies(locator)), key=list(WEIGHTS).index)
            found.append(Risk(locator, risk_of(locator), reasons, _sturdy(locator, recordings), recordings))
    return sorted(found, key=lambda risk: (-risk.risk, str(risk.locator)))


def risk_of(locator: Locator) -> float:
    return round(1 - prod(1 - WEIGHTS[name] for name in _dependencies(locator)), 3)


def place_of(risk: Risk, trace: Trace) -> str:
    first = risk.recordings[0]
    uses = [use for use in trace.of_test(first.test) if fits(use, risk.locator) and not is_vague(use)]
    uses.sort(key=lambda use: not surely_is(use, risk.locator))
    return uses[0].place if uses else first.file


def plan_sturdy(found: list[Risk], evidence: Evidence, trace: Trace) -> Plan:
    """A locator that has broken since its recording is left to its skill: its equivalent is of the old page."""
    broken = {read_locator(finding.locator) for finding in evidence.findings} | {r.old for r in evidence.repairs}
    evidence.repairs = []
    for risk in found:
        if risk.sturdy and risk.locator not in broken:
            # A test may have no recording yet.
            tests = {use.test for use in trace.uses if use.test and not use.probes and surely_is(use, risk.locator)}
            for recording in risk.recordings:
                candidates = with_other_spellings(risk.locator, [risk.sturdy], recording.sighting.target)
                repair = Repair("", risk.locator, candidates, recording.scene.route, {recording.test, *tests})
                repair.recording = recording
                evidence.repairs.append(repair)
    return Planner(trace, evidence, []).make(evidence.repairs)


def _sturdy(locator: Locator, recordings: list[Recording]) -> Locator:
    """The equivalent that all recordings agree on, if it names the element and loses none of the meaning."""
    offers = {recording.sturdy for recording in recordings}
    if len(offers) > 1 or risk_of(locator) < FRAGILE or _is_the_assertion(locator, recordings):
        return Locator()
    sturdy = read_locator(offer := offers.pop())
    leans_on = set(_dependencies(sturdy))
    is_named = leans_on <= _NAMES | {"tag", "nesting"} and bool(leans_on & _NAMES) and not DIGEST.search(offer)
    return sturdy if is_named and risk_of(sturdy) < risk_of(locator) else Locator()


def _is_the_assertion(locator: Locator, recordings: list[Recording]) -> bool:
    """As in: a `.success` is there, the button is `:enabled`, the first row reads 24."""
    purposes = {recording.purpose for recording in recordings}
    has_state = any(_STATE.search(re.sub(r"'[^']*'|\"[^\"]*\"", "", link.css or "")) for link in locator.links)
    leans_on = set(_dependencies(locator))
    return (
        "see" in purposes
        or has_state
        or ("read" in purposes and "position" in leans_on and "copied path" not in leans_on)
    )


def _dependencies(locator: Locator) -> Iterator[str]:
    for at, link in enumerate(locator.links):
        if at and link.kind not in ("nth", "has_text", "frame", "shadow"):
            yield "nesting"
        yield from _of_link(link.plain())


def _of_link(link: Link) -> Iterator[str]:
    if link.kind in ("frame", "shadow", "element"):
        return
    if link.kind == "role":
        yield from ["role", *["wording"] * bool(link.name)]
    elif link.kind in ("nth", "test_id"):
        yield "position" if link.kind == "nth" else "test id"
    elif link.css is None and link.xpath is None:
        yield "wording"
    elif (path := path_of(link)) is None:
        yield from ("nesting", "class")
    else:
        children = sum(step.joint in ("/", ">") for step in path.steps)
        yield from ["copied path"] * (children >= _COPIED_STEPS)
        yield from ["position"] * bool(path.position) + ["nesting"] * (len(path.steps) - 1)
        for step in path.steps:
            yield from ["tag"] * (step.tag not in ("", "*"))
            yield from map(_of_condition, step.parts)


def _of_condition(part: str) -> str:
    if is_position(part):
        return "position"
    name, value = attribute_of(part) or ("", "")
    if name in ("id", "class", "name", "for") and any(map(is_generated, value.split())):
        return "generated id or class"
    if name == "class":
        return "whole class attribute" if re.match(r"\[?@?class\s*=", part) else "class"
    if name.startswith(("data-test", "data-cy", "data-qa")):
        return "test id"
    if text_of(part) or name in ("aria-label", "title", "placeholder", "alt"):
        return "wording"
    return "numbered id" if is_numbered(value) or value.isdigit() else "id or attribute"
