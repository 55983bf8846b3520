"""Use a stored skill, but never blindly: the original locator wins when it works, and the pick is checked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from ..matching.units import kind_of, label_of
from ..matching.verdict import Sighting
from ..page.locators import Locator
from ..page.witness import strict_witness_of, tells_its_record
from ..skills.cases import Case
from ..skills.retrieval import Fit
from ..skills.schema import Skill
from .attempt import Heal
from .browser import Presence
from .encounter import Encounter
from .findings import Finding
from .memory import element_name, predecessor
from .outcomes import Move, Repair

_GONE_CAUSES = ("renamed", "reworded", "restructured")


def is_own(encounter: Encounter, fit: Fit) -> bool:
    """Whether the skill was learned at this very step, or this test has used it before."""
    skill = fit.skill
    if fit.reach == "scene" and skill.trigger.element and not fit.has_holes:
        return skill.trigger.element == element_name(encounter.recording)
    return encounter.has_used(skill)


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
    is_last_chance = presence is None or (encounter.call.may_be_empty and not presence.count)
    for at, fit in enumerate(fits):
        repair, locator = None, new_locator(fit)
        if presence and presence.count and only_relocates(fit) and fit.skill.reflection.cause in _GONE_CAUSES:
            continue
        if presence and not presence.count and locator:
            witnesses = list(islice(_witnesses(encounter, fit, locator), 1))
            found = await encounter.browser.present(locator, witnesses, hurry=True)
            if not (found.count or (is_last_chance and fit.reach == "scene")):
                continue
            if (found.count == 1 or (found.count and encounter.call.is_list)) and any(map(found.holds, witnesses)):
                repair = Repair([Move("use", locator)], fit)
        # A rule or a borrowed skill was not proven on this element, so the original gets its time.
        if repair is None and (is_last_chance or fit.reach == "scene"):
            from .replay_checked import Replay

            repair = await Replay(encounter, fit).run()
        if repair:
            repair.conflicts = _conflicts(fit, fits[at + 1 :])
            return repair
    return None


def heal_by_skill(encounter: Encounter, repair: Repair) -> Heal:
    """One heal stands for every use of the same repair in a test."""
    assert repair.fit is not None
    skill, attempt, old = repair.fit.skill, encounter.attempt, encounter.call.locator
    new = (repair.locator or old).map_text(attempt.redactor.restore)
    if earlier := next((heal for heal in attempt.heals if heal.old == old and heal.new == new), None):
        return earlier
    if skill.id in attempt.pending:
        return attempt.pending.pop(skill.id)
    finding = Finding(
        test=attempt.redactor(attempt.test),
        outcome="reused",
        cause=skill.reflection.cause,
        summary=skill.reflection.evidence[0],
        locator=str(encounter.redacted(old)),
        new_locator=str(encounter.redacted(new)) if new != old else "",
        steps=skill.steps,
        route=encounter.route,
        site=encounter.site,
        confidence=skill.reflection.confidence,
        skill=skill.id,
        conflicts=repair.conflicts,
    )
    case = encounter.project.case_of(skill)
    dead = [old[:length] for length in (case.dead_prefixes if case else ())]
    return Heal(finding, None, old, new, dead, checked=True)


def _conflicts(fit: Fit, others: list[Fit]) -> list[str]:
    used = fit.skill
    rivals = (other.skill for other in others if other.skill.trigger.element == used.trigger.element)
    differing = (skill for skill in rivals if skill.constraints != used.constraints and skill.scope == "scene")
    return [skill.id for skill in differing if skill.id not in used.parents and used.id not in skill.parents]


def _witnesses(encounter: Encounter, fit: Fit, locator: Locator) -> Iterator[str]:
    """What lets a skill be used with no snapshot: its element has the very words that were reviewed or recorded."""
    recording, skill, replaced = encounter.recording, fit.skill, predecessor(encounter)
    by_words = encounter.purpose != "read" and not encounter.call.is_list and not (recording and recording.layout)

    def witness(sighting: Sighting, key: Sequence[str], heading: str) -> Iterator[str]:
        if fit.allows(sighting.face or sighting.target) and not skill.avoid:
            yield strict_witness_of(sighting.target, "".join(key[:1]), heading, by_words=by_words)

    def case_of(reviewed: Skill) -> Case | None:
        case = encounter.project.case_of(reviewed) if reviewed.scope == "scene" else None
        return case if case and case.locator == str(encounter.redacted(encounter.call.locator)) else None

    for reviewed in (skill, replaced) if replaced and replaced.id in skill.parents else (skill,):
        is_this_step = reviewed.trigger.element == element_name(recording) and fit.reach != "similar"
        if is_this_step and (case := case_of(reviewed)):
            yield from witness(case.after, case.after.key if by_words else (), case.page.heading)
    if not recording or recording is not encounter.exact or recording.layout:
        return
    if not _keeps_demands(encounter, locator):
        return
    old, heading = recording.sighting, recording.scene.heading
    if fit.reach == "similar" and by_words and not (old.key or old.twins) and (case := case_of(skill)):
        from ..matching.context import was_there

        face = case.after.face or case.after.target
        if not was_there(old, label_of(face), kind_of(face) == "text", bool(face.dialog)):
            yield from witness(case.after, (), heading)
    is_told_apart = not (old.key or old.twins) or tells_its_record(old.target, "".join(old.key[:1]))
    if is_told_apart and (fit.has_holes or fit.reach != "scene"):
        yield from witness(old, old.key, heading)


def _keeps_demands(encounter: Encounter, new: Locator) -> bool:
    """Whether the new locator insists on all that the test's own does. Only a snapshot could check the rest."""
    from ..matching.demands import final_words, record_words, states_in

    acts = encounter.acts

    def demands_of(locator: Locator) -> tuple[object, ...]:
        return states_in(locator, acting=acts), record_words(locator), [] if acts else final_words(locator)

    return demands_of(new) == demands_of(encounter.call.locator)
