"""A native field that was rebuilt as a widget: a select as a list that opens, a date as one segment for each part."""

from __future__ import annotations

import re
from itertools import islice

from ..matching.options import successor
from ..matching.units import label_of
from ..matching.vocabulary import tokens
from ..page.elements import Element, Page
from ..skills.baseline import Recording

_ISO_PARTS = ("year", "month", "day")


def opens_a_list(element: Element) -> bool:
    return element.tag != "select" and (element.role == "combobox" or element.attrs.get("aria-haspopup") == "listbox")


def shown_options(page: Page, box: int | None) -> list[int]:
    """Those of the list that the box names or, if it names none, of any open list."""
    attrs, elements = {} if box is None else page.elements[box].attrs, page.elements
    ids = f"{attrs.get('aria-controls', '')} {attrs.get('aria-owns', '')}".split()
    lists = [at for at, element in enumerate(elements) if element.attrs.get("id") in ids]
    inside = [at for holder in lists for at in page.descendants(holder)] if lists else range(len(elements))
    return [
        at for at in inside if elements[at].role == "option" and elements[at].tag != "option" and elements[at].visible
    ]


def option_for(page: Page, box: int, wanted: str, recording: Recording | None) -> int | None:
    """The one shown option that says what the test's choice did."""
    options, before = shown_options(page, box), recording.options if recording else []
    labels = [label_of(page.elements[at]) for at in options]
    label = next((label for value, label in before if value == wanted), wanted)
    if label not in labels:
        label = (successor(label, [(one, one) for _, one in before], [(one, one) for one in labels]) or ("", ""))[1]
    is_usable = label and labels.count(label) == 1 and not page.elements[options[labels.index(label)]].disabled
    return options[labels.index(label)] if is_usable else None


def segments_of(page: Page, field: int) -> list[int]:
    """The segments that stand in for an input which is kept only to hold their value."""
    element = page.elements[field]
    is_spare = element.tag == "input" and (element.unreachable or not element.visible)
    for holder in islice(page.ancestors(field), 2) if is_spare else ():
        inside = [at for at in page.descendants(holder) if at != field and page.elements[at].visible]
        segments = [at for at in inside if page.elements[at].role == "spinbutton" and page.elements[at].tag != "input"]
        if len(segments) > 1 and not any(page.elements[at].tag == "input" for at in inside):
            return segments
    return []


def keys_for_field(page: Page, field: int, text: str) -> str:
    """What to type into the first segment, which hands on to the next. Nothing if the text does not fit them."""
    parts, segments = re.findall(r"\d+", text), [page.elements[at] for at in segments_of(page, field)]
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):  # as a native date input takes it, whatever order it shows
        said = [tokens(f"{one.attrs.get('data-type', '')} {one.name}") for one in segments]
        parts = [part for words in said for name, part in zip(_ISO_PARTS, parts, strict=True) if name in words]
    return "".join(part.zfill(2) for part in parts) if len(parts) == len(segments) else ""
