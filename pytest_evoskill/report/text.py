"""Make text from a page harmless in a terminal, a CI log and XML."""

import re

_UNSAFE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
    r"|#(?=#\w*\[)"  # CI runners obey ##[command], ##vso[...] and ##teamcity[...] anywhere in a line
)
_LEADING_COMMAND = re.compile(r"^(\s*):(?=:)")  # and GitHub's obeys ::command:: after any indentation


def printable(line: str) -> str:
    """One line, with escape sequences, line breaks, direction overrides and log commands spelled out."""
    return _LEADING_COMMAND.sub(r"\1\\x3a", _UNSAFE.sub(_spelled, line))


def _spelled(found: re.Match[str]) -> str:
    return r"\x23" if found[0] == "#" else found[0].encode("unicode_escape").decode()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
