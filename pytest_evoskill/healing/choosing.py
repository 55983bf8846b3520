"""Decide which elements of a snapshot a call means. No browser is needed, so stored cases replay through here."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import msgspec
from msgspec.structs import replace

from ..matching import demands
from ..matching.cold import guess
from ..matching.guards import objection
from ..matching.lists import Layout, any_item, like_items, match_list
from ..matching.matcher import match
from ..matching.ranker import Ranker
from ..matching.relax import relaxations
from ..matching.traits import name_of_value
from ..matching.units import kind_of, label_of, units_of
from ..matching.verdict import Candidate, Purpose, Sighting, Verdict
from ..matching.vocabulary import tokens
from ..page.elements import Element, Page
from ..page.locators import Link, Locator
from ..page.uncollected import uncollected
from ..page.writing import Writer
from ..skills.baseline import Recording

_MOST_WRITTEN = 20
_SUPPORT = (3.0, 2.0, 1.0)  # log-odds, by how many parts a relaxed locator gave up


class Sought(msgspec.Struct, frozen=True):
    locator: Locator  # redacted, and without the links of the frame or element searched in
    purpose: Purpose
    is_list: bool = False
    recording: Recording | None = None
    root: int | None = None
    parameters: Sequence[str] = ()
    avoid: Sequence[Element] = ()
    ranker: Ranker | None = None
    name: str = ""  # what the source calls the locator

    @property
    def sighting(self) -> Sighting | None:
        if self.recording is None:
            return None
        return any_item(self.recording.sighting) if self.recording.layout else self.recording.sighting


class Choice(msgspec.Struct, frozen=True):
    verdict: Verdict
    targets: Sequence[int] = ()  # none for a refusal
    items: Sequence[int] = ()  # for a position in a list: the whole list
    broken_promise: str = ""  # the element is there, but is not as the locator demands


@uncollected()
def choose(sought: Sought, page: Page, *, hidden: bool = False) -> Choice:
    """For a locator that finds nothing, or nothing of use."""
    recording = sought.recording
    if recording is None:
        guessed = guess(page, sought.locator, sought.root, sought.purpose, sought.is_list, sought.name)
        choice = Choice(guessed.verdict, guessed.targets)
    elif recording.layout is not None:
        choice = _choose_items(sought, recording, page)
    else:
        verdict = match(
            recording.sighting,
            page,
            sought.purpose,
            support=_support(sought, page),
            avoid=sought.avoid,
            hidden=hidden or not recording.sighting.target.visible,
            within=None if sought.root is None else page.descendants(sought.root),
            ranker=sought.ranker,
        )
        choice = Choice(verdict, [verdict.pick.index] if verdict.pick else [])
    if choice.targets and (broken := unmet_demand(sought, page, choice.targets[0])):
        return Choice(choice.verdict, broken_promise=broken)
    return choice


def _support(sought: Sought, page: Page) -> dict[int, float]:
    support: dict[int, float] = {}
    recording = sought.recording
    for relaxed in relaxations(page, sought.locator, sought.root):
        shown = [index for index in relaxed.found if page.elements[index].visible] or relaxed.found
        if len(shown) == 1 or sought.is_list or (recording and recording.count > 1):
            support.setdefault(shown[0], _SUPPORT[min(len(relaxed.lost), 2)])
    return support


def _choose_items(sought: Sought, recording: Recording, page: Page) -> Choice:
    assert recording.layout is not None
    purpose = sought.purpose if recording.place is not None and sought.purpose in ("click", "enter") else "read"
    verdict, items = match_list(recording.sighting, recording.layout, page, purpose, _support(sought, page))
    if not items or (sought.root is not None and not page.contains(sought.root, items[0])):
        return Choice(verdict)
    if recording.place is not None:
        return Choice(verdict, items[recording.place : recording.place + 1 or None], items)
    if recording.layout.share == "spread":  # its structure was never one run of siblings, so only the locator can say
        sets = (relaxed.found for relaxed in relaxations(page, sought.locator, sought.root))
        items = next((found for found in sets if items[0] == found[0]), [])
    elif recording.layout.share == "some" and items == like_items(page, items[0], Layout(recording.layout.axis)):
        return Choice(verdict, broken_promise="nothing now tells its items from the others beside them")
    return Choice(verdict, items)


def unmet_demand(sought: Sought, page: Page, index: int) -> str:
    """What the locator insists on and this element lacks."""
    face, acts = units_of(page).face(index), sought.purpose in ("click", "enter")
    for state in demands.states_in(sought.locator, acting=acts):
        if demands.state_mark(page, index, state) is None:
            return f"{face.describe()} is not in the state that the locator asks for"
    is_field = kind_of(face) in ("field", "choice", "toggle")
    for words in () if acts or (is_field and sought.purpose == "read") else demands.final_words(sought.locator):
        if not any(demands.says(page.elements[at], words) for at in (index, *page.descendants(index))):
            return f'the test checks for the words "{words}", and {face.describe()} does not say them'
    for words in demands.record_words(sought.locator):
        if words.casefold() not in _text_of_record(page, index):
            return f'the test asks for what stands by "{words}", and {face.describe()} does not'
    return ""


def _text_of_record(page: Page, index: int) -> str:
    """All the text of the element's row or card, or else of what closely holds it."""
    line = [index, *page.ancestors(index)]
    key = page.elements[index].record.partition(" | ")[0]
    rows = (at for at in line if page.elements[at].role == "row")
    cards = (at for at in line[1:] if key and key in page.elements[at].text and not page.elements[at].interactive)
    holder = next(chain(rows, cards), line[min(4, len(line) - 1)])
    return " ".join(page.elements[at].text for at in (holder, *page.descendants(holder))).casefold()


