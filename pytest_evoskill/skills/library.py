"""All the skills of a project. A file that cannot be read is reported, left out and never written over.

Parsing YAML is slow beside the start of a test run. So a run parses a large library's files as it needs them, and
what was parsed whole is kept in .evoskill/.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from .cases import Case, write_case
from .files import FORMAT, LARGEST_SKILL, StoreError, digest, slug, write_atomically
from .folders import Folders
from .schema import Skill

_FEW = 100  # files that a run reads at its start, so that any mistake in them is named at once
_TRIGGER_LINE = re.compile(rb"^trigger:\s*\n(?: .*\n)*? +locator:(.*?)(?:\s#|$)", re.MULTILINE)


class _Parsed(msgspec.Struct, array_like=True):
    content: str  # a digest of the file
    skill: Skill


class Library:
    def __init__(self, folders: Folders, *, lazily: bool = False) -> None:
        self.folders = folders
        self.problems: list[str] = []
        self._skills: dict[str, Skill] = {}
        self._paths: dict[str, str] = {}
        self._parsed: dict[str, _Parsed] = {}
        self._unread = sorted(
            os.path.join(folder, name)  # noqa: PTH118
            for folder, _, names in os.walk(folders.skills)
            for name in names
            if name.endswith((".yaml", ".yml")) and not name.startswith(".")
        )
        self._unusable: set[str] = set()
        if not lazily or len(self._unread) <= _FEW:
            self.read_all()

    @property
    def skills(self) -> dict[str, Skill]:
        self.read_all()
        return self._skills

    def triggers(self) -> Iterator[tuple[str, Callable[[], Skill | None]]]:
        """For each file, some or all of the words of its trigger's locator, and a way to get the skill."""
        for skill in () if self._unread else self._skills.values():
            yield skill.trigger.locator, partial(self._skills.get, skill.id)
        for path in self._unread:
            content = _content(path)
            line = None if b"<<<<<<<" in content else _TRIGGER_LINE.search(content)
            yield line[1].decode(errors="replace") if line else "", partial(self._read, path)

    def path_of(self, skill_id: str) -> Path:
        return Path(self._paths[skill_id])

    def find(self, prefix: str) -> Skill:
        """The skill with this id, or the only one whose id starts so."""
        ids = [prefix] if prefix in self.skills else sorted(id for id in self.skills if id.startswith(prefix))
        if len(ids) != 1:
            hint = f"It could be {', '.join(ids[:5])}." if ids else "`evoskill status` lists them."
            raise StoreError(f"No single skill has the id {prefix!r}. {hint}")
        return self.skills[ids[0]]

    def add(self, skill: Skill, case: Case | None = None) -> bool:
        """Write a new skill. False if its file is there already, readable or not."""
        from .yaml_file import skill_text

        route = skill.trigger.route
        folder = skill.scope if skill.scope != "scene" else f"{slug(route) or 'home'}-{digest(route, length=4)}"
        path = self.folders.skills / folder / f"{skill.id}.yaml"
        if skill.id in self.skills or path.exists():
            return False
        self.folders.prepare_rules()
        if case is not None:  # first, so that a kill in between leaves no skill without its evidence
            write_case(self.folders, case)
        write_atomically(path, skill_text(skill).encode())
        self.skills[skill.id], self._paths[skill.id] = skill, str(path)
        return True

    def update(self, skill_id: str, **fields: Any) -> None:
        """Change the status or score, or add to `tests` or `avoid`."""
        from .yaml_file import update_fields

        skill = self.skills[skill_id]
        if changed := {name: value for name, value in fields.items() if getattr(skill, name) != value}:
            update_fields(self.path_of(skill_id), **changed)
            self.skills[skill_id] = msgspec.structs.replace(skill, **changed)

    def read_all(self) -> None:
        if not self._unread:
            return
        cache_file = self.folders.local / f"skills-{FORMAT}.cache"
        before: dict[str, _Parsed] = {}
        with suppress(OSError, msgspec.MsgspecError):
            before = msgspec.msgpack.decode(cache_file.read_bytes(), type=dict[str, _Parsed])
        paths, self._unread = self._unread, []
        for path in paths:
            self._read(path, before.get(path))
        if self._parsed != before:
            with suppress(OSError):  # only a cache
                self.folders.prepare_local()
                write_atomically(cache_file, msgspec.msgpack.encode(self._parsed))

    def _read(self, path: str, cached: _Parsed | None = None) -> Skill | None:
        if path not in self._parsed and path not in self._unusable:
            try:
                parsed = self._parsed[path] = _parse(path, cached)
                if (first := self._paths.setdefault(parsed.skill.id, path)) != path:
                    raise StoreError(f"{path}: id: {parsed.skill.id} is also the id of {first}")
                self._skills[parsed.skill.id] = parsed.skill
            except StoreError as error:
                self.problems.append(str(error))
                self._unusable.add(path)
        return None if path in self._unusable else self._parsed[path].skill


def _content(path: str) -> bytes:
    """Nothing where it cannot be read: parsing it then says why."""
    with suppress(OSError), open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return file.read(LARGEST_SKILL + 1)
    return b""


def _parse(path: str, cached: _Parsed | None) -> _Parsed:
    content = digest(_content(path), length=16)
    if cached is not None and cached.content == content:
        return cached
    from .yaml_file import read_skill

    return _Parsed(content, read_skill(Path(path)))


@cache
def general_skills() -> tuple[Skill, ...]:
    """The skills that ship with the package."""
    from .yaml_file import read_skill

    return tuple(read_skill(path) for path in sorted(Path(str(files(__package__)), "general").glob("*.yaml")))
