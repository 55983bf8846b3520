"""Reveal, hover, dismiss, wait and scroll steps, as the driver code that a test would hold.

A guarded step first looks whether it is needed, for a place that other uses pass through too.
"""

from __future__ import annotations

import ast
import re

from ..page.locators import Locator
from ..skills.schema import SkillStep
from .locator_edits import root_code
from .repairs import read_locator
from .sources import Refusal
from .spelling import Speller
from .values import Items, Thing, Use

_DRIVER_NAMES = ("driver", "browser", "selenium", "webdriver")
_WAIT_SECONDS = 10


class PlaywrightSteps:
    def __init__(self, use: Use, target: Locator, speller: Speller, subject: str = "") -> None:
        self.speller, self.page = speller, root_code(use, speller)
        self._target, self._subject = target, subject
        self._await = "await " * isinstance(speller.scope.definition, ast.AsyncFunctionDef)

    @property
    def target(self) -> str:
        return self._subject or self._code(self._target)

    def _code(self, locator: Locator) -> str:
        return f"{self.page}.{self.speller.chain(self.speller.holes.template(locator))}"

    def lines(self, steps: list[SkillStep], *, guarded: bool) -> list[str]:
        return [line for step in steps for line in self._lines(step, guarded=guarded)]

    def _lines(self, step: SkillStep, *, guarded: bool) -> list[str]:
        run, text = self._await, self.speller.literal
        if step.do == "scroll":
            return [
                "for _ in range(100):",
                f"\tif {run}{self.target}.count():",
                "\t\tbreak",
                f"\t{run}{self.page}.evaluate({text('window.scrollBy(0, window.innerHeight)')})",
                f"\t{run}{self.page}.wait_for_timeout(100)",
            ]
        if not step.locator:
            return [f"{run}{self.target}.wait_for()"]
        control = self._code(read_locator(step.locator))
        if step.do == "wait":
            return [f"{run}{control}.wait_for(state={text('hidden')})"]
        action = f"{run}{control}.{'hover' if step.do == 'hover' else 'click'}()"
        if not guarded:
            return [action]
        either = f"{run}{self.target}.or_({control}).locator({text('visible=true')}).first.wait_for()"
        needed = f"{run}{control}.is_visible()" if step.do == "dismiss" else f"not {run}{self.target}.is_visible()"
        return [either, f"if {needed}:", f"\t{action}"]


class SeleniumSteps:
    def __init__(self, use: Use, target: Locator, speller: Speller) -> None:
        self.use, self.speller, self._new_wait = use, speller, ""
        # The driver is already inside the frame that the test switched to.
        self._frames = target[
            : max((at + 1 for at, link in enumerate(target.links) if link.kind == "frame"), default=0)
        ]
        self._target = target[len(self._frames) :]

    @property
    def driver(self) -> str:
        wait = self.use.lookup.wait
        known = [wait.attributes.get("driver") if isinstance(wait, Thing) else self.use.chain.root]
        code = self.speller.find(lambda value: value in known and getattr(value, "name", "") != "element")
        if code := code or self.speller.find(lambda value: getattr(value, "name", "") in _DRIVER_NAMES):
            return code
        raise Refusal("the driver is not in reach where the step belongs")

    def lines(self, steps: list[SkillStep], *, guarded: bool) -> list[str]:
        lines = [line for step in steps for line in self._lines(step, guarded=guarded, is_last=step is steps[-1])]
        is_free = not re.search(r"(?<![.\w])wait\b", ast.unparse(self.speller.scope.definition))
        if is_free and self._new_wait and sum(self._new_wait in line for line in lines) > 1:
            return [f"wait = {self._new_wait}", *(line.replace(f"{self._new_wait}.", "wait.", 1) for line in lines)]
        return lines

    def _lines(self, step: SkillStep, *, guarded: bool, is_last: bool) -> list[str]:
        control = read_locator(step.locator)
        if control[: len(self._frames)] == self._frames:
            control = control[len(self._frames) :]
        elif control:
            raise Refusal("the step is outside the frame that the test is in")
        if any(link.kind == "frame" for link in control.links):
            raise Refusal("the step is inside a frame")
        if step.do == "scroll":
            scroll = f"{self.driver}.execute_script({self.speller.literal('window.scrollBy(0, window.innerHeight)')})"
            wait = f"{self.speller.imported('WebDriverWait')}({self.driver}, {_WAIT_SECONDS}, poll_frequency=0.1)"
            return [f"{wait}.until(lambda _: {self._find(self._target, plural=True)} or {scroll})"]
        if not control:
            return [self._until("element_to_be_clickable", self._target)]
        if step.do == "wait":
            return [self._until("invisibility_of_element_located", control)]
        if step.do == "hover":
            element = self._until("visibility_of_element_located", control)
            action = f"{self.speller.imported('ActionChains')}({self.driver}).move_to_element({element}).perform()"
        else:
            action = f"{self._until('element_to_be_clickable', control)}.click()"
        lines = [action]
        if step.do == "dismiss":
            lines.append(self._until("invisibility_of_element_located", control))
        elif is_last and self.use.lookup.wait is None and len(self._target) == 1:
            lines.append(self._until("visibility_of_element_located", self._target))
        if not guarded:
            return lines
        needed = self._shown(control) if step.do == "dismiss" else f"not {self._shown(self._target)}"
        either = f"{self._wait}.until(lambda _: {self._shown(self._target)} or {self._shown(control)})"
        return [either, f"if {needed}:", *(f"\t{line}" for line in lines)]

    def find_target(self) -> str:
        return self._find(self._target)

    @property
    def _wait(self) -> str:
        own = self.use.lookup.wait
        code = self.speller.find(lambda value: value is own) if own else None
        if code is None:
            code = self._new_wait = f"{self.speller.imported('WebDriverWait')}({self.driver}, {_WAIT_SECONDS})"
        return code

    def _find(self, locator: Locator, *, plural: bool = False) -> str:
        return f"{self.driver}.{self.speller.chain(self.speller.holes.template(locator), plural=plural)}"

    def _shown(self, locator: Locator) -> str:
        return f"any(element.is_displayed() for element in {self._find(locator, plural=True)})"

    def _until(self, condition: str, locator: Locator) -> str:
        if len(locator) > 1:
            found = f"not {self._shown(locator)}" if condition.startswith("invisibility") else self._find(locator)
            return f"{self._wait}.until(lambda _: {found})"
        value = self.use.parts[-1].arguments[0, "value"].text.node

        def is_the_pair(pair: object) -> bool:
            return isinstance(pair, Items) and getattr(pair.values[-1:] and pair.values[-1], "node", None) is value

        named = self.speller.find(is_the_pair) if locator == self._target else None
        pair = named or f"({self.speller.pair(self.speller.holes.template(locator).links[0])})"
        return f"{self._wait}.until({self.speller.imported('expected_conditions')}.{condition}({pair}))"
