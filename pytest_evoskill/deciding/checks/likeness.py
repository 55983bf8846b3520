"""What rules an element out for the matcher rules it out for a skill too: see `matching/guards.py`."""

from __future__ import annotations

from ...matching.guards import objections
from ...matching.matcher import match
from ...matching.traits import has_own_caption
from ...matching.units import label_of
from ..facts import Facts
from ..reasons import explains_other_words
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    if facts.sighting is None:
        return None
    for kind, reason in objections(facts.sighting, facts.page, facts.subject, facts.purpose):
        if kind != "other-words":
            cause = "behaviour-changed" if kind in ("opposite", "other-record") else "removed"
            return Diagnosis(cause, f"{facts.face.describe()} is not the same: {reason}")  # type: ignore[arg-type]
    return other_words(facts) or _better_explained(facts)


def other_words(facts: Facts) -> Diagnosis | None:
    """Its words name another action or another thing."""
    assert facts.sighting is not None
    found = objections(facts.sighting, facts.page, facts.subject, facts.purpose)
    reason = next((reason for kind, reason in found if kind == "other-words"), "")
    if not reason or (not facts.is_value and explains_other_words(facts, facts.sighting.face or facts.sighting.target)):
        return None
    return Diagnosis("removed", f"{facts.face.describe()} is not the same: {reason}")


def _better_explained(facts: Facts) -> Diagnosis | None:
    """Where words cannot tell it from others, the ranker must not say that it is one of those."""
    assert facts.sighting is not None and facts.recording is not None
    sighting, units, root = facts.sighting, facts.units, facts.view.root
    if facts.is_value:
        is_named = has_own_caption(facts.face)
    else:
        is_named = bool(label_of(facts.face)) and (
            bool(sighting.key) or not (sighting.twins or units.twins(facts.subject))
        )
    if is_named or facts.recording.layout or not facts.face.visible:
        return None
    within = None if root is None else facts.page.descendants(root)
    verdict = match(sighting, facts.page, facts.purpose, within=within, ranker=facts.memory.ranker)
    actor = units.actor(facts.index)
    if taken := next((c for c in verdict.ranked if c.objection == "taken" and units.actor(c.index) == actor), None):
        return Diagnosis("removed", f"{facts.face.describe()} is not the same: {taken.reason}")
    pick = units.actor(verdict.pick.index) if verdict.pick else None
    if pick is not None and not (facts.page.contains(pick, actor) or facts.page.contains(actor, pick)):
        return Diagnosis("ambiguous", f"{facts.page.elements[pick].describe()} fits better than what the repair finds")
    return None
