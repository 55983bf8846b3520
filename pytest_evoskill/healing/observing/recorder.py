"""Turn what was seen during a test into recordings. The work waits until the test has passed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...deciding.obstacles import busy_signs, sign_of
from ...matching.context import remember
from ...matching.demands import is_data_item, is_positional, words_in
from ...matching.lists import is_a_list_of_data, layout_of, like_items, skips_an_item
from ...matching.options import MOST_RECORDED, options_of
from ...matching.parts import parts_in
from ...matching.tones import error_messages, tone_of
from ...matching.verdict import Purpose, Sighting
from ...page.elements import TEST_ID_ATTRIBUTES, Element, Page
from ...page.locators import Locator
from ...page.query import try_find
from ...page.scenes import Scene, scene_of
from ...page.uncollected import uncollected
from ...page.withholding import Withholder
from ...page.writing import Writer
from ...skills.baseline import Key, Mark, Recording
from ..journal import Caused, Healed, Journal, Looked, Probed, Seen, UsedFor
from ..keeping.needed_words import needed_words
from ..verifying.abstracting import abstracted
from .varying import is_recorded_with_other_values

_LINEAGE = 4
_STRENGTH: tuple[Purpose | None, ...] = (None, "see", "read", "click", "enter")


def recordings_of(journal: Journal) -> Iterator[Recording]:
    healed = {one.step for one in journal.all(Healed)}
    # Of a step that was polled, the last outcome counts.
    ends: list[Seen | Probed] = [*journal.all(Seen), *journal.all(Probed)]
    ends.sort(key=lambda end: (end.step, isinstance(end, Probed)))
    last: dict[Key, Seen | Probed] = {end.context.key: end for end in ends if end.step not in healed}
    for looked in journal.all(Looked):
        looked.snapshot.redactor.learn_codes_from(journal.redactor)
    for end in last.values():
        try:
            if end.context.wants_recording:
                recording = _of_an_element(journal, end) if isinstance(end, Seen) else _of_a_probe(journal, end)
                if not is_recorded_with_other_values(end.context, recording):
                    yield recording
        except Exception as error:
            journal.note_fault(error)


def _purpose(journal: Journal, seen: Seen) -> Purpose | None:
    """Waiting for an element and then using it is one need."""

    def own(one: Seen) -> Purpose | None:
        uses = [one.context.call.purpose, *(use.purpose for use in journal.all(UsedFor, one.step))]
        return max(uses, key=_STRENGTH.index)

    call = seen.context.call
    is_a_wait = own(seen) in (None, "see") and not call.is_assertion
    others = (one for one in journal.all(Seen) if one.context.call.locator == call.locator)
    return max((own(one) for one in others if is_a_wait or one.context.key == seen.context.key), key=_STRENGTH.index)


@uncollected()
def _of_an_element(journal: Journal, seen: Seen) -> Recording:
    page, context, redactor = seen.snapshot.page, seen.context, seen.snapshot.redactor
    call, locator = context.call, context.call.locator.map_text(redactor)
    purpose = _purpose(journal, seen) or "see"
    recording = of_a_page(context.key, page, locator, seen.found, purpose, is_list=call.is_list, fixed=call.fixed)
    same_step = [one for one in journal.all(Seen) if one.context.key == context.key]
    caused = [one for step in same_step for one in journal.all(Caused, step.step) if one.behaviour]
    # Of several commands on one element, such as clear and type, the last says most.
    behaviour = caused[-1].behaviour if caused else None
    # A step that was polled took as long as all its tries.
    polls = (one.context.started for one in journal.all(Probed) if one.context.key == context.key)
    polled = max(context.started - min(polls, default=context.started), 0)
    sites = journal.project.sites([*call.builds[-1:], *call.frames])
    recording = replace(
        recording,
        file=sites[0].file if sites else "",
        after=context.began.after,
        arrival=round(polled + max(one.arrival for one in same_step), 1),
        behaviour=behaviour and abstracted(behaviour, page, seen.found[0], redactor),
        action=caused[-1].armed.context.call.action if caused else "",
        sturdy=_sturdy(seen, locator, recording.purpose) if recording.place is None else "",
    )
    return withheld(recording, page)


def of_a_page(
    key: Key, page: Page, locator: Locator, found: Sequence[int], purpose: Purpose, *, is_list: bool, fixed: int = 0
) -> Recording:
    """All that a snapshot alone says about a step."""
    first, element = found[0], page.elements[found[0]]
    if is_list:
        purpose = "read"
    elif purpose == "click" and (element.takes_text or element.tag == "select"):
        purpose = "enter"
    layout, place = layout_of(page, found) if is_list else None, None
    # A list that picks one control out from among its like is a way to ask for that control.
    if layout and layout.share == "some" and len(found) == 1 and element.interactive:
        layout, purpose = None, "see"
    counts = is_positional(locator[fixed:]) or (len(found) > 1 and not is_list)
    worded = any(words_in(link) for link in locator.links if link.kind != "role" or link.name)
    if counts and not (is_list or worded) and is_data_item(element):
        items = like_items(page, first, layout_of(page, [first]))
        if first in items and is_a_list_of_data(page, items) and not _names_its_row(page, first, locator):
            at = items.index(first)
            # "The third row" of a copied path was meant as that record; first and last are meanings of their own.
            place = -1 if "last" in str(locator) else at if at == 0 or purpose in ("read", "see") else None
            place = place if place is None or not skips_an_item(page, items, place) else None
            layout = None if place is None else layout_of(page, items)
    return Recording(
        key=key,
        locator=str(locator),
        scene=scene_of(page),
        purpose=purpose,
        sighting=remember(page, first),
        tone=tone_of(page, first) if purpose in ("read", "see") else "",
        had_errors=bool(error_messages(page)),
        busy=sorted({sign_of(page.elements[at]) for at in busy_signs(page)})[:8],
        marks=list(_marks(page, first, locator[fixed:])),
        lineage=[_outline(page.elements[at]) for at in list(page.ancestors(first))[:_LINEAGE]],
        count=len(found),
        is_list=is_list,
        layout=layout,
        place=place,
        options=options_of(page, first)[:MOST_RECORDED] if element.tag == "select" else [],
    )


def _names_its_row(page: Page, index: int, locator: Locator) -> bool:
    """Then its positions are those inside the row, and the row is a record."""
    line = [page.elements[at] for at in (index, *page.ancestors(index))]
    row = next((at for at, one in enumerate(line) if one.tag in ("tr", "li", "article") or one.role == "row"), -1)
    names = [
        part for part in parts_in(locator) if part.value and part.attribute not in ("", "class", *TEST_ID_ATTRIBUTES)
    ]
    return any(part.is_true_of(one) and re.search(r"[\d‹]", part.value) for part in names for one in line[: row + 1])


def withheld(recording: Recording, page: Page) -> Recording:
    needed = needed_words(recording.sighting, recording.purpose, is_item=recording.layout is not None)
    withhold = Withholder(page, [recording.locator, *needed])
    is_telling = withhold.prose(recording.sturdy) != recording.sturdy
    return replace(withhold(recording), sturdy="" if is_telling else recording.sturdy)


@uncollected()
def _of_a_probe(journal: Journal, probed: Probed) -> Recording:
    """For a check of absence: what its locator found earlier in the test, which is what should be gone."""
    context = probed.context
    locator = context.redacted(context.call.locator)
    bare = Recording(
        key=context.key,
        locator=str(locator),
        scene=Scene(context.route, context.device),
        need="absence" if probed.is_absent else "probe",
        purpose="see",
        sighting=Sighting(Element("")),
    )
    for looked in reversed(journal.all(Looked)[: probed.snapshots]) if probed.is_absent else ():
        page = looked.snapshot.page
        if found := [at for at in try_find(page, locator[len(context.door) :]) if page.elements[at].visible]:
            is_any = (len(found) > 1 or is_data_item(page.elements[found[0]])) and not any(map(words_in, locator.links))
            bare.sighting, bare.layout = (
                remember(page, found[0]),
                layout_of(page, found) if is_any and not re.search(r"\d", str(locator)) else None,
            )
            return withheld(bare, page)
    return bare


def _marks(page: Page, index: int, locator: Locator) -> Iterator[Mark]:
    for part in parts_in(locator):
        line: Sequence[int] = [index] if part.where == "self" else list(page.ancestors(index))
        at = next((at for at in line if part.attribute == "class" and part.is_true_of(page.elements[at])), None)
        if at is not None and part.kind == "name":
            holder = page.elements[at]
            rest = set(holder.classes) - {part.value}
            siblings = (page.elements[other] for other in page.children[page.parents[at]][:100])
            is_item = holder.tag in ("tr", "li", "article") or (bool(rest) and holder.tag not in ("td", "th"))
            apart = any(
                one.tag == holder.tag and not part.is_true_of(one) and rest <= set(one.classes) for one in siblings
            )
            yield Mark(part.value, holder.paint, holder.classes[:12], is_item and apart)


def _outline(element: Element) -> Element:
    return Element(
        element.tag, attrs={key: element.attrs[key][:80] for key in ("id", "class", "role") if key in element.attrs}
    )


def _sturdy(seen: Seen, locator: Locator, purpose: Purpose) -> str:
    call = seen.context.call
    own = locator[call.fixed :]
    texts = [link.css or link.xpath or "" for link in own.links if link.kind not in ("id", "name")]
    if not any(re.search(r"[./>:]|\w \w", text) for text in texts) and not re.search(r"\d", str(own)):
        return ""
    writer = Writer(seen.snapshot.page, locator.driver, seen.root, content=purpose != "read")
    best = next(writer.semantic(seen.found if call.is_list else seen.found[:1]), own)
    return "" if best == own else str(locator[: call.fixed] + best)
