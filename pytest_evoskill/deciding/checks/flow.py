"""Only an action may have its way cleared. What a test asserts or reads is never made true by a repair."""

from __future__ import annotations

from ...page.query import try_find
from .. import widgets
from ..facts import Facts
from ..obstacles import discloses, label_for, layer_over
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    proposal, step = facts.proposal, facts.step
    if proposal.do == "use":
        if proposal.label is None or (step.acts and _is_its_part(facts, proposal.label[1])):
            return None
        return Diagnosis(
            "obstructed", "what would be clicked in its place is not its label, or the option that is meant"
        )
    if not step.acts:
        if proposal.do == "wait":
            return Diagnosis("not-ready", "it is not there in the time that the test allows")
        return Diagnosis("hidden", "it is not shown, and the test checks it")
    if proposal.early:
        return Diagnosis("not-ready", "the original may still come")
    if proposal.do == "reveal":
        opener = facts.units.actor(facts.index)
        if not (discloses(facts.page.elements[opener]) or (step.option and widgets.opens_a_list(facts.element))):
            return Diagnosis("hidden", f"{facts.face.describe()} may do more than show it")
        if _was_pressed(facts, opener):
            return Diagnosis("hidden", f"the test pressed {facts.face.describe()}, and that did not show it")
    return _dismissal(facts) if proposal.do == "dismiss" else None


def _is_its_part(facts: Facts, part: int) -> bool:
    page, index, step = facts.page, facts.index, facts.step
    if step.option:
        owners = [widgets.option_for(page, index, step.option, facts.recording)]
    else:
        owners = [label_for(page, index)] if step.purpose == "click" else [*widgets.segments_of(page, index)[:1]]
    return any(owner is not None and page.contains(owner, part) for owner in owners)


def _dismissal(facts: Facts) -> Diagnosis | None:
    page, button = facts.page, facts.units.actor(facts.index)
    layer = layer_over(page, button, None, may_be_a_reply=bool(facts.memory.pressed))
    dialogs = {page.elements[at].dialog for at in layer.members} - {""}
    if dialogs.intersection(facts.memory.dialogs) or _was_pressed(facts, layer.members[0]):
        reason = "the test used it, and it did not close"
    elif not any(facts.units.head[at] == button for at in layer.buttons):
        reason = layer.reason or f"{facts.face.describe()} does more than close it"
    else:
        return None
    return Diagnosis("obstructed", f'"{layer.title}" takes the click, and {reason}')


def _was_pressed(facts: Facts, index: int) -> bool:
    """If the test's own click should have opened or closed this, a second click would hide that it did not."""
    page = facts.page
    hits = (hit for locator in facts.memory.pressed for hit in try_find(page, locator)[:1])
    return any(page.contains(index, hit) or page.contains(hit, index) for hit in hits)
