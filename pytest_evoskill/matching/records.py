"""The identity of a row or card: the few texts that tell it from its siblings."""

from __future__ import annotations

import re
from bisect import bisect_left

from ..page.elements import Element, Page
from .units import Units, kind_of
from .vocabulary import tokens
from .words import other_value

_PASSING = re.compile(r"\bago\b|\bjust now\b|\b\d\d?:\d\d:\d\d\b", re.IGNORECASE)
_STEP_NUMBER = re.compile(r"\[\d+\]")
_MOST_PEERS = 40  # on each side
_PLACE_IN_LINE = re.compile(r"#?\d{1,2}\.?")


def cells(record: str) -> list[str]:
    return [cell for cell in record.split(" | ") if any(map(str.isalnum, cell))]


def in_row(element: Element) -> bool:
    """Whether it lies in a row of data, as opposed to a table that only lays out a form."""
    return bool(element.column) and bool(element.record)


def peers_of(units: Units, head: int) -> list[int]:
    """The units that play its part in other records: its column's cells, or twins built from the same template."""
    face, elements = units.face(head), units.page.elements
    if in_row(face):
        column = zip(units.heads, units.faces, strict=True)
        return [i for i, e in column if e.column == face.column and e.tag == face.tag and e.record != face.record]
    twins = units.twins(head)
    if face.caption and kind_of(face) == "text":
        captioned = zip(units.heads, units.faces, strict=True)
        twins = sorted({*twins, *(i for i, e in captioned if e.caption == face.caption and e.visible and i != head)})
    at, shape = bisect_left(twins, head), _STEP_NUMBER.sub("", face.path)
    return [
        twin
        for twin in twins[max(at - _MOST_PEERS, 0) : at + _MOST_PEERS]
        if _STEP_NUMBER.sub("", elements[twin].path) == shape
        or (face.interactive and "/tr[" in face.path and elements[twin].record)
    ]


def _territory(page: Page, index: int, peers: list[int]) -> list[str]:
    """The first texts of the largest part of the page that holds this element and none of its peers."""
    at = bisect_left(peers, index)
    beside = [peer for peer in peers[max(at - 1, 0) : at + 2] if peer != index]
    top = index
    for ancestor in page.ancestors(index):
        if any(page.contains(ancestor, peer) for peer in beside):
            break
        top = ancestor
    inside = (page.elements[i] for i in (top, *page.descendants(top)[:80]) if not page.contains(index, i))
    return [element.own_text[:60] for element in inside if element.visible and cells(element.own_text)][:6]


def record_key(units: Units, head: int, peers: list[int]) -> list[str]:
    """The texts that tell its record from its peers'. Nothing where it has no record to tell apart."""
    page, face = units.page, units.face(head)
    records = [page.elements[peer].record for peer in peers]
    # The record of a value may be no more than itself and its caption.
    if in_row(face) or (peers and face.record and face.record not in records and kind_of(face) != "text"):
        return _telling(cells(face.record), [set(cells(record)) for record in records])
    if not peers:
        return []
    everyone = sorted([head, *peers])
    nearest = sorted(peers, key=lambda peer: abs(peer - head))[:8]
    own, theirs = _territory(page, head, everyone), [set(_territory(page, peer, everyone)) for peer in nearest]
    return [] if any(set(own) <= other for other in theirs) else _telling(own, theirs)


def steady_cells(texts: list[str]) -> list[str]:
    """Without times, and without the number of its place in line."""
    own = [text for text in texts if not _PASSING.search(text)]
    return [text for text in own if not _PLACE_IN_LINE.fullmatch(text)] or own


def _telling(texts: list[str], rivals: list[set[str]]) -> list[str]:
    """The first texts, as many as no rival shares, without those that all of them have."""
    own = steady_cells(texts)
    key: list[str] = []
    for text in [text for text in own if not rivals or not all(text in rival for rival in rivals)] or own:
        key.append(text)
        rivals = [rival for rival in rivals if text in rival]
        if not rivals:
            break
    # Rows that differ only in their number are known by that.
    return key + [text for text in texts if rivals and _PLACE_IN_LINE.fullmatch(text)][:1]


def record_texts(units: Units, head: int) -> list[str]:
    """The texts that may name the unit's record. A table row gives all of its own, as new columns may come first."""
    page, face = units.page, units.face(head)
    found = cells(face.record)
    for at in (head, *page.ancestors(head)):
        if page.elements[at].role == "row":
            found += [text for i in page.descendants(at)[:200] if (text := page.elements[i].own_text)]
            if face.column:
                return found
            break
    peers = [] if in_row(face) else peers_of(units, head)
    return found + (_territory(page, head, peers) if peers else [face.section, face.caption])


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
