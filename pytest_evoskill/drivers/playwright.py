"""Intercept Playwright's calls, sync and async alike, and say what each one needs."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Awaitable
from contextlib import suppress
from importlib.metadata import version
from types import FrameType
from typing import Any

import greenlet
from msgspec.structs import replace

from ..healing import loop
from ..healing.browser import Call, Frame
from ..healing.context import Context, begin
from ..healing.journal import Journal, Visited
from ..healing.verifying.absence import after_a_probe, followed
from ..healing.verifying.watching import settle
from ..matching.verdict import Purpose
from ..page.locators import WORDED, Locator
from ..page.selectors import from_selector
from . import Switchboard
from .playwright_browser import Failed, PlaywrightBrowser
from .playwright_handles import Handles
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
    board.before_verdict.append(_before_verdict)
    board.after_teardown.append(_after_teardown)


def _before_verdict(journal: Journal, failed: bool) -> None:
    if journal.watching and journal.watching.heal:
        _after_teardown(journal)


def _after_teardown(journal: Journal) -> None:
    """A tab that outlives its test is not closed, so nothing else would read what the last action caused."""
    if journal.watching and isinstance(browser := journal.watching.context.browser, PlaywrightBrowser):
        with suppress(Exception):
            browser.complete(lambda: settle(journal))


class Interceptor:
    def __init__(self, board: Switchboard, seam: Seam) -> None:
        self._board, self._seam = board, seam
        self._handles = Handles(seam)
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

    def _route(self, journal: Journal, message: Message) -> Awaitable[Any] | None:
        method, params = message.method, message.params
        if method in _TYPED and isinstance(typed := params.get(_TYPED[method]), str):
            journal.note_typed([typed])
        if method == "goto":
            journal.add(Visited(params["url"]))
        if self._board.journal and message.receiver._type == "Frame":
            if method == "dragAndDrop":
                return self._drag(journal, message, self._call(message, params["source"]))
            if isinstance(params.get("selector"), str) and (work := self._heal(journal, message)):
                return work
        if self._board.journal and message.receiver._type == "ElementHandle" and method in _PURPOSES:
            presses = method in _PRESSES and not params.get("trial")
            if work := self._handles.use(journal, message, _PURPOSES[method], presses):
                return work
        if journal.watching and method.startswith(_DISTURBING):
            return self._after_settling(journal, message)
        return None

    def _heal(self, journal: Journal, message: Message) -> Awaitable[Any] | None:
        call = self._call(message, message.params["selector"])
        if call.is_question or call.is_absence:
            return self._probe(journal, message, call)
        return self._run(journal, message, call) if call.purpose else None

    def _call(self, message: Message, selector: str) -> Call:
        method, params, locator = message.method, message.params, from_selector(selector)
        builds, variables = self._built(locator, selector)
        call = Call(
            locator,
            method,
            _PURPOSES.get(method),
            self._seam.timeout(message) / 1000 or float("inf"),
            self._seam.frames(message),
            _live_stack(),
            fixed=_frames_in(locator),
            is_strict=bool(params.get("strict")),
            needs_visible=method in _NEEDS_VISIBLE and not params.get("force"),
            presses=method in _PRESSES and not params.get("trial"),
            text=params["value"] if method == "fill" else "",
            builds=builds,
            variables=variables,
        )
        if method in (*_LISTS, *_PROBES, "evalOnSelector"):
            call = replace(call, timeout=0.0)
        if method == "expect":
            return _expectation(call, params)
        if method == "waitForSelector" and params.get("state") in ("hidden", "detached"):
            return replace(call, is_absence=True)
        if method == "waitForSelector":
            # `evaluate`, `bounding_box` and their kin arrive as a wait for the attached element.
            is_visible = params.get("state") in (None, "visible")
            return replace(
                call, needs_visible=is_visible, purpose="see" if is_visible or params.get("omitReturnValue") else "read"
            )
        if method in _LISTS or (method == "queryCount" and _asked_for_all()):
            return replace(call, purpose="read", is_list=True, may_be_empty=True)
        if method == "querySelector":
            return replace(call, is_question=True, may_be_empty=True)
        if method in _PROBES:
            counts = method == "queryCount"
            call = replace(call, purpose="read" if counts else "see", is_list=counts, needs_visible=not counts)
            return replace(call, is_question=True, may_be_empty=True, is_assertion=True)
        if method == "selectOption" and len(options := params.get("options") or []) == 1:
            ((by, wanted),) = list(options[0].items())[:1] or [("", "")]
            return replace(call, option=wanted if isinstance(wanted, str) else "", option_by_label=by == "label")
        return call

    def _built(self, locator: Locator, selector: str) -> tuple[list[Frame], dict[str, str]]:
        """Where each link was built, and the texts that it was given through a name."""
        parts = selector.split(" >> ")
        built = [found for n in range(len(parts)) if (found := self._builds.get(" >> ".join(parts[: n + 1])))]
        words = {link.value if link.kind in WORDED or link.kind == "test_id" else link.name for link in locator.links}
        given = {value: name for _, texts in built for name, value in texts.items() if value in words}
        variables: dict[str, str] = {}
        for value, name in given.items():
            variables[name if name not in variables and name[0] != "_" else f"text{len(variables)}"] = value
        return [frame for frame, _ in built], variables

    def _begin(self, journal: Journal, message: Message, call: Call, field: str = "selector") -> Context | None:
        try:
            return begin(journal, call, PlaywrightBrowser(self._seam, message, call, field))
        except Exception as error:
            journal.note_fault(error)
            return None

    async def _run(self, journal: Journal, message: Message, call: Call) -> Any:
        try:
            if call.fixed:
                call = await self._mend_frames(journal, message, call)
            context = self._begin(journal, message, call)
            return await (self._step(context, message) if context else self._seam.resend(message, message.params))
        except Failed as failed:
            return failed.reply

    async def _step(self, context: Context, message: Message) -> Any:
        reply = await loop.run(context)
        try:
            self._handles.note(context, message, reply)
        except Exception as error:
            context.journal.note_fault(error)
        return reply

    async def _mend_frames(self, journal: Journal, message: Message, call: Call) -> Call:
        """The locator of an iframe is healed as a step of its own, before the one inside it."""
        frame, browser = call.locator[: call.fixed - 1], PlaywrightBrowser(self._seam, message, call)
        if any(link.kind == "frame" for link in frame.links) or not frame.links or not call.timeout:
            return call
        started = asyncio.get_running_loop().time()
        found = await self._await_element(journal, message, call, browser.selector(frame), "read")
        if not found:
            return replace(call, spent=asyncio.get_running_loop().time() - started)
        if found == browser.selector(frame):
            return call
        inside = call.locator[call.fixed - 1 :]
        message.params = {**message.params, "selector": f"{found} >> {browser.selector(inside)}"}
        return replace(call, locator=from_selector(found) + inside, fixed=_frames_in(from_selector(found) + inside))

    async def _await_element(
        self, journal: Journal, message: Message, of: Call, selector: str, purpose: Purpose
    ) -> str:
        """The selector that finds it, healed if need be; empty if there is none."""
        params = {**message.params, "awaited": selector}
        asking = Message(message.connection, message.receiver, "waitForSelector", params, message.rest)
        call = replace(
            self._call(asking, selector), purpose=purpose, needs_visible=False, is_strict=False, is_absence=False
        )
        context = self._begin(journal, asking, replace(call, stack=of.stack), "awaited")
        with suppress(Exception):  # the call itself then fails, with the driver's own words
            return str(await loop.run(context)) if context else ""
        return ""

    async def _drag(self, journal: Journal, message: Message, call: Call) -> Any:
        await settle(journal)
        params = dict(message.params)
        for field in ("source", "target"):
            if not (found := await self._await_element(journal, message, call, params[field], "click")):
                return await self._seam.resend(message, params)
            params[field] = found
        return await self._seam.resend(message, params)

    async def _probe(self, journal: Journal, message: Message, call: Call) -> Any:
        """One that gives only an answer looks where the test has been looking. One that gives an element never does."""
        context, params = self._begin(journal, message, call), message.params
        successor = followed(journal, call.locator) if message.method != "querySelector" else None
        if context and successor:
            presence = await journal.guarded(context.browser.present(call.locator, [], hurry=True))
            if presence and not presence.count:
                selector = PlaywrightBrowser(self._seam, message, call).selector(successor)
                return await self._seam.resend(message, {**params, "selector": selector})
        if context and call.is_question:
            return await self._step(context, message)
        reply = await self._seam.resend(message, params)
        if context:
            await after_a_probe(context)
            await settle(journal, final=False)
        return reply

    async def _after_settling(self, journal: Journal, message: Message) -> Any:
        await settle(journal)
        return await self._seam.resend(message, message.params)


def _frames_in(locator: Locator) -> int:
    """How many of its links lead to the frame that it searches in."""
    return max((at + 1 for at, link in enumerate(locator.links) if link.kind == "frame"), default=0)


def _live_stack() -> list[FrameType]:
    """Under the sync API, the test waits in the greenlet that started this one."""
    waiting = greenlet.getcurrent().parent
    stack = []
    for frame in (sys._getframe(1), waiting.gr_frame if waiting else None):
        while frame:
            stack.append(frame)
            frame = frame.f_back
    return stack


def _expectation(call: Call, params: dict[str, Any]) -> Call:
    expression = params["expression"]
    is_list = expression.endswith(".array") or expression == "to.have.count"
    call = replace(call, action=f"expect {expression}", is_assertion=True, is_list=is_list)
    expects_none = is_list and not (params.get("expectedNumber") or params.get("expectedText"))
    if params.get("isNot") or expects_none or expression in ("to.be.hidden", "to.be.detached"):
        return replace(call, is_absence=True)
    purpose = "see" if expression in _SEES else "read"
    return replace(call, purpose=purpose, is_strict=not is_list, needs_visible=expression in _SEES - {"to.be.attached"})


def _asked_for_all() -> bool:
    """`all()` reads a list and `count()` is a probe, but both arrive as the same message."""
    frame: FrameType | None = sys._getframe(2)
    while frame and not (frame.f_code.co_name == "all" and "playwright" in frame.f_globals.get("__name__", "")):
        frame = frame.f_back
    return frame is not None
