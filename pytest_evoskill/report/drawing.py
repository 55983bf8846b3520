"""Lay out the before and after pictures from recorded boxes. A drawing has no pixels, so it shows no typed value."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from ..healing.findings import Finding, Shape
from ..page.elements import Element, shorten

Box = tuple[int, int, int, int]

_WIDTH, _HEIGHT = 560, 280  # of the page that is shown, unless the element needs more
_MARGIN = 24
_FONT = 14
_LETTER = 0.5  # a letter's usual width, in font sizes
_LOOKS = {
    **dict.fromkeys(["button", "tab", "menuitem", "switch"], "button"),
    **dict.fromkeys(["textbox", "searchbox", "combobox", "listbox", "spinbutton", "checkbox", "radio"], "field"),
    **dict.fromkeys(["dialog", "alertdialog", "menu"], "layer"),
    **dict.fromkeys(["heading", "columnheader"], "heading"),
    **dict.fromkeys(["img", "image"], "image"),
    "link": "link",
}
_OUTLINED = ("layer", "area", "image", "field", "button")  # from back to front


class Label(NamedTuple):
    x: int
    y: int
    look: str
    text: str


class Drawing(NamedTuple):
    """Coordinates start at the top left of what is shown."""

    width: int
    height: int
    outlines: list[tuple[str, str]]  # a look, and the SVG path of all its boxes
    labels: list[Label]
    mark: Box | None  # the element, or where it used to be


def drawings(finding: Finding) -> tuple[Drawing | None, Drawing | None]:
    """Before and after, at one scale. A side of which nothing was recorded is None."""
    before, after = (e if e and e.box[2] > 0 and e.box[3] > 0 else None for e in (finding.before, finding.after))
    boxes = [element.box for element in (before, after) if element]
    scale = max([1, *(max((w + 2 * _MARGIN) / _WIDTH, (h + 2 * _MARGIN) / _HEIGHT) for _, _, w, h in boxes)])
    size = round(_WIDTH * min(scale, 2.5)), round(_HEIGHT * min(scale, 2.5))
    same_page = after is not None or finding.cause != "environment"  # on an error page, the old place means nothing
    return (
        _draw(before, finding.around_before, before.box if before else None, size),
        _draw(after, finding.around_after, boxes[-1] if boxes and same_page else None, size),
    )


def _draw(element: Element | None, around: list[Shape], mark: Box | None, size: tuple[int, int]) -> Drawing | None:
    shapes = [shape for shape in around if shape.box[2] > 1 and shape.box[3] > 1]
    if element and all(shape.box != element.box for shape in shapes):
        shapes.append(Shape(element.box, element.role, element.label))
    if not shapes:
        return None
    boxes = [shape.box for shape in shapes] + ([mark] if mark else [])
    focus = mark or (min(box[0] for box in boxes), min(box[1] for box in boxes), 0, 0)
    left, top = (_start(focus, boxes, axis, size[axis]) for axis in (0, 1))
    shapes = _uncovered([shape for shape in shapes if _overlap(shape.box, (left, top, *size))])

    paths: dict[str, list[str]] = defaultdict(list)
    labels = []
    worded = [shape for shape in shapes if shape.label]
    for shape in shapes:
        x, y, width, height = shape.box
        look = _LOOKS.get(shape.role, "text")
        holds_words = shape.label and _holds_words(shape, worded)
        if look == "text" and (holds_words or not shape.label or shape.role == "cell"):
            paths["area"].append(_rounded(x - left, y - top, width, height, 0))
        elif look in _OUTLINED:
            paths[look].append(_rounded(x - left, y - top, width, height, min(5, width // 2, height // 2)))
        letters = int(width / (_FONT * _LETTER)) + (3 if look in ("text", "link", "heading") else 0)
        if shape.label and not holds_words and look != "layer" and letters >= min(4, len(shape.label)):
            indent = width // 2 if look in ("button", "image") else 8 * (look == "field" or shape.role == "cell")
            middle = y - top + (height // 2 if height < 5 * _FONT else _FONT)
            labels.append(Label(x - left + indent, middle, look, shorten(shape.label, letters)))
    outlines = [(look, "".join(paths[look])) for look in _OUTLINED if look in paths]
    return Drawing(*size, outlines, labels, (mark[0] - left, mark[1] - top, *mark[2:]) if mark else None)


def _start(focus: Box, boxes: list[Box], axis: int, span: int) -> int:
    """Centre on the focus, but show as little blank page as possible."""
    first = min(box[axis] for box in boxes) - _MARGIN
    last = max(box[axis] + box[axis + 2] for box in boxes) + _MARGIN
    if last - first <= span:
        return (first + last - span) // 2
    centred = focus[axis] + min((focus[axis + 2] - span) // 2, -_MARGIN)
    return max(first, min(centred, last - span))


def _uncovered(shapes: list[Shape]) -> list[Shape]:
    """Leave out what lies under a dialog or menu. Shapes come in document order, so that is what came before it."""
    shown: list[Shape] = []
    for shape in shapes:
        if _LOOKS.get(shape.role) == "layer":
            shown = [under for under in shown if not _overlap(under.box, shape.box)]
        shown.append(shape)
    return shown


def _holds_words(shape: Shape, worded: list[Shape]) -> bool:
    """A row's label repeats its cells', so only the innermost is written. Of two with one box, the later is inner."""
    x, y, width, height = shape.box
    later = False
    for other in worded:
        if other is shape:
            later = True
            continue
        ox, oy, other_width, other_height = other.box
        inside = x <= ox and y <= oy and ox + other_width <= x + width and oy + other_height <= y + height
        if inside and (later or other.box != shape.box):
            return True
    return False


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def _rounded(x: int, y: int, width: int, height: int, r: int) -> str:
    if not r:
        return f"M{x} {y}h{width}v{height}h{-width}z"
    across, down = width - 2 * r, height - 2 * r
    return (
        f"M{x + r} {y}h{across}q{r} 0 {r} {r}v{down}q0 {r} {-r} {r}h{-across}q{-r} 0 {-r} {-r}v{-down}q0 {-r} {r} {-r}"
    )
