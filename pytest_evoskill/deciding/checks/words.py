"""Changed words or a changed picture need a reason. That no rule objects is not one."""

from __future__ import annotations

from ...matching.units import label_of
from ...matching.wording import icon_of
from ...page.elements import Element
from ..facts import Facts
from ..reasons import reason_for
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    if reason_for(facts):
        return None
    if facts.recording is None:
        return Diagnosis(
            "removed", f"nothing was recorded, and {facts.face.describe()} does not say what the locator does"
        )
    old = facts.recording.sighting.face or facts.recording.sighting.target
    return Diagnosis("reworded", f"{_said(old)} is now {_said(facts.face)}, and nothing shows that it is the same")


def _said(element: Element) -> str:
    if label := label_of(element):
        return f'"{label}"'
    return f'the icon "{" ".join(icon_of(element))}"' if icon_of(element) else "a control with no name"
