"""What a search for a repair goes through, and what it comes to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import msgspec

from ..deciding.step import Diagnosis, Memory, Proposal, Step, View
from ..page.locators import Locator
from .browser import Problem

if TYPE_CHECKING:
    from ..deciding.gate import Admitted, Refused
    from .proposing.choosing import Choice

# start: the step has just begun.  early: its timeout is still running.  final: the original has had all its time.
# optional: the same, but the test could go on without the element, so only a near-certain match will do.
Moment = Literal["start", "early", "final", "optional"]


class Move(msgspec.Struct, frozen=True):
    """A step of a skill, with its values filled in."""

    do: Literal["reveal", "hover", "scroll", "dismiss", "wait", "refind", "option", "label", "use"]
    locator: Locator | None = None
    fallbacks: tuple[Locator, ...] = ()
    was: str = ""
    value: str = ""


class Idea(msgspec.Struct, frozen=True):
    """A proposal, with how it would be written down and explained."""

    proposal: Proposal
    moves: Sequence[Move]
    causes: Sequence[Diagnosis] = ()
    choice: Choice | None = None
    model: str = ""  # the language model that had it
    name: str = ""  # so that it is not had twice
    is_a_guess: bool = False  # something is opened to see whether the element is in it


class Try(msgspec.Struct, frozen=True):
    idea: Idea
    verdict: Admitted | Refused
    worked: bool = False


class Search(msgspec.Struct, frozen=True):
    """What a proposer knows: the step, why it failed, and what has been tried."""

    step: Step
    memory: Memory
    problem: Problem
    moment: Moment
    tries: tuple[Try, ...] = ()
    undone: int = 0  # how many guesses were closed again

    def has_tried(self, name: str) -> bool:
        return any(one.idea.name == name for one in self.tries)

    @property
    def guesses(self) -> list[Try]:
        return [one for one in self.tries if one.worked and one.idea.is_a_guess]

    @property
    def in_effect(self) -> list[Try]:
        closed = self.guesses[: self.undone]
        return [one for one in self.tries if one.worked and all(one is not other for other in closed)]

    @property
    def objection(self) -> Diagnosis | None:
        """Why the gate refused the last try, if it did."""
        return getattr(self.tries[-1].verdict, "diagnosis", None) if self.tries else None


class Undo:
    """Close what was last opened on a guess."""


class Repair(msgspec.Struct, frozen=True):
    """The way has been cleared. The call itself has not been sent."""

    admitted: Admitted | None  # None where this run may not touch the page, so that the last move was never judged
    moves: list[Move]
    memory: Memory
    step: Step
    view: View
    targets: Sequence[int]
    diagnosis: Diagnosis | None = None  # None for a stored skill
    choice: Choice | None = None
    model: str = ""

    def target(self, *, pressing: bool) -> Locator | None:
        """A label takes only the click. Whether the box is ticked is still asked of the box."""
        kinds = ("use", "label") if pressing else ("use",)
        return next((move.locator for move in reversed(self.moves) if move.do in kinds), None)

    def has(self, move: str) -> bool:
        return any(own.do == move for own in self.moves)


class Refusal(msgspec.Struct, frozen=True):
    diagnosis: Diagnosis
    view: View
    choice: Choice | None = None
    index: int | None = None  # the element, where it is there but may not be used
    model: str = ""
