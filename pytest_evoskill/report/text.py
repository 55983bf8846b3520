"""Make text from a page harmless in a terminal."""

import re

_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(line: str) -> str:
    """One line, with escape sequences, line breaks and direction overrides spelled out."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), line)
