"""Read what an action caused. A healed one must do what the original did: a test's own assertions may be too weak."""

from __future__ import annotations

import time

import msgspec
from msgspec.structs import replace

from ...skills.behaviour import Behaviour
from ..browser import Unreachable, probe
from ..journal import Armed, Caused, Journal, MustFail

_ALERT = Behaviour(("dialog",))
_EFFECT_WAIT = 3.0  # seconds for a healed action to do what the original did
_REPLY_WAIT = 0.3  # of those, for a reply, while the test has more steps to come


async def settle(journal: Journal, *, final: bool = True) -> None:
    """Note what the last action has caused by now. It is final before anything else could add to it."""
    if armed := journal.watching:
        await journal.guarded(confirm(armed, final=final, patient=final) if armed.heal else _note(armed, final))
        if final and journal.watching:  # the page did not answer
            journal.add(Caused(armed, None, True, step=armed.step))


def note_alert(journal: Journal) -> None:
    """The test has met an alert. It is taken for what its last action caused, with no word to the page."""
    if (armed := journal.watching) and not armed.heal:
        journal.add(Caused(armed, _ALERT, True, step=armed.step))


async def _note(armed: Armed, final: bool) -> None:
    armed.context.journal.add(Caused(armed, await _read(armed, final), final, step=armed.step))


async def _read(armed: Armed, final: bool) -> Behaviour | None:
    """None if the page cannot say."""
    browser = armed.context.browser
    for _ in range(2):  # the first try may meet a page that is being replaced
        try:
            if await browser.has_alert():
                return _ALERT
            seen = msgspec.json.decode(
                (await probe(browser, "caused", document=armed.document, final=final)).caused, type=Behaviour
            )
        except Unreachable:
            continue
        earlier = armed.context.journal.last(Caused, armed.step)
        if (
            seen.requests is None
            and earlier
            and earlier.armed is armed
            and earlier.behaviour
            and earlier.behaviour.requests
        ):
            seen = replace(seen, requests=earlier.behaviour.requests)
        return (
            replace(seen, effects=(*seen.effects, "request"))
            if seen.requests and "request" not in seen.effects
            else seen
        )
    return None


async def confirm(armed: Armed, *, final: bool = False, patient: bool = True) -> None:
    from ...deciding.same_behaviour import difference
    from .abstracting import abstracted

    context, heal = armed.context, armed.heal
    assert heal is not None and heal.repair.admitted is not None
    journal, repair = context.journal, heal.repair
    expected, started, pause, wrong = _expected(armed), time.monotonic(), 0.01, ""
    # A script that met the alert on its way would dismiss it.
    awaits_alert = expected == _ALERT and not final and context.call.locator.driver == "selenium"
    while awaits_alert and time.monotonic() - started < _EFFECT_WAIT:
        if await context.browser.has_alert():
            journal.add(Caused(armed, _ALERT, True, step=armed.step))
            return
        await context.browser.pause(0.03)
    while seen := await _read(armed, False):
        now = abstracted(seen, repair.view.page, repair.targets[0], journal.redactor)
        wrong = difference(expected, now, must_open_the_same=heal.repair.admitted.must_open_the_same, final=final)
        # What the page shows may have moved on since it was right. What was sent, and how it was answered, stays.
        if wrong and _was_right(armed) and expected is not None:
            wrong = difference(
                replace(expected, effects=("error",), dialog="", switched="", opened=(), url=""), now, final=final
            )
        in_flight = any(one.writes and one.kind == "script" and not one.status for one in now.requests or ())
        limit = _EFFECT_WAIT if wrong or final else _REPLY_WAIT
        if not (wrong or in_flight) or not patient or "error" in now.effects or time.monotonic() - started > limit:
            break
        await context.browser.pause(pause := min(pause * 2, 0.25))
    if final or wrong:
        await _read(armed, True)
    journal.add(Caused(armed, seen, final or bool(wrong), wrong, step=armed.step))
    if wrong:
        used = heal.finding.new_locator or heal.finding.locator
        journal.add(MustFail(f"behaviour-changed: {used} was used in its place: {wrong}", step=armed.step))
        if await context.browser.has_alert():  # of our making, so it must not be left for the next test
            await context.browser.press(context.call.locator, "escape")


def _was_right(armed: Armed) -> bool:
    return any(one.armed is armed and one.behaviour for one in armed.context.journal.all(Caused, armed.step))


def _expected(armed: Armed) -> Behaviour | None:
    """None where any effect will do. An empty behaviour asks only that nothing goes wrong."""
    assert armed.heal is not None
    call, repair, exact = armed.context.call, armed.heal.repair, armed.context.exact
    recording, fit = exact or repair.memory.recording, repair.admitted and repair.admitted.proposal.fit
    if (
        recording
        and recording.behaviour
        and (recording.action == call.action or (not recording.action and call.presses))
    ):
        # Typing changes the page in ways that are no part of what it does.
        return (
            recording.behaviour
            if call.presses or call.action == "press"
            else Behaviour(tuple(e for e in recording.behaviour.effects if e == "error"), recording.behaviour.requests)
        )
    if call.presses and fit and fit.skill.post_checks:
        return Behaviour(tuple(fit.skill.post_checks))
    is_button = repair.view.page.elements[repair.targets[0]].role == "button"
    return None if call.presses and is_button else Behaviour(() if call.presses else ("error",))
