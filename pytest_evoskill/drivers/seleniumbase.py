"""Heal inside SeleniumBase's waits, through which its actions and assertions find their elements."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any

from . import Switchboard
from .selenium_waits import Waiting, Wish, loops, wait_healing

__tracebackhide__ = True

_WISHES = {
    "wait_for_element_present": Wish(False, None),
    "wait_for_element_visible": Wish(True, None),
    "wait_for_element_clickable": Wish(True, None),
    "wait_for_text_visible": Wish(False, "read"),
    "wait_for_exact_text_visible": Wish(False, "read"),
    "wait_for_non_empty_text_visible": Wish(False, "read"),
    "wait_for_attribute": Wish(False, "read"),
}


def install(board: Switchboard) -> None:
    module = import_module("seleniumbase.fixtures.page_actions")
    for name in _WISHES.keys() & vars(module).keys():
        loops.add((module.__name__, name))
        board.patch(module, name, _waiting(board, getattr(module, name), _WISHES[name]))


def _waiting(board: Switchboard, original: Callable[..., Any], wish: Wish) -> Callable[..., Any]:
    parameters = inspect.signature(original).parameters
    place, default = list(parameters).index("timeout"), parameters["timeout"].default

    @wraps(original)
    def wait(*args: Any, **named: Any) -> Any:
        timeout = args[place] if len(args) > place else named.get("timeout", default)
        return wait_healing(board, Waiting(wish, timeout or 0, by_library=True), lambda _: original(*args, **named))

    return wait