def narrow(sought: Sought, page: Page, found: Sequence[int]) -> Choice:
    """For a locator that finds several. Two that nothing tells apart may be the bug: a row added twice."""
    shown = [index for index in found if page.elements[index].visible]
    modal, sighting = page.open_dialog, sought.sighting
    in_modal = [index for index in shown if modal is not None and page.contains(modal, index)]
    if sighting is not None:
        verdict = match(sighting, page, sought.purpose, within=found, avoid=sought.avoid, ranker=sought.ranker)
        if verdict.pick is None and len(shown) == 1 and not objection(sighting, page, shown[0], sought.purpose):
            verdict = _certain(shown[0], "it is the only one of them that is shown")
    elif len(shown) == 1:
        verdict = _certain(shown[0], "it is the only one of them that is shown")
    elif len(in_modal) == 1 and sought.purpose in ("click", "enter"):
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


def other_element(sought: Sought, page: Page, hit: int) -> Choice | None:
    """For a locator that still resolves: the recorded element, if that is surely somewhere else now."""
    recording, units = sought.recording, units_of(page)
    if recording is None or recording.is_list or sought.purpose == "see":
        return None
    sighting, found = recording.sighting, units.face(hit)
    old, positional = sighting.face or sighting.target, demands.is_positional(sought.locator) or recording.count > 1
    if sought.purpose == "read":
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
        and not objection(sighting, page, hit, sought.purpose)
        and tokens(label_of(old)) == tokens(label_of(found))
    ):
        return None
    choice = choose(sought, page)
    if (
        sought.purpose == "read"
        and choice.targets
        and name_of_value(units.face(choice.targets[0])) != name_of_value(old)
    ):
        return None
    if not choice.targets or units.actor(choice.targets[0]) == units.actor(hit):
        return None
    # A button that every record has is told from a record's own name by having had twins.
    other_command = sighting.twins > 0 and tokens(label_of(old)) != tokens(label_of(found))
    in_other_row = (
        demands.is_data_item(found) and not other_command and page.elements[choice.targets[0]].record != found.record
    )
    return None if positional and in_other_row and found.visible else choice


