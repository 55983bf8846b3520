"""The identity of a row or card: the few texts that tell it from its siblings."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..page.elements import Element, Page
from .vocabulary import tokens
from .words import other_value

_PASSING = re.compile(r"\bago\b|\bjust now\b|\b\d\d?:\d\d:\d\d\b", re.IGNORECASE)
_PLACE_IN_LINE = re.compile(r"#?\d{1,2}\.?")


def cells(record: str) -> list[str]:
    return [cell for cell in record.split(" | ") if any(map(str.isalnum, cell))]


def in_row(element: Element) -> bool:
    """Whether it lies in a row of data, as opposed to a table that only lays out a form."""
    return bool(element.column) and bool(element.record)


def record_key(element: Element, others: Iterable[str]) -> list[str]:
    """The first cells of its record, as many as no other record shares, without those that all of them have."""
    rivals = [set(cells(other)) for other in others if other != element.record]
    own = [cell for cell in cells(element.record) if not _PASSING.search(cell)]
    own = [cell for cell in own if not _PLACE_IN_LINE.fullmatch(cell)] or own
    telling = [cell for cell in own if not rivals or not all(cell in rival for rival in rivals)] or own
    key: list[str] = []
    for cell in telling:
        key.append(cell)
        rivals = [rival for rival in rivals if cell in rival]
        if not rivals:
            break
    return key


def record_cells(page: Page, index: int) -> list[str]:
    """The texts of the element's record. A table row gives all of them, as new columns may come first."""
    found = cells(page.elements[index].record)
    for at in (index, *page.ancestors(index)):
        if page.elements[at].role == "row":
            return found + [text for i in page.descendants(at)[:200] if (text := page.elements[i].own_text)]
    return found


def shows(cell: str, texts: list[str]) -> bool:
    """Whether one of the texts is this cell, perhaps decorated: "#1042" and "Order 1042" show "1042"."""
    wanted = tokens(cell)
    numbered = any(word[0].isdigit() for word in wanted)
    for text in texts:
        found = tokens(text)
        if found == wanted or tokens(re.sub(r"\(.*?\)|\s[·•–—]\s.*", "", text)) == wanted:
            return True
        if numbered and f" {' '.join(wanted)} " in f" {' '.join(found)} " and not other_value(cell, text):
            return True
    # A cell may have been split into several.
    return len(wanted) > 1 and any(
        tokens(" ".join(texts[at : at + length])) == wanted for length in (2, 3) for at in range(min(len(texts), 6))
    )
