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
    for item in marked[:1] or line:
        if (parent := page.parents[item]) < 0:
            break
        below = path[len(elements[item].path) :]
        siblings = [at for at in page.children[parent] if elements[at].tag == elements[item].tag]
        if layout.share == "some" or elements[item].tag not in (*_ITEM_TAGS, "td", "th"):
            siblings = [at for at in siblings if _kind(elements[at]) == _kind(elements[item])]
        found = [at for sibling in siblings if (at := by_path.get(elements[sibling].path + below)) is not None]
        if len(found) > 1 or marked:
            return found
    return [index]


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
