"""The browser protocol, spoken over Playwright's own connection and on its own event loop."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Callable, Coroutine, Mapping, Sequence
from itertools import compress
from math import isinf
from typing import Any, Literal, TypeVar

from ..healing.browser import Call, Presence, Problem, Unreachable
from ..page.locators import Locator
from ..page.selectors import to_selector
from .playwright_seam import Message, Seam

__tracebackhide__ = True

T = TypeVar("T")

_HEAD_START = 0.1  # seconds that an assertion gets to pass before anything is asked of the page
_PROBE_DEADLINE = 15.0
_DIALOG_CHECK = 0.25  # behind an open dialog, a probe never answers
_PRESS_TIMEOUT = 2000
_NO_ARGUMENT = {"value": {"v": "undefined"}, "handles": []}
_ACTED = re.compile(r"performing \w+ action|action done|selected specified option|navigations have finished")
_BLOCKED = re.compile(
    r"not visible|not enabled|not editable|not stable|intercepts pointer events|outside of the viewport"
    r"|resolved to hidden|waiting for element to be"
)


class Failed(Exception):
    """Older releases answer a failed `expect` with a value. This carries it through the loop."""

    def __init__(self, reply: dict[str, Any]) -> None:
        self.reply = reply


class PlaywrightBrowser:
    def __init__(self, seam: Seam, message: Message, call: Call, field: str = "selector") -> None:
        self._seam, self._message, self._call, self._field = seam, message, call, field
        self._frame = message.receiver
        self._page = self._frame._page
        self._under_way: asyncio.Task[Any] | None = None  # an assertion changes nothing, so it may run beside us
        browser = self._page._browser_context._browser
        self.name: str = browser._initializer.get("name", "chromium") if browser else "chromium"

    def selector(self, locator: Locator) -> str:
        if locator == self._call.locator and self._field in self._message.params:
            return str(self._message.params[self._field])
        return to_selector(locator, self._seam.locators.test_id_attribute_name())

    def complete(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Do this from outside any call of the test, on the page's own event loop."""
        from playwright._impl._sync_base import SyncBase

        loop = self._page._loop
        if self._page.is_closed() or loop.is_closed():
            return
        if self._page._dispatcher_fiber:
            SyncBase(self._page)._sync(work())
        elif not loop.is_running():
            loop.run_until_complete(work())

    def whereabouts(self) -> tuple[str, int]:
        size = self._page.viewport_size
        return self._frame.url, size["width"] if size else 1280

    async def present(self, locator: Locator, witnesses: Sequence[str], *, hurry: bool) -> Presence:
        selector = self.selector(locator)
        if self._message.method == "expect" and not hurry and self._under_way is None:
            self._under_way = asyncio.ensure_future(self._send(self._message.params, None))
            done, _ = await asyncio.wait([self._under_way], timeout=_HEAD_START)
            if done and not self._under_way.exception():
                return Presence(1, *self.whereabouts())
        asked = [_witnessed(selector, witness) for witness in witnesses]
        # A witness that holds also shows that the element is there.
        counts = await asyncio.gather(*map(self._count, [*asked, selector] if hurry or not asked else asked))
        held = set(compress(witnesses, counts))
        count = counts[-1] if hurry or not asked else 1 if held else await self._count(selector)
        return Presence(count, *self.whereabouts(), held.__contains__)

    async def all_present(self, witnesses: Mapping[Locator, str]) -> bool:
        first, *others = (_witnessed(self.selector(locator), witness) for locator, witness in witnesses.items())
        either = "".join(f" >> internal:or={json.dumps(other)}" for other in others)
        return await self._count(first + either) == len(witnesses)

    async def _count(self, selector: str) -> int:
        try:
            return int((await self._ask("queryCount", {"selector": selector}))["value"])
        except Unreachable:
            return 0

    async def arrives(self, locator: Locator, seconds: float) -> bool:
        if self._under_way is not None:
            done, _ = await asyncio.wait([self._under_way], timeout=seconds)
            return bool(done) or await self._count(self.selector(locator)) > 0
        # Unlike polling the count, this lets the page's locator handlers run.
        params = {"selector": self.selector(locator), "state": "attached", "omitReturnValue": True}
        try:
            await self._seam.ask(self._message, "waitForSelector", params, max(seconds * 1000, 1))
        except Exception as error:
            if type(error).__name__ != "TimeoutError":
                raise Unreachable from error
            return False
        return True

    async def evaluate(self, locator: Locator | None, function: str, argument: dict[str, Any]) -> str:
        call = f"({function})(elements, {json.dumps(argument)})"
        prefix = self._call.locator[: self._call.fixed]
        params = {"expression": f"(elements = []) => {call}", "isFunction": True, "arg": _NO_ARGUMENT}
        if locator is None and not prefix.links:
            reply = await self._ask("evaluateExpression", params)
        elif locator is None:
            params["expression"] = f"(found, _, elements = []) => found.length ? {call} : ''"
            reply = await self._ask("evalOnSelectorAll", {**params, "selector": f"{self.selector(prefix)} >> html"})
        else:
            reply = await self._ask("evalOnSelectorAll", {**params, "selector": self.selector(locator)})
        if not (text := reply["value"].get("s")):
            raise Unreachable
        return str(text)

    async def _ask(self, method: str, params: dict[str, Any], timeout: float = 0, to: Any = None) -> Any:
        loop, limit = asyncio.get_running_loop(), asyncio.timeout(min(_PROBE_DEADLINE, max(self._call.timeout, 5.0)))
        check: asyncio.TimerHandle

        def give_up_behind_a_dialog() -> None:
            nonlocal check
            if not self._seam.has_open_dialog(self._message, self._page):
                check = loop.call_later(_DIALOG_CHECK, give_up_behind_a_dialog)
            elif not limit.expired():
                limit.reschedule(loop.time())

        check = loop.call_later(_DIALOG_CHECK, give_up_behind_a_dialog)
        try:
            async with limit:
                return await self._seam.ask(self._message, method, params, timeout, to)
        except Exception as error:
            if re.search(r"(?:Type|Reference|Range)Error", str(error)):
                raise  # from our own script
            raise Unreachable from error
        finally:
            check.cancel()

    async def perform(self, locator: Locator | None, option: str, seconds: float | None) -> Any:
        under_way, self._under_way = self._under_way, None
        if under_way is not None and locator is None:
            return await under_way
        if under_way is not None:
            under_way.cancel()
        params = dict(self._message.params)
        if locator is not None:
            params[self._field] = self.selector(locator)
        if option:
            params["options"] = [dict.fromkeys(params["options"][0], option)]
        if self._field != "selector":  # the call needs two elements, so this one is only awaited
            limit = 1000 * (seconds or self._call.timeout)
            await self._seam.ask(self._message, "waitForSelector", self._awaited(params), 0 if isinf(limit) else limit)
            return params[self._field]
        return await self._send(params, seconds)

    async def perform_on(self, part: Locator, keys: str) -> Any:
        await self._seam.ask(self._message, "click", {"selector": self.selector(part), "strict": True}, _PRESS_TIMEOUT)
        if keys:
            await self._seam.ask(self._message, "keyboardType", {"text": keys}, to=self._page)
        return {"values": [self._call.option]} if self._call.option else None

    def is_nothing(self, value: Any) -> bool:
        answer = next(iter((value or {}).values()), None)
        if isinstance(answer, dict):  # a script's result
            return answer.get("a") == [] or answer.get("n") == 0
        return bool(answer) == (self._message.method == "isHidden")

    def _awaited(self, params: dict[str, Any]) -> dict[str, Any]:
        return {"selector": params[self._field], "state": "attached", "omitReturnValue": True}

    async def _send(self, params: dict[str, Any], seconds: float | None) -> Any:
        shortened = None if seconds is None or isinf(seconds) else round(seconds * 1000)
        try:
            reply = await self._seam.resend(self._message, params, shortened)
        except Exception as error:
            if shortened is not None:
                restore_timeout(error, shortened, self._seam.timeout(self._message))
            raise
        if self._message.method == "expect" and reply and reply.get("matches") is False:
            raise Failed(reply)
        return reply

    def problem(self, error: Exception) -> Problem | None:
        text = "\n".join(error.reply.get("log") or []) if isinstance(error, Failed) else str(error)
        if "strict mode violation" in text:
            return "ambiguous"
        if "not a <select> element" in text:
            return "option"
        found = bool(re.search(r"resolved to (?!0 elements)", text))
        if self._message.method == "expect":
            return None if "has been closed" in text else "differs" if found else "missing"
        if type(error).__name__ != "TimeoutError":
            return None
        if not found:
            return "missing"
        if "did not find some options" in text:
            return "option"
        return "blocked" if _BLOCKED.search(text) and not _ACTED.search(text) else None

    async def press(self, locator: Locator, how: Literal["click", "hover", "escape"]) -> None:
        if how == "escape":
            await self._ask("keyboardPress", {"key": "Escape"}, to=self._page)
        else:
            await self._ask(how, {"selector": self.selector(locator), "strict": True}, _PRESS_TIMEOUT)

    async def pause(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def off_loop(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    async def has_alert(self) -> bool:
        return False  # Playwright answers alerts by itself

    async def console_errors(self) -> list[str]:
        """Only from 1.56 does the driver keep them."""
        try:
            thrown = (await self._ask("pageErrors", {}, to=self._page))["errors"]
            logged = (await self._ask("consoleMessages", {}, to=self._page))["messages"]
        except Unreachable:
            return []
        errors = [line["text"] for line in logged if line["type"] == "error" and "favicon" not in str(line["location"])]
        return errors + ["Uncaught " + entry["error"]["message"] for entry in thrown if "error" in entry]


def _witnessed(selector: str, witness: str) -> str:
    return f"{selector} >> nth=0" + f" >> xpath=self::*[{witness}]" * bool(witness)


def restore_timeout(error: Any, sent: float, own: float) -> None:
    """The error must name the test's own timeout, not what was left of it."""

    def restored(text: str) -> str:
        return re.sub(rf"(?<=[Tt]imeout ){sent:.0f}(?=ms)", f"{own:.10g}", text)

    if isinstance(getattr(error, "_message", None), str):
        error._message = restored(error._message)
        error.args = (error._message,)
        error._log = [restored(line) for line in getattr(error, "_log", None) or ()]
