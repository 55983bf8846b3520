"""Turn what was seen during a test into recordings. The work waits until the test has passed."""

from __future__ import annotations

import re
from functools import cached_property

import msgspec

from ..matching.verdict import Purpose
from ..page.elements import Element, Page
from ..page.locators import Locator
from ..page.redaction import Redactor
from ..page.scenes import scene_of
from ..page.snapshot import read_snapshot
from ..page.uncollected import uncollected
from ..skills.baseline import Key, Recording
from ..skills.files import FORMAT
from ..skills.schema import Effect
from .browser import Call
from .keys import values_of

_LINEAGE = 4
_STRENGTH: tuple[Purpose | None, ...] = (None, "see", "read", "click", "enter")


class Snapshot(msgspec.Struct, dict=True):
    """Still unredacted, so it never leaves this process."""

    version: str
    reply: msgspec.Raw
    redactor: Redactor

    @cached_property
    def page(self) -> Page:
        return read_snapshot(self.reply, self.redactor)[0]


class Sight(msgspec.Struct):
    key: Key
    call: Call
    snapshot: Snapshot
    found: list[int]
    root: int | None
    arrival: float
    purpose: Purpose | None
    effects: list[Effect] = []
    lands: tuple[str, str] | None = None

    def used_for(self, purpose: Purpose | None) -> None:
        self.purpose = max(self.purpose, purpose, key=_STRENGTH.index)


@uncollected()
def record(sight: Sight, test: str, file: str) -> Recording:
    from ..matching.context import remember
    from ..matching.demands import is_data_item, is_positional, words_in
    from ..matching.lists import layout_of, like_items
    from ..matching.options import MOST_RECORDED, options_of

    page, call, first = sight.snapshot.page, sight.call, sight.found[0]
    locator, element = call.locator.map_text(sight.snapshot.redactor), page.elements[first]
    purpose = sight.purpose or ("read" if call.is_list else "click" if element.interactive else "see")
    if purpose == "click" and (element.takes_text or element.tag == "select"):
        purpose = "enter"
    layout, place = layout_of(page, sight.found) if call.is_list else None, None
    counts = is_positional(locator[call.fixed :]) or (len(sight.found) > 1 and not call.is_list)
    worded = any(words_in(link) for link in locator.links if link.kind != "role" or link.name)
    if counts and not (call.is_list or worded) and is_data_item(element):
        items = like_items(page, first, layout_of(page, [first]))
        at = items.index(first) if first in items else 0
        # "The third row" of a copied path was meant as that record; first and last are meanings of their own.
        place = -1 if "last" in str(locator) else at if at == 0 or purpose in ("read", "see") else None
        layout = None if place is None else layout_of(page, items or [first])
    return Recording(
        format=FORMAT,
        key=str(sight.key),
        locator=str(locator),
        values=values_of(call.locator),
        test=test,
        file=file,
        scene=scene_of(page),
        purpose=purpose,
        sighting=remember(page, first),
        lineage=[_outline(page.elements[at]) for at in list(page.ancestors(first))[:_LINEAGE]],
        count=len(sight.found),
        is_list=call.is_list,
        layout=layout,
        place=place,
        arrival=round(sight.arrival, 1),
        effects=sight.effects,
        lands=sight.lands and (sight.lands[0], sight.snapshot.redactor(sight.lands[1])),
        options=options_of(page, first)[:MOST_RECORDED] if element.tag == "select" else [],
        sturdy=_sturdy(sight, locator, purpose) if place is None else "",
    )


def _outline(element: Element) -> Element:
    return Element(
        element.tag, attrs={key: element.attrs[key][:80] for key in ("id", "class", "role") if key in element.attrs}
    )


def _sturdy(sight: Sight, locator: Locator, purpose: Purpose) -> str:
    own = locator[sight.call.fixed :]
    texts = [link.css or link.xpath or "" for link in own.links if link.kind not in ("id", "name")]
    if not any(re.search(r"[./>:]|\w \w", text) for text in texts) and not re.search(r"\d", str(own)):
        return ""
    from ..page.writing import Writer

    writer = Writer(sight.snapshot.page, locator.driver, sight.root, content=purpose != "read")
    best = next(writer.semantic(sight.found if sight.call.is_list else sight.found[:1]), own)
    return "" if best == own else str(locator[: sight.call.fixed] + best)
