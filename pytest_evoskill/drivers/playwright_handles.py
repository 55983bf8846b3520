"""An action on an `ElementHandle` belongs to the step that found it, so it is recorded and checked with that step."""

from __future__ import annotations

from collections.abc import Awaitable
from dataclasses import replace
from typing import Any

from ..healing import commands
from ..healing.context import Context, begin
from ..healing.journal import Journal, Seen, UsedFor
from ..matching.verdict import Purpose
from ..page.locators import Link, Locator, chain
from .playwright_browser import PlaywrightBrowser
from .playwright_seam import Message, Seam

__tracebackhide__ = True


class Handles:
    def __init__(self, seam: Seam) -> None:
        self._seam = seam
        self._journal: Journal | None = None
        self._origins: dict[str, tuple[Context, Message, int]] = {}

    def note(self, context: Context, message: Message, reply: Any) -> None:
        """Only those of a step that is being recorded, or that was healed."""
        if isinstance(reply, dict) and (context.heal or context.journal.last(Seen, context.number)):
            if context.journal is not self._journal:
                self._journal, self._origins = context.journal, {}
            for at, handle in enumerate(filter(None, reply.get("elements") or [reply.get("element")])):
                self._origins[handle._object._guid] = context, message, at

    def use(self, journal: Journal, message: Message, purpose: Purpose, presses: bool) -> Awaitable[Any] | None:
        origin = self._origins.get(message.receiver._guid) if journal is self._journal else None
        if origin is None:
            return None
        if not origin[0].call.is_list:
            journal.add(UsedFor(purpose, step=origin[0].number))
        return None if purpose == "read" else self._act(*origin, message, purpose, presses)

    async def _act(
        self, found: Context, find: Message, at: int, message: Message, purpose: Purpose, presses: bool
    ) -> Any:
        plain = {"is_list": False, "may_be_empty": False, "is_assertion": False, "is_question": False, "timeout": 0.0}
        context = found.but(action=message.method, purpose=purpose, presses=presses, **plain)
        if found.call.is_list:
            context = context.but(locator=found.call.locator + chain(Link("nth", str(at))))
        browser = _HandleBrowser(self._seam, find, context.call, "handle")
        browser.action = message
        if not found.call.is_list:
            return await commands.run(replace(context, browser=browser), was_disabled=False)
        context = begin(found.journal, context.call, browser)
        await commands.take_item(context, found)
        return await commands.run(context, was_disabled=False)


class _HandleBrowser(PlaywrightBrowser):
    """It looks at the page as the find did, and acts through the handle that the test holds."""

    action: Message

    async def perform(self, locator: Locator | None, option: str, seconds: float | None) -> Any:
        return await self._seam.resend(self.action, self.action.params)

    def problem(self, error: Exception) -> None:
        return None
