"""What must hold for a skill on the cases that it was learned from. Each fault is one sentence."""

from __future__ import annotations

from collections.abc import Iterator

from ..deciding.step import element_name
from ..matching.options import options_of
from ..matching.ranker import Ranker
from ..matching.units import units_of
from ..page.query import try_find
from ..page.scenes import route_of
from ..report.text import count
from ..skills.cases import Case, read_case
from ..skills.library import Library
from ..skills.lifecycle import is_evolved
from ..skills.retrieval import Fit
from ..skills.schema import Skill
from .replaying import fires_when_healthy, is_admitted, is_answer, spellings, triggered_by, without_answer


def cases_of(library: Library, skill: Skill) -> list[Case]:
    """Its own case or, for an evolved skill, those of the skills that it replaces."""
    parents = [id for id in skill.parents if id not in library.skills or not is_evolved(library.skills[id])]
    found = (read_case(library.folders, id) for id in (parents if is_evolved(skill) else [skill.id]))
    return [case for case in found if case]


def faults(skill: Skill, case: Case, ranker: Ranker | None = None) -> Iterator[str]:
    found = triggered_by(skill, case)
    if found is None:
        yield f"its trigger does not fit {case.locator} on {route_of(case.page.url)}, which it was learned from"
        return
    proven_here = found.reach == "scene"
    if proven_here and skill.trigger.element != element_name(case.recording):
        yield f"its trigger names {skill.trigger.element!r}, and the recording is of {element_name(case.recording)!r}"
    yield from _other_steps(found, case)
    if not any(step.do == "use" for step in skill.steps):
        relocated = any(step.do == "use" for step in case.steps)
        if relocated or not found.allows(units_of(case.page).face(case.answer[0])):
            yield f"it no longer leads to {_name(case, case.answer[0])}"
        return
    yield from _locators(found, case, ranker)
    if case.recording and (other := fires_when_healthy(skill, case.recording)):
        yield f"on the healthy page it picks {other.describe()}"
    yield from _negatives(found, case, ranker)


def _locators(found: Fit, case: Case, ranker: Ranker | None) -> Iterator[str]:
    """The first locator must do the work alone: a fallback would hide a bad edit."""
    use, wanted = next(step for step in found.skill.steps if step.do == "use"), _name(case, case.answer[0])
    # The driver confirmed these on the whole page, and the stored part may be too small to show it.
    confirmed = {code for step in case.steps if step.do == "use" for code in (step.locator, *step.fallbacks)}
    for code in (code for code in (use.locator, *use.fallbacks) if code not in confirmed):
        locator = found.locator(code, whole=True)
        hits = try_find(case.page, locator[case.fixed :], case.root) if locator else []
        if hits and not is_answer(case, hits):
            yield f"{code} finds {_name(case, hits[0])}, not {wanted}"
        elif code == use.locator and not hits:
            yield f"{code} does not find {wanted}"
        elif code == use.locator and (len(hits) < len(case.answer) if case.is_list else len(hits) > 1):
            yield f"{code} finds {count(len(hits), 'element')}, not {len(case.answer)}"
    if not any(is_admitted(found, case, locator, case.answer, ranker) for locator in spellings(found)[:1]):
        yield f"its constraints, its `avoid` or the gate rule out {wanted}"


def _negatives(found: Fit, case: Case, ranker: Ranker | None) -> Iterator[str]:
    if (rest := without_answer(case)) is None:
        return
    hits = try_find(rest.page, spellings(found)[0][rest.fixed :], rest.root) if spellings(found) else []
    only = hits[0] if len(hits) == 1 and hits[0] in rest.negatives else None
    if only is not None and is_admitted(found, rest, spellings(found)[0], hits, ranker):
        yield f"with the element gone it picks {_name(rest, only)}, which is a negative example"


def _other_steps(found: Fit, case: Case) -> Iterator[str]:
    """The page was kept after these steps, when a banner has gone. So each is compared with the one that ran."""
    steps, ran = ([step for step in side if step.do != "use"] for side in (found.skill.steps, case.steps))
    for step in steps:
        offered = options_of(case.page, case.answer[0]) if step.do == "option" else []
        if offered and step.value not in (text for option in (*offered, *((s.value,) for s in ran)) for text in option):
            yield f'"{step.value}" is not an option of {_name(case, case.answer[0])}'
    if not case.steps:
        return
    if [(step.do, step.was, step.value) for step in steps] != [(step.do, step.was, step.value) for step in ran]:
        yield f"its steps are not those that were verified: {', '.join(step.do for step in case.steps)}"
        return
    for step, verified in zip(steps, ran, strict=True):
        now, then = (found.locator(side.locator) if side.locator else None for side in (step, verified))
        hits = [try_find(case.page, locator[case.fixed :]) if locator else [] for locator in (now, then)]
        if now != then and not (hits[0] and hits[0] == hits[1]):
            yield f"its {step.do} step has {step.locator}, which is not known to find what {verified.locator} did"


def _name(case: Case, index: int) -> str:
    return units_of(case.page).face(index).describe()
