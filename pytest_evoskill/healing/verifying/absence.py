"""A check that something is absent is never healed. But in a healed test, it must not pass by a dead locator.

The check runs as written, and is examined afterwards. So no element that is found here ever reaches the test.
"""

from __future__ import annotations

import time

from ...page.locators import Locator
from ..acting.waits import pulse
from ..context import Context
from ..findings import Finding
from ..journal import Done, Healed, Journal, Looked, MustFail, Probed, Recalled, Unhealed
from ..observing import callsite
from ..observing.lookup import look_up
from ..observing.sights import take_sight

_LONGEST_WAIT = 30.0


def followed(journal: Journal, locator: Locator) -> Locator | None:
    """What this locator has become, if it or its beginning was healed earlier in the test."""
    for heal in reversed(journal.all(Healed)):
        old, new = heal.old, heal.new
        while old.links and old != new:
            if locator[: len(old)] == old:
                return new + locator[len(old) :]
            if min(len(old), len(new)) < 2 or old.links[-1] != new.links[-1]:
                break
            old, new = old[:-1], new[:-1]
    return None


async def after_a_probe(context: Context, *, found_nothing: bool = False) -> None:
    await context.journal.guarded(_after_a_probe(context, found_nothing))


async def _after_a_probe(context: Context, found_nothing: bool) -> None:
    journal, is_healed = context.journal, bool(context.journal.all(Healed))
    if context.place is None:
        if await context.browser.has_alert():
            return
        await look_up(context, hurry=True)
    exact = context.exact
    if exact:
        journal.add(Recalled(exact.key))
    is_absent = found_nothing or not exact or exact.need == "absence"
    if is_healed or (context.wants_recording and not (found_nothing or journal.last(Probed, context.number))):
        if await context.browser.has_alert() or (reply := await pulse(context, context.call.locator)) is None:
            return
        is_absent = not reply.visible
        if reply.visible and context.call.is_question and context.wants_recording:
            await take_sight(context)
            return
        if is_healed and not reply.count:
            await _examine(context, min(context.call.timeout, _LONGEST_WAIT) if context.call.is_absence else 0.0)
    journal.add(Probed(context, is_absent, len(journal.moves), len(journal.all(Looked)), step=context.number))


async def after_a_heal(context: Context) -> None:
    """The checks that were made on this very page, before the test's first heal."""
    journal = context.journal
    if len(journal.all(Healed)) == 1:
        earlier = {one.context.key: one for one in journal.all(Probed) if one.after == len(journal.moves)}
        for probed in earlier.values():
            reply = await pulse(probed.context, probed.context.call.locator) if probed.is_absent else None
            if reply and not reply.count:
                await _examine(probed.context, 0.0)


async def _examine(context: Context, seconds: float) -> None:
    """Its locator finds nothing. The element has as long to go as the check would have given it."""
    from ...deciding.absence import dead_parts, survivor
    from ...page.query import try_find
    from ...page.withholding import Withholder, shown_again
    from ..observing.views import locate, look

    journal, call, exact = context.journal, context.call, context.exact
    locator = context.redacted(call.locator[len(context.door) :])
    is_assertion = call.is_absence or callsite.is_asserted(call.frames)
    if exact and (exact.need == "probe" or (exact.need == "element" and call.is_question)):
        return
    if exact and exact.need == "element" and any(heal.old == call.locator for heal in journal.all(Healed)):
        return  # an earlier try of a step that has been healed since
    pages = [looked.snapshot.page for looked in journal.all(Looked)[-5:]]
    successor = followed(journal, call.locator)
    if successor is None and (_was_found(journal, call.locator) or any(try_find(page, locator) for page in pages)):
        return
    deadline = time.monotonic() + seconds
    while True:
        view = await look(context)
        found = (await locate(context, view, successor)).found if successor else []
        shown = [at for at in found if at >= 0 and view.page.elements[at].visible]
        index = (
            next(iter(shown), None)
            if successor
            else survivor(locator, shown_again(exact, view.page), view, sure=not is_assertion)
        )
        if index is None or time.monotonic() >= deadline:
            break
        await context.browser.pause(0.15)
    dead = [] if exact or successor or not is_assertion else dead_parts(locator, view, pages)
    if index is not None:
        cause, summary = (
            "behaviour-changed",
            f"it finds nothing, but {view.page.elements[index].describe()} is still there",
        )
    elif dead:
        cause, summary = (
            "renamed",
            f"nothing was recorded, and nothing shows that `{dead[0].text}` still names anything",
        )
    else:
        return
    summary += ", so this check would pass whatever happened"
    finding = Finding(
        test=journal.redactor(journal.test),
        outcome="refused",
        cause=cause,  # type: ignore[arg-type]
        summary=summary,
        locator=str(context.redacted(call.locator)),
        route=context.route,
        site=context.site,
        after=None if index is None else view.page.elements[index],
    )
    finding = finding.withheld(Withholder(view.page, [finding.locator]))
    journal.add(Unhealed(finding, step=context.number))
    journal.add(MustFail(f"{finding.locator}: {finding.summary}", step=context.number))


def _was_found(journal: Journal, locator: Locator) -> bool:
    return any(done.used[: len(locator)] == locator for done in journal.all(Done))
