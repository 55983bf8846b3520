"""Carry out what the gate admitted, once."""

from __future__ import annotations

import re
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ...page.locators import Locator
from ..browser import Unreachable, probe
from ..context import Context
from ..journal import MustFail
from .waits import is_ready, is_shown, wait_for_quiet

if TYPE_CHECKING:
    from ...deciding.gate import Admitted

__tracebackhide__ = True

_LONGEST_WAIT = 5.0  # seconds past the test's own timeout, and only while the page says that it is busy
_SHORT_WAIT = 2.0  # for an element that is disabled, with no sign that the page is still working


def locator_for(context: Context, admitted: Admitted | None) -> Locator | None:
    """What the call is sent with in place of the test's own locator, if anything."""
    if admitted is None:
        return None
    proposal = admitted.proposal
    if proposal.label is not None and context.call.presses:
        return context.restored(context.door + proposal.label[0])
    is_new = proposal.locator is not None and proposal.locator != admitted.step.locator
    return context.restored(context.prefix + proposal.locator) if proposal.locator and is_new else None


async def send(context: Context, admitted: Admitted | None, seconds: float | None) -> Any:
    """The test's own call: as it was written, or as it was admitted."""
    redactor = context.journal.redactor
    if admitted and admitted.proposal.label and (context.call.option or context.call.text):
        return await _use_widget(context, admitted, context.restored(context.door + admitted.proposal.label[0]))
    is_that_option = admitted and admitted.step.option == redactor(context.call.option)
    option = redactor.restore(admitted.proposal.option) if admitted and is_that_option else ""
    return await context.browser.perform(locator_for(context, admitted), option, seconds)


async def _use_widget(context: Context, admitted: Admitted, part: Locator) -> Any:
    if context.call.option:
        return await context.browser.perform_on(part, "")
    from ...deciding.widgets import keys_for_field

    assert context.heal is not None
    text, field = context.call.text, locator_for(context, admitted) or context.call.locator
    reply = await context.browser.perform_on(
        part, keys_for_field(context.heal.repair.view.page, admitted.proposal.found[0], text)
    )
    await wait_for_quiet(context)
    # The segments may be in another order than the test's text.
    held = await context.browser.evaluate(field, "(found) => `=${found[0]?.value}`", {})
    if len({tuple(map(int, re.findall(r"\d+", value))) for value in (held, text)}) > 1:
        context.journal.add(MustFail("behaviour-changed: the segments hold another value than the test typed"))
    return reply


async def clear_the_way(context: Context, admitted: Admitted) -> bool:
    """Whether the move was made, or for a wait, whether it ended well."""
    proposal = admitted.proposal
    if proposal.do == "wait":
        return await _wait(
            context, admitted, _SHORT_WAIT if proposal.locator is None and not proposal.fit else _LONGEST_WAIT
        )
    if proposal.do == "scroll":
        moved = (await probe(context.browser, "scroll")).moved
        await wait_for_quiet(context, 0.6 * moved)
        return moved
    assert proposal.locator is not None
    try:
        await _press(context, proposal.locator, hover=proposal.do == "hover")
    except Unreachable:
        return False
    if proposal.until is not None:
        await _wait(context, admitted, 1.0)
    return True


async def undo(context: Context, admitted: Admitted) -> None:
    proposal = admitted.proposal
    with suppress(Unreachable):
        if proposal.do == "scroll":
            await probe(context.browser, "scroll", back=True)
        elif proposal.back is not None and await is_ready(context, context.door + proposal.back):
            await _press(context, proposal.back)
        elif proposal.back is not None:  # an open menu may lay a backdrop over its own button
            await context.browser.press(proposal.back, "escape")
            await wait_for_quiet(context)


async def _press(context: Context, locator: Locator, *, hover: bool = False) -> None:
    await context.browser.press(context.restored(context.door + locator), "hover" if hover else "click")
    await wait_for_quiet(context)


async def _wait(context: Context, admitted: Admitted, seconds: float) -> bool:
    """Until the element is ready, or the sign of loading has gone."""
    proposal, step = admitted.proposal, admitted.step
    target = context.prefix + (proposal.until or step.locator)
    sign = proposal.locator if proposal.do == "wait" and not proposal.fit else None
    deadline = time.monotonic() + seconds + min(context.call.timeout, 30) * bool(proposal.fit and proposal.do == "wait")
    if step.purpose == "click":  # a page that scrolls smoothly moves the element from under the click
        with suppress(Unreachable):
            await probe(context.browser, "arrive", context.restored(target))
    while not await is_ready(context, target, to_click=step.purpose == "click"):
        if sign and not await is_shown(context, context.door + sign):
            await wait_for_quiet(context)
            break
        if time.monotonic() > deadline:
            return False
        await context.browser.pause(0.05)
    return True
