"""Describe how each likely candidate compares with a remembered element, as rows of numbers.

Likenesses run from -1 (both have the property, and it differs) through 0 (one lacks it) to 1 (the same),
so that more is always better and the ranker can be held to that.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from ..page.elements import Element, Page
from .context import beside, digest, known_digests
from .geometry import Box, anchors_of, closeness, company, distance, expected_boxes, same_level
from .traits import Traits, is_by_place, stable_classes, traits_of
from .units import Units, label_of, units_of
from .verdict import Purpose, Sighting
from .vocabulary import tokens
from .words import coverage, likeness, markup_meaning, meaning, overlap

# Name: (the direction in which the ranker may respond to it, its weight in the rough score).
FEATURES: dict[str, tuple[int, float]] = {
    "label": (1, 2.0), "alias": (1, 1.0), "same_words": (1, 0.5), "words_kept": (1, 0.0), "words_old": (1, 0.0),
    "spelling": (1, 0.0), "icon": (1, 0.8), "label_in_markup": (1, 0.7), "ident": (1, 1.0), "same_ident": (1, 1.0),
    "data": (1, 0.4), "href": (1, 0.7), "same_href": (1, 0.7), "classes": (1, 0.4), "rare_class": (1, 0.7),
    "hints": (1, 0.5), "tag": (1, 0.4), "kind": (1, 0.8), "type": (1, 0.2), "caption": (1, 0.3), "section": (1, 0.5),
    "record": (1, 0.6), "column": (1, 0.5), "dialog": (1, 1.0), "scope": (1, 0.5), "path": (1, 0.4),
    "path_end": (1, 0.2), "size": (1, 0.4), "height": (1, 0.0), "near": (1, 0.4), "anchored": (1, 0.8),
    "company": (1, 0.5), "level": (1, 1.0), "beside": (1, 0.6), "form_of_text": (1, 0.8), "name_evidence": (1, 0.0),
    "known": (-1, -1.0), "rival": (1, 0.0), "rough": (1, 0.0), "margin": (1, 0.0), "label_margin": (1, 0.0),
    "twins_before": (-1, 0.0), "twins_now": (-1, 0.0), "twins_lost": (-1, 0.0),
    "by_place": (0, 0.0), "is_field": (0, 0.0), "is_text": (0, 0.0), "label_length": (0, 0.0),
    "new_label_length": (0, 0.0), "page_kept": (0, 0.0), "anchor_gap": (0, 0.0),
}  # fmt: skip
NAMES = list(FEATURES)
COLUMN = {name: at for at, name in enumerate(NAMES)}
_ROUGH = np.array([weight for _, weight in FEATURES.values()])


def describe(sighting: Sighting, page: Page, purpose: Purpose, heads: list[int]) -> NDArray[np.float64]:
    """A row for each of these units, still without margins."""
    units, face = units_of(page), sighting.face or sighting.target
    by_place = is_by_place(face, purpose)
    old, anchors = traits_of(face, by_place), anchors_of(sighting, units)
    rivals = [traits_of(element, by_place) for element in sighting.context]
    described = [_describe(sighting, old, rivals, units, head, anchors, by_place) for head in heads]
    rows = np.array([[row.get(name, 0.0) for name in NAMES] for row in described], dtype=np.float64)
    rows = rows.reshape(-1, len(NAMES))
    rows[:, COLUMN["rough"]] = rows @ _ROUGH
    return rows


def with_margins(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Fill in how far each row leads or trails the best of the others."""
    for margin, of in (("margin", "rough"), ("label_margin", "alias")):
        values = rows[:, COLUMN[of]]
        second, first = np.sort(np.append(values, [-1.0, -1.0]))[-2:]
        rows[:, COLUMN[margin]] = values - np.where(values == first, second, first)
    return rows


def _signed(a: str, b: str) -> float:
    return 2 * likeness(a, b) - 1 if a and b else 0.0


