"""A locator that is built from today's date or a random name is new in every run, and its step is not."""

from __future__ import annotations

import linecache
import re
import sys
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from ...skills.baseline import Recording
from ..context import Context
from ..journal import Recalled, Typed

_WORD = re.compile(r"‹\w+›|[^\W\d_]+")
_NUMBER = r"‹\w+›|\d+"
_CALLED = re.compile(r"\w+(?=\()|By\.\w+")


def is_recorded_with_other_values(context: Context, recording: Recording) -> bool:
    """Whether the test has left out a recorded step in this very place, and the two differ only in what varies."""
    journal, key = context.journal, recording.key
    used = {one.key for one in journal.all(Recalled)}
    typed = {word for one in journal.all(Typed) for value in one.values for word in _WORD.findall(value)}
    for other in context.recordings.values():
        is_in_its_place = other.key[:3] == key[:3] and (other.after, other.purpose) == (
            recording.after,
            recording.purpose,
        )
        if is_in_its_place and other.key not in used and other.key.shape != key.shape and other.need == recording.need:
            old, new = _WORD.findall(other.locator), _WORD.findall(recording.locator)
            fresh = [word for word in new if word not in old]
            if (
                _CALLED.findall(other.locator) == _CALLED.findall(recording.locator)
                and fresh
                and _all_vary(fresh, typed, context.project.folders.root)
            ):
                return True
    return False


def _all_vary(words: Sequence[str], typed: set[str], root: Path) -> bool:
    return all(
        word[0] == "‹" or word in typed or word not in _words_in_source(root, len(sys.modules)) for word in words
    )


@lru_cache(maxsize=1)
def _words_in_source(root: Path, _modules: int) -> set[str]:
    files = (str(vars(module).get("__file__")) for module in list(sys.modules.values()) if hasattr(module, "__dict__"))
    own = (file for file in files if file.startswith(str(root)) and "site-packages" not in file)
    return {word for file in own for word in _WORD.findall("".join(linecache.getlines(file)))}


def with_these_values(recording: Recording, context: Context) -> Recording | None:
    """As if it had been recorded with the names and numbers that its locator has in this run."""
    given = sorted(map(context.journal.redactor, context.parameters.values()), key=len, reverse=True)
    pieces = re.split(f"({'|'.join([*map(re.escape, given), _NUMBER])})", str(context.redacted(context.call.locator)))
    found = re.fullmatch("(.+?)".join(map(re.escape, pieces[::2])), recording.locator)
    values = {old: new for old, new in zip(found.groups(), pieces[1::2], strict=True) if old != new} if found else {}
    if not values or min(map(len, values)) < 3:  # a shorter one could stand anywhere by chance
        return None
    pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, values))})(?![^\W_])")

    def changed(part: Any) -> Any:
        if isinstance(part, dict):
            return {name: item if name in ("path", "known") else changed(item) for name, item in part.items()}
        if isinstance(part, list | tuple):
            return list(map(changed, part))
        return pattern.sub(lambda old: values[old[0]], part) if isinstance(part, str) else part

    try:
        return msgspec.convert({**changed(msgspec.to_builtins(recording)), "key": recording.key}, Recording)
    except msgspec.ValidationError:  # the value was one of the format's own words
        return None
