"""Pick the element that a sighting has become, or refuse.

Candidates and the answer "gone" share one probability, so two that fit equally well both stay under the threshold.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import MappingProxyType

import msgspec
from msgspec.structs import replace

from ..page.elements import Element, Page
from .explain import explain_pick, explain_refusal
from .features import Row, describe, in_columns, with_margins
from .guards import Found, objection
from .ranker import Ranker, shipped
from .shortlist import shortlist
from .traits import idents_of, is_by_place
from .units import Units, kind_of, label_of, units_of
from .verdict import Candidate, Purpose, Sighting, Verdict
from .vocabulary import tokens
from .words import is_destructive, meaning

THRESHOLD = 0.8
_DESTRUCTIVE_THRESHOLD = 0.93
_CLEAR = 0.95
_SHOWN = 5
# Log-odds, set by hand: Ok became Save among the same neighbours. The `commit` feature alone also fits another form's.
_SAME_FORM = 1.5
_HANDICAP = 5.0  # log-odds: of a hidden copy of a visible element, and of what lies behind an open dialog


class Contenders(msgspec.Struct, frozen=True):
    """The distinct candidates, with the features of each and what speaks against it. The roughly best come first."""

    heads: list[int]
    rows: list[Row]
    objections: list[Found]
    group: Callable[[int], int]

    def stands_for(self, at: int, indexes: Iterable[int]) -> bool:
        return self.group(self.heads[at]) in map(self.group, indexes)


def contenders(
    sighting: Sighting,
    page: Page,
    purpose: Purpose,
    *,
    hidden: bool = False,
    within: Collection[int] | None = None,
    also: Collection[int] = (),
) -> Contenders:
    units, old = units_of(page), sighting.face or sighting.target
    heads = shortlist(sighting, page, purpose, hidden, within, also)
    group = units.actor if purpose in ("click", "enter") else units.head.__getitem__
    rows = describe(sighting, page, purpose, heads)
    objections = [
        objection(sighting, page, head, purpose) or _unfounded(old, row, purpose)
        for head, row in zip(heads, rows, strict=True)
    ]
    # The parts of one control compete through their best one.
    best: dict[int, int] = {}
    for at in sorted(range(len(rows)), key=lambda at: -rows[at]["rough"]):
        best.setdefault(group(heads[at]), at)
    kept = list(best.values())
    against = [objections[at] for at in kept]
    # Things of another kind are no competition, nor is its like in other records once the record is known.
    apart = ("other-kind", "other-record") if sighting.key else ("other-kind",)
    competing = [not (found and found[0] in apart) for found in against]
    return Contenders([heads[at] for at in kept], with_margins([rows[at] for at in kept], competing), against, group)


def match(
    sighting: Sighting,
    page: Page,
    purpose: Purpose,
    *,
    support: Mapping[int, float] = MappingProxyType({}),
    avoid: Sequence[Element] = (),
    hidden: bool = False,
    within: Collection[int] | None = None,
    ranker: Ranker | None = None,
) -> Verdict:
    """Find the sighted element on the page.

    `support` is outside evidence in log-odds by element index, and `avoid` holds known wrong picks.
    With `hidden`, elements that are not visible compete too. `within` limits the candidates.
    """
    units = units_of(page)
    old = sighting.face or sighting.target
    found = contenders(sighting, page, purpose, hidden=hidden, within=within, also=support)
    if not found.heads:
        return Verdict(None, gone=1.0, why=["the page has nothing to compare it with"])
    rows, faces = found.rows, [units.face(head) for head in found.heads]
    scores = [(ranker or shipped()).log_odds(in_columns(row)) for row in rows]
    for at, (row, handicap) in enumerate(zip(rows, _handicaps(old, faces), strict=True)):
        scores[at] -= handicap
        scores[at] += _SAME_FORM * (row["commit"] > 0 and row["company"] > 0.5 and not row["same_words"])
        scores[at] += max((odds for index, odds in support.items() if found.stands_for(at, [index])), default=0.0)
    objections = [
        _avoided(units, head, avoid) or against for head, against in zip(found.heads, found.objections, strict=True)
    ]

    # One that is ruled out takes nothing from the others. It is shown with the chance that it would have had.
    odds = [math.exp(max(-30, min(score, 30))) for score in scores]
    total = 1 + sum(odd for odd, against in zip(odds, objections, strict=True) if not against)
    candidates = []
    for head, odd, against in zip(found.heads, odds, objections, strict=True):
        index = _member(sighting, units, head, purpose, within)
        candidates.append(Candidate(index, odd / (total + odd), *against) if against else Candidate(index, odd / total))
    order = sorted(range(len(candidates)), key=lambda at: (candidates[at].objection == "other-kind", -scores[at]))
    best = next((at for at in order if not objections[at]), None)
    if best is not None and candidates[best].probability >= THRESHOLD:
        if doubt := _too_destructive(old, faces[best], rows[best], candidates[best], purpose):
            candidates[best] = replace(candidates[best], objection="destructive", reason=doubt)
        else:
            ranked = [candidates[best], *(candidates[at] for at in order if at != best)][:_SHOWN]
            clear = ranked[0].probability >= _CLEAR and _is_clear(sighting, faces[best], rows[best], purpose)
            return Verdict(
                ranked[0], ranked, 1 / total, clear, explain_pick(old, faces[best], rows[best], ranked, page)
            )
    ranked = [candidates[at] for at in order[:_SHOWN]]
    return Verdict(None, ranked, 1 / total, why=explain_refusal(ranked, page, THRESHOLD))


def _handicaps(old: Element, faces: list[Element]) -> list[float]:
    shown = {(meaning(label_of(face)), face.record) for face in faces if face.visible and face.interactive}
    in_dialog = bool(old.dialog) and any(face.dialog and face.visible for face in faces)
    return [
        _HANDICAP * (not face.visible and (meaning(label_of(face)), face.record) in shown)
        + _HANDICAP * (in_dialog and not face.dialog)
        for face in faces
    ]


def _avoided(units: Units, head: int, avoid: Sequence[Element]) -> Found:
    def identity(element: Element) -> object:
        where = element.record.partition(" | ")[0], element.section, element.dialog, element.column
        return element.tag, tokens(label_of(element)) or (element.inner, element.path), idents_of(element), where

    if avoid:
        own = [identity(units.page.elements[index]) for index in (*units.members[head], units.actor(head))]
        if any(identity(element) in own for element in avoid):
            return "avoided", "it was picked before, and that was wrong"
    return None


def _unfounded(old: Element, row: Row, purpose: Purpose) -> Found:
    """Objections that need the features, so that they bind the ranker's own picks only."""
    if row["twins_lost"] and row["rival"] < 0 and not row["keyed"]:
        return "taken", "it is another element with that label, which was already there"
    if is_by_place(old, purpose) or row["name_evidence"] > 0:
        return None
    # Place and style alone never identify a control: a new one that took its place has them too.
    is_bare_icon = not label_of(old) and kind_of(old) in ("press", "text")
    if row["label"] < 0 or (is_bare_icon and not row["rare_class"] and row["hints"] < 0.5):
        return "other-words", "nothing in its label or markup says that it is the same"
    return None


