"""The browser protocol over WebDriver. Its coroutines never suspend, so `complete` runs them with no event loop."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Literal, TypeVar

from selenium.common import exceptions as errors
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.shadowroot import ShadowRoot

from ..healing.browser import Call, DriverSpoke, Presence, Problem, Unreachable
from ..page.locators import Link, Locator

__tracebackhide__ = True

T = TypeVar("T")

# True while we ourselves speak to the driver, or the test's own call is let through.
is_ours: ContextVar[bool] = ContextVar("evoskill_selenium", default=False)

# The driver's own find is a script too, so one that also tests the witnesses costs no more.
_LOOKUP = """const [given, kind, value, root, arg] = arguments, scope = root ?? document;
let elements = given ?? [];
if (kind === "css") elements = [...scope.querySelectorAll(value)];
if (kind === "xpath") {
  const found = document.evaluate(value, scope, null, 7, null);
  for (let at = 0; at < found.snapshotLength; at++) elements.push(found.snapshotItem(at));
  if (elements.some((node) => node.nodeType !== 1)) throw new SyntaxError("not an element");
}"""
_PRESENT = f"""{_LOOKUP}
const [first] = elements, shown = first?.getClientRects().length > 0 && first.checkVisibility?.() !== false;
const holds = (witness) =>
  shown && document.evaluate(`boolean(self::*[${{witness}}])`, first, null, 3, null).booleanValue;
