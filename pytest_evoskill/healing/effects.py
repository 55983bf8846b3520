"""What an action caused, and whether a healed action caused the same kind of thing."""

from __future__ import annotations

import time
from collections.abc import Collection
from typing import cast

import msgspec

from ..page.redaction import DIGEST, Redactor
from ..page.scenes import route_of
from ..skills.retrieval import is_on
from ..skills.schema import Effect
from .browser import Browser, Unreachable, probe

_WORDS = {
    "navigation": "opened another page",
    "request": "sent a request",
    "dialog": "opened a dialog",
    "change": "changed the page",
    "error": "showed an error",
}


class BehaviourChanged(AssertionError):
    """A healed action was carried out, and did not do what the original did."""


Landing = tuple[str, str]  # route and heading


class Watch(msgspec.Struct):
    """An armed observer in the page."""

    browser: Browser
    document: str
    redactor: Redactor
    landing: Landing | None = None

    async def read(self, *, sure: bool) -> list[Effect] | None:
        """None if the page cannot say. With `sure`, only what surely came from the action."""
        for _ in range(2):  # the first try may meet a page that is being replaced
            try:
                if await self.browser.has_alert():
                    return ["dialog"]
                reply = await probe(self.browser, "effects", document=self.document, sure=sure)
            except Unreachable:
                continue
            effects = cast(list[Effect], reply.effects.split())
            if "navigation" in effects:
                heading = self.redactor(" ".join(reply.heading.split()))[:80]
                self.landing = route_of(self.redactor.url(reply.url)), heading
            return effects
        return None

    async def confirm(
        self, expected: Collection[Effect] | None, landing: Landing | None, seconds: float
    ) -> tuple[list[Effect] | None, str]:
        """The effects, and what is wrong with them. With nothing recorded, any effect will do."""
        deadline, pause = time.monotonic() + seconds, 0.01
        while True:
            seen = await self.read(sure=False)
            wrong = "" if seen is None else mismatch(expected, seen) or _elsewhere(landing, self.landing)
            if not wrong or time.monotonic() > deadline or "error" in (seen or ()):
                return seen, wrong
            await self.browser.pause(pause := min(pause * 2, 0.25))


def _elsewhere(before: Landing | None, now: Landing | None) -> str:
    """A redesign may change a page's address or its heading. Both at once make it another page."""
    if before is None or now is None or is_on(before[0], now[0]) or is_on(now[0], before[0]):
        return ""
    from ..matching.words import conflict, likeness

    old, new = (DIGEST.sub("", heading) for _, heading in (before, now))
    if old and new and likeness(old, new) >= 0.7 and not conflict(old, new):
        return ""
    words = [set(route.split("/")) - {"", ":id"} for route, _ in (before, now)]
    if not (old and new) and (words[0] <= words[1] or words[1] <= words[0]):
        return ""
    return f"the original led to {before[0]}, but this led to {now[0]}"


def mismatch(expected: Collection[Effect] | None, seen: Collection[Effect]) -> str:
    if expected is None:
        return "" if seen else "it caused nothing at all"
    if "error" in seen and "error" not in expected:
        return "it ended in an error, and the original did not"
    before, now = set(expected) - {"error"}, set(seen) - {"error"}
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
