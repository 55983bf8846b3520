"""The register of ways to break a page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from benchmarks.causes.editing import Edit
from benchmarks.causes.locators import ATTRIBUTE, WORDS

# What the test's locator must match once the page is broken. A variation that does not is never drawn.
NOTHING, THE_TARGET, ANOTHER, SEVERAL, UNCHECKED = "nothing", "the target", "another", "several", "unchecked"


@dataclass(frozen=True)
class Breakage:
    cause: str
    name: str
    apply: Callable[[Edit], None]
    is_bug: bool = False
    matches: str = NOTHING
    relies_on: tuple[str, ...] = (ATTRIBUTE, WORDS)
    actions: str = "click fill select check read"
    when: Callable[[Edit], object] = lambda edit: True
    # How the test is written, where the breakage depends on it: see writing.py.
    test_style: str = ""
    shapes_original: bool = False  # It also edits the page that gets recorded.


BREAKAGES: list[Breakage] = []


def register(cause: str, name: str, apply: Callable[[Edit], None], **details: Any) -> None:
    BREAKAGES.append(Breakage(cause, name, apply, **details))


def breakage(cause: str, **details: Any) -> Callable[[Callable[[Edit], None]], None]:
    return lambda apply: register(cause, apply.__name__.replace("_", " "), apply, **details)


def in_main(edit: Edit) -> bool:
    return edit.main in edit.element.iterancestors() and not edit.target.in_dialog


def stands_alone(edit: Edit) -> bool:
    return not edit.target.in_row and not edit.target.in_dialog


def is_plain_link(edit: Edit) -> bool:
    return edit.element.tag == "a" and not edit.element.get("data-opens")


def uses(driver: str) -> Callable[[Edit], bool]:
    return lambda edit: edit.locator.driver == driver
