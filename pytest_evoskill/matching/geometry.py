"""Predict where an element went from how its neighbours moved."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from .units import Units, kind_of, label_of
from .verdict import Sighting

Box = tuple[int, int, int, int]


def anchors_of(sighting: Sighting, units: Units) -> list[tuple[Box, Box]]:
    """The old and new boxes of the neighbours that are easy to find again, nearest to the target first."""
    found = []
    for element in sighting.context:
        label, is_text = label_of(element).casefold(), kind_of(element) == "text"
        same = units.by_label.get(label, [])[:20] if label else []
        same = [at for at in same if units.visible[at] and units.is_text[at] == is_text]
        boxes = sorted((units.faces[at].box for at in same), key=partial(distance, element.box))
        # Of a link that stands in both header and footer, the much nearer one will do.
        sure = len(boxes) == 1 or (
            boxes and distance(element.box, boxes[1]) > 2 * distance(element.box, boxes[0]) + 200
        )
        if sure and label != label_of(sighting.face or sighting.target).casefold():
            found.append((element.box, boxes[0]))
    box = (sighting.face or sighting.target).box
    return sorted(found, key=lambda pair: distance(pair[0], box))


def distance(a: Box, b: Box) -> float:
    """Between their left edges or their middles, whichever moved less."""
    across = min(abs(a[0] - b[0]), abs(a[0] + a[2] / 2 - b[0] - b[2] / 2))
    return math.hypot(across, 1.5 * (a[1] + a[3] / 2 - b[1] - b[3] / 2))


def expected_boxes(box: Box, anchors: Sequence[tuple[Box, Box]]) -> list[Box]:
    """Where the box would be, had it moved with each of its three nearest anchors."""
    nearest = sorted(anchors, key=lambda pair: distance(pair[0], box))[:3]
    return [(box[0] + new[0] - old[0], box[1] + new[1] - old[1], box[2], box[3]) for old, new in nearest]


def closeness(pixels: float) -> float:
    return 1 / (1 + pixels / 80)


def company(before: Box, after: Box, anchors: Sequence[tuple[Box, Box]]) -> float:
    """From -1 to 1: whether the nearest anchors are still about as near."""
    kept = [distance(after, new) < 2 * distance(before, old) + 120 for old, new in anchors[:5]]
    return (2 * sum(kept) - len(kept)) / (len(kept) + 1)


def same_level(after: Box, places: Sequence[Box]) -> float:
    """From 0 to 1, on the scale of screens rather than of controls: a header's link is not the footer's."""
    return 1 / (1 + min(abs(after[1] - place[1]) for place in places) / 400)
