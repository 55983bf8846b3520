"""What an action caused, and whether a healed action caused the same kind of thing."""

from __future__ import annotations

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import cast

from ..skills.schema import Effect
from .browser import Browser, Unreachable, probe

_WORDS = {
    "navigation": "opened another page",
    "request": "sent a request",
    "dialog": "opened a dialog",
    "change": "changed the page",
}


class BehaviourChanged(AssertionError):
    """A healed action was carried out, and did not do what the original did."""


@dataclass
class Watch:
    """An armed observer in the page."""

    browser: Browser
    document: str

    async def read(self, *, sure: bool) -> list[Effect] | None:
        """None if the page cannot say. With `sure`, only what surely came from the action, and the watch ends."""
        for _ in range(2):  # the first try may meet a page that is being replaced
            try:
                if await self.browser.has_alert():
                    return ["dialog"]
                reply = await probe(self.browser, "effects", document=self.document, sure=sure)
                return cast(list[Effect], reply.effects.split())
            except Unreachable:
                continue
        return None

    async def confirm(self, expected: Collection[Effect] | None, seconds: float) -> tuple[list[Effect] | None, str]:
        """The effects, and what is wrong with them. With nothing recorded, any effect will do."""
        deadline, pause = time.monotonic() + seconds, 0.01
        while True:
            seen = await self.read(sure=False)
            wrong = "" if seen is None else mismatch(expected, seen)
            if not wrong or time.monotonic() > deadline or "navigation" in (seen or ()):
                return seen, wrong
            await self.browser.pause(pause := min(pause * 2, 0.25))


def mismatch(expected: Collection[Effect] | None, seen: Collection[Effect]) -> str:
    if expected is None:
        return "" if seen else "it caused nothing at all"
    before, now = set(expected), set(seen)
    reaching = {"navigation", "request"}
    agrees = (
        not before
        or ("dialog" in before & now)
        or (
            bool(before & reaching) <= bool(now & reaching)
            and bool(before - {"request"}) <= bool(now - {"request"})
            and ("navigation" not in now or bool(before & reaching))
            # It used to ask first. To go ahead at once is something else.
            and not ("dialog" in before and not before & reaching and now & reaching)
        )
    )
    return "" if agrees else f"the original {in_words(expected)}, but this {in_words(seen)}"


def in_words(effects: Collection[Effect]) -> str:
    return " and ".join(_WORDS[effect] for effect in effects) or "caused nothing"
