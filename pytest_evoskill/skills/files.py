"""Read and write stored files so that none is ever half written, misread or written outside its folder."""

from __future__ import annotations

import os
import re
import secrets
import unicodedata
from collections.abc import Callable
from hashlib import blake2s
from pathlib import Path
from typing import Any, TypeVar

import msgspec

FORMAT = 2
LARGEST_SKILL = 256_000  # bytes
T = TypeVar("T")
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class StoreError(Exception):
    """A stored file cannot be used. The message names the file and the cause."""


class _Versioned(msgspec.Struct):
    format: int


def digest(*parts: object, length: int = 8) -> str:
    return blake2s("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:length]


def slug(text: str, most: int = 32) -> str:
    """Lower-case ASCII words. Always put a digest after it: alone it may be empty, or a name that Windows reserves."""
    ascii_text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", ascii_text.lower()))[:most].strip("-")


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    aside = path.with_name(f".{secrets.token_hex(4)}.tmp")
    try:
        aside.write_bytes(content)
        os.replace(aside, path)  # noqa: PTH105
    finally:
        aside.unlink(missing_ok=True)


def write_json(path: Path, value: msgspec.Struct) -> None:
    """One line for each field, so that a diff says what changed without being long."""
    fields = msgspec.to_builtins(value, order="deterministic")
    lines = [b"%s:%s" % (msgspec.json.encode(key), msgspec.json.encode(item)) for key, item in fields.items()]
    write_atomically(path, b"{\n" + b",\n".join(lines) + b"\n}\n")


def read_text(path: Path) -> str:
    try:
        text = path.read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise StoreError(f"{path}: {error}") from None
    refuse_conflict_markers(path, text)
    return text


def decode(path: Path, text: str, kind: type[T], upgrade: Upgrade | None = None) -> T:
    """`upgrade` turns the fields of format 1 into today's."""
    try:
        refuse_newer(path, found := msgspec.json.decode(text, type=_Versioned).format)
        if found == 1 and upgrade:
            return msgspec.convert(upgrade(msgspec.json.decode(text)), kind)
        return msgspec.json.decode(text, type=kind)
    except (msgspec.MsgspecError, KeyError, ValueError, AttributeError) as error:
        raise StoreError(f"{path}: {error}") from None


def read_json(path: Path, kind: type[T], upgrade: Upgrade | None = None) -> T:
    return decode(path, read_text(path), kind, upgrade)


def refuse_newer(path: Path, found: object) -> None:
    if isinstance(found, int) and found > FORMAT:
        raise StoreError(
            f"{path}: format {found} is newer than this release reads ({FORMAT}). Upgrade pytest-evoskill."
        )


def refuse_conflict_markers(path: Path, text: str) -> None:
    if marker := re.search(r"^(?:<{7}|>{7})(?: |$)", text, re.MULTILINE):
        line = text.count("\n", 0, marker.start()) + 1
        raise StoreError(f"{path}:{line}: merge-conflict marker. Resolve the conflict.")
