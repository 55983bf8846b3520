"""What goes into a match and what comes out."""

from __future__ import annotations

from typing import ClassVar, Literal

import msgspec

from ..page.elements import Element

# What the test does with the element. `read` and `see` compare values and words that a bug may have changed.
#   click   press, hover or tick it
#   enter   type into it, or choose one of its options
#   read    take its text, value or attributes: found by caption and place, never by what it holds
#   see     assert only that it is there: its words are the assertion, so they must stay
Purpose = Literal["click", "enter", "read", "see"]

Objection = Literal["opposite", "other-record", "other-words", "other-kind", "taken", "avoided"]


class Sighting(msgspec.Struct, omit_defaults=True):
    """An element as it was last seen, with as much of its page as matching needs."""

    PAGE_TEXTS: ClassVar = ("key", "beside", "caption")

    target: Element
    context: list[Element] = []  # its look-alikes and neighbours
    known: str = ""  # short digests of the other labels on that page
    twins: int = 0  # how many other visible elements had the same role and label
    face: Element | None = None  # the control that the target is a part or a wrapper of, where that says more
    key: list[str] = []  # the texts that told its row or card from the others
    partial: bool = False  # the page had more labels than `known` holds
    own_classes: list[str] = []  # the classes that only it and its twins had
    beside: tuple[str, str] = ("", "")  # the labels just before and after it
    caption: str = ""  # what names it as a value, where that stands after it


class Candidate(msgspec.Struct, frozen=True):
    index: int  # into Page.elements
    probability: float
    objection: Objection | None = None  # why it may not be picked, however well it scores
    reason: str = ""  # the objection in words


class Verdict(msgspec.Struct, frozen=True):
    pick: Candidate | None
    ranked: list[Candidate] = []  # the best few distinct controls, the pick included
    gone: float = 0.0  # the probability that the element is not on the page
    clear: bool = False  # so certain that no late element could be a better answer
    why: list[str] = []  # what stayed, what changed, the runner-up; or why not
