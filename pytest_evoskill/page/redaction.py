"""Replace secrets with short digests, so that equal secrets still compare equal.

The digest is 20 bits on purpose: enough to tell the rows of a table apart, too little to confirm a guess.
The way back lives in memory only, so that a stored locator can be used on the live page.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from hashlib import blake2s
from urllib.parse import quote, quote_plus, urlsplit

DIGEST = re.compile(r"‹[0-9a-f]{5}›")
SHORTEST_SECRET = 4  # below this, a typed "2" or "on" would blot out the page's own words

_EMAIL = r"(?<![\w.+%-])[\w.+%-]{1,64}(?:@|%40)[\w-]{1,63}(?:\.[\w-]{1,63})+"
_CREDENTIALS = r"(?<=://)[^/\s@]{1,200}(?=@)"
_QUERY_VALUE = r"(?P<key>[?&#;](?:[\w.%-]|\[\w*\]){1,60}=)(?P<value>[^&#\s\"'\]]+)"
_CARD = r"\b\d{4}(?:[ -]\d{4}){2,3}\b"
_LONG_RUN = r"(?P<run>[A-Za-z0-9_+=-]{16,}(?:\.[A-Za-z0-9_-]{10,})*)"
_PATTERNS = re.compile("|".join([_CREDENTIALS, _EMAIL, _QUERY_VALUE, _CARD, _LONG_RUN]))
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_CLASS_CHANGE = re.compile(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z][a-z]?[A-Z\d])")


def digest_of(secret: str) -> str:
    return f"‹{blake2s(secret.encode(errors='replace')).hexdigest()[:5]}›"


def _is_token(run: str) -> bool:
    """Tell a key or id from a long name such as `MuiButton-containedPrimary`."""
    if _UUID.search(run) or re.search(r"\d{13}|^(?:sk|pk|rk|ghp|gho|xox.)[_-]|^AKIA|^eyJ", run):
        return True
    longest = max(re.split(r"[_.-]", run), key=len)
    return (len(longest) >= 16 and bool(re.search(r"\d.*\d", longest))) or (
        len(longest) >= 12 and len(_CLASS_CHANGE.findall(longest)) >= 4
    )


def is_distinctive(value: str) -> bool:
    """Whether the value is unlikely to be an ordinary word of some other page."""
    return len(value) >= 8 and " " not in value and not value.isalpha()


class Redactor:
    def __init__(self) -> None:
        self._values: frozenset[str] = frozenset()
        self._originals: dict[str, str] = {}
        self._known: re.Pattern[str] | None = None

    def fork(self) -> Redactor:
        """A redactor that knows what this one does now, and learns on its own from here."""
        other = Redactor()
        other._values, other._originals, other._known = self._values, self._originals, self._known
        return other

    def learn_from(self, other: Redactor) -> None:
        if new := other._values - self._values:
            self._values, self._known = self._values | new, None

    def could_be(self, stored: str, text: str) -> bool:
        """Whether a text that was redacted in another run, with what that run knew, was this one."""
        if "‹" not in stored:
            return stored == text
        found = re.fullmatch("(.+?)".join(map(re.escape, DIGEST.split(stored))), text)
        return stored == self(text) or (
            found is not None and list(map(digest_of, found.groups())) == DIGEST.findall(stored)
        )

    def for_next_test(self) -> Redactor:
        """Keep what looks like a credential, since a later test's page may still show it."""
        other = Redactor()
        other.learn([value for value in self._values if is_distinctive(value)][:500])
        return other

    def learn(self, values: Iterable[str]) -> None:
        """Treat these typed or prefilled values as secret wherever the page repeats them."""
        found: set[str] = set()
        for value in values:
            flat = " ".join(value.split())
            words = flat.split(" ")
            # Texts are cut short in the page, so a long value is also known by its pieces.
            pieces = [" ".join(words[at : at + 4]) for at in range(0, len(words), 4)] if len(flat) > 50 else []
            found.update([flat, *(piece for piece in pieces if len(piece) > 8), *filter(is_distinctive, words)])
            if flat.isascii():
                found.update([quote(flat), quote_plus(flat)])
        if new := {value for value in found if len(value) >= SHORTEST_SECRET} - self._values:
            self._values, self._known = self._values | new, None

    def __call__(self, text: str) -> str:
        if len(text) < SHORTEST_SECRET:
            return text
        text = _PATTERNS.sub(self._replace_pattern, text)
        return self._matcher().sub(lambda found: self._digest(found[0]), text) if self._values else text

    def url(self, url: str) -> str:
        """The path and fragment: host and port differ between machines, and the query is private."""
        parts = urlsplit(url)
        if parts.scheme in ("data", "blob", "about", "chrome-error"):
            return f"{parts.scheme}:"
        path = parts.path.rpartition("/")[2] if parts.scheme == "file" else parts.path
        return self(path + (f"#{parts.fragment}" if parts.fragment else ""))

    def restore(self, text: str) -> str:
        return DIGEST.sub(lambda found: self._originals.get(found[0], found[0]), text)

    def _matcher(self) -> re.Pattern[str]:
        if self._known is None:
            longest_first = sorted(self._values, key=lambda value: (-len(value), value))
            self._known = re.compile("|".join(map(_whole, longest_first)))
        return self._known

    def _replace_pattern(self, found: re.Match[str]) -> str:
        if found["key"]:
            return found["key"] + self._digest(found["value"])
        return found[0] if found["run"] and not _is_token(found["run"]) else self._digest(found[0])

    def _digest(self, secret: str) -> str:
        if DIGEST.fullmatch(secret):
            return secret
        digest = digest_of(secret)
        self._originals[digest] = secret
        return digest


def _whole(value: str) -> str:
    """A plain word is a secret only as a whole word; a credential is one anywhere."""
    escaped = re.escape(value)
    return escaped if is_distinctive(value) else f"{escaped}(?<![A-Za-z0-9‹]{escaped})(?![A-Za-z0-9›])"
