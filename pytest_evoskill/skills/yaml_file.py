"""A skill as a YAML file that people edit.

A change of status replaces single values in the text, not the whole file, so comments and line ends survive.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import msgspec
import yaml

from .files import StoreError, refuse_conflict_markers, refuse_newer, write_atomically
from .schema import Skill

LARGEST_FILE = 256_000
_DEEPEST = 10
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_skill(path: Path) -> Skill:
    """Raises StoreError with the file, line and field."""
    text = _read_text(path)
    refuse_conflict_markers(path, text)
    try:
        _refuse_tricks(path, text)
        data = yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or error
        raise StoreError(f"{path}:{mark.line + 1 if mark else 1}: not valid YAML: {problem}") from None
    if not isinstance(data, dict):
        raise StoreError(f"{path}:1: not a skill: expected fields such as id, trigger and steps")
    refuse_newer(path, data.get("format"))
    try:
        skill = msgspec.convert(data, Skill)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        field = place.strip(".`")
        if named := re.search(r"(?:unknown|required) field `(.*)`", problem):
            field = f"{field}.{named[1]}".lstrip(".")
        raise StoreError(f"{path}:{_line_of(text, field)}: {field}: {problem}") from None
    if mistake := skill.mistake():
        raise StoreError(f"{path}:{_line_of(text, mistake[0])}: {mistake[0]}: {mistake[1]}")
    return skill


def skill_text(skill: Skill) -> str:
    return _dump(msgspec.to_builtins(skill))


def update_fields(path: Path, **values: Any) -> None:
    """Set top-level fields of a valid skill file, leaving every other byte alone."""
    read_skill(path)
    raw = path.read_bytes()
    text = raw.decode("utf-8-sig")
    newline = "\r\n" if "\r\n" in text else "\n"
    for key, value in values.items():
        document: Any = yaml.compose(text, yaml.SafeLoader)
        fields = {name.value: node for name, node in document.value}
        spelled = msgspec.json.encode(value).decode() if isinstance(value, list) else str(value)
        if (node := fields.get(key)) is None:
            text += newline * (not text.endswith("\n")) + _dump({key: value}).replace("\n", newline)
        elif isinstance(node, yaml.SequenceNode) and not node.flow_style:
            end = text.find(newline, node.value[-1].end_mark.index)
            end = len(text) if end < 0 else end
            added = [item for item in value if item not in [old.value for old in node.value]]
            lines = [newline + " " * node.start_mark.column + _dump([item]).rstrip() for item in added]
            text = text[:end] + "".join(lines) + text[end:]
        else:
            text = text[: node.start_mark.index] + spelled + text[node.end_mark.index :]
    write_atomically(path, text.encode("utf-8-sig" if raw.startswith(b"\xef\xbb\xbf") else "utf-8"))


def _dump(data: object) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=10_000)


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise StoreError(f"{path}: larger than {LARGEST_FILE // 1000} kB, which no skill needs")
        return path.read_text("utf-8-sig")
    except UnicodeError:
        raise StoreError(f"{path}: not UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror}") from None


def _refuse_tricks(path: Path, text: str) -> None:
    """Aliases and deep nesting can exhaust memory, and a repeated key would silently lose its first value."""
    open_parts: list[list[str] | None] = []  # for each open mapping, its keys and values so far
    for event in yaml.parse(text, _Loader):
        where = f"{path}:{event.start_mark.line + 1 if event.start_mark else 1}"
        if isinstance(event, yaml.AliasEvent):
            raise StoreError(f"{where}: YAML aliases are not allowed in a skill. Write the value out.")
        if isinstance(event, yaml.NodeEvent) and open_parts and (entries := open_parts[-1]) is not None:
            key = getattr(event, "value", "")
            if len(entries) % 2 == 0 and key in entries[::2]:
                raise StoreError(f"{where}: {key}: given twice")
            entries.append(key)
        if isinstance(event, yaml.CollectionStartEvent):
            open_parts.append([] if isinstance(event, yaml.MappingStartEvent) else None)
            if len(open_parts) > _DEEPEST:
                raise StoreError(f"{where}: nested more than {_DEEPEST} deep")
        elif isinstance(event, yaml.CollectionEndEvent):
            open_parts.pop()


def _line_of(text: str, field: str) -> int:
    """The line of a field such as `steps[0].locator`, or of the nearest part that exists."""
    node, line = yaml.compose(text, _Loader), 0
    for key in re.findall(r"[^.\[\]]+", field):
        if isinstance(node, yaml.MappingNode) and (pairs := [pair for pair in node.value if pair[0].value == key]):
            line, node = pairs[0][0].start_mark.line, pairs[0][1]
        elif isinstance(node, yaml.SequenceNode) and key.isdigit():
            node = node.value[int(key)]
            line = node.start_mark.line
    return line + 1
