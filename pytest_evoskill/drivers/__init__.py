"""The only code that knows Playwright or Selenium. A driver is patched once the tests have imported it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from .. import is_paused
from ..healing.journal import Journal

_ADAPTERS = {
    "playwright.sync_api": ".playwright",
    "playwright.async_api": ".playwright",
    "selenium.webdriver.remote.webdriver": ".selenium",
    "selene.core.wait": ".selene",
    "seleniumbase.fixtures.page_actions": ".seleniumbase",
}


class Switchboard:
    """Connects intercepted calls to the test that is running."""

    def __init__(self) -> None:
        self.running: Journal | None = None
        self.problems: list[str] = []
        self.before_verdict: list[Callable[[Journal, bool], None]] = []
        self.after_teardown: list[Callable[[Journal], None]] = []
        self._installed: set[str] = set()
        self._originals: list[tuple[Any, str, Any]] = []

    @property
    def journal(self) -> Journal | None:
        return None if is_paused.get() else self.running

    def connect(self) -> None:
        """Patch the drivers that are imported, and each other one when a fixture or test imports it."""
        sys.meta_path.insert(0, self)
        for module in _ADAPTERS.keys() & sys.modules.keys():
            self._install(module)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _ADAPTERS else None
        if spec and (loader := spec.loader):
            load = loader.exec_module

            def load_and_patch(module: ModuleType) -> None:
                load(module)
                self._install(name)

            loader.exec_module = load_and_patch  # type: ignore[method-assign]
        return spec

    def _install(self, module: str) -> None:
        if (adapter := _ADAPTERS[module]) not in self._installed:
            self._installed.add(adapter)
            try:
                import_module(adapter, __name__).install(self)
            except Exception as error:
                self.problems.append(f"{adapter[1:].title()} tests run as written: {type(error).__name__}: {error}")

    def patch(self, owner: Any, name: str, replacement: Any) -> None:
        self._originals.append((owner, name, owner.__dict__[name]))
        setattr(owner, name, replacement)

    def disconnect(self) -> None:
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        for owner, name, original in reversed(self._originals):
            setattr(owner, name, original)
        self._originals.clear()
