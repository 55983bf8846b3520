"""A healed action must do what the original did. A test's own assertions may be too weak to tell."""

from __future__ import annotations

from ..skills.retrieval import Fit
from .attempt import Heal
from .effects import Watch
from .encounter import Encounter
from .memory import avoid_key
from .replay import is_own

_EFFECT_WAIT = 3.0


async def check_effects(encounter: Encounter, watch: Watch, heal: Heal, fit: Fit | None) -> None:
    recording, finding, attempt = encounter.recording, heal.finding, encounter.attempt
    expected = recording.effects if recording else None
    if fit and fit.reach == "scene" and is_own(encounter, fit) and not (recording and fit.values):
        expected = fit.skill.post_checks
    if expected is None and not (finding.after and finding.after.role == "button"):
        return
    finding.effects, wrong = await watch.confirm(expected, recording.lands if recording else None, _EFFECT_WAIT)
    heal.checked |= bool(expected) and finding.effects is not None
    if heal.draft and recording is None and finding.effects:
        kinds = {"navigation", "dialog"}.intersection(finding.effects) or {"change"}
        heal.draft.skill.post_checks = [kind for kind in finding.effects if kind in kinds]
    if wrong:
        finding.outcome, finding.wrong_effect, finding.cause = "refused", True, "behaviour-changed"
        finding.evidence.insert(0, finding.summary)
        finding.summary = f"{finding.new_locator or finding.locator} was pressed in its place: {wrong}"
        attempt.must_fail = f"behaviour-changed: {finding.summary}"
        if await encounter.browser.has_alert():  # of our making, so it must not be left for the next test
            await encounter.browser.press(encounter.call.locator, "escape")
        if finding.after and finding.new_locator:
            attempt.avoid.setdefault(avoid_key(encounter), []).append(finding.after.markup())
