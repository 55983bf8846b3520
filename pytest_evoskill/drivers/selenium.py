"""Intercept Selenium's finds, and the commands on the elements that they return."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from types import FrameType
from typing import Any

import msgspec
from msgspec.structs import replace
from selenium.common.exceptions import NoSuchElementException
from selenium.webdriver.remote.shadowroot import ShadowRoot
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select

from ..healing.absence import check_absence
from ..healing.attempt import Attempt
from ..healing.browser import Call, Frame
from ..healing.callsite import user_frames
from ..healing.loop import Healer
from ..matching.verdict import Purpose
from ..page.locators import BY, Link, Locator, chain
from . import Switchboard, selenium_waits
from .selenium_browser import (
    SeleniumBrowser,
    classify,
    complete,
    implicit_wait,
    inside_frames,
    is_ours,
    waiting_at_most,
)

__tracebackhide__ = True

_USES: dict[str, Purpose] = {
    "clickElement": "click",
    "sendKeysToElement": "enter",
    "clearElement": "enter",
    **dict.fromkeys(("getElementText", "getElementProperty", "getElementAttribute", "isElementSelected"), "read"),
    **dict.fromkeys(("getElementValueOfCssProperty", "getElementRect", "elementScreenshot"), "read"),
}
# After these, the effects of the last action can no longer be told apart, or read at all.
_DISTURBING = re.compile(r"get|refresh|goBack|goForward|close|quit|switchTo\w+|newWindow|actions|\w+Alert(?:Text)?")
_SPECIAL_KEYS = re.compile("[\ue000-\ue05d]")


class Origin(msgspec.Struct):
    """How an element was found."""

    healer: Healer
    browser: SeleniumBrowser
    locator: Locator  # as the test would spell it, with its position if it came from a list
    frames: list[Any] = []
    successor: str = ""  # the id that it has since it was found again


def install(board: Switchboard) -> None:
    interceptor = Interceptor(board)
    for owner in (WebDriver, WebElement, ShadowRoot):
        for name in ("find_element", "find_elements"):
            board.patch(owner, name, interceptor.finding(getattr(owner, name), many=name.endswith("s")))
    board.patch(WebDriver, "execute", interceptor.executing(WebDriver.execute))
    for name in ("select_by_value", "select_by_visible_text"):
        board.patch(Select, name, interceptor.selecting(getattr(Select, name), by_label=name.endswith("text")))
    selenium_waits.install(board)
    board.before_verdict.append(interceptor.before_verdict)


def stack(*, finding: bool = False) -> list[Frame]:
    """A library's wait catches a miss only to look again, so it does not make a find a probe."""
    frames: list[Frame] = []
    frame: FrameType | None = sys._getframe(2)
    while frame and not (module := frame.f_globals.get("__name__", "")).startswith(("_pytest.", "unittest.")):
        polls = finding and (module, frame.f_code.co_name) in selenium_waits.loops
        if not (polls or module.startswith(("selenium.", "pytest_evoskill."))):
            frames.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return frames


