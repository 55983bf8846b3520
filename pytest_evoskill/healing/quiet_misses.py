"""A miss that raises nothing, or that the test catches. It is healed only if this step found something before."""

from __future__ import annotations

import time

from .acting.waits import version_of
from .context import Context
from .journal import Healed, Missed
from .observing import callsite
from .repairs import Moment

_LONGEST_WAIT = 2.0


def found_before(context: Context) -> bool:
    exact = context.exact
    if exact or not context.call.is_list or context.call.is_question:
        return exact is not None and exact.need == "element"
    from .proposing.memory import recording_of

    return recording_of(context) is not None


def may_do_without(context: Context) -> bool:
    """Whether the test is written to go on if nothing is found."""
    frames = context.call.frames
    return not callsite.is_asserted(frames, or_raises=False) if context.is_probe else callsite.is_optional(frames)


async def moment_for(context: Context) -> Moment | None:
    """How to seek a repair now, if at all. The call has been sent, and has found nothing."""
    journal, call = context.journal, context.call
    if not found_before(context) or (await context.browser.present(call.locator, [], hurry=True)).count:
        return None
    arrival, is_optional = context.exact.arrival if context.exact else 0.0, may_do_without(context)
    earlier = [one for one in journal.all(Missed) if one.key == context.key and one.frames == call.frames]
    version = await version_of(context)
    if earlier:  # the test tries again, so it needs the element
        is_due = version == earlier[-1].version != "" and time.monotonic() - earlier[0].at >= 2 * arrival
        is_due &= not any(one.searched and one.version == version for one in earlier)
    else:
        # A test that would have passed without the element is left to do so.
        is_due = (not is_optional or bool(journal.all(Healed))) and (arrival < _LONGEST_WAIT / 2 or call.timeout > 0)
    journal.add(Missed(context.key, call.frames, version, context.started, is_due))
    if is_due and not (earlier or call.timeout):
        is_due = not await context.browser.arrives(call.locator, min(2 * arrival + 0.5, _LONGEST_WAIT))
    return None if not is_due else "optional" if is_optional or context.is_probe else "final"
