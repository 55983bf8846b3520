"""The loop for one call.

The call is sent once. It is sent a second time only after the driver has said that the first did nothing.
A green step imports nothing that matching needs: those modules load on the first miss.
"""

from __future__ import annotations

import time
from typing import Any

from msgspec.structs import replace

from . import quiet_misses
from .acting import executor
from .acting.waits import QUIET, version_of, wait_for_quiet
from .browser import Presence, Problem, probe
from .context import Context
from .journal import Armed, BehaviourChanged, Done, Glanced, MustFail, Seen, Unhealed
from .observing.lookup import look_up
from .observing.sights import take_sight
from .repairs import Moment
from .verifying.absence import after_a_heal, after_a_probe
from .verifying.watching import confirm, settle

__tracebackhide__ = True

PATIENCE = 2.0  # how long a call with no timeout at all gives the original, before a doubtful match is tried
_LAST_TRY = 0.15  # what is kept of the timeout for the driver to make its own error
_MOST_RECOVERIES = 2


async def run(context: Context) -> Any:
    journal, call = context.journal, context.call
    if call.acts:
        await settle(journal)
    waited = 0.0 if call.is_question else await journal.guarded(_prepare(context))
    value = await send(context, call.spent + (waited or 0.0))
    if (call.purpose or call.is_question) and not call.acts:  # it may be the test's last step
        await settle(journal, final=False)
    return value


async def send(context: Context, waited: float = 0.0) -> Any:
    """Carry the call out, repairing it if it fails before it has done anything."""
    journal, call = context.journal, context.call
    for recoveries in range(_MOST_RECOVERIES + 1):
        heal, failures = context.heal, len(journal.all(MustFail))
        # A repair gives an action its time again. An assertion's timeout is part of what it asserts.
        is_timed = call.is_assertion or call.purpose == "see" or not heal
        spent = time.monotonic() - context.started if heal else waited
        seconds = (
            max(call.timeout - spent, _LAST_TRY * (1 + bool(heal))) if spent and is_timed and call.timeout else None
        )
        armed = await journal.guarded(_arm(context)) if call.acts else None
        try:
            value = await executor.send(context, context.admitted, seconds)
            break
        except Exception as error:
            problem = context.browser.problem(error)
            if problem == "missing" and await journal.guarded(_is_probe(context)):
                if await heal_a_quiet_miss(context):
                    continue
                await after_a_probe(context, found_nothing=True)
                raise
            if (
                problem is None
                or recoveries == _MOST_RECOVERIES
                or not await journal.guarded(recover(context, problem))
            ):
                raise
    if call.may_be_empty and context.browser.is_nothing(value) and await heal_a_quiet_miss(context):
        return await executor.send(context, context.admitted, None)
    if not call.may_be_empty:
        note_done(context)
    if armed and armed.heal:
        await journal.guarded(confirm(armed))
    if call.may_be_empty and not heal and not journal.last(Seen, context.number):
        await after_a_probe(context, found_nothing=context.browser.is_nothing(value) and not call.is_question)
    # A caller that catches it might press again. The test then fails when it ends.
    if heal and len(journal.all(MustFail)) > failures and not context.is_probe:
        raise BehaviourChanged(journal.must_fail)
    return value


async def _is_probe(context: Context) -> bool:
    return context.is_probe


async def _prepare(context: Context) -> float:
    """Wait for the element or a repair, and say for how long."""
    call = context.call
    if (await observe(context)).count or context.heal or call.spent:
        return 0.0
    if call.may_be_empty and (not quiet_misses.found_before(context) or quiet_misses.may_do_without(context)):
        return 0.0
    from .proposing.memory import recording_of

    if (
        not call.timeout
        or not (context.wants_recording or context.all_fits or recording_of(context))
        or context.is_probe
    ):
        return 0.0
    began = time.monotonic()
    await context.journal.guarded(_await_element(context, began + call.timeout - _LAST_TRY))
    return time.monotonic() - began


async def observe(context: Context) -> Presence:
    """Look the locator up. Record what it finds, or use a skill that was learned at this step."""
    presence, familiar = await look_up(context)
    if context.all_fits and await _replay_own(context, presence):
        return presence
    if presence.count and context.wants_recording:
        await take_sight(context)
    elif presence.count and not familiar and not context.is_probe:
        await suspect(context)
    return presence


async def _replay_own(context: Context, presence: Presence) -> bool:
    from .proposing.skills import ready_at_the_start

    fits, view = await ready_at_the_start(context, presence)
    if not fits:
        return False
    from .mending import replay

    return await _then_check_absences(context, await replay(context, fits, "start", view))


async def _then_check_absences(context: Context, healed: bool) -> bool:
    if healed:
        await after_a_heal(context)
    return healed


async def suspect(context: Context) -> None:
    from . import mending

    await mending.suspect(context)