const words = (node, most, but) => {{
  const texts = [], walk = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  for (let left = 200; left-- && texts.length < most && walk.nextNode(); ) {{
    if (walk.currentNode.data.trim() && !but?.contains(walk.currentNode)) texts.push(walk.currentNode.data.trim());
  }}
  return texts.join("|").slice(0, 200).replaceAll("\\n", " ");
}};
const item = first?.parentElement?.closest("tr,li,article,[role=row],[role=listitem]");
let holder = item ?? first?.parentElement;
while (holder?.parentElement && !words(holder, 1, first)) holder = holder.parentElement;
const named = (node) => ["aria-label", "name", "href", "data-id"].map((name) => node.getAttribute(name));
const own = first ? [words(first, 3), ...named(first)].join() : "";
const heading = document.querySelector("h1")?.textContent;
const record = holder ? [location.pathname, heading, words(holder, item ? 3 : 1, first), ...named(holder)].join() : "";
return [elements.length, location.href, innerWidth, arg.witnesses.map(holds), arg.all ? elements : elements.slice(0, 1),
  first?.disabled === true, `${{own}}\\n${{record}}`];"""
_PROBLEMS: list[tuple[type[Exception], Problem]] = [
    (errors.StaleElementReferenceException, "stale"),
    (errors.ElementClickInterceptedException, "blocked"),
    (errors.ElementNotInteractableException, "blocked"),
    (errors.NoSuchElementException, "missing"),
]


def complete(work: Coroutine[Any, Any, T]) -> T:
    token = is_ours.set(True)
    try:
        work.send(None)
    except StopIteration as done:
        value: T = done.value
        return value
    finally:
        is_ours.reset(token)
    raise RuntimeError("a Selenium step tried to wait on an event loop")


def implicit_wait(driver: Any) -> float:
    """In seconds. The driver is asked once. Every later change passes through `execute`."""
    if "_evoskill_wait" not in vars(driver):
        driver._evoskill_wait = driver.execute(Command.GET_TIMEOUTS)["value"].get("implicit") or 0
    return float(driver._evoskill_wait) / 1000


@contextmanager
def waiting_at_most(driver: Any, seconds: float) -> Iterator[None]:
    own = implicit_wait(driver)
    if own == 0 or own == seconds:
        yield
        return
    driver.implicitly_wait(seconds)
    try:
        yield
    finally:
        driver.implicitly_wait(own)


@contextmanager
def inside_frames(driver: Any, frames: Sequence[Any]) -> Iterator[None]:
    """Enter these frames for one command, and come back to where the test is."""
    entered = 0
    try:
        for frame in frames:
            driver.switch_to.frame(frame)
            entered += 1
        yield
    finally:
        for _ in range(entered):
            driver.switch_to.parent_frame()


class SeleniumBrowser:
    def __init__(self, driver: Any, receiver: Any, call: Call) -> None:
        self.driver, self.receiver, self._call = driver, receiver, call
        self.name: str = "firefox" if driver.caps.get("browserName") == "firefox" else "chromium"
        self.found: tuple[Locator, list[Any]] | None = None  # by the last lookup, so it need not be found again
        self.found_disabled, self.found_words = False, ""
        self.held: dict[Locator, Any] = {}  # for an item of a list, the very element that the test has
        self.frames: list[Any] = []  # those that the repaired locator enters
        self.action: Callable[[Locator | None, str, float | None], Any] = lambda *_: None
        self.classify: Callable[[Exception], Problem | None] = classify

    def _start(self, locator: Locator) -> tuple[Any, tuple[Link, ...]]:
        fixed = self._call.fixed
        if fixed and len(locator) > fixed and locator[:fixed] == self._call.locator[:fixed]:
            is_shadow = isinstance(self.receiver, ShadowRoot) and locator.links[fixed].kind == "shadow"
            return self.receiver, locator.links[fixed + is_shadow :]
        return self.driver, locator.links

    def elements(self, locator: Locator) -> list[Any]:
        """By the driver's own finds, with no waiting."""
        if locator in self.held:
            return [self.held[locator]]
        scope, links = self._start(locator)
        found, self.frames = [scope], []
        with waiting_at_most(self.driver, 0):
            for link in links:
                with inside_frames(self.driver, self.frames):
                    if link.kind == "nth":
                        found = found[int(link.value) : int(link.value) + 1 or None]
                    elif link.kind == "shadow":
                        found = [host.shadow_root for host in found[:1] if not isinstance(host, ShadowRoot)]
                    elif link.kind == "frame":
                        self.frames, found = [*self.frames, *found[:1]], [self.driver] if found else []
                    else:
                        found = found[0].find_elements(link.kind, link.value) if found else []
        return found

    def _run(self, script: str, locator: Locator | None, argument: dict[str, Any]) -> Any:
        self._need_a_session()
        given, kind, value, frames = None, "", "", []
        root = self.receiver if self.receiver is not self.driver else None
        try:
            if locator is not None:
                scope, links = self._start(locator)
                root = scope if scope is not self.driver else None
                in_shadow = isinstance(scope, ShadowRoot)
                if len(links) == 1 and (links[0].css or (links[0].xpath and not in_shadow)):
                    kind, value = ("css", links[0].css) if links[0].css else ("xpath", links[0].xpath or "")
                else:
                    given = self.elements(locator)
                    frames, root = self.frames, None if self.frames else root
            with inside_frames(self.driver, frames):
                return self.driver.execute_script(script, given, kind, value, root, argument)
        except errors.UnexpectedAlertPresentException as error:
            raise DriverSpoke from error
        except errors.WebDriverException as error:
            is_our_fault = script is not _PRESENT and re.search("Cannot read|not a function|not defined", str(error))
            raise (error if is_our_fault else Unreachable) from error

    def _need_a_session(self) -> None:
        if "_evoskill_quit" in vars(self.driver):
            raise Unreachable

    def whereabouts(self) -> None:
        return None

    async def present(self, locator: Locator, witnesses: Sequence[str], *, hurry: bool) -> Presence:
        asked = {"witnesses": list(witnesses), "all": self._call.is_list}
        count, url, width, held, elements, self.found_disabled, words = self._run(_PRESENT, locator, asked)
        self.found, self.found_words = (locator, elements), words
        return Presence(count, url, width, dict(zip(witnesses, held, strict=True)).__getitem__, words)

    async def all_present(self, witnesses: Mapping[Locator, str]) -> bool:
        return False  # each lookup takes the place of the test's own find, so none is saved

    async def arrives(self, locator: Locator, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not (await self.present(locator, [], hurry=True)).count:
            if (left := deadline - time.monotonic()) <= 0:
                return False
            time.sleep(min(left, 0.03))
        return True

    async def evaluate(self, locator: Locator | None, function: str, argument: dict[str, Any]) -> str:
        script = f"{_LOOKUP}\nreturn ({function})(elements, {{...arg, root: root?.host ?? root}});"
        return str(self._run(script, locator, argument))

    async def perform(self, locator: Locator | None, option: str, seconds: float | None) -> Any:
        return self.action(locator, option, seconds)

    async def perform_on(self, part: Locator, keys: str) -> Any:
        from selenium.webdriver import ActionChains

        self.elements(part)[0].click()
        if keys:
            ActionChains(self.driver).send_keys(keys).perform()
        return {"value": None}

    def is_nothing(self, value: Any) -> bool:
        return bool(value == [])

    def problem(self, error: Exception) -> Problem | None:
        return self.classify(error)

    async def press(self, locator: Locator, how: Literal["click", "hover", "escape"]) -> None:
        from selenium.webdriver import ActionChains, Keys

        try:
            if how == "escape" and await self.has_alert():
                self.driver.switch_to.alert.dismiss()
            elif how == "escape":
                ActionChains(self.driver).send_keys(Keys.ESCAPE).perform()
            elif how == "hover":
                ActionChains(self.driver, duration=0).move_to_element(self.elements(locator)[0]).perform()
            else:
                self.elements(locator)[0].click()
        except (errors.WebDriverException, IndexError) as error:
            raise Unreachable from error

    async def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    async def off_loop(self, work: Callable[[], T]) -> T:
        return work()

    async def has_alert(self) -> bool:
        """A script would dismiss an open alert. Asking for its text does not."""
        self._need_a_session()
        try:
            self.driver.execute(Command.W3C_GET_ALERT_TEXT)
        except errors.NoAlertPresentException:
            return False
        except errors.WebDriverException as error:
            raise Unreachable from error
        return True

    async def console_errors(self) -> list[str]:
        """Only Chromium keeps a log. Reading empties it, so it is saved for the test's own next read."""
        try:
            entries = self.driver.execute(Command.GET_LOG, {"type": "browser"})["value"]
        except errors.WebDriverException:
            return []
        vars(self.driver).setdefault("_evoskill_log", []).extend(entries)
        since = self.driver.execute_script("return performance.timeOrigin") if entries else 0
        lines = [entry["message"] for entry in entries if entry["level"] == "SEVERE" and entry["timestamp"] >= since]
        return [re.sub(r"^\S+ (?:[\d:]+|-) ", "", line) for line in lines if "favicon" not in line]


def classify(error: Exception) -> Problem | None:
    return next((problem for kind, problem in _PROBLEMS if isinstance(error, kind)), None)
