"""Heal inside `WebDriverWait` or a library's own wait, which keeps its polling and its error.

A find is only ever questioned where its miss fails the condition, so a wait for absence is never healed.
"""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from itertools import count
from typing import Any, NamedTuple

from selenium.common.exceptions import NoSuchElementException, TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from ..healing import loop
from ..healing.acting import executor
from ..healing.browser import Problem
from ..healing.context import Context
from ..healing.journal import BehaviourChanged
from ..healing.verifying.absence import after_a_probe
from ..matching.verdict import Purpose
from ..page.locators import Locator
from . import Switchboard
from .selenium_browser import SeleniumBrowser, complete, is_ours

__tracebackhide__ = True

_NEGATIVE = ("invisibility_of", "none_of", "any_of", "staleness_of")
_PURPOSES: dict[str, Purpose] = {"text": "read", "frame": "read"}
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
        self.last: Context | None = None  # the find that the last poll ended on
        self.last_missed = False
        self.overdue: Exception | None = None  # what ended the wait, once only one more poll is allowed
        self._known: dict[Locator, tuple[Context, SeleniumBrowser]] = {}
        self._polled: dict[Context, bool] = {}  # the finds of the last poll, and whether each found something

    def adopt(self, context: Context, browser: SeleniumBrowser) -> tuple[Context, SeleniumBrowser]:
        """One step follows a locator through all the polls."""
        waited = context.but(
            timeout=max(self.timeout, 0.001),
            may_be_empty=False,
            is_absence=self.is_negative,
            needs_visible=self.wish.visible,
            likely_purpose=self.wish.purpose,
        )
        return self._known.setdefault(context.call.locator, (waited, browser))

    async def poll(self, context: Context) -> Any:
        if not (self.is_negative or context.heal):
            await context.journal.guarded(loop.observe(context))
        self.last, self.last_missed, self._polled[context] = context, True, False
        try:
            found = await self._fetch(context)
        except NoSuchElementException:
            # A library gives no word between its polls. A missing element fails them all, unlike an empty list.
            if self.is_negative or not (self.by_library and await self._repaired_early()):
                raise
            found = await self._fetch(context)
        self.last_missed, self._polled[context] = found == [], found != []
        return found

    async def _fetch(self, context: Context) -> Any:
        return await executor.send(context, context.admitted, None)

    def watch(self, condition: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def watched(driver: Any) -> Any:
            self._polled, self.last = {}, None
            try:
                value = condition(driver)
            except NoSuchElementException:
                if complete(self._repaired_early()):
                    return watched(driver)
                if self.overdue:
                    raise self.overdue from None
                raise
            if not value and complete(self._repaired_early()):
                return watched(driver)
            if not value and self.overdue:
                raise self.overdue
            return value

        return watched

    async def _repaired_early(self) -> bool:
        last = self.last
        if last is None or not self.last_missed or last.is_probe:
            return False
        return bool(await last.journal.guarded(loop.glance(last)))

    def recovered(self, error: Exception) -> bool:
        last = self.last
        if last is None:
            return False
        if last.is_probe and self.last_missed:
            if complete(loop.heal_a_quiet_miss(last)):
                self.overdue = error
                return True
            complete(after_a_probe(last))
        problem: Problem = "missing" if self.last_missed else "blocked" if last.call.needs_visible else "differs"
        if not complete(last.journal.guarded(loop.recover(last, problem))):
            return False
        # The timeout of a check is part of what it checks, so a repair does not give it that time again.
        self.overdue = None if last.heal and last.heal.repair.step.acts else error
        return True

    def succeeded(self) -> None:
        """A find that the passing poll did not need, or that came back empty, was a probe."""
        for context, _ in self._known.values():
            if self._polled.get(context) and not self.is_negative:
                loop.note_done(context)
            elif not context.heal:
                complete(after_a_probe(context.but(is_absence=context in self._polled)))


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
    if (journal := board.journal) is None or is_ours.get():
        return wait(False)
    token, failed_before = current.set(waiting), journal.must_fail
    try:
        for rounds in count(1):
            try:
                value = wait(not waiting.is_negative)
                break
            except Exception as error:
                may_recover = (waiting.by_library or isinstance(error, TimeoutException)) and not waiting.is_negative
                if not (may_recover and rounds <= _MOST_ROUNDS and waiting.recovered(error)):
                    raise
    finally:
        current.reset(token)
    waiting.succeeded()
    if journal.must_fail != failed_before:  # raised inside, it would be caught and the action repeated
        raise BehaviourChanged(journal.must_fail)
    return value
