"""Heal inside Selene's waits, which retry a whole command or condition."""

from __future__ import annotations

from functools import wraps
from importlib import import_module
from typing import Any

from . import Switchboard
from .selenium_waits import Waiting, Wish, loops, wait_healing

__tracebackhide__ = True


def install(board: Switchboard) -> None:
    module = import_module("selene.core.wait")
    original = module.Wait.for_
    loops.add((module.__name__, "logic"))

    @wraps(original)
    def for_(wait: Any, fn: Any) -> Any:
        description = str(fn)
        if isinstance(fn, module.Command):
            wish = Wish(True, "enter" if description.startswith(("type", "set value", "clear")) else "click")
        else:
            wish = Wish(True, None) if description.startswith("is visible") else Wish(False, "read")
        # A negated condition catches the miss itself, which makes its find a probe.
        waiting = Waiting(wish._replace(may_act=True), wait._timeout, by_library=True)
        return wait_healing(board, waiting, lambda _: original(wait, fn))

    board.patch(module.Wait, "for_", for_)
