"""An option stands for another only if it says the same. Holding its words, or its value, is not enough."""

from __future__ import annotations

from ...matching.options import options_of, successor
from ..facts import Facts
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    step, proposal = facts.step, facts.proposal
    if not proposal.option:
        return None
    now, before = options_of(facts.page, facts.index), facts.recording.options if facts.recording else []
    option = successor(step.option, before, now)
    # A label that a person approved says what it is. A value may have been handed to another option since.
    is_approved = proposal.fit and proposal.fit.skill.status == "promoted" and (step.option_by_label or not before)
    offered = [one[step.option_by_label] for one in now]
    is_same = (option and option[step.option_by_label] == proposal.option) or (
        is_approved and proposal.option in offered
    )
    if is_same and step.option not in offered:
        return None
    return Diagnosis("removed", f'the option "{step.option}" is gone, and "{proposal.option}" is another')
