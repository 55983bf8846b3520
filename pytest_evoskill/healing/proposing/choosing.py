"""Say which elements of a snapshot a step may mean. No browser is needed, so stored cases replay through here."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from ...deciding.gate import other_words
from ...deciding.step import Diagnosis, Memory, Step, View
from ...matching import demands
from ...matching.cold import guess
from ...matching.guards import objection
from ...matching.lists import Layout, like_items, match_list
from ...matching.matcher import match
from ...matching.relax import relaxations
from ...matching.traits import name_of_value
from ...matching.units import label_of, units_of
from ...matching.verdict import Candidate, Verdict
from ...matching.vocabulary import tokens
from ...page.elements import Element, Page
from ...page.query import try_find
from ...page.uncollected import uncollected
from ...skills.baseline import Recording

_LIKELY = 0.15
_SUPPORT = (3.0, 2.0, 1.0)  # by how many parts a relaxed locator gave up


class Choice(msgspec.Struct, frozen=True):
    verdict: Verdict
    targets: Sequence[int] = ()  # none for a refusal
    items: Sequence[int] = ()  # for a position in a list: the whole list
    doubt: Diagnosis | None = None  # why the likeliest element, the first of the verdict, is no target


@uncollected()
def choose(step: Step, memory: Memory, view: View, *, hidden: bool = False) -> Choice:
    """For a locator that finds nothing, or nothing of use."""
    recording, sighting, page = memory.recording, memory.sighting_for(step), view.page
    if recording is None or sighting is None:
        guessed = guess(page, step.locator, view.root, step.purpose, step.is_list, step.name)
        return Choice(guessed.verdict, guessed.targets)
    if recording.layout is not None:
        return _choose_items(step, replace(recording, sighting=memory.latest or recording.sighting), view)
    seek = partial(
        match,
        sighting,
        page,
        step.purpose,
        support=support_of(step, recording, view) | dict.fromkeys(_followed(memory, view), _SUPPORT[0]),
        hidden=hidden or not sighting.target.visible,
        within=None if view.root is None else page.descendants(view.root),
        ranker=memory.ranker,
    )
    verdict = seek(avoid=avoided(memory, page))
    likely = [one for one in verdict.ranked if not one.objection and one.probability > _LIKELY]
    doubts = {one.index: doubt for one in likely if (doubt := other_words(step, memory, view, one.index))}
    if verdict.pick and verdict.pick.index not in doubts:
        return Choice(verdict, [verdict.pick.index])
    # A stranger in its place, such as the button of the menu that now holds it, must not end the search.
    second = seek(avoid=[*avoided(memory, page), *(page.elements[at] for at in doubts)]) if doubts else verdict
    if second.pick and not other_words(step, memory, view, second.pick.index):
        return Choice(replace(second, clear=False), [second.pick.index])
    return Choice(replace(verdict, pick=None, clear=False), doubt=doubts[verdict.pick.index] if verdict.pick else None)


def _followed(memory: Memory, view: View) -> list[int]:
    found = try_find(view.page, memory.followed, view.root) if memory.followed else []
    return found if len(found) == 1 else []


def avoided(memory: Memory, page: Page) -> list[Element]:
    return [element for element in page.elements if element.markup() in memory.avoid] if memory.avoid else []


def support_of(step: Step, recording: Recording, view: View) -> dict[int, float]:
    support: dict[int, float] = {}
    page = view.page
    for relaxed in relaxations(page, step.locator, view.root):
        shown = [index for index in relaxed.found if page.elements[index].visible] or relaxed.found
        if len(shown) == 1 or step.is_list or recording.count > 1:
            support.setdefault(shown[0], _SUPPORT[min(len(relaxed.lost), 2)])
    return support


def _choose_items(step: Step, recording: Recording, view: View) -> Choice:
    page = view.page
    assert recording.layout is not None
    purpose = step.purpose if recording.place is not None and step.purpose in ("click", "enter") else "read"
    verdict, items = match_list(recording.sighting, recording.layout, page, purpose, support_of(step, recording, view))
    if not items or (view.root is not None and not page.contains(view.root, items[0])):
        return Choice(verdict)
    if recording.place is not None:
        return Choice(verdict, items[recording.place : recording.place + 1 or None], items)
    if recording.layout.share == "spread":  # its structure was never one run of siblings, so only the locator can say
        sets = (relaxed.found for relaxed in relaxations(page, step.locator, view.root))
        items = next((found for found in sets if items[0] == found[0]), [])
    elif recording.layout.share == "some" and items == like_items(page, items[0], Layout(recording.layout.axis)):
        return Choice(replace(verdict, pick=None, why=["nothing now tells its items from the others beside them"]))
    return Choice(verdict, items)


def narrow(step: Step, memory: Memory, view: View) -> Choice:
    """For a locator that finds several. Two that nothing tells apart may be the bug: a row added twice."""
    page, found = view.page, view.found
    shown = [index for index in found if page.elements[index].visible]
    modal, sighting = page.open_dialog, memory.sighting_for(step)
    in_modal = [index for index in shown if modal is not None and page.contains(modal, index)]
    if sighting is not None:
        verdict = match(sighting, page, step.purpose, within=found, avoid=avoided(memory, page), ranker=memory.ranker)
        if verdict.pick is None and len(shown) == 1 and not objection(sighting, page, shown[0], step.purpose):
            verdict = _certain(shown[0], "it is the only one of them that is shown")
    elif len(shown) == 1:
        verdict = _certain(shown[0], "it is the only one of them that is shown")
    elif len(in_modal) == 1 and step.purpose in ("click", "enter"):
        verdict = _certain(in_modal[0], "it is the only one of them in the open dialog")
    else:
        verdict = Verdict(None, [Candidate(index, 1 / len(shown)) for index in shown[:5]])
    if verdict.pick is None:
        return Choice(verdict)

    def identity(index: int) -> tuple[str, ...]:
        element = page.elements[index]
        return element.role, label_of(element), element.section, element.dialog, element.record, element.column

    twins = sum(identity(index) == identity(verdict.pick.index) for index in shown)
    return Choice(replace(verdict, pick=None)) if twins > 1 else Choice(verdict, [verdict.pick.index])


def _certain(index: int, why: str) -> Verdict:
    pick = Candidate(index, 0.95)
    return Verdict(pick, [pick], why=[why])


def other_element(step: Step, memory: Memory, view: View) -> Choice | None:
    """For a locator that still resolves: the recorded element, if that is surely somewhere else now."""
    page, hit = view.page, view.found[0]
    recording, units = memory.recording, units_of(page)
    if recording is None or recording.is_list or step.purpose == "see":
        return None
    sighting, found = memory.latest or recording.sighting, units.face(hit)
    old, positional = sighting.face or sighting.target, demands.is_positional(step.locator) or recording.count > 1
    if step.purpose == "read":
        # Only a value under another heading is another value. Another order of rows may be what the test checks.
        moved = (
            old.column != found.column
            if old.column
            else not demands.is_data_item(old) and name_of_value(old) != name_of_value(found)
        )
        if not moved or old.role == "columnheader":
            return None
    elif (
        found.visible
        and not objection(sighting, page, hit, step.purpose)
        and tokens(label_of(old)) == tokens(label_of(found))
    ):
        return None
    choice = choose(step, memory, view)
    if step.purpose == "read" and choice.targets and name_of_value(units.face(choice.targets[0])) != name_of_value(old):
        return None
    if not choice.targets or units.actor(choice.targets[0]) == units.actor(hit):
        return None
    # A button that every record has is told from a record's own name by having had twins.
    other_command = sighting.twins > 0 and tokens(label_of(old)) != tokens(label_of(found))
    in_other_row = (
        demands.is_data_item(found) and not other_command and page.elements[choice.targets[0]].record != found.record
    )
    return None if positional and in_other_row and found.visible else choice
