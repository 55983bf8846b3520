"""How an application of the corpus is described. Each has a folder in `apps/`, whose `app.py` sets `APPLICATION`."""

from __future__ import annotations

import runpy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from playwright.sync_api import Page as Tab

APPS = Path(__file__).with_name("apps")
CACHE = Path.home() / ".cache" / "evoskill-corpus"
VERSIONS = ("old", "new")
# Name a new application here until it has been scored once. Nothing is fitted on it, and its misses are not listed.
UNOPENED: tuple[str, ...] = ()


@dataclass(frozen=True)
class Release:
    """It is installed into a folder of the cache, beside a copy of the application's own files.

    The commands are for bash, in that folder, with the release's programs on PATH and $VERSION set to old or new.
    """

    name: str  # such as "4.2.16"
    pip: Sequence[str] = ()
    npm: Sequence[str] = ()
    python: str = "3.11"
    build: str = ""  # runs again whenever one of the application's files has changed
    serve: str = ""  # listens on 127.0.0.1:$PORT. With none, the folder is served as it is


@dataclass(frozen=True)
class Target:
    """Something that a test would use, by a Playwright selector for each release.

    click: pressed or ticked.  enter: typed into or chosen from.  read: its text is a value that the test compares.
    see: asserted to be there by its words, which are the same in both releases.  list: all that are found, together.
    """

    use: Literal["click", "enter", "read", "see", "list"]
    old: str
    new: str | None  # None where the new release has no such thing on this screen
    each: int = 1  # take the first so many that each selector finds, paired in order
    also: str = ""  # others in the new release that do just the same, such as a second Save button


@dataclass(frozen=True)
class Screen:
    name: str
    open: Callable[[Tab, str], object]  # gets "old" or "new", and returns once the screen is ready. Paths are relative
    targets: Sequence[Target]
    language: Literal["en", "de", "ja"] = "en"  # also the browser's locale


@dataclass(frozen=True)
class Application:
    old: Release
    new: Release
    screens: Sequence[Screen]


def names() -> list[str]:
    return sorted(path.parent.name for path in APPS.glob("*/app.py"))


def load(name: str) -> Application:
    return runpy.run_path(str(APPS / name / "app.py"))["APPLICATION"]
