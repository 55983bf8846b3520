"""Heal inside `WebDriverWait`, which keeps its own polling and its own error.

A find is only ever questioned after its condition came out false, so a wait for absence is never healed.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any

from selenium.common.exceptions import NoSuchElementException, TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from ..healing.browser import Problem
from ..healing.loop import Healer
from ..page.locators import Locator
from . import Switchboard
from .selenium_browser import SeleniumBrowser, complete, is_ours

__tracebackhide__ = True

_NEGATIVE = ("invisibility_of", "none_of", "any_of", "staleness_of")
_MOST_ROUNDS = 3


class Waiting:
    def __init__(self, condition: Any, timeout: float, is_negative: bool) -> None:
        self.name = getattr(condition, "__qualname__", type(condition).__name__).partition(".")[0]
        self.is_negative = is_negative or _is_negative(condition)
        self.timeout, self.started = timeout, time.monotonic()
        self.last: Healer | None = None  # the find that the last poll ended on
        self.last_missed = False
        self._known: dict[Locator, tuple[Healer, SeleniumBrowser]] = {}
        self._polled: list[Healer] = []

    def adopt(self, healer: Healer, browser: SeleniumBrowser) -> tuple[Healer, SeleniumBrowser]:
        """One healer follows a locator through all the polls."""
        call = healer.call
        call.timeout, call.may_be_empty = max(self.timeout, 0.001), False
        call.needs_visible = self.name.startswith(("visibility", "element_to_be_clickable"))
        call.likely_purpose = (
            "click" if "clickable" in self.name else "read" if self.name.startswith(("text", "frame")) else None
        )
        return self._known.setdefault(call.locator, (healer, browser))

    async def poll(self, healer: Healer, fetch: Callable[[Locator | None], Any]) -> Any:
        attempt = healer.attempt
        if healer.repair is None:
            await attempt.guarded(healer.observe())
        self.last, self.last_missed = healer, True
        self._polled.append(healer)
        repaired = healer.repair.target(pressing=False) if healer.repair else None
        found = fetch(repaired.map_text(attempt.redactor.restore) if repaired else None)
        self.last_missed = found == []
        return found

    def watch(self, condition: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def watched(driver: Any) -> Any:
            self._polled, self.last = [], None
            try:
                value = condition(driver)
            except NoSuchElementException:
                if not self._repaired_early():
                    raise
                return watched(driver)
            return watched(driver) if not value and self._repaired_early() else value

        return watched

    def _repaired_early(self) -> bool:
        last = self.last
        if last is None or not self.last_missed or last.is_probe:
            return False
        return bool(complete(last.attempt.guarded(last.glance())))

    def recovered(self) -> bool:
        last = self.last
        if last is None:
            return False
        problem: Problem = "missing" if self.last_missed else "blocked" if last.call.needs_visible else "differs"
        return bool(complete(last.attempt.guarded(last.recover(problem))))

    def succeeded(self) -> None:
        """A find that the passing poll did not need, or that came back empty, says nothing about this step."""
        for healer, _ in self._known.values():
            if healer not in self._polled or (healer is self.last and self.last_missed):
                healer.attempt.optional.add(healer.key)
            else:
                healer.note_done()
                if healer.sight and self.name.startswith("element_to_be_clickable"):
                    healer.sight.used_for("click")


current: ContextVar[Waiting | None] = ContextVar("evoskill_waiting", default=None)


def _is_negative(condition: Any) -> bool:
    """`all_of` is negative if any of its parts is."""
    name = getattr(condition, "__qualname__", type(condition).__name__)
    parts = [cell.cell_contents for cell in condition.__closure__] if name.startswith("all_of") else []
    return name.startswith(_NEGATIVE) or any(_is_negative(part) for group in parts for part in group)


def install(board: Switchboard) -> None:
    for name in ("until", "until_not"):
        board.patch(WebDriverWait, name, _waiting(board, getattr(WebDriverWait, name), is_negative=name == "until_not"))


def _waiting(board: Switchboard, original: Callable[..., Any], is_negative: bool) -> Callable[..., Any]:
    @wraps(original)
    def until(wait: Any, method: Any, message: str = "") -> Any:
        outer = current.get()
        if board.attempt is None or is_ours.get():
            return original(wait, method, message)
        waiting = Waiting(method, wait._timeout, is_negative or bool(outer and outer.is_negative))
        token = current.set(waiting)
        try:
            if waiting.is_negative:
                return original(wait, method, message)
            for _ in range(_MOST_ROUNDS):
                try:
                    value = original(wait, waiting.watch(method), message)
                except TimeoutException:
                    if not waiting.recovered():
                        raise
                else:
                    waiting.succeeded()
                    return value
            return original(wait, waiting.watch(method), message)
        finally:
            current.reset(token)

    return until
