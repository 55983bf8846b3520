"""Take snapshots, and look at a step that has no recording yet just before it acts."""

from __future__ import annotations

import time
from functools import cached_property
from typing import Any

import msgspec

from ...page.elements import Page
from ...page.locators import Locator
from ...page.redaction import Redactor
from ...page.snapshot import MOST_ELEMENTS, read_snapshot
from ..browser import Probe, probe
from ..context import Context
from ..journal import Armed, Looked, Seen


class Snapshot(msgspec.Struct, dict=True):
    """Still unredacted, so it never leaves this process."""

    version: str
    reply: msgspec.Raw
    redactor: Redactor

    @cached_property
    def page(self) -> Page:
        return read_snapshot(self.reply, self.redactor)[0]


async def take_snapshot(
    context: Context, locator: Locator | None, *, reuse: bool, **more: Any
) -> tuple[Probe, Snapshot]:
    """With `reuse`, the last one serves for as long as the page has not changed."""
    journal = context.journal
    last = journal.last(Looked)
    known = last.snapshot.version if last and reuse else ""
    reply = await probe(context.browser, "look", locator, known=known, limit=MOST_ELEMENTS, **more)
    if last is None or bytes(memoryview(reply.page)[:4]) != b"null":
        last = journal.add(Looked(Snapshot(reply.version, reply.page, journal.redactor.fork())))
    return reply, last.snapshot


async def take_sight(context: Context) -> None:
    call, browser = context.call, context.browser
    is_repeated = any(seen.context.key == context.key for seen in context.journal.all(Seen))
    if call.purpose and is_repeated and not (call.is_list or call.is_question):
        return
    reply = await _look(context)
    # An element that is still fading in has no place yet to be remembered by.
    deadline = time.monotonic() + min(call.timeout / 4, 1.0)
    while call.purpose and call.needs_visible and not reply.visible and time.monotonic() < deadline:
        await browser.pause(0.03)
        if (await probe(browser, "pulse", call.locator)).visible:
            reply = await _look(context)


async def _look(context: Context) -> Probe:
    journal, call, arrival = context.journal, context.call, time.monotonic() - context.started
    reply, snapshot = await take_snapshot(context, call.locator, reuse=True, focus=True, watch=call.acts)
    if -1 in reply.found:
        read_snapshot(snapshot.reply, snapshot.redactor)  # raises if that is because the page is past the limits
    elif reply.found:
        journal.add(Seen(context, snapshot, reply.found, reply.root, arrival, step=context.number))
        if call.acts:
            journal.add(Armed(context, reply.document, None, step=context.number))
    return reply