class Interceptor:
    def __init__(self, board: Switchboard) -> None:
        self._board = board
        self._attempt: Attempt | None = None
        self._origins: dict[str, Origin] = {}
        self._last: Healer | None = None

    def _active(self) -> Attempt | None:
        attempt = None if is_ours.get() else self._board.attempt
        if attempt is not None and attempt is not self._attempt:
            self._attempt, self._origins, self._last = attempt, {}, None
        return attempt

    def finding(self, original: Callable[..., Any], many: bool) -> Callable[..., Any]:
        @wraps(original)
        def find(receiver: Any, by: Any = "id", value: Any = None) -> Any:
            attempt = self._active()
            by_select = sys._getframe(1).f_globals.get("__name__") == Select.__module__
            if attempt is None or by_select or not (isinstance(by, str) and by in BY and isinstance(value, str)):
                return original(receiver, by, value)
            try:
                origin = self._start(attempt, receiver, Link(str.__str__(by), value), many)
            except Exception as error:
                attempt.note_fault(error)
                return original(receiver, by, value)
            return self._find(attempt, origin, lambda: original(receiver, by, value))

        return find

    def _start(self, attempt: Attempt, receiver: Any, link: Link, many: bool) -> Origin:
        driver = receiver if isinstance(receiver, WebDriver) else getattr(receiver, "session", None) or receiver.parent
        prefix, in_shadow = Locator(), isinstance(receiver, ShadowRoot)
        if receiver is not driver:
            parent = self._origins.get(receiver._id)
            prefix = parent.locator if parent else chain(Link("element"), *[Link("shadow")] * in_shadow)
            if parent and parent.healer.sight:
                parent.healer.sight.used_for("read")
        call = Call(
            prefix + chain(link),
            "find",
            None,
            implicit_wait(driver),
            stack(finding=True),
            len(prefix) - in_shadow,
            is_list=many,
            may_be_empty=many,
        )
        browser = SeleniumBrowser(driver, receiver, call)
        return Origin(Healer(attempt, call, browser), browser, call.locator)

    def _find(self, attempt: Attempt, origin: Origin, as_written: Callable[[], Any]) -> Any:
        waiting = selenium_waits.current.get()
        if waiting is not None and not waiting.is_negative:
            origin.healer, origin.browser = waiting.adopt(origin.healer, origin.browser)
        healer, browser, call = origin.healer, origin.browser, origin.healer.call

        def fetch(locator: Locator | None, option: str, seconds: float | None) -> Any:
            wanted = locator or call.locator
            known, browser.found = browser.found, None
            elements = known[1] if known and known[0] == wanted else []
            if not elements and locator is not None:
                elements = browser.elements(locator)
            if elements or (locator is not None and call.is_list):
                origin.frames = list(browser.frames) if locator else []
                return elements if call.is_list else elements[0]
            with waiting_at_most(browser.driver, call.timeout if seconds is None else seconds):
                return as_written()

        async def find() -> Any:
            may_be_absent = (
                (waiting is not None and waiting.is_negative)
                or (call.is_list and waiting is None and attempt.follow(call.locator))
                or (attempt.heals and healer.is_probe)
            )
            if may_be_absent:
                return fetch(await check_absence(attempt, call, browser) if attempt.heals else None, "", None)
            if waiting is not None:
                return await waiting.poll(healer, lambda locator: fetch(locator, "", implicit_wait(browser.driver)))
            browser.action, browser.classify = fetch, classify
            return await healer.run()

        self._last = healer
        found = complete(find())
        for at, element in enumerate(found if call.is_list else [found]):
            placed = origin.locator + chain(Link("nth", str(at))) if call.is_list else origin.locator
            self._origins[element._id] = replace(origin, locator=placed)
        return found

    def executing(self, original: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(original)
        def execute(driver: Any, driver_command: Any, params: Any = None) -> Any:
            command = driver_command
            if command == "setTimeouts" and params and "implicit" in params:
                driver._evoskill_wait = params["implicit"] or 0
            if command == "getLog" and params.get("type") == "browser" and not is_ours.get():
                reply = original(driver, command, params)
                return {**reply, "value": vars(driver).pop("_evoskill_log", []) + reply["value"]}
            running = None if is_ours.get() or not isinstance(command, str) else self._board.running
            if running is None:
                return original(driver, command, params)
            params = params or {}
            if command == "actions":
                self._note_pointed_at(params)
            if command == "sendKeysToElement":
                running.note_typed(_SPECIAL_KEYS.split(params.get("text", "")))
            elif command == "actions":
                keys = [
                    act.get("value", "")
                    for source in params["actions"]
                    for act in source["actions"]
                    if act.get("type") == "keyDown"
                ]
                running.note_typed(_SPECIAL_KEYS.split("".join(keys)))
            elif command == "executeCdpCommand" and params.get("cmd") == "Input.insertText":
                running.note_typed([params["params"].get("text", "")])
            elif command == "get":
                running.note_visit(params["url"])
            if running.watching and (
                _DISTURBING.fullmatch(command) or command in ("clickElement", "sendKeysToElement")
            ):
                complete(running.settle())
            if self._active() is None:
                return original(driver, command, params)
            return self._execute(lambda own: original(driver, command, own), command, params)

        return execute

    def _note_pointed_at(self, params: dict[str, Any]) -> None:
        for action in (action for source in params["actions"] for action in source["actions"]):
            ids = action["origin"].values() if isinstance(action.get("origin"), dict) else ()
            for origin in filter(None, map(self._origins.get, ids)):
                if origin.healer.sight:
                    origin.healer.sight.used_for("click")

    def _execute(self, send: Callable[[dict[str, Any]], Any], command: str, params: dict[str, Any]) -> Any:
        arguments = [argument for argument in params.get("args") or () if isinstance(argument, WebElement)]
        given = params.get("id")
        element_id = given if isinstance(given, str) else getattr(given or (arguments and arguments[0]), "_id", "")
        if (origin := self._origins.get(element_id)) is None:
            return send(params)
        purpose = _USES.get(command) or ("read" if "/* getAttribute */" in params.get("script", "")[:20] else None)
        healer, browser = origin.healer, origin.browser
        if healer.sight:
            healer.sight.used_for(purpose or ("read" if command in ("switchToFrame", "getShadowRoot") else None))

        def act(locator: Locator | None = None, option: str = "", seconds: float | None = None) -> Any:
            target = origin.successor
            if healer.repair and healer.repair.has("label") and command == "clickElement":
                target = browser.elements(locator or healer.call.locator)[0]._id
            elif healer.repair is not repair_before:
                target = origin.successor = browser.elements(locator or healer.call.locator)[0]._id
                origin.frames = list(browser.frames)
            own = _retarget(params, element_id, target, browser.driver) if target else params
            with inside_frames(browser.driver, origin.frames):
                reply = send(own)
            if command == "getShadowRoot":
                self._origins[reply["value"]._id] = replace(origin, locator=origin.locator + chain(Link("shadow")))
            return reply

        repair_before = healer.repair
        waiting = selenium_waits.current.get()
        if purpose is None or healer.call.is_list or (waiting and not (waiting.wish.may_act and purpose != "read")):
            return complete(_plain(act))
        browser.action, browser.classify = (
            act,
            lambda error: classify(error) if not isinstance(error, NoSuchElementException) else None,
        )
        frames = user_frames(stack())
        return complete(healer.use(command, purpose, frames, was_disabled=browser.found_disabled))

    def selecting(self, original: Callable[..., Any], by_label: bool) -> Callable[..., Any]:
        @wraps(original)
        def select(box: Any, *args: Any, **named: Any) -> Any:
            wanted = next(iter([*args, *named.values()]), None)
            origin = self._origins.get(getattr(box._el, "_id", "")) if self._active() else None
            if origin is None or origin.healer.call.is_list or not isinstance(wanted, str):
                return original(box, *args, **named)
            healer, browser, repair_before = origin.healer, origin.browser, origin.healer.repair
            if healer.sight:
                healer.sight.used_for("enter")

            def act(locator: Locator | None, option: str, seconds: float | None) -> Any:
                if healer.repair is not repair_before:
                    box._el = browser.elements(locator or healer.call.locator)[0]
                with inside_frames(browser.driver, origin.frames):
                    return original(box, option or wanted)

            browser.action = act
            browser.classify = lambda error: "option" if isinstance(error, NoSuchElementException) else classify(error)
            return complete(healer.use("select", "enter", user_frames(stack()), option=(wanted, by_label)))

        return select

    def before_verdict(self, attempt: Attempt, failed: bool) -> None:
        """The page is as the test left it: read the last effects, or see whether the last find had gone astray."""
        last = self._last if attempt is self._attempt else None
        if last is None:
            return
        if attempt.watching and isinstance(attempt.watching[0].browser, SeleniumBrowser):
            complete(attempt.settle())
        if failed and not (attempt.refusals or attempt.suspicions or last.repair or last.is_probe):
            with suppress(Exception):
                complete(attempt.guarded(last.look_back()))


async def _plain(act: Callable[[], Any]) -> Any:
    return act()


def _retarget(params: dict[str, Any], old: str, new: str, driver: Any) -> dict[str, Any]:
    def swap(value: Any) -> Any:
        if isinstance(value, WebElement) and value._id == old:
            return driver.create_web_element(new)
        return [swap(item) for item in value] if isinstance(value, list) else new if value == old else value

    return {key: swap(value) for key, value in params.items()}
