"""A button such as OK or Yes means what its dialog says. So the dialog must still say the same."""

from __future__ import annotations

import re

from ...matching.units import label_of
from ...matching.vocabulary import vocabulary
from ...matching.wording import says_the_same
from ...matching.words import meaning
from ..facts import Facts
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    new = facts.face
    if not (facts.looks and facts.step.purpose == "click" and new.dialog) or facts.is_field or not _only_answers(facts):
        return None
    olds = [look.face or look.target for look in facts.looks]
    context = {word for old in olds for word in meaning(label_of(old))}
    changes = [_change(old.dialog, new.dialog, context) or _change(old.caption, new.caption, context) for old in olds]
    if all(changes) and all(old.dialog for old in olds):
        return Diagnosis("behaviour-changed", f"{new.describe()} now answers {changes[0]}")
    return None


def _only_answers(facts: Facts) -> bool:
    """Its own words name no deed, and its dialog is a message, not a form."""
    known, new = vocabulary(), facts.face
    deeds = set(meaning(label_of(new))) & known.verbs - known.commits - {"close", "continue", "cancel"}
    return not deeds and not any(
        one.takes_text and one.visible and one.dialog == new.dialog for one in facts.page.elements
    )


def _change(old: str, new: str, context: set[str]) -> str:
    before, after = (re.sub(r"\b\d+\b", "", text).strip() for text in (old, new))
    is_same = not (before and after) or before == after or says_the_same(before, after, context)
    return "" if is_same or "dialog" in (old, new) else f'"{new}", not "{old}"'
