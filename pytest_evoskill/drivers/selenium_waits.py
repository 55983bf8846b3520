"""Heal inside `WebDriverWait` or a library's own wait, which keeps its polling and its error.

A find is only ever questioned where its miss fails the condition, so a wait for absence is never healed.
"""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple

from selenium.common.exceptions import NoSuchElementException, TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from ..healing.browser import Problem
from ..healing.effects import BehaviourChanged
from ..healing.loop import Healer
from ..matching.verdict import Purpose
from ..page.locators import Locator
from . import Switchboard
from .selenium_browser import SeleniumBrowser, complete, is_ours

__tracebackhide__ = True

_NEGATIVE = ("invisibility_of", "none_of", "any_of", "staleness_of")
_PURPOSES: dict[str, Purpose] = {"element_to_be_clickable": "click", "text": "read", "frame": "read"}
_MOST_ROUNDS = 3

loops: set[tuple[str, str]] = set()  # the module and name of each library function that catches a miss to poll again


class Wish(NamedTuple):
    """What a wait wants of its element."""

    visible: bool
    purpose: Purpose | None
    may_act: bool = False  # the action itself is inside the wait


class Waiting:
    def __init__(self, wish: Wish, timeout: float, *, is_negative: bool = False, by_library: bool = False) -> None:
        outer = current.get()
        self.wish, self.by_library = wish, by_library
        self.is_negative: bool = is_negative or bool(outer and outer.is_negative)
        self.timeout = timeout
        self.last: Healer | None = None  # the find that the last poll ended on
        self.last_missed = False
        self._known: dict[Locator, tuple[Healer, SeleniumBrowser]] = {}
        self._polled: list[Healer] = []

    def adopt(self, healer: Healer, browser: SeleniumBrowser) -> tuple[Healer, SeleniumBrowser]:
        """One healer follows a locator through all the polls."""
        call = healer.call
        call.timeout, call.may_be_empty = max(self.timeout, 0.001), False
        call.needs_visible, call.likely_purpose = self.wish.visible, self.wish.purpose
        return self._known.setdefault(call.locator, (healer, browser))

    async def poll(self, healer: Healer, fetch: Callable[[Locator | None], Any]) -> Any:
        attempt = healer.attempt
        if healer.repair is None:
            await attempt.guarded(healer.observe())
        self.last, self.last_missed = healer, True
        self._polled.append(healer)
        try:
            found = fetch(healer.locator_in_use(pressing=False))
        except NoSuchElementException:
            # A library gives no word between its polls. A missing element fails them all, unlike an empty list.
            if not (self.by_library and await self._repaired_early()):
                raise
            found = fetch(healer.locator_in_use(pressing=False))
        self.last_missed = found == []
        return found

    def watch(self, condition: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def watched(driver: Any) -> Any:
            self._polled, self.last = [], None
            try:
                value = condition(driver)
            except NoSuchElementException:
                if not complete(self._repaired_early()):
                    raise
                return watched(driver)
            return watched(driver) if not value and complete(self._repaired_early()) else value

        return watched

    async def _repaired_early(self) -> bool:
        last = self.last
        if last is None or not self.last_missed or last.is_probe:
            return False
        return bool(await last.attempt.guarded(last.glance()))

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
                if healer.sight and self.wish.purpose == "click":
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
        name = getattr(method, "__qualname__", type(method).__name__).partition(".")[0]
        purpose = next((purpose for start, purpose in _PURPOSES.items() if name.startswith(start)), None)
        wish = Wish(name.startswith(("visibility", "element_to_be_clickable")), purpose)
        waiting = Waiting(wish, wait._timeout, is_negative=is_negative or _is_negative(method))
        return wait_healing(board, waiting, lambda on: original(wait, waiting.watch(method) if on else method, message))

    return until


def wait_healing(board: Switchboard, waiting: Waiting, wait: Callable[[bool], Any]) -> Any:
    """Run the wait, and again after each repair. It is told whether its finds may be healed."""
    if (attempt := board.attempt) is None or is_ours.get():
        return wait(False)
    token, failed_before = current.set(waiting), attempt.must_fail
    try:
        if waiting.is_negative:
            return wait(False)
        for _ in range(_MOST_ROUNDS):
            try:
                value = wait(True)
            except Exception as error:
                if not ((waiting.by_library or isinstance(error, TimeoutException)) and waiting.recovered()):
                    raise
            else:
                waiting.succeeded()
                if attempt.must_fail != failed_before:  # raised inside, it would be caught and the action repeated
                    raise BehaviourChanged(attempt.must_fail)
                return value
        return wait(True)
    finally:
        current.reset(token)
