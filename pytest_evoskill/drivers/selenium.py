"""Intercept Selenium's finds, and the commands on the elements that they return."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from types import FrameType
from typing import Any

import msgspec
from msgspec.structs import replace
from selenium.common.exceptions import (
    NoSuchElementException,
    UnexpectedAlertPresentException,
    UnexpectedTagNameException,
)
from selenium.webdriver.remote.shadowroot import ShadowRoot
from selenium.webdriver.remote.switch_to import SwitchTo
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select

from ..healing import commands, loop
from ..healing.browser import Call, Frame
from ..healing.context import Context, begin
from ..healing.journal import Journal, Placed, Seen, UsedFor, Visited
from ..healing.observing.callsite import user_frames
from ..healing.verifying.watching import note_alert, settle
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
from .selenium_layers import Layers, has_no_dom

__tracebackhide__ = True

_USES: dict[str, Purpose] = {
    "clickElement": "click",
    "sendKeysToElement": "enter",
    "clearElement": "enter",
    **dict.fromkeys(("getElementText", "getElementProperty", "getElementAttribute", "isElementSelected"), "read"),
    **dict.fromkeys(("getElementValueOfCssProperty", "getElementRect", "elementScreenshot"), "read"),
}
# After these, the effects of the last action can no longer be told apart, or read at all.
_DISTURBING = re.compile(r"get|refresh|goBack|goForward|close|quit|switchTo\w+|newWindow|actions")
_NO_SUCH_OPTION = (NoSuchElementException, UnexpectedTagNameException)
_MINDS_NO_ALERT = ("quit", "switchToWindow")
_SCRIPTED_PRESS = re.compile(r"arguments\[0\]\.click\(\)|initEvent\('submit'")
_SPECIAL_KEYS = re.compile("[\ue000-\ue05d]")


class Origin(msgspec.Struct):
    """How an element was found."""

    context: Context
    browser: SeleniumBrowser
    locator: Locator  # as the test would spell it, with its position if it came from a list
    frames: list[Any] = []
    successor: str = ""  # the id that it has since it was found again
    words: str = ""  # as in `Call.found_words`

    def used_for(self, purpose: Purpose | None) -> None:
        if purpose and self.context.journal.last(Seen, self.context.number):
            self.context.journal.add(UsedFor(purpose, step=self.context.number))


def install(board: Switchboard) -> None:
    interceptor = Interceptor(board)
    for owner in (WebDriver, WebElement, ShadowRoot):
        for name in ("find_element", "find_elements"):
            board.patch(owner, name, interceptor.finding(getattr(owner, name), many=name.endswith("s")))
    board.patch(WebDriver, "execute", interceptor.executing(WebDriver.execute))
    for name in ("select_by_value", "select_by_visible_text"):
        board.patch(Select, name, interceptor.selecting(getattr(Select, name), by_label=name.endswith("text")))
    board.patch(Select, "__init__", interceptor.opening_a_select(Select.__init__))
    selenium_waits.install(board)
    board.before_verdict.append(interceptor.before_verdict)
    board.after_teardown.append(interceptor.after_teardown)


def stack(*, finding: bool = False) -> list[FrameType]:
    """A library's wait catches a miss only to look again, so it does not make a find a probe."""
    frames: list[FrameType] = []
    frame: FrameType | None = sys._getframe(2)
    while frame and not (module := frame.f_globals.get("__name__", "")).startswith(("_pytest.", "unittest.")):
        polls = finding and (module, frame.f_code.co_name) in selenium_waits.loops
        if not (polls or module.startswith(("selenium.", "pytest_evoskill."))):
            frames.append(frame)
        frame = frame.f_back
    return frames


def _places(frames: list[FrameType]) -> list[Frame]:
    return user_frames([(frame.f_code.co_filename, frame.f_lineno) for frame in frames])