def _jaccard(a: frozenset[str], b: frozenset[str]) -> float:
    return len(a & b) / len(a | b) if a and b else 0.0


def _ratio(a: float, b: float) -> float:
    return min(a, b) / max(a, b, 1)


def _ident(old: Traits, new: Traits) -> float:
    return 2 * max(overlap(a, b) for a in old.idents for b in new.idents) - 1 if old.idents and new.idents else 0.0


def _address(href: str) -> str:
    return href.partition("?")[0].rpartition("//")[2].removeprefix("www.").rstrip("/")


def _href(a: str, b: str) -> float:
    if not a or not b:
        return 0.0
    left, right = (frozenset(tokens(_address(href).partition("/")[2] or _address(href))) for href in (a, b))
    return 1.0 if a == b else 1.8 * _jaccard(left, right) - 1


def _record(a: str, b: str) -> float:
    if not a or not b:
        return 0.0
    first = a.partition(" | ")[0]
    return (first in b.split(" | ")) + _jaccard(frozenset(tokens(a)), frozenset(tokens(b))) - 1


def _scope(a: str, b: str) -> float:
    left, right = (frozenset(markup_meaning(" ".join(sorted(stable_classes(scope))))) for scope in (a, b))
    return _jaccard(left, right)


def _resemblance(old: Traits, new: Traits, expected: list[Box], alike: bool) -> float:
    """A likeness from only what the context keeps, so that the target and its rivals compete evenly."""
    a, b = old.element, new.element
    score = 3 * likeness(old.label, new.label) + max(_ident(old, new), 0) + (old.kind == new.kind)
    score += bool(old.href and old.href == new.href) + (bool(a.dialog) == bool(b.dialog))
    if not old.label:
        score += 2 * overlap(old.icon, new.icon) + _jaccard(old.classes, new.classes)
    if alike:
        score += (
            _record(a.record, b.record) + max(_signed(a.section, b.section), 0) + _scope(a.scope[:50], b.scope[:50])
        )
    return score + (max(closeness(distance(box, b.box)) for box in expected) if b.visible else 0)


def _form(element: Element) -> tuple[bool, bool, int]:
    """Whether it holds text itself, whether that has figures, and its order of length. Never the text."""
    text = element.text
    return bool(element.own_text), any(map(str.isdigit, text)), (len(text) > 24) + (len(text) > 100)


