"""Find what an option of a select has become."""

from __future__ import annotations

from ..page.elements import Page
from .vocabulary import tokens
from .words import conflict, likeness, opposite, other_value

Option = tuple[str, str]  # value and label
MOST_RECORDED = 40


def options_of(page: Page, select: int) -> list[Option]:
    below = (page.elements[at] for at in page.descendants(select))
    return [(e.attrs.get("value", e.text), e.text) for e in below if e.tag == "option" and not e.disabled]


def successor(wanted: str, before: list[Option], now: list[Option]) -> Option | None:
    """The one option that says what the wanted one said. A value alone proves nothing: ids are handed out again."""
    value, label = next((option for option in before if wanted in option), ("", ""))
    fresh = [option for option in now if option not in before]
    for fits in (
        lambda option: tokens(label or wanted) == tokens(option[1]),
        lambda option: not label and tokens(wanted) == tokens(option[0]),
        lambda option: option[0] == value and not value.isdigit() and not _contradicts(label, option[1]),
        lambda option: bool(label) and likeness(label, option[1]) >= 0.7 and not conflict(label, option[1]),
    ):
        if found := list(filter(fits, fresh)):
            return found[0] if len(found) == 1 else None
    return None


def _contradicts(old: str, new: str) -> bool:
    return bool(opposite(old, new) or other_value(old, new))
