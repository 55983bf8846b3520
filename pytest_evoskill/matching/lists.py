"""A list heals to the whole new set of like items, found by structure and never by its count or texts."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from ..page.elements import Element, Page
from .verdict import Purpose, Sighting, Verdict

_ITEM_TAGS = ("tr", "li", "article", "option")
_PASSING_CLASS = re.compile(r"odd|even|first|last|active|selected|current|hover|focus")


class Layout(msgspec.Struct, omit_defaults=True):
    """How the recorded items lay: along `axis`, as all of their like, some of them, or over several parents."""

    axis: str = ""
    share: Literal["all", "some", "spread"] = "all"
    cells: int = 0  # how many parts with text the first item had


def layout_of(page: Page, items: Sequence[int]) -> Layout:
    steps = (page.elements[index].path.split("/") for index in (items[0], items[-1]))
    axis = next((one.partition("[")[0] for one, other in zip(*steps, strict=False) if one != other), "")
    alike = set(like_items(page, items[0], Layout(axis)))
    return Layout(
        axis, "all" if alike == set(items) else "some" if alike > set(items) else "spread", cells_of(page, items[0])
    )


def cells_of(page: Page, item: int) -> int:
    return sum(bool(page.elements[at].own_text) for at in (item, *page.descendants(item)[:50]))


def like_items(page: Page, index: int, layout: Layout) -> list[int]:
    """The elements that stand where this one does, in each sibling of its row, card or item."""
    elements, path = page.elements, page.elements[index].path
    line = [index, *page.ancestors(index)][:7]
    line = [at for at in line if elements[at].tag not in ("td", "th") or layout.axis in ("td", "th")]
    marked = [
        at for at in line if elements[at].tag in (_ITEM_TAGS if layout.axis in ("", *_ITEM_TAGS) else layout.axis)
    ]
    by_path = _by_path(page)
    # A wrapper of the item's own may have the tag that the list runs along.
    is_plain = bool(marked) and elements[marked[0]].tag not in (*_ITEM_TAGS, "td", "th")
    for item in line[:3] if is_plain else marked[:1] or line:
        if (parent := page.parents[item]) < 0:
            break
        below = path[len(elements[item].path) :]
        siblings = [at for at in page.children[parent] if elements[at].tag == elements[item].tag]
        if layout.share == "some" or elements[item].tag not in (*_ITEM_TAGS, "td", "th"):
            role = elements[item].role if layout.share == "all" else ""
            siblings = [
                at for at in siblings if _kind(elements[at]) == _kind(elements[item]) or elements[at].role == role != ""
            ]
        found = [at for sibling in siblings if (at := by_path.get(elements[sibling].path + below)) is not None]
        if len(found) > 1 or (marked and not is_plain):
            return found
    return [index]


def _holders(page: Page, items: Sequence[int]) -> list[int]:
    """The row, card or list item of each."""
    lines = [[item, *page.ancestors(item)] for item in items]
    if len(items) == 1:
        return [at for at in lines[0] if page.elements[at].tag in _ITEM_TAGS or page.elements[at].role == "row"][:1]
    return [
        next(at for at in line if page.contains(page.parents[at], items[0] if line is lines[-1] else items[-1]))
        for line in lines
    ]


def is_a_list_of_data(page: Page, items: Sequence[int]) -> bool:
    """As opposed to a form, a row of commands or a table of captions and values, whose parts only look alike."""
    elements, holders = [page.elements[at] for at in items], _holders(page, items)
    heads = any(page.elements[at].role == "columnheader" for at in (items[0], *page.ancestors(items[0])))
    commands = {element.label for element in elements if element.role == "button"}
    is_tabled = any(page.elements[at].tag == "tr" for at in holders)
    has_captions = is_tabled and not elements[0].column and all(len(page.children[at]) == 2 for at in holders)
    is_marked = all(page.elements[at].role in ("row", "listitem", "article") for at in holders)
    is_repeated = (
        len(items) > 1
        and len({tuple(map(_kind, (e, page.elements[at]))) for e, at in zip(elements, holders, strict=False)}) == 1
    )
    has_own_words = (
        len({e.caption for e in elements}) == len(items) > 1 and not is_marked and not elements[0].interactive
    )
    return (
        bool(holders)
        and len(commands) < 2
        and not (heads or has_captions or has_own_words)
        and (is_marked or is_repeated)
    )


def skips_an_item(page: Page, items: Sequence[int], place: int) -> bool:
    """Whether a row before this place lacks the element, so that another row's has moved up into it."""
    holders = _holders(page, items)
    if not holders or not -len(holders) <= place < len(holders):
        return False
    own = page.elements[holders[place]]

    def is_a_row(at: int) -> bool:
        other, is_heading = page.elements[at], all(page.elements[cell].tag == "th" for cell in page.children[at])
        is_alike = other.tag == own.tag and (own.tag in _ITEM_TAGS or _kind(other) == _kind(own))
        return is_alike and other.visible and bool(other.text) and not (other.tag == "tr" and is_heading)

    rows = [at for at in page.children[page.parents[holders[place]]] if at in holders or is_a_row(at)]
    return rows[place] != holders[place]


def _kind(element: Element) -> frozenset[str]:
    return frozenset(name for name in element.classes if not _PASSING_CLASS.search(name))


def _by_path(page: Page) -> dict[str, int]:
    if "paths" not in page.memo:
        page.memo["paths"] = {element.path: index for index, element in enumerate(page.elements)}
    paths: dict[str, int] = page.memo["paths"]
    return paths


def any_item(sighting: Sighting) -> Sighting:
    """The sighting without what ties it to one record: the data may differ, the place is what counts."""

    def anonymous(element: Element) -> Element:
        is_data = bool(element.column) or element.tag in _ITEM_TAGS
        return replace(element, record="", caption="" if is_data else element.caption)

    target = sighting.target
    return replace(
        sighting,
        target=anonymous(target),
        face=sighting.face and anonymous(sighting.face),
        key=[],
        twins=0,
        context=[
            e for e in sighting.context if (e.tag, e.box[0], e.section) != (target.tag, target.box[0], target.section)
        ],
    )


def match_list(
    sighting: Sighting, layout: Layout, page: Page, purpose: Purpose, support: Mapping[int, float]
) -> tuple[Verdict, list[int]]:
    """The verdict on the list's first item, and all its items. Later items must not compete with the first."""
    from .matcher import match

    sought = any_item(sighting)
    in_head = "/thead[" in sighting.target.path
    first_items = {i for i, element in enumerate(page.elements) if in_head or "/thead[" not in element.path}
    while True:
        verdict = match(sought, page, purpose, support=support, within=first_items)
        later = {
            below
            for candidate in verdict.ranked
            for item in like_items(page, candidate.index, layout)[1:]
            for below in (item, *page.descendants(item))
        }
        if not later & first_items:
            break
        first_items -= later
    return verdict, like_items(page, verdict.pick.index, layout) if verdict.pick else []
