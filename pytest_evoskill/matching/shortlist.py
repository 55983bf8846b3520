"""Choose the few units worth a close look, by likenesses that are computed for the whole page at once."""

from __future__ import annotations

from collections.abc import Collection
from heapq import nlargest
from math import hypot

from ..page.elements import Page
from .geometry import anchors_of, closeness, expected_boxes
from .similarity import spelled_like
from .traits import is_by_place, name_of_value, traits_of
from .units import units_of
from .verdict import Purpose, Sighting
from .words import meaning

SHORTLIST = 20


def shortlist(
    sighting: Sighting,
    page: Page,
    purpose: Purpose,
    hidden: bool,
    within: Collection[int] | None,
    also: Collection[int],
) -> list[int]:
    """The heads of the likeliest units, and of those that hold the elements in `also`."""
    units, target = units_of(page), sighting.face or sighting.target
    by_place = is_by_place(target, purpose)
    old, anchors, faces = traits_of(target, by_place), anchors_of(sighting, units), units.faces
    if not faces:
        return []

    def alike(wanted: str, texts: list[str]) -> list[float]:
        return spelled_like(wanted[:64], texts) if wanted else [0.0] * len(texts)

    labels = [name_of_value(face).casefold() for face in faces] if by_place else units.labels
    wording = alike(old.label.casefold(), labels)
    concepts = {word for alias in old.aliases for word in meaning(alias)}.union(old.icon, *old.idents)
    # Only short labels of the target's own sort are worth splitting into words.
    own_sort = (at for at, is_text in enumerate(units.is_text) if is_text == (old.kind == "text"))
    shared: dict[str, float] = {}
    for at in nlargest(600, own_sort, key=wording.__getitem__):
        if (label := labels[at]) not in shared:
            shared[label] = 0.7 * (len(label) < 60 and not concepts.isdisjoint(meaning(label)))
        wording[at] = max(wording[at], shared[label])

    attrs = target.attrs
    naming = " ".join(attrs.get(name, "") for name in ("id", "name", "href")).strip() + target.test_id
    markup = [
        f"{e.attrs.get('id', '')} {e.attrs.get('name', '')} {e.attrs.get('href', '')}".strip() + e.test_id
        if e.attrs
        else ""
        for e in faces
    ]
    style = alike(
        f"{attrs.get('class', '')} {target.inner}".strip(), [f"{e.attrs.get('class', '')} {e.inner}" for e in faces]
    )
    record = alike(target.record, [face.record for face in faces])
    for cell in sighting.key:
        record = [
            so_far + (cell in face.record) / len(sighting.key) for so_far, face in zip(record, faces, strict=True)
        ]
    section = alike(target.section, [face.section for face in faces])
    corners = {box[:2] for box in (target.box, *expected_boxes(target.box, anchors))}
    gaps = ([hypot(face.box[0] - x, face.box[1] - y) for face in faces] for x, y in corners)
    near = [closeness(min(pixels)) for pixels in zip(*gaps, strict=True)]
    same = [
        ((face.tag == target.tag) + (bool(face.dialog) == bool(target.dialog))) / 2 + (kind == old.kind)
        for face, kind in zip(faces, units.kinds, strict=True)
    ]
    named = alike(naming, markup)

    def score(at: int) -> float:
        place = record[at] + section[at] / 2
        return 3 * wording[at] + 2 * named[at] + style[at] + 1.5 * place + near[at] + same[at]

    inside = None if within is None else {units.head[index] for index in within}
    allowed = [
        (hidden or visible) and (inside is None or head in inside)
        for head, visible in zip(units.heads, units.visible, strict=True)
    ]
    places = [at for at, may in enumerate(allowed) if may]
    chosen = nlargest(SHORTLIST, places, key=score)
    # An element with no words or markup to go by may be known only from its place.
    chosen += nlargest(3, places, key=lambda at: near[at] + same[at] / 4)
    extra = (units.position.get(units.head[index]) for index in sorted(also)[:SHORTLIST])
    chosen += [at for at in extra if at is not None and allowed[at]]
    return [units.heads[at] for at in dict.fromkeys(chosen)]
