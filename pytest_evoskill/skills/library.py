"""All the skills of a project. A file that cannot be read is reported, left out and never written over."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from .cases import Case, write_case
from .files import FORMAT, StoreError, digest, slug, write_atomically
from .folders import Folders
from .schema import Skill


class _Parsed(msgspec.Struct, array_like=True):
    content: str  # a digest of the file
    skill: Skill


class Library:
    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.skills: dict[str, Skill] = {}
        self.problems: list[str] = []
        self._paths: dict[str, str] = {}
        self._load()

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

    def _load(self) -> None:
        """Parsing YAML takes a millisecond a file, so what was parsed before is kept in .evoskill/."""
        paths = sorted(
            os.path.join(folder, name)  # noqa: PTH118
            for folder, _, names in os.walk(self.folders.skills)
            for name in names
            if name.endswith((".yaml", ".yml")) and not name.startswith(".")
        )
        if not paths:
            return
        cache_file = self.folders.local / f"skills-{FORMAT}.cache"
        before: dict[str, _Parsed] = {}
        with suppress(OSError, msgspec.MsgspecError):
            before = msgspec.msgpack.decode(cache_file.read_bytes(), type=dict[str, _Parsed])
        now: dict[str, _Parsed] = {}
        for path in paths:
            try:
                now[path] = parsed = _parse(path, before.get(path))
            except StoreError as error:
                self.problems.append(str(error))
                continue
            if (first := self._paths.setdefault(parsed.skill.id, path)) != path:
                self.problems.append(f"{path}: id: {parsed.skill.id} is also the id of {first}")
            else:
                self.skills[parsed.skill.id] = parsed.skill
        if now != before:
            with suppress(OSError):  # only a cache
                self.folders.prepare_local()
                write_atomically(cache_file, msgspec.msgpack.encode(now))


def _parse(path: str, before: _Parsed | None) -> _Parsed:
    content = ""
    with suppress(OSError), open(path, "rb") as file:  # noqa: PTH123
        content = digest(file.read(1 << 20), length=16)
    if before is not None and before.content == content:
        return before
    from .yaml_file import read_skill

    return _Parsed(content, read_skill(Path(path)))


@cache
def general_skills() -> tuple[Skill, ...]:
    """The skills that ship with the package."""
    from .yaml_file import read_skill

    return tuple(read_skill(path) for path in sorted(Path(str(files(__package__)), "general").glob("*.yaml")))
