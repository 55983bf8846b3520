"""A skill as a YAML file that people edit.

A change of status replaces single values in the text, not the whole file, so comments and line ends survive.
"""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import yaml

from .files import LARGEST_SKILL, StoreError, refuse_conflict_markers, refuse_newer, write_atomically
from .schema import Skill

_DEEPEST = 10
_NOT_TEXT = frozenset(["format", "version", "score", "confidence", "retired_from"])
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_skill(path: Path) -> Skill:
    """Raises StoreError with the file, line and field."""
    return _skill_in(path, _read_text(path))


def _skill_in(path: Path, text: str) -> Skill:
    refuse_conflict_markers(path, text)
    try:
        data = _plain_data(path, text)
    except (yaml.YAMLError, ValueError) as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0)
        problem = getattr(error, "problem", None) or error
        # As Python would write it, so that a tab or a no-break space can be seen.
        shown = repr("".join(text.split("\n")[line : line + 1])[:60])
        raise StoreError(f"{path}:{line + 1}: not valid YAML: {problem}, at {shown}") from None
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
        if "enum value" in problem:
            problem += f". Choose one of: {', '.join(_choices(field))}."
        raise StoreError(f"{path}:{_line_of(text, field)}: {field}: {problem}") from None
    if mistake := skill.mistake():
        raise StoreError(f"{path}:{_line_of(text, mistake[0])}: {mistake[0]}: {mistake[1]}")
    return skill


def _choices(field: str) -> tuple[str, ...]:
    kind: Any = msgspec.inspect.type_info(Skill)
    for key in re.findall(r"[^.\[\]]+", field):
        kind = kind.item_type if key.isdigit() else next(part.type for part in kind.fields if part.name == key)
    return tuple(getattr(kind, "types", [kind])[0].values)


def skill_text(skill: Skill) -> str:
    return _dump(msgspec.to_builtins(skill))


def update_fields(path: Path, **values: Any) -> None:
    """Set top-level fields of a valid skill file, leaving every other byte alone."""
    wanted = msgspec.structs.replace(read_skill(path), **values)
    raw = path.read_bytes()
    text = raw.decode("utf-8-sig")
    for key, value in values.items():
        text = _with_field(text, key, value)
    with suppress(StoreError):
        now = _skill_in(path, text)
        if msgspec.structs.replace(now, tests=wanted.tests, avoid=wanted.avoid) == wanted:  # lists keep their order
            return write_atomically(path, text.encode("utf-8-sig" if raw.startswith(b"\xef\xbb\xbf") else "utf-8"))
    raise StoreError(f"{path}: its layout does not let {' and '.join(values)} be set. Write one field on each line.")


def _with_field(text: str, key: str, value: Any) -> str:
    document: Any = yaml.compose(text, yaml.SafeLoader)
    fields = {name.value: (name, node) for name, node in document.value}
    spelled = msgspec.json.encode(value).decode() if isinstance(value, list) else str(value)
    if key not in fields:
        mark = fields["scope"][0].start_mark
        gap = ", " if document.flow_style else _line_end(text, mark.index)[1] + " " * mark.column
        return f"{text[: mark.index]}{key}: {spelled}{gap}{text[mark.index :]}"
    node = fields[key][1]
    if isinstance(node, yaml.SequenceNode) and not node.flow_style:
        end, newline = _line_end(text, node.value[-1].end_mark.index)
        added = [item for item in value if item not in [old.value for old in node.value]]
        lines = [newline + " " * node.start_mark.column + _dump([item]).rstrip() for item in added]
        return text[:end] + "".join(lines) + text[end:]
    start, end = node.start_mark.index, node.end_mark.index
    return f"{text[:start]}{' ' * (start == end)}{spelled}{text[end:]}"


def _line_end(text: str, at: int) -> tuple[int, str]:
    """Where this line ends, and how. The last one may not, and goes by the others."""
    end = re.compile(r"\r?\n").search(text, at)
    return (end.start(), end[0]) if end else (len(text), "\r\n" if "\r\n" in text else "\n")


def _dump(data: object) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=10_000)


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_SKILL:
            raise StoreError(f"{path}: larger than {LARGEST_SKILL // 1000} kB, which no skill needs")
        return path.read_text("utf-8-sig")
    except UnicodeError:
        raise StoreError(f"{path}: not UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror}") from None


def _plain_data(path: Path, text: str) -> object:
    """What `yaml.load` gives, except that a label such as No or 1042 stays text.

    It refuses aliases and deep nesting, which can exhaust memory, and a repeated key, which would lose a value.
    """

    def refuse(event: Any, problem: str) -> StoreError:
        return StoreError(f"{path}:{event.start_mark.line + 1}: {problem}")

    def value_of(event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            raise refuse(event, "YAML aliases are not allowed in a skill. Write the value out.")
        if event.tag and not event.tag.endswith((":str", ":int", ":float", ":seq", ":map")):
            raise refuse(event, f"not valid YAML: the tag {event.tag} is not allowed in a skill")
        if isinstance(event, yaml.ScalarEvent):
            return event.value
        if depth == _DEEPEST:
            raise refuse(event, f"nested more than {_DEEPEST} deep")
        items, fields = [], {}
        while not isinstance(part := next_event(), yaml.CollectionEndEvent):
            item = value_of(part, depth + 1)
            if isinstance(event, yaml.SequenceStartEvent):
                items.append(item)
            elif (key := str(item)) in fields:
                raise refuse(part, f"{key}: given twice")
            else:
                value = value_of(next_event(), depth + 1)
                fields[key] = _typed(value) if key in _NOT_TEXT and isinstance(value, str) else value
        return items if isinstance(event, yaml.SequenceStartEvent) else fields

    next_event = _Loader(text).get_event
    documents: list[object] = []
    while event := next_event():
        if isinstance(event, yaml.NodeEvent):
            if documents:
                raise refuse(event, "a second document. A file holds one skill.")
            documents.append(value_of(event, 0))
    return documents[0] if documents else None


@lru_cache(maxsize=256)
def _typed(value: str) -> object:
    return yaml.load(value, _Loader) if re.fullmatch(r"[\w.+~-]*", value) else value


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
