"""Turn what was seen during a test into recordings. The work waits until the test has passed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...matching.context import remember
from ...matching.demands import is_data_item, is_positional, words_in
from ...matching.lists import layout_of, like_items
from ...matching.options import MOST_RECORDED, options_of
from ...matching.parts import parts_in
from ...matching.tones import error_messages, tone_of
from ...matching.verdict import Purpose, Sighting
from ...page.elements import Element, Page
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
    page, context, first = seen.snapshot.page, seen.context, seen.found[0]
    call, element, redactor = context.call, page.elements[first], seen.snapshot.redactor
    locator = call.locator.map_text(redactor)
    purpose = "read" if call.is_list else _purpose(journal, seen) or "see"
    if purpose == "click" and (element.takes_text or element.tag == "select"):
        purpose = "enter"
    layout, place = layout_of(page, seen.found) if call.is_list else None, None
    counts = is_positional(locator[call.fixed :]) or (len(seen.found) > 1 and not call.is_list)
    worded = any(words_in(link) for link in locator.links if link.kind != "role" or link.name)
    if counts and not (call.is_list or worded) and is_data_item(element):
        items = like_items(page, first, layout_of(page, [first]))
        at = items.index(first) if first in items else 0
        # "The third row" of a copied path was meant as that record; first and last are meanings of their own.
        place = -1 if "last" in str(locator) else at if at == 0 or purpose in ("read", "see") else None
        layout = None if place is None else layout_of(page, items or [first])
    same_step = [one for one in journal.all(Seen) if one.context.key == context.key]
    caused = [one for step in same_step for one in journal.all(Caused, step.step) if one.behaviour]
    # Of several commands on one element, such as clear and type, the last says most.
    behaviour = caused[-1].behaviour if caused else None
    sites = journal.project.sites([*call.builds[-1:], *call.frames])
    recording = Recording(
        key=context.key,
        locator=str(locator),
        file=sites[0].file if sites else "",
        scene=scene_of(page),
        purpose=purpose,
        sighting=remember(page, first),
        after=context.began.after,
        tone=tone_of(page, first) if purpose in ("read", "see") else "",
        had_errors=bool(error_messages(page)),
        marks=list(_marks(page, first, locator[call.fixed :])),
        lineage=[_outline(page.elements[at]) for at in list(page.ancestors(first))[:_LINEAGE]],
        count=len(seen.found),
        is_list=call.is_list,
        layout=layout,
        place=place,
        arrival=round(max(one.arrival for one in same_step), 1),
        behaviour=behaviour and abstracted(behaviour, page, first, redactor),
        action=caused[-1].armed.context.call.action if caused else "",
        options=options_of(page, first)[:MOST_RECORDED] if element.tag == "select" else [],
        sturdy=_sturdy(seen, locator, purpose) if place is None else "",
    )
    return _withheld(recording, page)


def _withheld(recording: Recording, page: Page) -> Recording:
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
            return _withheld(bare, page)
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
