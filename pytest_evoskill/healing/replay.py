"""Use a stored skill, but never blindly: the original locator wins when it works, and the pick is checked."""

from __future__ import annotations

from collections.abc import Iterator

from ..matching.verdict import Sighting
from ..page.locators import Locator
from ..page.witness import strict_witness_of, tells_its_record
from ..skills.retrieval import Fit
from .browser import Presence
from .encounter import Encounter
from .memory import element_name, predecessor
from .outcomes import Move, Repair

_GONE_CAUSES = ("renamed", "reworded", "restructured")


def is_own(encounter: Encounter, fit: Fit) -> bool:
    """Whether the skill was learned at this very step, or this test has used it before."""
    skill = fit.skill
    if fit.reach == "scene" and skill.trigger.element and not fit.has_holes:
        return skill.trigger.element == element_name(encounter.recording)
    return fit.reach != "similar" and encounter.has_used(skill)


def only_relocates(fit: Fit) -> bool:
    return all(step.do == "use" for step in fit.skill.steps)


def new_locator(fit: Fit) -> Locator | None:
    """What a skill that only relocates would use."""
    locator = fit.locator(fit.skill.new_locator, whole=True) if only_relocates(fit) else None
    return locator if locator and "‹" not in str(locator) else None


async def replay_first(encounter: Encounter, fits: list[Fit], presence: Presence | None) -> Repair | None:
    """The repair of the best proven skill that holds on the live page.

    With a `presence`, the step has only just begun: an element that is not there yet is worth no snapshot.
    """
    for at, fit in enumerate(fits):
        repair, locator = None, new_locator(fit)
        if presence and presence.count and only_relocates(fit) and fit.skill.reflection.cause in _GONE_CAUSES:
            continue
        if presence and not presence.count and locator:
            witnesses = list(_witnesses(encounter, fit))[:1]
            found = await encounter.browser.present(locator, witnesses, hurry=True)
            if not (found.count or encounter.call.may_be_empty):
                continue
            if (found.count == 1 or (found.count and encounter.call.is_list)) and any(map(found.holds, witnesses)):
                repair = Repair([Move("use", locator)], fit)
            elif fit.reach == "domain":  # it was not proven on this element, so the original gets its time
                continue
        if repair is None:
            from .replay_checked import Replay

            repair = await Replay(encounter, fit).run()
        if repair:
            repair.conflicts = _conflicts(fit, fits[at + 1 :])
            return repair
    return None


def _conflicts(fit: Fit, others: list[Fit]) -> list[str]:
    used = fit.skill
    rivals = (other.skill for other in others if other.skill.trigger.element == used.trigger.element)
    differing = (skill for skill in rivals if skill.constraints != used.constraints and skill.scope == "scene")
    return [skill.id for skill in differing if skill.id not in used.parents and used.id not in skill.parents]


def _witnesses(encounter: Encounter, fit: Fit) -> Iterator[str]:
    """What lets a skill be used with no snapshot: its element has the very words that were reviewed or recorded."""
    recording, skill = encounter.recording, fit.skill
    by_words = encounter.purpose != "read" and not encounter.call.is_list and not (recording and recording.layout)

    def witness(sighting: Sighting, heading: str, *, in_record: bool = False) -> list[str]:
        key = "".join(sighting.key[:1])
        if skill.avoid or not fit.allows(sighting.face or sighting.target):
            return []
        return [strict_witness_of(sighting.target, key if by_words or in_record else "", heading, by_words=by_words)]

    replaced = predecessor(encounter)
    for reviewed in (skill, replaced) if replaced and replaced.id in skill.parents else (skill,):
        case = encounter.project.case_of(reviewed) if reviewed.scope == "scene" else None
        is_this_call = case and case.locator == str(encounter.redacted(encounter.call.locator))
        if case and is_this_call and reviewed.trigger.element == element_name(recording):
            yield from witness(case.after, case.page.heading)
    if recording and recording is encounter.exact and not recording.layout and (fit.has_holes or fit.reach == "domain"):
        sighting = recording.sighting
        if not (sighting.key or sighting.twins) or tells_its_record(sighting.target, "".join(sighting.key[:1])):
            yield from witness(sighting, recording.scene.heading, in_record=True)
