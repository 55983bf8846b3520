"""A second opinion from a language model, for what the matcher cannot settle."""

from __future__ import annotations

from dataclasses import dataclass

from .choosing import Choice, Sought
from .encounter import Encounter, View


@dataclass(frozen=True)
class Advice:
    model: str
    choice: Choice  # the element that it picked, once that has passed the guards
    opener: int | None = None  # or else, a control that discloses, to be opened before looking again


async def second_opinion(
    encounter: Encounter, sought: Sought, view: View, choice: Choice, *, opened: bool
) -> Advice | None:
    """`opened` says that the model's earlier advice for this call, to open something, was followed."""
    return None
