"""Look at a step that has no recording yet, just before it acts."""

from __future__ import annotations

import time

from ..page.snapshot import MOST_ELEMENTS, read_snapshot
from .browser import Probe, probe
from .effects import Watch
from .encounter import Encounter
from .recorder import Sight, Snapshot


async def take_sight(encounter: Encounter) -> tuple[Sight, Watch | None] | None:
    """What was seen, with an armed watch if the step presses it. None if there is nothing new to keep."""
    attempt, call, browser = encounter.attempt, encounter.call, encounter.browser
    if encounter.key in attempt.sights and not call.is_list and call.purpose is not None:
        return None
    reply, sight = await _look(encounter)
    # An element that is still fading in has no place yet to be remembered by.
    deadline = time.monotonic() + min(call.timeout / 4, 1.0)
    while call.purpose and call.needs_visible and not reply.visible and time.monotonic() < deadline:
        await browser.pause(0.03)
        if (await probe(browser, "pulse", call.locator)).visible:
            reply, later = await _look(encounter)
            sight = later or sight
    watch = Watch(browser, reply.document, attempt.redactor) if call.presses else None
    return (sight, watch) if sight else None


async def _look(encounter: Encounter) -> tuple[Probe, Sight | None]:
    """The last snapshot serves for as long as the page has not changed."""
    attempt, call, key = encounter.attempt, encounter.call, encounter.key
    last, arrival = attempt.snapshot, time.monotonic() - encounter.started
    known = last.version if last else ""
    reply = await probe(encounter.browser, "look", call.locator, known=known, limit=MOST_ELEMENTS, watch=call.presses)
    if last is None or bytes(memoryview(reply.page)[:4]) != b"null":
        last = attempt.snapshot = Snapshot(reply.version, reply.page, attempt.redactor.fork())
    if -1 in reply.found:
        read_snapshot(last.reply, last.redactor)  # raises if that is because the page is past the limits
    if -1 in reply.found or not reply.found:
        return reply, None
    earlier = attempt.sights.get(key)
    arrival = max(arrival, earlier.arrival) if earlier else arrival
    sight = attempt.sights[key] = Sight(key, call, last, reply.found, reply.root, arrival, call.purpose)
    sight.used_for(earlier.purpose if earlier else None)
    return reply, sight
