"""The little that the loop asks of a driver. A `Browser` serves one intercepted call."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import FrameType
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import msgspec

from ..matching.verdict import Purpose
from ..page.locators import Locator
from ..page.snapshot import script

# Why a call failed without touching anything. `blocked`: found, but hidden, covered or disabled.
Problem = Literal["missing", "ambiguous", "blocked", "stale", "option", "differs"]
T = TypeVar("T")
Frame = tuple[str, int]  # file and line


class Unreachable(Exception):
    """The page did not answer a probe: it is navigating, closed, or behind an alert. That is no fault of ours."""


class DriverSpoke(Exception):
    """A probe met the error that the test's own call would have. It is the `__cause__`, and must reach the test."""


class Call(msgspec.Struct, frozen=True):
    locator: Locator
    action: str  # in the driver's words: click, fill, find_element
    purpose: Purpose | None  # None until known: a Selenium find does not say what it is for
    timeout: float  # seconds
    frames: Sequence[Frame]  # the stack, innermost first
    stack: Sequence[FrameType] = ()  # the same, alive
    own_frames: int | None = None  # how many are this command's, where the rest are of the find before it
    fixed: int = 0  # leading links that name the frame or element searched in
    spent: float = 0.0  # of the timeout, already
    likely_purpose: Purpose | None = None
    is_list: bool = False
    is_strict: bool = False  # several matches are an error
    is_assertion: bool = False  # its timeout is part of what the test expects
    is_absence: bool = False  # it asserts, or waits until, the element is gone
    may_be_empty: bool = False  # a list that does not fail when nothing is found
    is_question: bool = False  # it only asks whether the element is there, or how many are
    needs_visible: bool = False
    presses: bool = False
    option: str = ""  # the value or label to choose
    option_by_label: bool = True
    text: str = ""  # what it types
    builds: Sequence[Frame] = ()
    variables: dict[str, str] = {}  # texts that the locator was given through a name
    found_words: str = ""  # for a command on an element that was found earlier: its words and its record's, then

    @property
    def acts(self) -> bool:
        return self.purpose in ("click", "enter")


class Presence(NamedTuple):
    count: int  # type: ignore[assignment]
    url: str
    width: int
    holds: Callable[[str], bool] = lambda witness: True  # for each witness that was asked about
    words: str = ""  # as in `Call.found_words`


class Probe(msgspec.Struct):
    """The reply of probe.js."""

    document: str
    version: str
    loaded: bool
    count: int
    visible: bool
    disabled: bool
    covered: bool
    found: list[int]
    root: int | None
    cover: int
    styled: list[str]
    caused: msgspec.Raw
    moved: bool
    page: msgspec.Raw


class Browser(Protocol):
    name: str

    def whereabouts(self) -> tuple[str, int] | None:
        """The address and width, if they are known with no lookup and the call needs none of its own."""

    async def present(self, locator: Locator, witnesses: Sequence[str], *, hurry: bool) -> Presence:
        """The cheapest possible lookup, with no waiting. Without `hurry`, a harmless call may be tried instead."""

    async def all_present(self, witnesses: Mapping[Locator, str]) -> bool:
        """Whether each finds an element of its own, of which its witness holds. Asked only with `whereabouts`."""

    async def arrives(self, locator: Locator, seconds: float) -> bool: ...

    async def evaluate(self, locator: Locator | None, function: str, argument: dict[str, Any]) -> str:
        """Call `function(elements, argument)` in the page, with `argument.root` set to the element searched in."""

    async def perform(self, locator: Locator | None, option: str, seconds: float | None) -> Any:
        """Send the test's own call, once. None leaves the locator or the timeout as the test gave it."""

    async def perform_on(self, part: Locator, keys: str) -> Any:
        """In place of the test's own call: click this part of a widget, and type the keys."""

    def problem(self, error: Exception) -> Problem | None:
        """None unless the call surely failed before it did anything."""

    def is_nothing(self, value: Any) -> bool:
        """Whether a call that may be empty would have given this had it found nothing."""

    async def press(self, locator: Locator, how: Literal["click", "hover", "escape"]) -> None: ...

    async def pause(self, seconds: float) -> None: ...

    async def off_loop(self, work: Callable[[], T]) -> T:
        """Run slow, blocking work without holding up the user's event loop."""

    async def has_alert(self) -> bool: ...

    async def console_errors(self) -> list[str]:
        """An error that no script caught starts with "Uncaught"."""


@cache
def _probe_function(with_snapshot: bool, with_watch: bool) -> str:
    helpers = ", ".join(
        script(name) if wanted else "0" for name, wanted in (("snapshot", with_snapshot), ("watch", with_watch))
    )
    return f"(elements, arg) => ({script('probe')})(elements, arg.op, arg, {helpers})"


async def probe(browser: Browser, op: str, locator: Locator | None = None, **argument: Any) -> Probe:
    function = _probe_function(op == "look", op in ("watch", "caused") or bool(argument.get("watch")))
    return msgspec.json.decode(await browser.evaluate(locator, function, {"op": op, **argument}), type=Probe)
