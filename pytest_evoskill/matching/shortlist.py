"""Choose the few units worth a close look, by likenesses that are computed for the whole page at once."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from ..page.elements import Page
from .geometry import anchors_of, expected_boxes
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

    def alike(wanted: str, texts: list[str]) -> NDArray[np.float64]:
        if not wanted:
            return np.zeros(len(texts))
        scores = process.cdist([wanted[:64]], texts, scorer=fuzz.ratio, dtype=np.float64)[0] / 100
        return np.asarray(scores**2)

    labels = [name_of_value(face).casefold() for face in faces] if by_place else units.labels
    wording = alike(old.label.casefold(), labels)
    concepts = {word for alias in old.aliases for word in meaning(alias)}.union(old.icon, *old.idents)
    # Only short labels of the target's own sort are worth splitting into words.
    sort = units.is_text == (old.kind == "text")
    shared: dict[str, float] = {}
    for at in np.flatnonzero(sort)[np.argsort(-wording[sort], kind="stable")[:600]].tolist():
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
    place = (
        alike(target.record, [face.record for face in faces]) + alike(target.section, [f.section for f in faces]) / 2
    )
    for cell in sighting.key:
        place += np.array([cell in face.record for face in faces]) / len(sighting.key)
    near = np.zeros(len(faces))
    for x, y, _, _ in [target.box, *expected_boxes(target.box, anchors)]:
        near = np.maximum(near, 1 / (1 + np.hypot(units.boxes[:, 0] - x, units.boxes[:, 1] - y) / 80))
    same = np.array([(f.tag == target.tag) + (bool(f.dialog) == bool(target.dialog)) for f in faces]) / 2
    same += np.array([kind == old.kind for kind in units.kinds])
    score = 3 * wording + 2 * alike(naming, markup) + style + 1.5 * place + near + same

    allowed = np.ones(len(faces), dtype=bool) if hidden else units.visible.copy()
    if within is not None:
        inside = {units.head[index] for index in within}
        allowed &= np.array([head in inside for head in units.heads])
    order = np.argsort(-score, kind="stable")
    chosen = order[allowed[order]][:SHORTLIST].tolist()
    # An element with no words or markup to go by may be known only from its place.
    nearest = np.argsort(-near - same / 4, kind="stable")
    chosen += nearest[allowed[nearest]][:3].tolist()
    extra = (units.position.get(units.head[index]) for index in sorted(also)[:SHORTLIST])
    chosen += [at for at in extra if at is not None and allowed[at]]
    return [units.heads[at] for at in dict.fromkeys(chosen)]
