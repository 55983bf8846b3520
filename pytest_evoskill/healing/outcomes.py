"""What reflection on a failed call comes to: a repair, or a refusal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import msgspec

from ..page.locators import Locator
from ..skills.retrieval import Fit

if TYPE_CHECKING:
    from ..diagnosis.causes import Diagnosis
    from .choosing import Choice
    from .encounter import View


class Move(msgspec.Struct, frozen=True):
    """A step of a repair, with its values filled in."""

    do: Literal["reveal", "hover", "scroll", "dismiss", "wait", "refind", "option", "label", "use"]
    locator: Locator | None = None
    fallbacks: tuple[Locator, ...] = ()
    was: str = ""
    value: str = ""


class Repair(msgspec.Struct):
    """Its flow steps have been carried out, unless this run may only propose. The call itself has not."""

    moves: list[Move]
    fit: Fit | None = None  # the stored skill that it comes from
    diagnosis: Diagnosis | None = None
    view: View | None = None
    choice: Choice | None = None
    conflicts: list[str] = []
    model: str = ""

    @property
    def locator(self) -> Locator | None:
        return self.target(pressing=True)

    def target(self, *, pressing: bool) -> Locator | None:
        """A label takes only the click. Whether the box is ticked is still asked of the box."""
        kinds = ("use", "label") if pressing else ("use",)
        return next((move.locator for move in reversed(self.moves) if move.do in kinds), None)

    def option_for(self, wanted: str) -> str:
        return next((move.value for move in self.moves if move.do == "option" and move.was == wanted), "")

    def has(self, step: str) -> bool:
        return any(move.do == step for move in self.moves)


class Refusal(msgspec.Struct):
    diagnosis: Diagnosis
    view: View
    choice: Choice | None = None
    index: int | None = None  # the element, where it is there but may not be used
