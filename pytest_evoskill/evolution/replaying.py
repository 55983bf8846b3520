"""Replay a skill on a stored page, through the same gate as in a run, with no browser."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..deciding.gate import Admitted, admit
from ..deciding.step import Memory, Proposal, Step, View
from ..healing.proposing.memory import is_approved
from ..matching.ranker import Ranker
from ..matching.units import units_of
from ..page.elements import Element, Page
from ..page.locators import Locator, parse
from ..page.query import try_find
from ..page.scenes import device_of, route_of
from ..page.writing import same_elements
from ..skills.baseline import Key, Recording
from ..skills.cases import Case
from ..skills.retrieval import Fit, fit, for_scene
from ..skills.schema import Skill


def situation(case: Case, ranker: Ranker | None = None) -> tuple[Step, Memory, View]:
    """What the matcher and the gate were given."""
    step = Step(
        parse(case.locator)[case.fixed :], case.purpose, case.is_list, parameters=list(case.parameters.values())
    )
    return step, Memory(case.recording, ranker=ranker), View(case.page, root=case.root)


def is_admitted(found: Fit, case: Case, locator: Locator, hits: Sequence[int], ranker: Ranker | None = None) -> bool:
    """A scene skill goes by how its element looked when it was healed, as it does in a run."""
    step, memory, view = situation(case, ranker)
    if not case.recording and case.answer:
        memory = replace(memory, recording=case.as_recording(Key("", "", "", "", "")))
    elif found.reach == "scene":
        memory = replace(memory, latest=case.after, approved=[case.after] * is_approved(found.skill, case))
    return isinstance(admit(step, memory, view, Proposal("use", locator[case.fixed :], hits, fit=found)), Admitted)


def triggered(skill: Skill, locator: str, route: str, device: str) -> Fit | None:
    found = fit(skill, parse(locator))
    return found if found and for_scene([found], route, device) else None


def triggered_by(skill: Skill, case: Case) -> Fit | None:
    return triggered(skill, case.locator, route_of(case.page.url), device_of(case.page.width))


def spellings(found: Fit) -> list[Locator]:
    """The locators that the skill would try, in order."""
    codes = [code for step in found.skill.steps if step.do == "use" for code in (step.locator, *step.fallbacks)]
    return [locator for code in codes if (locator := found.locator(code, whole=True))]


def finds(
    found: Fit, page: Page, is_list: bool, root: int | None = None, fixed: int = 0
) -> Iterator[tuple[Locator, list[int]]]:
    """Each of its locators that finds as many elements as the call can use, with those elements."""
    for locator in spellings(found):
        hits = try_find(page, locator[fixed:], root)
        if len(hits) == 1 or (hits and is_list):
            yield locator, hits


def pick(found: Fit, case: Case, ranker: Ranker | None = None) -> list[int]:
    """The elements that the skill would hand to the test; none if it stands back."""
    usable = finds(found, case.page, case.is_list, case.root, case.fixed)
    return next((hits for locator, hits in usable if is_admitted(found, case, locator, hits, ranker)), [])


def is_answer(case: Case, hits: Sequence[int]) -> bool:
    """A long list is stored in part, so its first item stands for it."""
    units = units_of(case.page)
    return bool(hits) and (
        same_elements(case.page, hits[:1], case.answer[:1])
        or (case.purpose in ("click", "enter") and units.actor(hits[0]) == units.actor(case.answer[0]))
    )


def healthy_page(recording: Recording) -> Page:
    """What a recording keeps of the page that worked. The recorded element comes last."""
    sighting, scene = recording.sighting, recording.scene
    line = [*reversed(recording.lineage), sighting.target]
    elements = [Element("html"), *sighting.context, *line]
    first = len(elements) - len(line)
    return Page(elements, [-1, *[0] * first, *range(first, len(elements) - 1)], scene.url, scene.title)


def fires_when_healthy(skill: Skill, recording: Recording) -> Element | None:
    """The other element that the skill would accept on the page that worked, were the right one late."""
    found = triggered(skill, recording.locator, recording.scene.route, recording.scene.device)
    if found is None or recording.layout is not None:
        return None
    page = healthy_page(recording)
    step = Step(parse(recording.locator), recording.purpose, recording.is_list)
    for locator, hits in finds(found, page, recording.is_list):
        verdict = admit(step, Memory(recording), View(page), Proposal("use", locator, hits, fit=found))
        if isinstance(verdict, Admitted):
            return None if page.contains(hits[0], len(page.elements) - 1) else page.elements[hits[0]]
    return None


def without_answer(case: Case) -> Case | None:
    """The case as it would be had a bug removed the element. Its negative examples are all that is left to pick."""
    page, units = case.page, units_of(case.page)
    tops = {min(units.actor(index), *units.members[units.head[index]]) for index in case.answer}
    gone = {at for top in (*tops, *case.answer) for at in (top, *page.descendants(top))}
    if case.is_list or case.root in gone or 0 in gone:
        return None
    moved = {old: new for new, old in enumerate(at for at in range(len(page.elements)) if at not in gone)}
    elements = [page.elements[at] for at in moved]
    # Whatever held the element no longer shows its words.
    for top in tops:
        for at in (moved[above] for above in page.ancestors(top) if above in moved):
            held, words = elements[at], page.elements[top].text
            elements[at] = replace(
                held, text=held.text.replace(words, "", 1).strip(), name=held.name.replace(words, "", 1).strip()
            )
    rest = replace(page, elements=elements, parents=[moved.get(page.parents[at], -1) for at in moved])
    return replace(
        case,
        page=rest,
        root=None if case.root is None else moved[case.root],
        answer=[],
        recording=case.recording or case.as_recording(Key("", "", "", "", "")),
        negatives=[moved[at] for at in case.negatives if at in moved],
    )
