"""Recordings: what each step of a passing test found, and what it then did.

Each test has one file, and each run that saw new steps adds one line to it. Lines are complete in themselves, so git
can merge two branches by keeping the lines of both.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from ..matching.lists import Layout
from ..matching.verdict import Purpose, Sighting
from ..page.elements import Element
from ..page.scenes import Scene
from .behaviour import Behaviour
from .files import FORMAT, StoreError, decode, digest, read_text, slug, write_atomically
from .folders import Folders
from .migration import upgrade_recording

MOST_TURNS = 12  # recordings of one locator in one test
_MOST_HELD = 50  # files


class Key(NamedTuple):
    """One step of one test. A recording of format 1, which tests shared, has no test."""

    test: str  # without its parameters
    case: str  # which of its parameters
    client: str  # browser and device class
    shape: str  # a digest of the locator, with its parameters and ids masked
    turn: str  # how often the test had used that shape for that need

    def __str__(self) -> str:
        return "|".join(self)


class Mark(msgspec.Struct, array_like=True):
    """A class that the locator asks for, and the element that had it."""

    name: str
    paint: str
    classes: list[str]
    told_apart: bool  # other items of its list lacked it


class Recording(msgspec.Struct, omit_defaults=True, kw_only=True):
    key: Key
    locator: str
    first_test: str = ""  # in format 1, the test that first used it
    file: str = ""  # where it was called, from the project's root
    scene: Scene
    need: Literal["element", "absence", "probe"] = "element"  # a probe found something, and nothing more is kept of it
    purpose: Purpose
    sighting: Sighting  # of the first element found; for an absence, of what the locator found earlier, if anything
    after: int = 0  # how many presses and visits came before it
    tone: str = ""
    had_errors: bool = False  # the page showed an error message
    busy: list[str] = []  # digests of what looked like a sign of loading, though the step passed
    marks: list[Mark] = []
    lineage: list[Element] = []  # its nearest ancestors, parent first, with their attributes only
    count: int = 1  # how many elements were found
    is_list: bool = False
    layout: Layout | None = None  # for a list, or a position in one
    place: int | None = None  # its position among like items, where the locator asks for a position
    arrival: float = 0.0  # seconds until it was there
    behaviour: Behaviour | None = None
    action: str = ""  # the command that had that behaviour
    options: list[tuple[str, str]] = []  # a select's values and labels
    sturdy: str = ""  # a sturdier locator for the same element, if this one is fragile
    is_healed: bool = False  # made from a skill's case, so the locator never found this element

    @property
    def test(self) -> str:
        return self.key.test or self.first_test


class _Line(msgspec.Struct):
    """Steps on one page have much in common, so scenes and neighbours stand once, and steps give their numbers."""

    format: int
    test: str
    scenes: list[Scene]
    elements: list[Element]
    steps: list[dict[str, Any]]


def _packed(recordings: Iterable[Recording]) -> bytes:
    line = _Line(FORMAT, "", [], [], [])

    def number(table: list[Any], item: object) -> int:
        if item not in table:
            table.append(item)
        return table.index(item)

    for recording in recordings:
        step = msgspec.to_builtins(recording, order="deterministic")
        line.test, step["key"] = recording.key.test, recording.key[1:]
        step["scene"] = number(line.scenes, recording.scene)
        step["sighting"]["context"] = [number(line.elements, element) for element in recording.sighting.context]
        line.steps.append(step)
    return msgspec.json.encode(line, order="deterministic") + b"\n"


def _unpacked(path: Path) -> Iterator[Recording]:
    for text in filter(str.strip, read_text(path).split("\n")):
        line = decode(path, text, _Line)
        try:
            for step in line.steps:
                context = [line.elements[at] for at in step["sighting"].pop("context")]
                recording = msgspec.convert(
                    {**step, "key": [line.test, *step["key"]], "scene": {"route": ""}}, Recording
                )
                recording.scene, recording.sighting.context = line.scenes[step["scene"]], context
                yield recording
        except (LookupError, TypeError, AttributeError, msgspec.ValidationError) as error:
            raise StoreError(f"{path}: a step is damaged: {error}") from None


class Baseline:
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._unwritten: dict[str, list[bytes]] = {}
        self.of_test = lru_cache(maxsize=_MOST_HELD)(self._of_test)
        self.problems: list[str] = []

    def path_of(self, test: str) -> Path:
        file, _, name = test.partition("::")
        folder = f"{slug(Path(file).stem)}-{digest(file, length=4)}"
        return self._folders.baseline / folder / f"{slug(name, 48)}-{digest(name, length=6)}.jsonl"

    def _read(self, path: Path) -> dict[Key, Recording]:
        """Of two recordings of one step, as a merge may leave them, the later counts."""
        try:
            return {recording.key: recording for recording in _unpacked(path)} if path.exists() else {}
        except StoreError as error:
            self.problems.append(str(error))
            return {}

    def _of_test(self, test: str) -> dict[Key, Recording]:
        fresh = (msgspec.json.decode(data, type=Recording) for data in self._unwritten.get(test, ()))
        return self._read(self.path_of(test)) | {recording.key: recording for recording in fresh}

    @cached_property
    def inherited(self) -> dict[Key, Recording]:
        """Those of format 1, each in a file of its own."""
        found = {}
        for path in sorted(self._folders.baseline.glob("*.json")):
            try:
                recording = decode(path, read_text(path), Recording, upgrade_recording)
                found[recording.key] = recording
            except StoreError as error:
                self.problems.append(str(error))
        return found

    def every(self) -> Iterator[Recording]:
        yield from self.inherited.values()
        for path in sorted(self._folders.baseline.glob("*/*.jsonl")):
            yield from self._read(path).values()

    def states(self) -> Iterator[str]:
        """A name for each file as it is now, which changes when the file does."""
        return (_state(path) for pattern in ("*.json", "*/*.jsonl") for path in self._folders.baseline.glob(pattern))

    def state_of(self, key: Key) -> str:
        return _state(self._path_of(key))

    def _path_of(self, key: Key) -> Path:
        return self.path_of(key.test) if key.test else self._folders.baseline / f"{key.turn}.json"

    def of_elements(self) -> Iterator[Recording]:
        return (recording for recording in self.every() if recording.need == "element")

    def remember(self, recordings: Iterable[Recording]) -> None:
        """Take new recordings for the rest of this run. As JSON they need a sixth of the memory."""
        for recording in recordings:
            self._unwritten.setdefault(recording.key.test, []).append(msgspec.json.encode(recording))
            self.of_test.cache_clear()

    def add(self, recordings: Iterable[Recording], *, anew: bool = False) -> int:
        """Write those whose step has no recording or, with `anew`, another one. A damaged file is left as it is."""
        added = 0
        for test, own in _by_test(recordings).items():
            path, problems = self.path_of(test), len(self.problems)
            known = self._read(path)
            fresh = [one for key, one in own.items() if key not in known or (anew and known[key] != one)]
            if fresh and len(self.problems) == problems:
                self._folders.prepare_rules()
                before = read_text(path).rstrip("\n").encode() + b"\n" if known else b""
                write_atomically(path, before + _packed(fresh))
                added += len(fresh)
        self.of_test.cache_clear()
        return added

    def remove(self, keys: Collection[Key]) -> None:
        for path in {self._path_of(key) for key in keys}:
            known = self._read(path) if path.suffix == ".jsonl" else {}
            if kept := [one for key, one in known.items() if key not in keys]:
                write_atomically(path, _packed(kept))
            elif known or path.suffix == ".json":
                path.unlink(missing_ok=True)
        self.of_test.cache_clear()


def _state(path: Path) -> str:
    return f"{path.parent.name}/{path.name} {path.stat().st_size if path.exists() else 0}"


def _by_test(recordings: Iterable[Recording]) -> dict[str, dict[Key, Recording]]:
    groups: dict[str, dict[Key, Recording]] = {}
    for recording in recordings:
        groups.setdefault(recording.key.test, {}).setdefault(recording.key, recording)
    return groups