def _describe(
    sighting: Sighting,
    old: Traits,
    rivals: list[Traits],
    units: Units,
    head: int,
    anchors: list[tuple[Box, Box]],
    by_place: bool,
) -> dict[str, float]:
    new = traits_of(units.face(head), by_place)
    a, b = old.element, new.element
    before, after = meaning(old.label), meaning(new.label)
    aliases = [likeness(one, other) for one in old.aliases for other in new.aliases]
    icons = [overlap(old.icon, new.icon), overlap(old.icon, after), overlap(before, new.icon)]
    classes = frozenset().union(
        *(stable_classes(units.page.elements[i].attrs.get("class", "")) for i in units.members[head][:8])
    )
    old_classes = old.classes | stable_classes(sighting.target.attrs.get("class", ""))
    twins = len(units.twins(head)) if len(units.by_label.get(label_of(b).casefold(), ())) < 30 else 30
    row = {
        "label": _signed(old.label, new.label),
        "alias": 2 * max(aliases) - 1 if aliases else 0.0,
        "same_words": bool(old.label) and tokens(old.label) == tokens(new.label),
        "words_kept": coverage(before, after),
        "words_old": coverage(after, before),
        "spelling": Indel.normalized_similarity(old.label.casefold(), new.label.casefold()) if old.label else 0.0,
        "icon": -1.0 if old.icon and new.icon and not max(icons) else max(icons),
        "label_in_markup": max(coverage(before, new.hints), coverage(after, old.hints)),
        "ident": _ident(old, new),
        "same_ident": not set(old.idents).isdisjoint(new.idents),
        "data": 2 * _jaccard(old.data, new.data) - 1 if old.data and new.data else 0.0,
        "href": _href(old.href, new.href),
        "same_href": bool(old.href and new.href) and _address(old.href) == _address(new.href),
        "classes": _jaccard(old.classes, new.classes),
        "rare_class": max((1 / max(units.class_counts[name], 1) for name in old_classes & classes), default=0.0),
        "hints": _jaccard(old.hints, new.hints),
        "tag": a.tag == b.tag,
        "kind": 1.0 if old.kind == new.kind else -1.0 if "text" in (old.kind, new.kind) else 0.0,
        "type": 0.0
        if "type" not in a.attrs or "type" not in b.attrs
        else 2.0 * (a.attrs["type"] == b.attrs["type"]) - 1,
        "caption": 0.0 if a.column else _signed(a.caption, b.caption),
        "section": _signed(a.section, b.section),
        "record": _record(*(e.record.replace(e.text, "") if by_place and e.text else e.record for e in (a, b))),
        "column": _signed(a.column, b.column),
        "dialog": -1.0 if bool(a.dialog) != bool(b.dialog) else likeness(a.dialog, b.dialog),
        "scope": _scope(a.scope, b.scope),
        "path": Indel.normalized_similarity(a.path.split("/"), b.path.split("/")),
        "path_end": sum(x == y for x, y in zip(a.path.split("/")[:-4:-1], b.path.split("/")[:-4:-1], strict=False)) / 3,
        "beside": sum(x == y != "" for x, y in zip(sighting.beside, beside(units, head), strict=True)) / 2,
        "form_of_text": sum(x == y for x, y in zip(_form(a), _form(b), strict=True)) / 3 if by_place else 1.0,
        "twins_before": 0 if by_place else min(sighting.twins, 3),
        "twins_now": 0 if by_place else min(twins, 3),
        "twins_lost": 0 if by_place else float(sighting.twins > twins),
        "by_place": by_place,
        "is_field": old.kind in ("field", "choice"),
        "is_text": old.kind == "text",
        "label_length": min(len(before), 6),
        "new_label_length": min(len(after), 6),
        "page_kept": len(anchors) / max(len(rivals), 1),
        "anchor_gap": closeness(distance(anchors[0][0], a.box)) if anchors else 0.0,
    }
    row["name_evidence"] = max(row["alias"], row["icon"], row["ident"], row["same_href"], row["label_in_markup"] - 0.2)
    expected = expected_boxes(a.box, anchors)
    if b.visible:
        row["size"] = 1.0 if by_place else _ratio(a.box[2], b.box[2])
        row["height"] = _ratio(a.box[3], b.box[3])
        row["near"] = closeness(distance(a.box, b.box))
        row["anchored"] = max((closeness(distance(box, b.box)) for box in expected), default=row["near"])
        row["company"] = company(a.box, b.box, anchors)
        row["level"] = same_level(b.box, [a.box, *expected])
    else:
        row |= {"level": 0.8, "size": 0.6, "height": 0.7, "near": 0.2, "anchored": 0.3}

    known = known_digests(sighting.known)
    if by_place:
        # A caption or heading that was there before is not a value.
        static = not any(map(str.isdigit, b.text)) and digest(b.text, new.kind == "text", bool(b.dialog)) in known
        row["known"] = static or (before != after and digest(new.label, True, bool(b.dialog)) in known)
    else:
        row["known"] = not row["same_words"] and digest(new.label, new.kind == "text", bool(b.dialog)) in known
    row["rival"] = 3.0
    for rival in rivals:
        if rival.label == new.label or likeness(rival.label, new.label) > 0.3 or _ident(rival, new) > 0.5:
            alike = rival.label == old.label
            theirs = _resemblance(rival, new, expected_boxes(rival.element.box, anchors) or [rival.element.box], alike)
            row["rival"] = min(row["rival"], _resemblance(old, new, expected or [a.box], alike) - theirs)
    return row
