"""Recordings: what each locator found in a passing test.

A recording is written once and never touched again, which keeps green runs out of git and lets branches merge.
Its file name says which step it is for, so a run opens only the files that it uses.
"""

from __future__ import annotations

import os
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import msgspec

from ..matching.lists import Layout
from ..matching.verdict import Purpose, Sighting
from ..page.elements import Element
from ..page.scenes import Scene
from .files import StoreError, read_json, write_json
from .folders import Folders
from .schema import Effect

MOST_STATES = 12  # recordings of one locator in one scene


class Key(NamedTuple):
    """Digests, so that they make a safe file name."""

    locator: str  # with its parameters and ids masked
    route: str
    client: str  # browser and device class
    state: str  # the clicks that led here

    def __str__(self) -> str:
        return "-".join(self)


class Recording(msgspec.Struct, omit_defaults=True, kw_only=True):
    format: int
    key: str
    locator: str
    values: str = ""  # a short digest of the locator with nothing masked
    test: str  # the test that first used it
    file: str = ""  # where it was called, from the project's root
    scene: Scene
    purpose: Purpose
    sighting: Sighting  # of the first element found
    lineage: list[Element] = []  # its nearest ancestors, parent first, with their attributes only
    count: int = 1  # how many elements were found
    is_list: bool = False
    layout: Layout | None = None  # for a list, or a position in one
    place: int | None = None  # its position among like items, where the locator asks for a position
    arrival: float = 0.0  # seconds until it was there
    effects: list[Effect] = []
    lands: tuple[str, str] | None = None  # the route and heading that a navigation led to
    options: list[tuple[str, str]] = []  # a select's values and labels
    sturdy: str = ""  # a sturdier locator for the same element, if this one is fragile


class Baseline:
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._loaded: dict[Key, Recording | None] = {}
        self.problems: list[str] = []

    @cached_property
    def _keys(self) -> dict[str, list[Key]]:
        keys: dict[str, list[Key]] = defaultdict(list)
        names = os.listdir(self._folders.baseline) if self._folders.baseline.is_dir() else []  # noqa: PTH208
        for name in sorted(names):
            if name.endswith(".json") and len(parts := name[:-5].split("-")) == len(Key._fields):
                keys[parts[0]].append(Key(*parts))
        return keys

    def keys(self, locator: str | None = None) -> list[Key]:
        """The keys for one locator digest, or all of them."""
        if locator is None:
            return [key for keys in self._keys.values() for key in keys]
        return self._keys.get(locator, [])

    def get(self, key: Key) -> Recording | None:
        if key not in self._loaded:
            self._loaded[key] = None
            try:
                self._loaded[key] = read_json(self._folders.baseline / f"{key}.json", Recording)
            except StoreError as error:
                self.problems.append(str(error))
        return self._loaded[key]

    def has_room_for(self, key: Key) -> bool:
        known = self.keys(key.locator)
        return key not in known and sum(other[:3] == key[:3] for other in known) < MOST_STATES

    def remember(self, recording: Recording) -> bool:
        """Take a new recording for the rest of this run. False if it is not needed."""
        key = Key(*recording.key.split("-"))
        if not self.has_room_for(key):
            return False
        self._keys[key.locator].append(key)
        self._loaded[key] = recording
        return True

    def add(self, recording: Recording) -> None:
        if self.remember(recording):
            self._folders.prepare_rules()
            write_json(self._folders.baseline / f"{recording.key}.json", recording)

    def remove(self, key: Key) -> None:
        (self._folders.baseline / f"{key}.json").unlink(missing_ok=True)
        self._keys[key.locator].remove(key)