def locators_for(sought: Sought, page: Page, choice: Choice) -> Iterator[Locator]:
    """Locators for a choice, best first. Each keeps what the old one demanded; those that keep its values lead."""
    old = sought.locator
    written = filter(
        None, (_keeping_demands(sought, page, choice.targets[0], new) for new in _write(sought, page, choice))
    )
    values = [
        *sought.parameters,
        *demands.record_words(old),
        *(words for words in demands.final_words(old) if _still_says(page, choice, words)),
    ]

    def flaws(new: Locator) -> int:
        return sum(value not in str(new) for value in values) + 9 * ("‹" in str(new) and "‹" not in str(old))

    kept: dict[Locator, int] = {}
    for new in islice(written, _MOST_WRITTEN):
        kept[new] = flaws(new)
        if list(kept.values()).count(0) == 3:
            break
    yield from sorted(kept, key=kept.__getitem__)
    yield from (new for new in written if new not in kept)  # the driver may disagree with all of those


def _still_says(page: Page, choice: Choice, words: str) -> bool:
    return words in page.elements[choice.targets[0]].text


def _write(sought: Sought, page: Page, choice: Choice) -> Iterator[Locator]:
    targets, old = choice.targets, sought.locator
    is_field = kind_of(page.elements[targets[0]]) in ("field", "choice", "toggle")
    content = (sought.purpose != "read" or is_field or bool(demands.final_words(old))) and not choice.items
    writer = Writer(page, old.driver, sought.root, content)

    def relaxed(most_lost: int) -> Iterator[Locator]:
        found = (r for r in relaxations(page, old, sought.root) if len(r.lost) <= most_lost)
        return (r.locator for r in found if writer.finds(r.locator, targets))

    if choice.items:
        last = sought.recording is not None and sought.recording.place == -1
        place = Locator((Link("nth", "-1" if last else str(choice.items.index(targets[0]))),))
        sets = (r.locator for r in relaxations(page, old, sought.root))
        whole = chain(sets, writer.semantic(choice.items), writer.structural(choice.items))
        yield from chain(relaxed(9), (locator + place for locator in whole if writer.finds(locator + place, targets)))
        return
    keeps_its_place = sought.recording is None and any(link.kind == "nth" for link in old.links)
    if (
        content
        and not sought.is_list
        and not keeps_its_place
        and not demands.states_in(old, acting=sought.purpose != "read")
    ):
        # A chain that only lost a class keeps its shape. A copied path is better off as the element's own words.
        is_filtered = old.links[-1].kind == "has_text"
        yield from (new for new in relaxed(1) if is_filtered and not new.links[0].value.isalpha())
        yield from chain(writer.mended(old, targets), writer.plain(targets))
        yield from writer.plain(targets, markup=True) if sought.parameters else ()
        yield from (new for new in relaxed(0) if not demands.is_positional(new))
    else:
        yield from chain(relaxed(9), writer.mended(old, targets))
    yield from chain(islice(writer.semantic(targets), 12), relaxed(9), writer.structural(targets))


def _keeping_demands(sought: Sought, page: Page, index: int, new: Locator) -> Locator | None:
    """The locator, if it would stop matching when the old one's condition stops holding."""
    acts = sought.purpose in ("click", "enter")
    if not set(demands.conditions_in(sought.locator)) <= set(demands.conditions_in(new)):
        return None
    if not acts and not demands.opaque_links(sought.locator) <= set(new.links):
        return None
    if not acts and kind_of(page.elements[index]) == "text":
        said = " ".join(words for link in new.links for words in demands.words_in(link)).casefold()
        if not all(words.casefold() in said for words in demands.final_words(sought.locator)):
            return None
    for state in demands.states_in(sought.locator, acting=acts):
        if state not in demands.states_in(new, acting=acts):
            mark, last = demands.state_mark(page, index, state), new.links[-1]
            if mark is None or mark[0] != index or last.css is None:
                return None
            new = new[:-1] + Locator(
                (Link("selector" if last.kind == "selector" else "css selector", last.css + mark[1]),)
            )
    return new
