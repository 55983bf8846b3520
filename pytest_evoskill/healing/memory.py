"""What past experience says about one call: how its element last looked, and what it is known not to be."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..page.elements import shorten
from ..skills.baseline import Recording
from ..skills.retrieval import Fit, for_scene
from ..skills.schema import Skill
from .encounter import Encounter, View

if TYPE_CHECKING:
    from .choosing import Sought


def element_name(recording: Recording | None) -> str:
    """What a locator used to find, in the words that a skill's trigger uses. Values that are read are left out."""
    if recording is None:
        return ""
    target, key = recording.sighting.face or recording.sighting.target, recording.sighting.key
    if recording.purpose == "read" or recording.layout:
        label = target.name if target.takes_text else target.column or ("" if recording.layout else target.caption)
        target, key = replace(target, name="" if any(map(str.isdigit, label)) else label, text="", caption=""), []
    return target.describe() + (f' of "{shorten(" | ".join(key), 40)}"' if key else "")


def predecessor(encounter: Encounter) -> Skill | None:
    """The latest skill for this very element, which a new repair would replace."""
    element = element_name(encounter.recording)
    fits = for_scene(encounter.all_fits, encounter.route, encounter.device)
    own = [fit.skill for fit in fits if fit.reach == "scene" and fit.skill.trigger.element == element]
    return max((skill for skill in own if skill.status != "rejected"), key=lambda skill: skill.version, default=None)


def latest_recording(encounter: Encounter, skill: Skill | None) -> Recording | None:
    """The recording, brought up to date by the skill that last healed it."""
    recording = encounter.recording
    case = encounter.project.case_of(skill) if skill and _is_trusted(encounter, skill) else None
    if recording is None or case is None or case.locator != recording.locator:
        return recording
    return replace(recording, sighting=case.after)


def _is_trusted(encounter: Encounter, skill: Skill) -> bool:
    """A skill that a rule replaced was right, though it is retired."""
    heirs = (fit for fit in encounter.all_fits if skill.id in fit.skill.parents and fit.skill.status == "promoted")
    return skill.status in ("promoted", "candidate") or (skill.status == "retired" and any(heirs))


def avoid_key(encounter: Encounter) -> str:
    return f"{encounter.route} {encounter.redacted(encounter.call.locator)}"


def avoided(encounter: Encounter) -> list[str]:
    """Descriptions of the elements that were picked for this locator before, and were wrong."""
    fits = for_scene(encounter.all_fits, encounter.route, encounter.device)
    remembered = encounter.project.lifecycle.counters.avoid.get(avoid_key(encounter), [])
    return [*remembered, *(line for fit in fits for line in fit.skill.avoid)]


def rejected(encounter: Encounter) -> list[Fit]:
    fits = for_scene(encounter.all_fits, encounter.route, encounter.device)
    return [fit for fit in fits if fit.skill.status == "rejected" and fit.reach == "scene"]


def sought_by(encounter: Encounter, view: View) -> Sought:
    from .choosing import Sought

    call, wrong = encounter.call, set(avoided(encounter))
    return Sought(
        encounter.redacted(call.locator[call.fixed :]),
        encounter.purpose,
        call.is_list,
        latest_recording(encounter, predecessor(encounter)),
        view.root,
        [encounter.attempt.redactor(value) for value in encounter.parameters.values()],
        [element for element in view.page.elements if element.markup() in wrong] if wrong else (),
        encounter.project.ranker,
        encounter.source_name,
    )
