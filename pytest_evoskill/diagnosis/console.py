"""What is kept of a line in the browser's console: how it begins, which says what failed, and none of its data."""

from __future__ import annotations

import re

_WORD = r"(?:[A-Z]{2,7}|[A-Za-z$_][a-z]{0,13}(?:[A-Z.][a-z]{2,13}){0,4}|\d{1,3}|/[\w‹›/.-]*)"
_BEGINNING = re.compile(rf"(?:Uncaught )?(?:\(in promise\) )?(?:\w*Error: )?(?:{_WORD}[.,]?(?: |$|(?=:))){{0,12}}")
_NAMES_A_SECRET = re.compile(r"\b(?:pass\w*|token|secret|key|bearer|basic|code|pin|session|cookie)\b", re.IGNORECASE)


def reduced(line: str) -> str:
    line = line.strip().lstrip('"')
    found = _BEGINNING.match(line)
    kept = found[0] if found else ""
    if name := _NAMES_A_SECRET.search(kept):
        kept = kept[: name.end()]
    return kept if kept == line else f"{kept.rstrip()} …".lstrip()
