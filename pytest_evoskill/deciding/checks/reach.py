"""The element must be one that a user can see and use, as the recorded one was."""

from __future__ import annotations

from ..facts import Facts
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    element, step = facts.element, facts.step
    old = facts.recording.sighting.target if facts.recording else None
    must_show = step.needs_visible or (facts.proposal.locator != step.locator and (old is None or old.visible))
    if must_show and not element.visible and facts.proposal.label is None:
        return Diagnosis("hidden", f"{element.describe()} is not shown")
    if (step.acts or (old and step.purpose == "see")) and facts.face.disabled and not (old and old.disabled):
        return Diagnosis("behaviour-changed", f"{element.describe()} is disabled")
    is_clipped = element.unreachable and (element.takes_text or (element.tag == "select" and min(element.box[2:]) <= 2))
    if (
        is_clipped
        and step.acts
        and facts.proposal.label is None
        and not (old and (old.unreachable or min(old.box[2:]) <= 2))
    ):
        return Diagnosis("hidden", f"{element.describe()} is in the page, but out of any user's reach")
    return None
