"""Commands on an element that an earlier call found, as Selenium has them."""

from __future__ import annotations

from typing import Any

from ..page.locators import Locator
from . import loop
from .acting.waits import pulse
from .context import Context
from .journal import BehaviourChanged, Healed, MustFail, Recalled, Suspected, Unhealed
from .observing.sights import take_sight
from .verifying.watching import settle

__tracebackhide__ = True


async def run(context: Context, *, was_disabled: bool) -> Any:
    journal, call, heal, exact = context.journal, context.call, context.heal, context.exact
    if call.acts:
        await settle(journal)
    if heal and call.acts and not heal.repair.step.acts:
        await _readmit(context, heal, heal.new)
    # WebDriver clicks a disabled control without a word, so here there is no error to wait for.
    if was_disabled and call.presses and exact and not exact.sighting.target.disabled and not heal:
        reply = await journal.guarded(pulse(context, call.locator))
        if reply and reply.disabled:
            await journal.guarded(loop.recover(context, "blocked"))
    return await loop.send(context)


async def take_item(context: Context, whole: Context) -> None:
    """An item of the list that `whole` found is about to be acted on."""
    if whole.heal:
        await _readmit(context.but(purpose="click"), whole.heal, whole.heal.new + context.call.locator[-1:])
    elif context.wants_recording:
        await context.journal.guarded(take_sight(context))
    elif context.exact:
        context.journal.add(Recalled(context.key))


async def _readmit(context: Context, heal: Healed, locator: Locator) -> None:
    from .mending import readmit

    await context.journal.guarded(readmit(context, heal, locator))
    if context.heal is None or not context.heal.repair.step.acts:
        if not context.journal.all(MustFail, context.number):
            context.journal.add(MustFail(f"{context.redacted(locator)} could not be checked before it was used"))
        raise BehaviourChanged(context.journal.must_fail)


async def look_back(context: Context) -> None:
    """After the test has failed on its own assertion: had its last read gone astray?"""
    journal, exact = context.journal, context.exact
    is_explained = any([journal.all(Unhealed), journal.all(Suspected), context.heal])
    if (
        exact
        and exact.purpose == "read"
        and not (is_explained or context.is_probe or await context.browser.has_alert())
    ):
        await loop.suspect(context)
