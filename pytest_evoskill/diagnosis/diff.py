"""The few lines of a DOM diff that explain one failure: the element, what holds it, and what is new beside it."""

from __future__ import annotations

from difflib import SequenceMatcher

from lxml import etree

from ..matching.units import label_of
from ..page.elements import TEST_ID_ATTRIBUTES, Element, Page, shorten
from ..skills.baseline import Recording

_SHOWN = ("id", *TEST_ID_ATTRIBUTES, "class", "name", "role", "aria-label", "disabled")
_HOLDERS = 3
_NEIGHBOURS = 3
_NEAR = 200  # pixels


def dom_diff(recording: Recording, page: Page, index: int | None) -> list[str]:
    """`index` is what the element became, or None if it is gone."""
    target = recording.sighting.target
    if index is None:
        holders = [f"  {_tag(holder)}" for holder in reversed(recording.lineage[:1])]
        return [
            *holders,
            f"-   {_tag(target, whole=True)}",
            *(f"+   {_tag(e, whole=True)}" for e in _newcomers(recording, page)),
        ]
    old = [*map(_tag, reversed(recording.lineage[:_HOLDERS])), _tag(target, whole=True)]
    above = [page.elements[at] for at in page.ancestors(index)][:_HOLDERS]
    new = [*map(_tag, reversed(above)), _tag(page.elements[index], whole=True)]
    lines: list[str] = []
    for kind, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            lines.append(f"  {'  ' * (new_to - 1)}{new[new_to - 1]}")
        else:
            lines += [f"- {'  ' * depth}{old[depth]}" for depth in range(old_from, old_to)]
            lines += [f"+ {'  ' * depth}{new[depth]}" for depth in range(new_from, new_to)]
    return lines if old != new else []


def _newcomers(recording: Recording, page: Page) -> list[Element]:
    """What is new near the place where the element was."""
    target = recording.sighting.target
    known = {label_of(other)[:40] for other in recording.sighting.context}

    def distance(element: Element) -> int:
        return abs(element.box[0] - target.box[0]) + abs(element.box[1] - target.box[1])

    near = (e for e in page.elements if e.visible and distance(e) < _NEAR and e.interactive == target.interactive)
    fresh = [e for e in near if (e.interactive or e.own_text) and label_of(e)[:40] not in known]
    return sorted(fresh, key=distance)[:_NEIGHBOURS]


def _tag(element: Element, *, whole: bool = False) -> str:
    """As HTML, escaped as HTML is."""
    try:
        node = etree.Element(
            element.tag, {key: shorten(element.attrs[key], 40) for key in _SHOWN if key in element.attrs}
        )
        node.text = shorten(element.text, 50) if whole else None
    except ValueError:
        return element.markup()
    html = etree.tostring(node, method="html", encoding="unicode")
    return html if whole else html.removesuffix(f"</{element.tag}>")
