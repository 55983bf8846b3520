"""What an id, class or test id says, and when another one says the same."""

from __future__ import annotations

import re
from functools import lru_cache

from ..page.stability import is_generated
from .vocabulary import tokens, vocabulary
from .words import markup_meaning, opposite

# Words that say how an element is, not which it is. Each set is one state.
STATES = [
    frozenset(words.split())
    for words in (
        "active selected current checked pressed on",
        "open opened expanded show shown visible",
        "closed collapsed hidden",
        "disabled locked readonly",
        "loaded ready",
        "done complete completed finished",
        "unread",
        "success valid passed green emerald",
        "error invalid danger failed failure red rose",
        "warning amber yellow orange",
    )
]
TONES = GOOD, BAD, WARY = STATES[-3:]
_BADGES = frozenset(["badge", "tag", "chip", "pill", "status", "state", "is"])


def telling_words(name: str) -> list[str]:
    """The words of an id or class that could name something. A short first word is a library's prefix."""
    words = () if is_generated(name) and "‹" not in name else markup_meaning(name)
    prefixed = len(tokens(name)) > 1 and re.match(r"(?:[a-z]{1,2}|[b-df-hj-np-tv-z]{2}[a-z])-", name)
    return [word for word in words if word not in vocabulary().layout and not (prefixed and word == tokens(name)[0])]


@lru_cache(maxsize=20_000)
def _gist(name: str) -> tuple[str, ...]:
    words = [word for word in telling_words(name) if word not in vocabulary().drawing]
    return tuple([word for word in words if word not in _BADGES] or words)


def respells(old: str, new: str) -> bool:
    """Whether the new name is the old one in another style or with a prefix. A word after it may qualify it."""
    before, after = ([word for word in _gist(name) if not word.isdigit()] for name in (old, new))
    numbers = [{word for word in tokens(name) if word.isdigit()} for name in (old, new)]
    return (
        bool(before)
        and set(before) <= set(after)
        and (before[-1] == after[-1] or len(before) == len(after))
        and numbers[0] <= numbers[1]
        and not opposite(" ".join(before), " ".join(after))
    )


def state_in(name: str) -> frozenset[str] | None:
    """The state that a class or value names. In `open-menu` the word is a verb: a state stands last."""
    words = [word for word in tokens(name) if not word.isdigit()]
    is_negated = not vocabulary().negations.isdisjoint(words[:-1])
    return next((state for state in STATES if words and words[-1] in state and not is_negated), None)
