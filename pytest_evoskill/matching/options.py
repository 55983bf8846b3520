"""Find what an option of a select has become."""

from __future__ import annotations

import re

from ..page.elements import Page
from .vocabulary import tokens
from .wording import says_the_same

Option = tuple[str, str]  # value and label
MOST_RECORDED = 40


def options_of(page: Page, select: int) -> list[Option]:
    below = (page.elements[at] for at in page.descendants(select))
    return [(e.attrs.get("value", e.text), e.text) for e in below if e.tag == "option" and not e.disabled]


def successor(wanted: str, before: list[Option], now: list[Option]) -> Option | None:
    """The one option that says what the wanted one said. A value alone proves nothing: ids are handed out again."""
    value, label = next((option for option in before if wanted in option), ("", ""))
    # An option with no value only asks for a choice.
    fresh = [option for option in now if option not in before and option[0]]
    for fits in (
        lambda option: tokens(label or wanted) == tokens(option[1]),
        lambda option: not label and tokens(wanted) == tokens(option[0]),
        lambda option: bool(label) and says_the_same(label, option[1]),
        lambda option: bool(label) and option[0] == value and _only_annotates(label, option[1]),
    ):
        if found := list(filter(fits, fresh)):
            return found[0] if len(found) == 1 else None
    return None


def _only_annotates(old: str, new: str) -> bool:
    """Whether one is the other with a remark after it, as in "Clay (heavy)" or "Clay – heavy"."""
    bare = [re.split(r"\s*[(（]|\s[-–—·]\s", label)[0] for label in (old, new)]
    return says_the_same(bare[0], new) or says_the_same(old, bare[1])
