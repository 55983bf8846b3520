"""Make text from a page harmless in a terminal, a CI log and XML."""

import re

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# CI runners obey ##[command], ##vso[...] and ##teamcity[...] anywhere in a line, and ::command:: at its start.
_LOG_COMMAND = re.compile(r"#(?=#\w*\[)|^\s*:(?=:)")


def visible(text: str) -> str:
    """One line, with escape sequences, line breaks and direction overrides spelled out."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def printable(line: str) -> str:
    """The same, and nothing in it is a command to a CI runner that reads the log."""
    return _LOG_COMMAND.sub(lambda found: rf"{found[0][:-1]}\x{ord(found[0][-1]):x}", visible(line))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
