"""Recordings: what each locator found in a passing test.

A recording is written once and never touched again, which keeps green runs out of git and lets branches merge.
Its file name says which step it is for, so a run opens only the files that it uses.
"""

from __future__ import annotations

import os
from collections import defaultdict
from functools import cached_property, lru_cache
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
_MOST_HELD = 500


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


def encoded(recording: Recording) -> msgspec.Raw:
    """As JSON it takes a sixth of the memory."""
    return msgspec.Raw(msgspec.json.encode(recording))


def decoded(recording: msgspec.Raw) -> Recording:
    return msgspec.json.decode(recording, type=Recording)


class Baseline:
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._unwritten: dict[Key, msgspec.Raw] = {}
        self.get = lru_cache(maxsize=_MOST_HELD)(self._read)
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

    @cached_property
    def _by_state(self) -> dict[tuple[str, ...], list[Key]]:
        groups: dict[tuple[str, ...], list[Key]] = defaultdict(list)
        for key in self.keys():
            groups[key[1:]].append(key)
        return groups

    def beside(self, key: Key) -> list[Key]:
        """The keys that differ from this one only in their locator, as of the first time that any were asked for."""
        return self._by_state.get(key[1:], [])

    def _read(self, key: Key) -> Recording | None:
        if key in self._unwritten:
            return decoded(self._unwritten[key])
        try:
            return read_json(self._folders.baseline / f"{key}.json", Recording)
        except StoreError as error:
            self.problems.append(str(error))
            return None

    def has_room_for(self, key: Key) -> bool:
        known = self.keys(key.locator)
        return key not in known and sum(other[:3] == key[:3] for other in known) < MOST_STATES

    def remember(self, name: str, recording: msgspec.Raw) -> None:
        """Take a new recording for the rest of this run."""
        if self.has_room_for(key := Key(*name.split("-"))):
            self._keys[key.locator].append(key)
            self._unwritten[key] = recording

    def add(self, recording: Recording) -> None:
        if self.has_room_for(key := Key(*recording.key.split("-"))):
            self._folders.prepare_rules()
            write_json(self._folders.baseline / f"{key}.json", recording)
            self._keys[key.locator].append(key)

    def remove(self, key: Key) -> None:
        (self._folders.baseline / f"{key}.json").unlink(missing_ok=True)
        self._keys[key.locator].remove(key)
        self.get.cache_clear()
