"""What reflection on a failed call comes to: a repair, or a refusal."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ..page.locators import Locator
from ..skills.retrieval import Fit

if TYPE_CHECKING:
    from ..diagnosis.causes import Diagnosis
    from .choosing import Choice
    from .encounter import View


@dataclass(frozen=True)
class Move:
    """A step of a repair, with its values filled in."""

    do: Literal["reveal", "hover", "scroll", "dismiss", "wait", "refind", "option", "label", "use"]
    locator: Locator | None = None
    fallbacks: tuple[Locator, ...] = ()
    was: str = ""
    value: str = ""


@dataclass
class Repair:
    """Its flow steps have been carried out, unless this run may only propose. The call itself has not."""

    moves: list[Move]
    fit: Fit | None = None  # the stored skill that it comes from
    diagnosis: Diagnosis | None = None
    view: View | None = None
    choice: Choice | None = None
    conflicts: list[str] = field(default_factory=list)
    model: str = ""

    @property
    def locator(self) -> Locator | None:
        return next((move.locator for move in reversed(self.moves) if move.do in ("use", "label")), None)

    @property
    def option(self) -> str:
        return next((move.value for move in self.moves if move.do == "option"), "")


@dataclass
class Refusal:
    diagnosis: Diagnosis
    view: View
    choice: Choice | None = None
    index: int | None = None  # the element, where it is there but may not be used
