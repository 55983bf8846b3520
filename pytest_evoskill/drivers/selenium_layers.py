"""Where Selenium is used in a way that cannot heal."""

from __future__ import annotations

from collections.abc import Sequence
from types import FrameType
from typing import Any

_SUPPORTED = ("selene", "seleniumbase")


def has_no_dom(driver: Any) -> bool:
    """An Appium session, for as long as it is in the native context."""
    is_appium = "automationName" in driver.caps or "appium:automationName" in driver.caps
    first = "" if driver.caps.get("browserName") else "NATIVE_APP"
    return is_appium and vars(driver).get("_evoskill_context", first) in ("NATIVE_APP", None)


class Layers:
    def __init__(self, problems: list[str]) -> None:
        self._problems, self._known = problems, set(_SUPPORTED)

    def notice(self, stack: Sequence[FrameType]) -> None:
        """Say once if a library catches every miss, so that its finds all look like probes."""
        library = _package(stack[0]) if stack and "site-packages" in stack[0].f_code.co_filename else ""
        if library and library not in self._known:
            from ..healing.observing.catching import is_caught

            self._known.add(library)
            own = [frame for frame in stack if _package(frame) == library]
            if is_caught([(frame.f_code.co_filename, frame.f_lineno) for frame in own], own):
                self._problems.append(f"Finds that go through {library} are not healed: it catches their errors.")


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "")).partition(".")[0]
