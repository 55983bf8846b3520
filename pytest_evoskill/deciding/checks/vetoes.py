"""What a person rejected, and what had the wrong effect before, is never done again."""

from __future__ import annotations

from ...skills.retrieval import Fit
from ..facts import Facts
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    for fit in facts.memory.rejected:
        if _is_the_same_repair(facts, fit):
            return Diagnosis(fit.skill.reflection.cause, f"the repair that fits was rejected, as skill {fit.skill.id}")
    own = facts.proposal.fit
    avoid = {*facts.memory.avoid, *(own.skill.avoid if own else ())}
    if avoid and facts.proposal.do == "use":
        elements = (facts.face, *(facts.page.elements[at] for at in facts.own))
        if any(element.markup() in avoid for element in elements):
            return Diagnosis("behaviour-changed", f"{facts.face.describe()} was picked before, and that was wrong")
    return None


def _is_the_same_repair(facts: Facts, rejected: Fit) -> bool:
    proposal, steps = facts.proposal, rejected.skill.steps
    if proposal.fit and proposal.fit.skill.id in rejected.skill.parents:
        return False  # rejecting a new version leaves the old one in use
    moves = {step.do for step in steps}
    if proposal.do != "use":
        return proposal.do in moves
    same_way = (
        ("use" in moves and proposal.locator != facts.step.locator)
        or ("label" in moves and proposal.label is not None)
        or any(step.do == "option" and step.value == proposal.option for step in steps)
        or ("refind" in moves and facts.step.stale_words is not None)
        or moves == {"wait"}
        and proposal.locator == facts.step.locator
    )
    return same_way and (rejected.allows(facts.face) or rejected.allows(facts.units.face(facts.index)))
