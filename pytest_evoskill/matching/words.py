"""Compare labels by what they mean."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from rapidfuzz.distance import Indel

from .vocabulary import tokens, vocabulary

_COUNT = re.compile(r"(?<=\S)\s*[(\[]\d+\+?[)\]]\s*$")  # "Inbox (3)"
_NUMBER_SIGN = re.compile(r"(?<=\w )[Nn]o\.")  # "Order no." denies nothing
_ASIDE = re.compile(r"(?<=\S)\s*\([^)]*\)")
_RELATED = 0.7
_LONGEST = 24  # words; the rest of a paragraph adds time and no evidence


def words(text: str) -> list[str]:
    """The lower-case words of a label or identifier. Each CJK character is a word."""
    return list(tokens(text))


@lru_cache(maxsize=20_000)
def meaning(text: str) -> tuple[str, ...]:
    """The concepts of a label, in order, without filler."""
    known = vocabulary()
    concepts = known.concepts(tokens(_NUMBER_SIGN.sub("number", _COUNT.sub("", text)))[:_LONGEST])
    return tuple(dict.fromkeys([word for word in concepts if word not in known.filler] or concepts))


@lru_cache(maxsize=20_000)
def markup_meaning(text: str) -> tuple[str, ...]:
    """The concepts of an id, class or icon name: `btnSaveDraft` is about save and draft."""
    return tuple(word for word in meaning(text) if word not in vocabulary().markup)


@lru_cache(maxsize=50_000)
def _word_likeness(a: str, b: str) -> float:
    if b in vocabulary().related.get(a, ()):
        return _RELATED
    if min(len(a), len(b)) < 4 or a[0] != b[0] or _is_number(a) or _is_number(b) or _opposed(a, b):
        return 0.0
    if a.startswith(b) or b.startswith(a):
        return 0.8 if abs(len(a) - len(b)) <= 4 else 0.5
    similarity = Indel.normalized_similarity(a, b)
    return 0.8 if similarity >= 0.82 else 0.0


def coverage(these: Sequence[str], by: Collection[str]) -> float:
    """The share of these concepts that the others repeat."""
    if not these or not by:
        return 0.0
    if len(these) * len(by) > 64:
        return sum(word in by for word in these) / len(these)
    return sum(1.0 if word in by else max(_word_likeness(word, other) for other in by) for word in these) / len(these)


def overlap(a: Sequence[str], b: Sequence[str]) -> float:
    """From 0 to 1 for two lists of concepts. One that only shortens the other stays above a half."""
    if not a or not b:
        return 0.0
    if a == b or "".join(a) == "".join(b):
        return 1.0
    return _both_ways(tuple(a), tuple(b))


@lru_cache(maxsize=50_000)
def _both_ways(a: tuple[str, ...], b: tuple[str, ...]) -> float:
    return (coverage(a, b) + coverage(b, a)) / 2


@lru_cache(maxsize=50_000)
def likeness(a: str, b: str) -> float:
    """From 0 to 1: how nearly two labels, or a label and an icon's name, say the same. See also `conflict`."""
    left, right = tokens(a), tokens(b)
    if not left or not right:
        return 0.0
    if left == right or "".join(left) == "".join(right):
        return 1.0
    score = overlap(meaning(a), meaning(b))
    if 0 < score < 1:
        light = vocabulary().light_verbs
        plain = ([word for word in markup_meaning(text) if word not in light] for text in (a, b))
        score = max(score, 0.95 * overlap(*plain))
    return 0.95 * score


def _is_number(word: str) -> bool:
    return word[0].isdigit() or (word[0] == "‹" and len(word) > 1)


