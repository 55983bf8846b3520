"""Whether two labels, or two icons, say the same. Unlike `words.likeness`, it takes a reason and gives no score."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

from ..page.elements import Element
from ..page.redaction import DIGEST
from .traits import href_of, traits_of
from .vocabulary import tokens, vocabulary
from .words import conflict, is_destructive, meaning, other_value

_UNIT = re.compile(r"(?<=\d)\s?([^\W\d_]{1,3})(?![^\W_])|\(([^\W\d_]{1,3})\)|\b([A-Z]{3})\s?(?=\d)")
_COUNTED = re.compile(r"(\D+?)\s*(\d{1,4})\+?")
_BADGE = re.compile(r"badge|count|pill", re.IGNORECASE)


def units_in(text: str) -> set[str]:
    """Its currency signs, and the short words that stand by a figure or alone in brackets."""
    signs = {sign for sign in text if sign in "%‰°" or unicodedata.category(sign) == "Sc"}
    short = {word.casefold() for found in _UNIT.findall(DIGEST.sub("‹›", text)) for word in found if word}
    return signs | (short - vocabulary().filler)


def other_unit(old: str, new: str) -> str | None:
    before, after = units_in(old), units_in(new)
    return f'"{min(after - before)}" is not "{min(before - after)}"' if before - after and after - before else None


def swaps_a_short_word(old: str, new: str) -> bool:
    """As "Weight in kg" and "Weight, lb" do."""
    before, after = set(meaning(old)), set(meaning(new))
    is_short = (any(len(word) <= 3 for word in words) for words in (before - after, after - before))
    return bool(before & after) and all(is_short)


def _signs(text: str) -> list[str]:
    return re.findall(r"[-−+](?=\s?\W?\d)(?<!\w.)", text)


def says_the_same(old: str, new: str, context: Collection[str] = ()) -> bool:
    """Whether they differ only in spelling, order, known synonyms, or words that the `context` says anyway."""
    if not old or not new or other_unit(old, new) or _signs(old) != _signs(new):
        return False
    if tokens(old) == tokens(new) or "".join(tokens(old)) == "".join(tokens(new)):
        return True
    before, after = meaning(old), meaning(new)
    if conflict(old, new) or other_value(old, new):
        return False
    if set(before) == set(after):
        # In a script with no spaces each sign counts as a word, and their order is the meaning.
        return before == after or all(len(word) > 1 for word in before)
    known = vocabulary()
    lost, gained = ([w for w in one if w not in other] for one, other in ((before, after), (after, before)))
    if len(lost) == len(gained) == 1 and gained[0] in known.related.get(lost[0], ()):
        return not (is_destructive(old) or is_destructive(new))
    lost, gained = ([w for w in side if w not in known.light_verbs] for side in (lost, gained))
    if (lost and gained) or not set(before) & set(after):
        return False
    # What a known verb acts on may be left unsaid. Anything else that comes or goes could be a "not".
    is_shortened = bool(lost) and before[: len(after)] == after and after[0] in known.verbs
    is_shortened &= is_destructive(old) == is_destructive(new)
    return is_shortened or all(word in context and len(word) > 1 for word in lost + gained)


def only_counts_differ(old: Element, new: Element) -> bool:
    """Whether a tab or link says how many things lie behind it, and that has changed. A record's number is no count."""
    found = [_COUNTED.fullmatch(side.text) for side in (old, new)]
    if not (found[0] and found[1]) or tokens(found[0][1]) != tokens(found[1][1]) or href_of(old) != href_of(new) != "":
        return False
    is_a_badge = all(_BADGE.search(side.inner) or ":" in side.text for side in (old, new))
    marks = re.findall(r"\d+", " ".join([*old.attrs.values(), *new.attrs.values()]))
    leads = all(side.role in ("link", "tab", "menuitem") for side in (old, new))
    return is_a_badge and leads and not {found[0][2], found[1][2]} & set(marks)


def icon_of(element: Element) -> tuple[str, ...]:
    """What its icon is called, without the words that say how it is drawn."""
    known = vocabulary()
    words = tuple(word for word in traits_of(element, False).icon if word not in known.drawing)
    return tuple(word for word in words if word not in known.layout) or words[: words == ("menu",)]


def same_picture(old: Element, new: Element) -> bool | None:
    """None where one of them shows no picture that can be told."""
    before, after = icon_of(old), icon_of(new)
    if before and after:
        return set(before) == set(after) or (bool(old.picture) and old.picture == new.picture)
    return old.picture == new.picture if old.picture and new.picture else None
