"""What a repair does on the live page: confirm a locator, press, scroll and wait."""

from __future__ import annotations

import time
from itertools import chain, islice

from ..page.locators import Locator
from ..page.query import try_find
from ..page.writing import Writer, same_elements
from .browser import Probe, Unreachable, probe
from .choosing import Choice, locators_for
from .encounter import Encounter, View
from .memory import sought_by

LONGEST_WAIT = 5.0  # seconds past the test's own timeout, and only while the page says that it is busy
MOST_SCROLLS = 12
_QUIET = 0.1
_MOST_TRIED = 25


async def settle(encounter: Encounter, at_most: float = 1.5) -> None:
    """Until the page stops changing."""
    deadline, last = time.monotonic() + at_most, ""
    while time.monotonic() < deadline:
        try:
            reply = await probe(encounter.browser, "pulse")
            if reply.version == last and reply.loaded:
                return
            last = reply.version
        except Unreachable:
            last = ""
        await encounter.browser.pause(_QUIET)


async def address(encounter: Encounter, view: View, index: int) -> Locator | None:
    """A locator for some other control of the page, confirmed by the driver."""
    writer = Writer(view.page, encounter.call.locator.driver)
    for locator in chain(islice(writer.semantic([index]), 4), islice(writer.structural([index]), 2)):
        found = (await encounter.locate(view, encounter.door + locator)).found
        if same_elements(view.page, found, [index]):
            return encounter.door + locator
    return None


async def confirmed_locators(encounter: Encounter, view: View, choice: Choice) -> dict[Locator, View]:
    """The best locator that the driver agrees finds just the choice, and one to fall back on."""
    confirmed: dict[Locator, View] = {}
    for tried, own in enumerate(islice(locators_for(sought_by(encounter, view), view.page, choice), _MOST_TRIED)):
        located = await encounter.locate(view, locator := encounter.prefix + own)
        if same_elements(view.page, located.found, choice.targets):
            confirmed[locator] = located
        if len(confirmed) == 2 or (confirmed and tried > 0):
            break
    return confirmed


async def press(encounter: Encounter, locator: Locator, *, hover: bool = False) -> None:
    await encounter.browser.press(locator.map_text(encounter.attempt.redactor.restore), "hover" if hover else "click")
    await settle(encounter)


async def wait_until_ready(encounter: Encounter, locator: Locator, seconds: float) -> bool:
    """Whether the element came to be there, shown, enabled and uncovered, as far as the call needs."""
    deadline = time.monotonic() + seconds
    while not (ready := await is_ready(encounter, locator)) and time.monotonic() < deadline:
        await encounter.browser.pause(0.05)
    return ready


async def _pulse(encounter: Encounter, locator: Locator) -> Probe | None:
    try:
        return await probe(encounter.browser, "pulse", locator.map_text(encounter.attempt.redactor.restore))
    except Unreachable:
        return None


async def is_shown(encounter: Encounter, locator: Locator) -> bool:
    reply = await _pulse(encounter, locator)
    return reply is not None and reply.visible


async def is_clickable(encounter: Encounter, locator: Locator) -> bool:
    reply = await _pulse(encounter, locator)
    return reply is not None and reply.visible and not reply.disabled and not reply.covered


async def is_ready(encounter: Encounter, locator: Locator) -> bool:
    if (reply := await _pulse(encounter, locator)) is None:
        return False
    if encounter.acts:
        return reply.visible and not reply.disabled and not (reply.covered and encounter.purpose == "click")
    return reply.visible if encounter.call.needs_visible else reply.count > 0


async def scroll(encounter: Encounter, *, back: bool = False) -> bool:
    """One screen further down, wherever the page scrolls. False at the end."""
    moved = (await probe(encounter.browser, "scroll", back=back)).moved
    if moved:
        await settle(encounter, 0.6)
    return moved


def pressed_by_test(encounter: Encounter, view: View, index: int) -> bool:
    """If the test's own click should have opened this, a second click would hide that it did not."""
    page, door = view.page, encounter.door
    for done in encounter.attempt.steps[-4:]:
        if done.pressed and done.locator[: len(door)] == door:
            found = try_find(page, encounter.redacted(done.locator[len(door) :]))[:1]
            if any(page.contains(index, hit) or page.contains(hit, index) for hit in found):
                return True
    return False