def _opposed(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    negated = len(short) > 2 and long.endswith(short) and long[: -len(short)] in ("un", "de", "dis", "in", "non")
    return negated or b in vocabulary().opposites.get(a, ())


def opposite(a: str, b: str) -> str | None:
    """Why one label says the reverse of the other."""
    left, right = set(meaning(a)), set(meaning(b))
    for one in sorted(left - right):
        for other in sorted(right - left):
            if _opposed(one, other):
                return f'"{other}" is the opposite of "{one}"'
    negations = vocabulary().negations
    if left & right and bool(left & negations) != bool(right & negations):
        return "one of them is negated"
    for one, other in (("on", "off"), ("from", "to"), ("in", "out")):
        if {*tokens(a)} ^ {*tokens(b)} == {one, other}:
            return f'"{other}" is the opposite of "{one}"'
    return None


def _figures(text: str) -> set[str]:
    found = [word for word in tokens(_COUNT.sub("", text)) if _is_number(word)]
    return {re.sub(r"[.,]00$|[.,](?=\d{3}\b)|^0+(?=\d)", "", word) for word in found}


def other_value(a: str, b: str) -> str | None:
    """Why two labels name different members of one series: numbers, amounts, sizes, months."""
    left, right = _figures(a), _figures(b)
    if left - right and right - left:
        return f"{min(right - left)} is not {min(left - right)}"
    known = vocabulary()
    left, right = set(known.concepts(tokens(a))), set(known.concepts(tokens(b)))
    lost, gained = sorted(left - right), sorted(right - left)
    for one in lost:
        for other in gained:
            letters = len(lost) == len(gained) == len(one) == len(other) == 1 and (one + other).isalpha()
            if letters or {one, other} <= known.sizes or other in known.series.get(one, ()):
                return f'"{other}" is not "{one}"'
    return None


def _unshared(a: str, b: str) -> tuple[list[str], list[str], bool]:
    """The concepts that only the one has, those that only the other has, and whether they share any."""
    left, right = meaning(_ASIDE.sub("", a)), meaning(_ASIDE.sub("", b))
    if "".join(left) == "".join(right):
        return [], [], True
    lost = [word for word in left if coverage([word], right) < _RELATED]
    gained = [word for word in right if coverage([word], left) < _RELATED]
    return lost, gained, len(lost) < len(left)


def _actions(text: str) -> list[str]:
    """The verbs that a label leads with, or joins on with "and"."""
    known = vocabulary()
    clauses = (meaning(clause) for clause in re.split(r"\band\b|\bthen\b|&", text, flags=re.IGNORECASE))
    found = [clause[0] for clause in clauses if clause]
    return [word for word in found if word in known.verbs or (word[:2] == "un" and word[2:] in known.verbs)]


def other_action(a: str, b: str) -> str | None:
    """Why two labels name different actions, or the same one on more or on less."""
    known = vocabulary()
    lost, gained, shared = _unshared(a, b)
    before, after = _actions(a), _actions(b)
    dropped, added = [word for word in before if word in lost], [word for word in after if word in gained]
    if dropped and added:
        return f'"{added[0]}" is another action than "{dropped[0]}"'
    for word in dropped + added:
        if word not in known.light_verbs and (
            (before and after) or (shared and (word == "add" or word in known.destructive))
        ):
            return f'only one of them says "{word}"'
    if (tokens(a)[-1:] == ("as",)) != (tokens(b)[-1:] == ("as",)) and shared:
        return 'only one of them says "as"'
    short, long = sorted((tokens(a), tokens(b)), key=lambda label: len("".join(label)))
    if len(short) == len(long) == 1 and (before or after):
        stem = short[0].removesuffix("e")
        if long[0] in (f"{stem}ed", f"{stem}ing"):
            return f'"{long[0]}" is a state, and "{short[0]}" is an action'
    for word in lost + gained:
        if shared and word in known.scopes and "view" not in before + after:
            return f'only one of them says "{word}"'
    return None


def other_object(a: str, b: str) -> str | None:
    """Why two labels that share words are about different things, as Billing email and Shipping email are."""
    light = vocabulary().light_verbs
    lost, gained, shared = _unshared(a, b)
    lost, gained = ([word for word in side if word not in light] for side in (lost, gained))
    return f'it is about "{" ".join(gained)}", not "{" ".join(lost)}"' if shared and lost and gained else None


@lru_cache(maxsize=20_000)
def conflict(a: str, b: str) -> str | None:
    """Why label `b` cannot mean what label `a` did, or None. Labels that are merely unlike do not conflict."""
    if tokens(a) == tokens(b):
        return None
    return opposite(a, b) or other_value(a, b) or other_action(a, b) or other_object(a, b)


def is_destructive(label: str) -> bool:
    """Whether pressing it is hard to take back."""
    known, concepts = vocabulary(), meaning(label)
    if known.destructive.intersection(concepts[:3]):
        return True
    things = set(concepts[1:]) - {"dialog", "modal", "menu", "window", "panel", "popup", "banner", "sidebar", "edit"}
    return bool(things) and concepts[0] in known.destructive_with_object
