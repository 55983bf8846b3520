"""Look at the live page on behalf of the gate, and have the driver say what a locator finds there."""

from __future__ import annotations

from itertools import chain, islice

from msgspec.structs import replace

from ...deciding.step import View
from ...matching.parts import parts_in
from ...page.locators import Locator
from ..browser import probe
from ..context import Context
from .sights import take_snapshot


async def look(context: Context, *, known_to_miss: Locator | None = None) -> View:
    """A snapshot, and what the test's locator finds in it.

    `known_to_miss` is what a skill uses for a locator that has just found nothing, which saves asking about that.
    """
    classes = [part.value for part in parts_in(context.call.locator) if part.attribute == "class"]
    reply, snapshot = await take_snapshot(context, known_to_miss, reuse=known_to_miss is not None, classes=classes)
    view = View(snapshot.page, (), reply.root, styled=reply.styled)
    context.journal.redactor.learn_from(snapshot.redactor)
    if known_to_miss is not None:
        return replace(view, located={known_to_miss: (reply.found, reply.cover)})
    return await locate(context, view, context.call.locator)


async def locate(context: Context, view: View, locator: Locator) -> View:
    """The view, with what this locator finds as indexes into its snapshot."""
    locator = context.restored(locator)
    if locator in view.located:
        found, cover = view.located[locator]
        return replace(view, found=found, cover=cover)
    entered = sum(link.kind == "frame" for link in locator.links[len(context.door) :])
    reply = await probe(context.browser, "locate", locator, entered=entered)
    return replace(view, found=reply.found, cover=reply.cover)


async def address(context: Context, view: View, index: int) -> Locator | None:
    """A locator for some other control of the document, confirmed by the driver."""
    from ...page.writing import Writer, same_elements

    writer = Writer(view.page, context.call.locator.driver)
    for locator in chain(islice(writer.semantic([index]), 4), islice(writer.structural([index]), 2)):
        if same_elements(view.page, (await locate(context, view, context.door + locator)).found, [index]):
            return locator
    return None
