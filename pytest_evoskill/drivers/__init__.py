"""The only code that knows Playwright or Selenium. A driver is patched once the tests have imported it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from .. import is_paused
from ..healing.attempt import Attempt

_ADAPTERS = {"playwright._impl": ".playwright", "selenium.webdriver.remote.webdriver": ".selenium"}


class Switchboard:
    """Connects intercepted calls to the test that is running."""

    def __init__(self) -> None:
        self.running: Attempt | None = None
        self.problems: list[str] = []
        self.before_verdict: list[Callable[[Attempt, bool], None]] = []
        self._waiting = dict(_ADAPTERS)
        self._originals: list[tuple[Any, str, Any]] = []

    @property
    def attempt(self) -> Attempt | None:
        return None if is_paused.get() else self.running

    def patch_imported(self) -> None:
        for module in [module for module in self._waiting if module in sys.modules]:
            import_module(self._waiting.pop(module), __name__).install(self)

    def patch(self, owner: Any, name: str, replacement: Any) -> None:
        self._originals.append((owner, name, owner.__dict__[name]))
        setattr(owner, name, replacement)

    def unpatch(self) -> None:
        for owner, name, original in reversed(self._originals):
            setattr(owner, name, original)
        self._originals.clear()
