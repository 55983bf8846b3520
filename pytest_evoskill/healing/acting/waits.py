"""Ask the page whether it, or an element, is ready. Nothing here touches it."""

from __future__ import annotations

import time

from ...page.locators import Locator
from ..browser import Probe, Unreachable, probe
from ..context import Context

QUIET = 0.1  # seconds without a change in the page, for it to count as settled


async def pulse(context: Context, locator: Locator | None = None) -> Probe | None:
    try:
        return await probe(context.browser, "pulse", locator and context.restored(locator))
    except Unreachable:
        return None


async def version_of(context: Context) -> str:
    """It changes whenever the page does. A page that is still loading has none."""
    reply = await pulse(context)
    return reply.version if reply and reply.loaded else ""


async def wait_for_quiet(context: Context, at_most: float = 1.5) -> None:
    deadline, last = time.monotonic() + at_most, ""
    while time.monotonic() < deadline and not ((version := await version_of(context)) and version == last):
        last = version
        await context.browser.pause(QUIET)


async def is_shown(context: Context, locator: Locator) -> bool:
    reply = await pulse(context, locator)
    return reply is not None and reply.visible


async def is_ready(context: Context, locator: Locator, *, to_click: bool = True) -> bool:
    reply = await pulse(context, locator)
    return reply is not None and reply.visible and not reply.disabled and not (reply.covered and to_click)