def _too_destructive(old: Element, new: Element, row: Row, candidate: Candidate, purpose: Purpose) -> str:
    if purpose != "click" or not (is_destructive(label_of(old)) or is_destructive(label_of(new))):
        return ""
    if candidate.probability < _DESTRUCTIVE_THRESHOLD:
        return f"it is hard to undo, so it needs {_DESTRUCTIVE_THRESHOLD:.2f}"
    if max(row["alias"], row["icon"]) <= 0:
        return "it is hard to undo, and its label does not say the same"
    return ""


def _member(sighting: Sighting, units: Units, head: int, purpose: Purpose, within: Collection[int] | None) -> int:
    """The element of the unit that suits the purpose."""
    elements, target = units.page.elements, sighting.target
    members = [index for index in units.members[head] if within is None or index in within] or [head]
    if purpose in ("click", "enter"):
        actor = units.actor(head)
        return actor if within is None or actor in within else head if head in members else members[0]
    if kind_of(target) != "text" and (sighting.face is None or sighting.face.path == target.path):
        return head if head in members else members[-1]

    def fit(index: int) -> tuple[bool, ...]:
        element = elements[index]
        same_class = not set(element.classes).isdisjoint(target.classes)
        return (
            element.visible,
            bool(element.text) == bool(target.text),
            element.tag == target.tag,
            same_class,
            index == head,
        )

    return max(members, key=fit)


def _is_clear(sighting: Sighting, new: Element, row: Row, purpose: Purpose) -> bool:
    """Whether an element that is still to arrive could not be a better answer."""
    old = sighting.face or sighting.target
    same_place = meaning(old.section) == meaning(new.section) and bool(old.dialog) == bool(new.dialog)
    same_record = bool(sighting.key) or row["record"] >= 0
    told_apart = not (sighting.twins or row["twins_now"]) or bool(sighting.key)
    if row["by_place"]:
        # Whatever comes first under a heading has that heading for its caption.
        told_apart = row["own_caption"] > 0
    same_kind = kind_of(old) == kind_of(new) and row["rival"] > 0.5
    return new.visible and bool(row["same_words"]) and same_place and same_record and told_apart and same_kind