class Interceptor:
    def __init__(self, board: Switchboard) -> None:
        self._board, self._layers = board, Layers(board.problems)
        self._journal: Journal | None = None
        self._origins: dict[str, Origin] = {}
        self._last: Context | None = None

    def _active(self) -> Journal | None:
        journal = None if is_ours.get() else self._board.journal
        if journal is not None and journal is not self._journal:
            self._journal, self._origins, self._last = journal, {}, None
        return journal

    def finding(self, original: Callable[..., Any], many: bool) -> Callable[..., Any]:
        @wraps(original)
        def find(receiver: Any, by: Any = "id", value: Any = None) -> Any:
            journal = self._active()
            # These find for their own ends, as when a frame's name is first tried as an id.
            by_selenium = sys._getframe(1).f_globals.get("__name__") in (Select.__module__, SwitchTo.__module__)
            if journal is None or by_selenium or not (isinstance(by, str) and by in BY and isinstance(value, str)):
                return original(receiver, by, value)
            try:
                origin = self._start(journal, receiver, Link(str.__str__(by), value), many)
            except Exception as error:
                journal.note_fault(error)
                return original(receiver, by, value)
            as_written = partial(original, receiver, by, value)
            return self._find(journal, origin, as_written) if origin else as_written()

        return find

    def _start(self, journal: Journal, receiver: Any, link: Link, many: bool) -> Origin | None:
        driver = receiver if isinstance(receiver, WebDriver) else getattr(receiver, "session", None) or receiver.parent
        if has_no_dom(driver):
            return None
        prefix, in_shadow = Locator(), isinstance(receiver, ShadowRoot)
        if receiver is not driver:
            parent = self._origins.get(receiver._id)
            prefix = parent.locator if parent else chain(Link("element"), *[Link("shadow")] * in_shadow)
            if parent:
                parent.used_for("read")
        call = Call(
            prefix + chain(link),
            "find",
            None,
            implicit_wait(driver),
            _places(frames := stack(finding=True)),
            frames,
            fixed=len(prefix) - in_shadow,
            is_list=many,
            may_be_empty=many,
        )
        self._layers.notice(frames)
        browser = SeleniumBrowser(driver, receiver, call)
        return Origin(begin(journal, call, browser), browser, call.locator)

    def _find(self, journal: Journal, origin: Origin, as_written: Callable[[], Any]) -> Any:
        waiting = selenium_waits.current.get()
        if waiting is not None:
            origin.context, origin.browser = waiting.adopt(origin.context, origin.browser)
        context, browser, call = origin.context, origin.browser, origin.context.call

        def fetch(locator: Locator | None, option: str, seconds: float | None) -> Any:
            wanted = locator or call.locator
            known, browser.found = browser.found, None
            elements = known[1] if known and known[0] == wanted else []
            if not elements and locator is not None:
                elements = browser.elements(locator)
            if elements or (locator is not None and call.is_list):
                origin.frames = list(browser.frames) if locator else []
                return elements if call.is_list else elements[0]
            with waiting_at_most(browser.driver, implicit_wait(browser.driver) if seconds is None else seconds):
                return as_written()

        browser.action, browser.classify, self._last = fetch, classify, context
        found = complete(loop.run(context) if waiting is None else waiting.poll(context))
        for at, element in enumerate(found if call.is_list else [found]):
            placed = origin.locator + chain(Link("nth", str(at))) if call.is_list else origin.locator
            self._origins[element._id] = replace(
                origin, locator=placed, words="" if call.is_list else browser.found_words
            )
        return found

    def executing(self, original: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(original)
        def execute(driver: Any, driver_command: Any, params: Any = None) -> Any:
            command = driver_command
            if command == "setTimeouts" and params and "implicit" in params:
                driver._evoskill_wait = params["implicit"] or 0
            if command == "switchToContext":
                driver._evoskill_context = params.get("name")
            if command == "getLog" and params.get("type") == "browser" and not is_ours.get():
                reply = original(driver, command, params)
                return {**reply, "value": vars(driver).pop("_evoskill_log", []) + reply["value"]}
            running = None if is_ours.get() or not isinstance(command, str) else self._board.running
            if running is None:
                return original(driver, command, params)
            params = params or {}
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
                running.add(Visited(params["url"]))
            # What an action sent before it left the page waits in the storage until we have read it.
            reads_storage = "sessionStorage" in params.get("script", "")
            if running.watching and (
                _DISTURBING.fullmatch(command) or command in ("clickElement", "sendKeysToElement") or reads_storage
            ):
                with suppress(*[UnexpectedAlertPresentException] * (command in _MINDS_NO_ALERT)):
                    complete(settle(running))
            if command == "quit":
                driver._evoskill_quit = True
            if "Alert" in command:
                reply = original(driver, command, params)  # fails where there is none
                note_alert(running)
                return reply
            if self._active() is None:
                return original(driver, command, params)
            return self._execute(lambda own: original(driver, command, own), command, params)

        return execute

    def _pressed_by(self, params: dict[str, Any]) -> str:
        """The element that a chain of actions ends by pressing, if any. All that it points at count as clicked."""
        pointed, pressed = "", ""
        for action in (action for source in params["actions"] for action in source["actions"]):
            pointed = next(iter(action["origin"].values()), "") if isinstance(action.get("origin"), dict) else pointed
            pressed = pointed if action.get("type") == "pointerDown" else pressed
            if pointed in self._origins:
                self._origins[pointed].used_for("click")
        return pressed if pressed == pointed else ""

    def _execute(self, send: Callable[[dict[str, Any]], Any], command: str, params: dict[str, Any]) -> Any:
        arguments = [argument for argument in params.get("args") or () if isinstance(argument, WebElement)]
        given = params.get("id")
        element_id = given if isinstance(given, str) else getattr(given or (arguments and arguments[0]), "_id", "")
        if command == "actions":
            element_id = self._pressed_by(params)
        if (origin := self._origins.get(element_id)) is None:
            return send(params)
        script = params.get("script", "")
        gets_an_attribute = script.endswith(").apply(null, arguments);") and len(params["args"]) == 2
        purpose = _USES.get(command) or ("read" if gets_an_attribute else None)
        purpose = "click" if _SCRIPTED_PRESS.search(script) or command == "actions" else purpose
        waiting = selenium_waits.current.get()
        is_a_step = purpose is not None and not (waiting and not (waiting.wish.may_act and purpose != "read"))
        if origin.context.call.is_list and is_a_step and purpose != "read":
            origin = self._origins[element_id] = _as_item(origin, element_id)
        origin.used_for(purpose or ("read" if command in ("switchToFrame", "getShadowRoot") else None))
        context, browser, heal_before = origin.context, origin.browser, origin.context.heal

        def act(locator: Locator | None = None, option: str = "", seconds: float | None = None) -> Any:
            target, heal = origin.successor, context.heal
            if heal and heal.repair.has("label") and command == "clickElement":
                target = browser.elements(locator or context.call.locator)[0]._id
            elif heal and (heal_before is None or heal.finding is not heal_before.finding):
                target = origin.successor = browser.elements(locator or context.call.locator)[0]._id
                origin.frames = list(browser.frames)
            own = _retarget(params, element_id, target, browser.driver) if target else params
            with inside_frames(browser.driver, origin.frames):
                reply = send(own)
            if command == "getShadowRoot":
                self._origins[reply["value"]._id] = replace(origin, locator=origin.locator + chain(Link("shadow")))
            return reply

        if purpose is None or not is_a_step or context.call.is_list:
            return complete(_plain(act))
        browser.action = act
        browser.classify = lambda error: None if isinstance(error, NoSuchElementException) else classify(error)
        return _command(
            origin, command, purpose, needs_visible=purpose != "read" and not script, text=params.get("text", "")
        )

    def opening_a_select(self, original: Callable[..., None]) -> Callable[..., None]:
        @wraps(original)
        def __init__(box: Any, webelement: Any) -> None:
            try:
                original(box, webelement)
            except UnexpectedTagNameException as error:
                origin = self._origins.get(webelement._id) if self._active() and type(box) is Select else None
                if not (origin and origin.context.exact and origin.context.exact.action == "select"):
                    raise
                box._el, box._error, box.__class__ = webelement, error, _NoLongerASelect

        return __init__

    def selecting(self, original: Callable[..., Any], by_label: bool) -> Callable[..., Any]:
        @wraps(original)
        def select(box: Any, *args: Any, **named: Any) -> Any:
            wanted, element_id = next(iter([*args, *named.values()]), None), getattr(box._el, "_id", "")
            origin = self._origins.get(element_id) if self._active() else None
            if origin is None or not isinstance(wanted, str):
                return original(_as_select(box), *args, **named)
            origin = self._origins[element_id] = _as_item(origin, element_id) if origin.context.call.is_list else origin
            context, browser, heal_before = origin.context, origin.browser, origin.context.heal
            origin.used_for("enter")

            def act(locator: Locator | None, option: str, seconds: float | None) -> Any:
                if context.heal is not heal_before:
                    box._el = browser.elements(locator or context.call.locator)[0]
                with inside_frames(browser.driver, origin.frames):
                    return original(_as_select(box), option or wanted)

            browser.action = act
            browser.classify = lambda error: "option" if isinstance(error, _NO_SUCH_OPTION) else classify(error)
            _command(origin, "select", "enter", needs_visible=True, option=wanted, option_by_label=by_label)
            return None

        return select

    def before_verdict(self, journal: Journal, failed: bool) -> None:
        """The page is as the test left it: read the last effects, or see whether the last find had gone astray."""
        if journal.watching and journal.watching.heal:
            self.after_teardown(journal)
        if failed and journal is self._journal and self._last:
            with suppress(Exception):
                complete(journal.guarded(commands.look_back(self._last)))

    def after_teardown(self, journal: Journal) -> None:
        """A recording can wait until now. Earlier, our script might dismiss an alert that a fixture is to answer."""
        if journal.watching and isinstance(journal.watching.context.browser, SeleniumBrowser):
            with suppress(Exception):
                complete(settle(journal))


class _NoLongerASelect(Select):
    """The constructor's error waits to see which option is wanted. Any other use raises it."""

    def __getattribute__(self, name: str) -> Any:
        if name[0] != "_" and name not in ("select_by_value", "select_by_visible_text"):
            raise self._error
        return super().__getattribute__(name)


def _as_select(box: Any) -> Any:
    if isinstance(box, _NoLongerASelect):
        raise box._error
    return box


def _as_item(origin: Origin, element_id: str) -> Origin:
    """An action on one item of a list is a step of its own."""
    whole, listed = origin.context, origin.browser
    call = replace(whole.call, locator=origin.locator, is_list=False, may_be_empty=False)
    browser = SeleniumBrowser(listed.driver, listed.receiver, call)
    browser.held[whole.heal.new + origin.locator[-1:] if whole.heal else origin.locator] = (
        listed.driver.create_web_element(element_id)
    )
    context = begin(whole.journal, call, browser)
    if whole.place:
        whole.journal.add(Placed(whole.place.url, whole.place.width, step=context.number))
    complete(commands.take_item(context, whole))
    return replace(origin, context=context, browser=browser)


def _command(origin: Origin, action: str, purpose: Purpose, **more: Any) -> Any:
    frames, found = stack(), origin.context.call
    context = origin.context.but(
        action=action,
        purpose=purpose,
        presses=purpose == "click",
        frames=[*_places(frames), *found.frames],
        own_frames=len(_places(frames)),
        stack=frames,
        timeout=0.0,
        is_assertion=False,
        is_absence=False,
        found_words=origin.words,
        **more,
    )
    return complete(commands.run(context, was_disabled=origin.browser.found_disabled))


async def _plain(act: Callable[[], Any]) -> Any:
    return act()


def _retarget(params: dict[str, Any], old: str, new: str, driver: Any) -> dict[str, Any]:
    def swap(value: Any) -> Any:
        if isinstance(value, WebElement) and value._id == old:
            return driver.create_web_element(new)
        if isinstance(value, dict):
            return {key: swap(item) for key, item in value.items()}
        return [swap(item) for item in value] if isinstance(value, list) else new if value == old else value

    return {key: swap(value) for key, value in params.items()}
