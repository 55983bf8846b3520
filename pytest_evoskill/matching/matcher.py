"""Pick the element that a sighting has become, or refuse.

Candidates and the answer "gone" share one probability, so two that fit equally well both stay under the threshold.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType

import msgspec

from ..page.elements import Element, Page
from .explain import explain_pick, explain_refusal
from .features import Row, describe, in_columns, with_margins
from .guards import Found, objection
from .guards import objections as all_objections
from .ranker import Ranker, shipped
from .shortlist import shortlist
from .traits import idents_of, is_by_place
from .units import Units, kind_of, label_of, units_of
from .verdict import Candidate, Purpose, Sighting, Verdict
from .vocabulary import tokens
from .words import meaning

THRESHOLD = 0.6
MORE_FOR_A_VALUE = 0.1  # the gate can ask a control for its words, and a value for no more than its caption
_MOST_ELSEWHERE = 0.15  # the chance that it is another candidate. The gate can tell a stranger, but seldom a twin
_CLEAR = 0.93
_SHOWN = 5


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
    support: Mapping[int, float] = MappingProxyType({}),
) -> Contenders:
    units = units_of(page)
    heads = shortlist(sighting, page, purpose, hidden, within, support)
    group = units.actor if purpose in ("click", "enter") else units.head.__getitem__
    rows = describe(sighting, page, purpose, heads)
    objections = [objection(sighting, page, head, purpose) for head in heads]
    for at, (head, row, found) in enumerate(zip(heads, rows, objections, strict=True)):
        row["support"] = max((odds for index, odds in support.items() if group(index) == group(head)), default=0.0)
        row["keeps_key"] = bool(sighting.key) and not (found and found[0] in ("other-record", "other-kind"))
        # Whether changed words may be accepted is for the gate to say. Here they only count against it.
        if found and found[0] == "other-words" and purpose != "see":
            row["other_words"] = 1.0
            objections[at] = next((one for one in all_objections(sighting, page, head, purpose) if one != found), None)
    objections = [one or other for one, other in zip(objections, _out_of_reach(sighting, units, heads), strict=True)]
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

    `support` says by element index how nearly the broken locator finds it, and `avoid` holds known wrong picks.
    With `hidden`, elements that are not visible compete too. `within` limits the candidates.
    """
    units = units_of(page)
    old = sighting.face or sighting.target
    found = contenders(sighting, page, purpose, hidden=hidden, within=within, support=support)
    if not found.heads:
        return Verdict(None, gone=1.0, why=["the page has nothing to compare it with"])
    rows, faces = found.rows, [units.face(head) for head in found.heads]
    scores = [(ranker or shipped()).log_odds(in_columns(row)) for row in rows]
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
    alike = (
        at for at in order if at != best and not (objections[at] or rows[at]["unnamed"] or rows[at]["other_words"])
    )
    threshold = THRESHOLD + MORE_FOR_A_VALUE * is_by_place(old, purpose)
    elsewhere = sum(candidates[at].probability for at in alike)
    if best is not None and candidates[best].probability >= threshold and elsewhere <= _MOST_ELSEWHERE:
        ranked = [candidates[best], *(candidates[at] for at in order if at != best)][:_SHOWN]
        clear = ranked[0].probability >= _CLEAR and _is_clear(sighting, faces[best], rows[best])
        return Verdict(ranked[0], ranked, 1 / total, clear, explain_pick(old, faces[best], rows[best], ranked, page))
    ranked = [candidates[at] for at in order[:_SHOWN]]
    return Verdict(None, ranked, 1 / total, why=explain_refusal(ranked, page, threshold))


def _out_of_reach(sighting: Sighting, units: Units, heads: list[int]) -> Iterator[Found]:
    faces = list(map(units.face, heads))
    shown = {(meaning(label_of(face)), face.record) for face in faces if face.visible and face.interactive}
    in_dialog = sighting.target.dialog and any(face.dialog and face.visible and face.interactive for face in faces)
    for face in faces:
        if not face.visible and sighting.target.visible and (meaning(label_of(face)), face.record) in shown:
            yield "other-kind", "it is a hidden copy of one that is shown"
        else:
            yield ("other-kind", "it lies behind the open dialog") if in_dialog and not face.dialog else None


def _avoided(units: Units, head: int, avoid: Sequence[Element]) -> Found:
    def identity(element: Element) -> object:
        where = element.record.partition(" | ")[0], element.section, element.dialog, element.column
        return element.tag, tokens(label_of(element)) or (element.inner, element.path), idents_of(element), where

    if avoid:
        own = [identity(units.page.elements[index]) for index in (*units.members[head], units.actor(head))]
        if any(identity(element) in own for element in avoid):
            return "avoided", "it was picked before, and that was wrong"
    return None


def _member(sighting: Sighting, units: Units, head: int, purpose: Purpose, within: Collection[int] | None) -> int:
    """The element of the unit that suits the purpose."""
    elements, target = units.page.elements, sighting.target
    members = [index for index in units.members[head] if within is None or index in within] or [head]
    if purpose in ("click", "enter"):
        actor = units.actor(head)
        return actor if within is None or actor in within else head if head in members else members[0]
    if kind_of(target) != "text" and (sighting.face is None or sighting.face.path == target.path):
        return head if head in members else members[-1]

    depths = [elements[index].path.count("#shadow") for index in members]
    in_shadow = max(depths) > min(depths) or bool(target.own_text and depths[0])

    def fit(index: int) -> tuple[bool, ...]:
        element = elements[index]
        same_class = not set(element.classes).isdisjoint(target.classes)
        return (
            element.visible,
            bool(element.text) == bool(target.text),
            # The text of a shadow root is no part of its host's, and a wrapper adds white space.
            bool(element.own_text) or not in_shadow,
            element.tag == target.tag,
            same_class,
            index == head,
        )

    return max(members, key=fit)


def _is_clear(sighting: Sighting, new: Element, row: Row) -> bool:
    """Whether an element that is still to arrive could not be a better answer."""
    old = sighting.face or sighting.target
    same_place = meaning(old.section) == meaning(new.section) and bool(old.dialog) == bool(new.dialog)
    same_record = bool(sighting.key) or row["record"] >= 0
    told_apart = not (sighting.twins or row["twins_now"]) or bool(sighting.key)
    is_unchanged = bool(row["by_place"]) and old.text == new.text != "" and old.tag == new.tag and not sighting.twins
    if row["by_place"]:
        # Whatever comes first under a heading has that heading for its caption.
        told_apart = row["own_caption"] > 0 or is_unchanged
    same_kind = kind_of(old) == kind_of(new) and row["rival"] > 0.5
    return (
        new.visible
        and bool(row["same_words"] or is_unchanged)
        and same_place
        and same_record
        and told_apart
        and same_kind
    )
