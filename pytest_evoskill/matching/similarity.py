"""Likenesses of single properties.

A signed one runs from -1 (both have the property, and it differs) through 0 (one lacks it) to 1 (the same),
so that more is always better and the ranker can be held to that.
"""

from __future__ import annotations

from collections.abc import Sequence, Set
from functools import lru_cache

from rapidfuzz import fuzz

from ..page.elements import Element
from .traits import stable_classes
from .vocabulary import tokens
from .words import likeness, markup_meaning, overlap


def jaccard(a: Set[str], b: Set[str]) -> float:
    return len(a & b) / len(a | b) if a and b else 0.0


def ratio(a: float, b: float) -> float:
    return min(a, b) / max(a, b, 1)


def spelled_like(wanted: str, texts: Sequence[str]) -> list[float]:
    """From 0 to 1 for each text, and small unless they are much alike. A repeated text is compared once."""
    scores = {text: (fuzz.ratio(wanted, text) / 100) ** 2 for text in set(texts)}
    return [scores[text] for text in texts]


def signed_labels(a: str, b: str) -> float:
    return 2 * likeness(a, b) - 1 if a and b else 0.0


def signed_idents(these: Sequence[tuple[str, ...]], those: Sequence[tuple[str, ...]]) -> float:
    return 2 * max(overlap(a, b) for a in these for b in those) - 1 if these and those else 0.0


def address(href: str) -> str:
    return href.partition("?")[0].rpartition("//")[2].removeprefix("www.").removesuffix(".html").strip("#/")


def signed_links(a: str, b: str) -> float:
    if not a or not b:
        return 0.0
    left, right = (set(tokens(address(href).partition("/")[2] or address(href))) for href in (a, b))
    return 1.0 if a == b else 1.8 * jaccard(left, right) - 1


def signed_records(a: str, b: str) -> float:
    if not a or not b:
        return 0.0
    return (a.partition(" | ")[0] in b.split(" | ")) + jaccard(set(tokens(a)), set(tokens(b))) - 1


@lru_cache(maxsize=5000)
def _scope_words(scope: str) -> frozenset[str]:
    return frozenset(word for name in stable_classes(scope) for word in markup_meaning(name))


def scopes(a: str, b: str) -> float:
    return jaccard(_scope_words(a), _scope_words(b))


def forms_of_text(a: Element, b: Element) -> float:
    """Whether both hold text themselves, have figures in it, and are of one order of length. Never the text."""
    if a.takes_text or b.takes_text:
        return 0.7

    def form(element: Element) -> tuple[bool, bool, bool, int]:
        text = element.text
        return bool(text), bool(element.own_text), any(map(str.isdigit, text)), (len(text) > 24) + (len(text) > 100)

    return sum(x == y for x, y in zip(form(a), form(b), strict=True)) / 4 if bool(a.text) == bool(b.text) else 0.0
