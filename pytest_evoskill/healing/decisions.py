"""Decide what becomes of a reflection: use it, only propose it, or refuse it. Each ends as a finding."""

from __future__ import annotations

from msgspec.structs import replace

from ..diagnosis.causes import Diagnosis, name_change
from ..diagnosis.environment import broken_page
from ..matching.units import units_of
from ..page.query import try_find
from ..skills.retrieval import Fit, for_scene
from .attempt import Heal
from .choosing import Choice, choose, other_element
from .drafts import describe, draft, step_of
from .encounter import Encounter
from .findings import Use
from .flows import confirmed_locators
from .memory import element_name, rejected, sought_by
from .outcomes import Move, Refusal, Repair


def judge(encounter: Encounter, result: Repair | Refusal) -> Heal | Repair | None:
    """A new heal to use, a repair that a usable skill already stands for, or None after noting why not."""
    attempt, project = encounter.attempt, encounter.project
    if isinstance(result, Repair):
        result = _vet(encounter, result)
    if isinstance(result, Refusal):
        attempt.refusals.append(describe(encounter, result, "refused"))
        if result.diagnosis.cause != "environment":
            own = [fit.skill for fit in encounter.fits if encounter.has_used(fit.skill)]
            lost = [skill for skill in own if skill.trigger.element == element_name(encounter.recording)]
            attempt.uses += [Use(skill.id, "failed", result.diagnosis.summary) for skill in lost]
        return None
    known = _same_as_stored(encounter, result)
    if known and known.skill.status in project.policy.uses and _was_carried_out(encounter, result):
        return replace(result, fit=known)
    heal = _heal(encounter, result)
    if project.policy.learns and not (known and known.skill.status == "probation"):
        return heal
    heal.finding.outcome, heal.finding.skill = "proposed", known.skill.id if known else ""
    attempt.refusals.append(heal.finding)
    return None


def _was_carried_out(encounter: Encounter, repair: Repair) -> bool:
    return encounter.project.policy.learns or not any(move.do in ("reveal", "dismiss") for move in repair.moves)


def _vet(encounter: Encounter, repair: Repair) -> Repair | Refusal:
    assert repair.view and repair.choice and repair.diagnosis
    index, cause = repair.choice.targets[0], repair.diagnosis.cause
    for fit in rejected(encounter):
        same_kind = [step.do for step in fit.skill.steps] == [move.do for move in repair.moves]
        if same_kind and fit.allows(units_of(repair.view.page).face(index)):
            return Refusal(Diagnosis(cause, f"the repair that fits was rejected, as skill {fit.skill.id}"), repair.view)
    most = encounter.project.settings.most_heals
    if (
        sum(heal.draft is not None and heal.finding.route == encounter.route for heal in encounter.attempt.heals)
        >= most
    ):
        why = f"{most} locators were already healed on this page in this test, so it is probably another page"
        return Refusal(Diagnosis(cause, why, [repair.diagnosis.summary]), repair.view, repair.choice, index)
    return repair


def _same_as_stored(encounter: Encounter, repair: Repair) -> Fit | None:
    for fit in for_scene(encounter.all_fits, encounter.route, encounter.device):
        values = {name: encounter.attempt.redactor(value) for name, value in fit.values.items() if name[0] != "_"}
        steps = [step_of(encounter, move, values) for move in repair.moves]
        spelled = [[(step.do, step.locator, step.value) for step in side] for side in (steps, fit.skill.steps)]
        assert repair.view and repair.choice
        holds = fit.allows(units_of(repair.view.page).face(repair.choice.targets[0]))
        if fit.skill.status != "retired" and spelled[0] == spelled[1] and holds:
            return fit
    return None


def _heal(encounter: Encounter, repair: Repair) -> Heal:
    assert repair.view and repair.choice
    finding, call = describe(encounter, repair, "healed"), encounter.call
    new = (repair.locator or call.locator).map_text(encounter.attempt.redactor.restore)
    prefixes = [call.locator[:length] for length in range(call.fixed + 1, len(call.locator))]
    page, root = repair.view.page, repair.view.root
    dead = [prefix for prefix in prefixes if not try_find(page, encounter.redacted(prefix[call.fixed :]), root)]
    drafted = draft(encounter, repair, finding)
    drafted.case.dead_prefixes = [len(prefix) for prefix in dead]
    encounter.project.hold(drafted.case)
    return Heal(finding, drafted, call.locator, new, dead, repair.choice.verdict.clear)


async def suspect(encounter: Encounter) -> None:
    """The call goes ahead as written. If it seems to mean something else now, keep that for a second attempt."""
    view = await encounter.look()
    if -1 in view.found:
        return
    sought, page = sought_by(encounter, view), view.page
    choice: Choice | None
    if view.found:
        choice = other_element(sought, page, view.found[0])
        hit = page.elements[view.found[0]]
        diagnosis = Diagnosis("wrong-element", f"it now finds {'' if hit.visible else 'a hidden '}{hit.describe()}")
    else:
        choice = (
            None if broken_page(page, sought.recording.scene if sought.recording else None) else choose(sought, page)
        )
        if choice and choice.targets:
            diagnosis = name_change(sought.locator, sought.sighting, page, choice.targets[0], by_value=True)
    if choice and choice.targets and (written := list(await confirmed_locators(encounter, view, choice))):
        diagnosis = replace(diagnosis, evidence=choice.verdict.why)
        repair = _vet(encounter, Repair([Move("use", written[0], tuple(written[1:]))], None, diagnosis, view, choice))
        if isinstance(repair, Repair) and all(
            heal.old != encounter.call.locator for heal in encounter.attempt.suspicions
        ):
            encounter.attempt.suspicions.append(_heal(encounter, repair))
