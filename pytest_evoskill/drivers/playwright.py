"""Intercept Playwright's calls, sync and async alike, and say what each one needs."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Awaitable
from contextlib import suppress
from importlib.metadata import version
from types import FrameType
from typing import Any

from ..healing.absence import check_absence
from ..healing.attempt import Attempt
from ..healing.browser import Call, Frame
from ..healing.loop import Healer
from ..matching.verdict import Purpose
from ..page.locators import WORDED, Locator
from ..page.selectors import from_selector
from . import Switchboard
from .playwright_browser import Failed, PlaywrightBrowser
from .playwright_seam import Message, Seam, UnknownRelease

__tracebackhide__ = True

_PRESSES = frozenset(["click", "dblclick", "tap", "check", "uncheck"])
_PURPOSES: dict[str, Purpose] = {
    **dict.fromkeys((*_PRESSES, "hover", "focus", "blur", "dispatchEvent", "drop"), "click"),
    **dict.fromkeys(("fill", "type", "selectOption", "setInputFiles"), "enter"),
    **dict.fromkeys(("textContent", "innerText", "innerHTML", "getAttribute", "inputValue", "ariaSnapshot"), "read"),
    **dict.fromkeys(("isChecked", "isEnabled", "isDisabled", "isEditable", "evalOnSelector"), "read"),
    "press": "click",
}
_NEEDS_VISIBLE = _PRESSES | {"hover", "fill", "selectOption"}
_PROBES = frozenset(["isVisible", "isHidden", "queryCount", "querySelector", "querySelectorAll"])
_LISTS = frozenset(["evalOnSelectorAll", "querySelectorAll"])
_SEES = frozenset(["to.be.visible", "to.be.attached", "to.be.in.viewport"])
_TYPED = {"fill": "value", "type": "text", "keyboardType": "text", "keyboardInsertText": "text"}
# After these, the effects of the last action can no longer be told apart.
_DISTURBING = (
    "goto",
    "reload",
    "goBack",
    "goForward",
    "setContent",
    "close",
    "keyboard",
    "mouse",
    "touch",
    "evaluateExpression",
)
_MOST_BUILDS = 5000


def install(board: Switchboard) -> None:
    try:
        seam = Seam()
    except UnknownRelease:
        board.problems.append(
            f"Playwright {version('playwright')} is not a release that pytest-evoskill knows, "
            "so its tests run as written, with no recording or healing. Upgrade pytest-evoskill."
        )
        return
    interceptor = Interceptor(board, seam)
    board.patch(seam.owner, seam.name, seam.hook(interceptor.handle))
    board.patch(seam.locators.Locator, "__init__", interceptor.noting_builds(seam.locators.Locator.__init__))


class Interceptor:
    def __init__(self, board: Switchboard, seam: Seam) -> None:
        self._board, self._seam = board, seam
        self._builds: dict[str, tuple[Frame, dict[str, str]]] = {}

    def noting_builds(self, original: Any) -> Any:
        def __init__(locator: Any, *args: Any, **named: Any) -> None:
            original(locator, *args, **named)
            frame: FrameType | None = sys._getframe(1)
            while frame and frame.f_globals.get("__name__", "").startswith("playwright."):
                frame = frame.f_back
            if frame and self._board.running:
                if len(self._builds) > _MOST_BUILDS:
                    self._builds.clear()
                names = frame.f_code.co_varnames
                texts = {n: v for n, v in frame.f_locals.items() if type(v) is str and v and n in names}
                given = {name: value for name, value in texts.items() if value not in frame.f_code.co_consts}
                self._builds[locator._selector] = (frame.f_code.co_filename, frame.f_lineno), given

        return __init__

    def handle(self, message: Message) -> Awaitable[Any] | None:
        running = self._board.running
        if running is None:
            return None
        try:
            return self._route(running, message)
        except Exception as error:
            running.note_fault(error)
            return None

    def _route(self, attempt: Attempt, message: Message) -> Awaitable[Any] | None:
        method, params = message.method, message.params
        if method in _TYPED and isinstance(typed := params.get(_TYPED[method]), str):
            attempt.note_typed([typed])
        if method == "goto":
            attempt.note_visit(params["url"])
        if self._board.attempt and message.receiver._type == "Frame":
            if method == "dragAndDrop":
                return self._drag(attempt, message)
            if isinstance(params.get("selector"), str) and (work := self._heal(attempt, message)):
                return work
        if attempt.watching and method.startswith(_DISTURBING):
            return self._after_settling(attempt, message)
        return None

    def _heal(self, attempt: Attempt, message: Message) -> Awaitable[Any] | None:
        call = self._call(message, message.params["selector"])
        if call.purpose is not None:
            return self._run(attempt, message, call)
        if attempt.heals and (message.method in _PROBES or message.method in ("expect", "waitForSelector")):
            return self._absence(attempt, message, call)
        return None

    def _call(self, message: Message, selector: str) -> Call:
        method, params, locator = message.method, message.params, from_selector(selector)
        timeout = self._seam.timeout(message) / 1000
        call = Call(
            locator,
            method,
            _PURPOSES.get(method),
            timeout or float("inf"),
            self._seam.frames(message),
            fixed=max((at + 1 for at, link in enumerate(locator.links) if link.kind == "frame"), default=0),
            is_strict=bool(params.get("strict")),
            needs_visible=method in _NEEDS_VISIBLE and not params.get("force"),
            presses=method in _PRESSES and not params.get("trial"),
        )
        if method == "expect":
            _read_expectation(call, params)
        elif method == "waitForSelector" and params.get("state") not in ("hidden", "detached"):
            # `evaluate`, `bounding_box` and their kin arrive as a wait for the attached element.
            call.needs_visible = params.get("state") in (None, "visible")
            call.purpose = "see" if call.needs_visible or params.get("omitReturnValue") else "read"
        elif method in _LISTS or (method == "queryCount" and _asked_for_all()):
            call.purpose, call.is_list, call.may_be_empty = "read", True, True
        elif method == "selectOption" and len(options := params.get("options") or []) == 1:
            ((by, wanted),) = list(options[0].items())[:1] or [("", "")]
            call.option, call.option_by_label = wanted if isinstance(wanted, str) else "", by == "label"
        if method in (*_LISTS, "queryCount", "evalOnSelector"):
            call.timeout = 0.0
        self._add_builds(call, selector)
        return call

    def _add_builds(self, call: Call, selector: str) -> None:
        parts = selector.split(" >> ")
        built = [found for n in range(len(parts)) if (found := self._builds.get(" >> ".join(parts[: n + 1])))]
        call.builds = [frame for frame, _ in built]
        words = {
            link.value if link.kind in WORDED or link.kind == "test_id" else link.name for link in call.locator.links
        }
        given = {value: name for _, texts in built for name, value in texts.items() if value in words}
        for value, name in given.items():
            call.variables[name if name not in call.variables and name[0] != "_" else f"text{len(call.variables)}"] = (
                value
            )

    async def _run(self, attempt: Attempt, message: Message, call: Call) -> Any:
        try:
            if call.fixed:
                await self._mend_frames(attempt, message, call)
            if call.may_be_empty and attempt.heals and attempt.follow(call.locator):
                return await self._absence(attempt, message, call)
            try:
                healer = Healer(attempt, call, PlaywrightBrowser(self._seam, message, call))
            except Exception as error:
                attempt.note_fault(error)
                return await self._seam.resend(message, message.params)
            return await healer.run()
        except Failed as failed:
            return failed.reply

    async def _mend_frames(self, attempt: Attempt, message: Message, call: Call) -> None:
        """The locator of an iframe is healed as a step of its own, before the one inside it."""
        frame, browser = call.locator[: call.fixed - 1], PlaywrightBrowser(self._seam, message, call)
        if any(link.kind == "frame" for link in frame.links) or not frame.links:
            return
        started = asyncio.get_running_loop().time()
        found = await self._await_element(attempt, message, browser.selector(frame), "read")
        if found and found != browser.selector(frame):
            call.locator = from_selector(found) + call.locator[call.fixed - 1 :]
            call.fixed = max(at + 1 for at, link in enumerate(call.locator.links) if link.kind == "frame")
            message.params = {
                **message.params,
                "selector": f"{found} >> {browser.selector(call.locator[len(from_selector(found)) :])}",
            }
        elif not found:
            call.spent = asyncio.get_running_loop().time() - started

    async def _await_element(self, attempt: Attempt, message: Message, selector: str, purpose: Purpose) -> str:
        """The selector that finds it, healed if need be; empty if there is none."""
        asking = Message(
            message.connection,
            message.receiver,
            "waitForSelector",
            {**message.params, "awaited": selector},
            message.rest,
        )
        call = self._call(asking, selector)
        call.purpose, call.needs_visible, call.is_strict = purpose, False, False
        with suppress(Exception):  # the call itself then fails, with the driver's own words
            return str(await Healer(attempt, call, PlaywrightBrowser(self._seam, asking, call, "awaited")).run())
        return ""

    async def _drag(self, attempt: Attempt, message: Message) -> Any:
        await attempt.settle()
        params = dict(message.params)
        for field in ("source", "target"):
            if not (found := await self._await_element(attempt, message, params[field], "click")):
                return await self._seam.resend(message, params)
            params[field] = found
        return await self._seam.resend(message, params)

    async def _absence(self, attempt: Attempt, message: Message, call: Call) -> Any:
        browser = PlaywrightBrowser(self._seam, message, call)
        locator: Locator | None = await check_absence(attempt, call, browser)
        params = {**message.params, "selector": browser.selector(locator)} if locator else message.params
        return await self._seam.resend(message, params)

    async def _after_settling(self, attempt: Attempt, message: Message) -> Any:
        await attempt.settle()
        return await self._seam.resend(message, message.params)


def _read_expectation(call: Call, params: dict[str, Any]) -> None:
    expression = params["expression"]
    call.action, call.is_assertion = f"expect {expression}", True
    call.is_list = expression.endswith(".array") or expression == "to.have.count"
    expects_none = call.is_list and not (params.get("expectedNumber") or params.get("expectedText"))
    if not (params.get("isNot") or expects_none or expression in ("to.be.hidden", "to.be.detached")):
        call.purpose = "see" if expression in _SEES else "read"
        call.is_strict, call.needs_visible = not call.is_list, expression in _SEES - {"to.be.attached"}


def _asked_for_all() -> bool:
    """`all()` reads a list and `count()` is a probe, but both arrive as the same message."""
    frame: FrameType | None = sys._getframe(2)
    while frame and not (frame.f_code.co_name == "all" and "playwright" in frame.f_globals.get("__name__", "")):
        frame = frame.f_back
    return frame is not None