async def heal_a_quiet_miss(context: Context) -> bool:
    return not context.heal and bool(await context.journal.guarded(_heal_a_quiet_miss(context)))


async def _heal_a_quiet_miss(context: Context) -> bool:
    if context.call.is_question and quiet_misses.found_before(context) and context.all_fits:
        presence = await context.browser.present(context.call.locator, [], hurry=True)
        if not presence.count and await _replay_own(context, presence):
            return True
    moment = await quiet_misses.moment_for(context)
    return moment is not None and await recover(context, "missing", moment)


async def _await_element(context: Context, deadline: float) -> None:
    """Until the original arrives, or what a skill of this step uses in its place, or a repair is found."""
    from .proposing.skills import successor_of

    call, pause = context.call, QUIET
    successor = successor_of(context) if call.timeout else None
    while deadline > time.monotonic() and not await glance(context):
        seconds = min(QUIET if successor else pause, deadline - time.monotonic())
        pause = min(pause * 1.3, 1.0)
        arrived = seconds > 0 and await context.browser.arrives(successor or call.locator, seconds)
        if successor:
            if (await observe(context)).count or context.heal:
                return
            successor = None if arrived else successor
        elif arrived:
            if call.timeout:
                await observe(context)
            return


async def glance(context: Context) -> bool:
    """While the original is still awaited: repair now, if the page has settled and nothing is in doubt."""
    from .proposing.memory import recording_of
    from .proposing.skills import candidates
    from .proposing.warm_up import warm_up

    journal, recording = context.journal, recording_of(context)
    may_learn = recording is not None and context.project.policy.learns
    if context.heal or not (may_learn or context.all_fits):
        return False
    version, now, earlier = await version_of(context), time.monotonic(), journal.all(Glanced, context.number)
    elapsed, arrival = now - context.started, recording.arrival if recording else 0.0
    if not (version and earlier and earlier[-1].version == version):
        journal.add(Glanced(version, now, step=context.number))
        if may_learn and elapsed > 2 * arrival:
            warm_up()
        return False
    last = earlier[-1]
    searched_at = next((one.at - context.started for one in reversed(earlier) if one.searched), 0.0)
    if last.searched or now - last.at < QUIET * 0.9 or elapsed < max(2 * arrival + QUIET, 1.5 * searched_at):
        return False
    journal.add(Glanced(version, now, searched=True, step=context.number))
    from .mending import heal, replay

    healed = await replay(context, candidates(context, final=False), "early")
    return await _then_check_absences(
        context, healed or (may_learn and await heal(context, "missing", "early", version))
    )


async def recover(context: Context, problem: Problem, moment: Moment = "final") -> bool:
    """The call has had its whole timeout. Whether there is now a repair to send."""
    from .mending import heal, replay
    from .proposing.skills import candidates

    journal, call, earlier = context.journal, context.call, context.heal
    if context.is_probe and moment == "final":
        return False
    if earlier and problem == "differs":
        summary = f"found as {earlier.finding.new_locator}, it is not as the test expects"
        refusal = replace(earlier.finding, outcome="refused", cause="behaviour-changed", summary=summary)
        journal.add(Unhealed(replace(refusal, steps=[], new_locator="", skill="", near_misses=[]), step=context.number))
        return False
    if context.place is None:
        await look_up(context, hurry=True)
    if (
        problem == "missing"
        and not (call.timeout or call.may_be_empty or context.is_probe or earlier)
        and (context.project.policy.learns or context.all_fits)
    ):
        await _await_element(context, time.monotonic() + PATIENCE)
        if context.heal:
            return True
    if call.timeout == 0 or problem == "stale":
        await wait_for_quiet(context, 0.5)
    elif call.acts and problem == "missing":  # a busy machine may still be drawing the page
        await wait_for_quiet(context, 1.0)
    may_replay = problem not in ("stale", "differs") and not earlier
    healed = may_replay and await replay(context, candidates(context, final=True), moment)
    return await _then_check_absences(context, healed or await heal(context, problem, moment))


async def _arm(context: Context) -> Armed | None:
    """Watch an action that is being recorded, or that was healed."""
    journal, heal = context.journal, context.heal
    if not (heal or journal.last(Seen, context.number)):
        return None
    armed = journal.last(Armed)
    if armed and armed.context is context and armed.heal is heal and not journal.last(Done, context.number):
        return armed  # together with the snapshot
    locator = executor.locator_for(context, context.admitted) or context.call.locator
    return journal.add(
        Armed(context, (await probe(context.browser, "watch", locator)).document, heal, step=context.number)
    )


def note_done(context: Context) -> None:
    call, heal, exact = context.call, context.heal, context.exact
    dialog = exact.sighting.target.dialog if exact else ""
    context.journal.add(
        Done(call.action, call.locator, heal.new if heal else call.locator, call.presses, dialog, step=context.number)
    )
