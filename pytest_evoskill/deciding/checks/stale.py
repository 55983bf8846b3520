"""An element that has gone stale is found again only if it is the same one, in the same record."""

from __future__ import annotations

from ..facts import Facts
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    before = facts.step.stale_words
    if before is None:
        return None
    # A value that is read may be the very thing that was drawn anew.
    then, now = (words.partition("\n")[2] if facts.is_value else words for words in (before, facts.proposal.words))
    if before and then == now:
        return None
    return Diagnosis(
        "behaviour-changed", f"it was replaced by {facts.face.describe()}, which is not the one that was found"
    )
