"""Use a stored skill, but never blindly: the original locator wins when it works, and the pick is checked."""

from __future__ import annotations

from ..page.locators import Locator
from ..page.witness import strict_witness_of
from ..skills.retrieval import Fit
from .browser import Presence
from .encounter import Encounter
from .memory import element_name
from .outcomes import Move, Repair

_GONE_CAUSES = ("renamed", "reworded", "restructured")


def is_own(encounter: Encounter, fit: Fit) -> bool:
    """Whether the skill was learned at this very step, or this test has used it before."""
    skill, counters = fit.skill, encounter.project.lifecycle
    same_element = skill.trigger.element == element_name(encounter.recording)
    has_holes = any(not name.startswith("_secret_") for name in fit.values)
    used_here = encounter.attempt.function in counters.tests_of(skill)
    return fit.reach == "scene" and (used_here if has_holes or not skill.trigger.element else same_element)


async def replay_first(encounter: Encounter, fits: list[Fit], presence: Presence | None) -> Repair | None:
    """The repair of the best proven skill that holds on the live page."""
    for at, fit in enumerate(fits):
        only_relocates = all(step.do == "use" for step in fit.skill.steps)
        if presence and presence.count and only_relocates and fit.skill.reflection.cause in _GONE_CAUSES:
            continue
        repair = await _at_a_glance(encounter, fit) if presence and not presence.count and only_relocates else None
        if repair is None:
            from .replay_checked import Replay

            repair = await Replay(encounter, fit).run()
        if repair:
            rivals = [
                other.skill for other in fits[at + 1 :] if other.skill.trigger.element == fit.skill.trigger.element
            ]
            differing = [skill for skill in rivals if skill.constraints != fit.skill.constraints]
            family = {*fit.skill.parents, *(skill.id for skill in differing if fit.skill.id in skill.parents)}
            repair.conflicts = [skill.id for skill in differing if skill.id not in family and skill.scope == "scene"]
            return repair
    return None


async def _at_a_glance(encounter: Encounter, fit: Fit) -> Repair | None:
    """With no snapshot: the new locator finds one element, with the very words that it had when it was reviewed."""
    skill, case = fit.skill, encounter.project.case_of(fit.skill)
    locator: Locator | None = fit.locator(skill.new_locator)
    if case is None or locator is None or fit.reach != "scene" or "‹" in str(locator):
        return None
    same_values = case.locator == str(encounter.redacted(encounter.call.locator))
    if not same_values or skill.trigger.element != element_name(encounter.recording) or skill.avoid:
        return None
    target = case.after.target
    by_words = case.purpose != "read" and not case.is_list and not (case.recording and case.recording.layout)
    if by_words and skill.constraints.label not in ("", (case.after.face or target).label, target.caption):
        return None  # edited by hand
    witness = strict_witness_of(target, "".join(case.after.key[:1]), case.page.heading, by_words=by_words)
    presence = await encounter.browser.present(locator, [witness], hurry=True)
    enough = presence.count == 1 or (presence.count > 1 and case.is_list)
    return Repair([Move("use", locator)], fit) if enough and presence.holds(witness) else None
