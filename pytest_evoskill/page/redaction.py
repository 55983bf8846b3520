"""Replace secrets with short tokens, so that equal secrets still compare equal.

What a test typed is named after the step that typed it, so nothing follows from its token. Other secrets get a digest
of 20 bits: enough to tell the rows of a table apart, too little to give a long text back.
The way back lives in memory only, so that a stored locator can be used on the live page.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2s
from typing import NamedTuple, TypeVar
from urllib.parse import quote, quote_plus, urlsplit

import msgspec

DIGEST = re.compile(r"‹[0-9a-z]{5,16}›")
SHORTEST_SECRET = 4  # below this, a typed "2" or "on" would blot out the page's own words
_LONGEST_WORD = 7  # of those that a page is likely to use for itself too
_MOST_CARRIED = 500

_EMAIL = r"(?<![\w.+%-])[\w.+%-]{1,64}(?:@|%40)[\w-]{1,63}(?:\.[\w-]{1,63})+"
_CREDENTIALS = r"(?<=://)[^/\s@]{1,200}(?=@)"
_QUERY_VALUE = r"(?P<key>[?&#;](?:[\w.%-]|\[\w*\]){1,60}=)(?P<value>[^&#\s\"'\]]+)"
_CARD = r"\b\d{4}(?:[ -]\d{4}){2,3}\b"
_IN_A_PATH = r"(?<=/)(?!(?:[A-Z]?[a-z]{2,14}(?![a-z]))+\b)[A-Za-z0-9]{20,}(?![\w-])"
_LONG_RUN = r"(?P<run>[A-Za-z0-9_+=-]{16,}(?:\.[A-Za-z0-9_-]{10,})*)"
_PATTERNS = re.compile("|".join([_CREDENTIALS, _EMAIL, _QUERY_VALUE, _CARD, _IN_A_PATH, _LONG_RUN]))
_PLAIN_PATH = re.compile(r"(?:/[a-z_-]{0,24}){2,}")  # the way back that a form carries, which is the route of a page
_SEPARATORS = re.compile(r"[\W_]+")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_CLASS_CHANGE = re.compile(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z][a-z]?[A-Z\d])")

S = TypeVar("S", bound=msgspec.Struct)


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


class _Typed(NamedTuple):
    name: str  # in the test that typed it
    lasting: str  # in later tests. It is the same as `name` for what a shared fixture typed
    bare: str


class Redactor:
    def __init__(self) -> None:
        self._typed: dict[str, _Typed] = {}  # replaced first, and in any spelling
        self._seen: dict[str, str] = {}  # found in fields, cookies or storage, or typed by an earlier test
        self._originals: dict[str, str] = {}
        self._pattern: re.Pattern[str] | None = None

    def fork(self) -> Redactor:
        """A redactor that knows what this one does now, and learns on its own from here."""
        other = Redactor()
        other._typed, other._seen, other._originals = self._typed, self._seen, self._originals
        other._pattern = self._pattern
        return other

    def learn_from(self, other: Redactor) -> None:
        self._add(seen=other._seen)

    def learn_codes_from(self, later: Redactor) -> None:
        """A code that the page showed before the test typed it is as secret as it is afterwards."""
        self._add(typed={value: typed for value, typed in later._typed.items() if re.search(r"\d", value)})

    def for_next_test(self) -> Redactor:
        """Keep what looks like a credential, since a later test's page may still show it."""
        other, typed = Redactor(), {value: one for value, one in self._typed.items() if is_distinctive(value)}
        latest = {value: f"‹{one.lasting}›" for value, one in typed.items()}
        seen = latest | {value: token for value, token in self._seen.items() if value not in latest}
        other._add(
            {value: one for value, one in typed.items() if one.name == one.lasting},
            dict([item for item in seen.items() if is_distinctive(item[0])][:_MOST_CARRIED]),
        )
        return other

    def learn_typed(self, value: str, number: int, owner: str = "", *, is_shared: bool = False) -> None:
        """The `number`th value that this test, or a fixture that tests share, has typed."""
        for at, form in enumerate(_forms(value)):
            name = f"typed{number}" + f"x{at}" * bool(at)
            lasting = f"typed{digest_of(f'{owner} {name}')[1:-1]}"
            self._add(typed={form: _Typed(lasting if is_shared else name, lasting, _bare(form))})
            # A stored locator may name it before any page has shown it.
            self._originals[f"‹{self._typed[form].name}›"] = self._originals[digest_of(form)] = form

    def learn(self, values: Iterable[str]) -> None:
        """Treat these prefilled or hidden values as secret wherever the page repeats them."""
        secrets = (value for value in values if not _PLAIN_PATH.fullmatch(value))
        self._add(seen={form: "" for value in secrets for form in _forms(value)})

    def _add(self, typed: dict[str, _Typed] | None = None, seen: dict[str, str] | None = None) -> None:
        # Forks share these, so they are replaced and never changed.
        if typed and typed.keys() - self._typed.keys():
            self._typed = self._typed | typed | self._typed
        seen = {value: token for value, token in (seen or {}).items() if value not in self._typed}
        if seen.keys() - self._seen.keys():
            self._seen, self._pattern = self._seen | seen | self._seen, None

    def could_be(self, stored: str, text: str) -> bool:
        """Whether a text that was redacted in another run, with what that run knew, was this one."""
        if "‹" not in stored:
            return stored == text
        found = re.fullmatch("(.+?)".join(map(re.escape, DIGEST.split(stored))), text)
        pairs = zip(DIGEST.findall(stored), found.groups(), strict=True) if found else None
        return stored == self(text) or (
            pairs is not None and all(token in (digest_of(value), self(value)) for token, value in pairs)
        )

    def by_old_digest(self) -> dict[str, tuple[str, str]]:
        """What format 1 called each typed value, with its token in this test and in later ones."""
        return {digest_of(value): (f"‹{one.name}›", f"‹{one.lasting}›") for value, one in self._typed.items()}

    def renewed(self, stored: S) -> S:
        """Format 1 kept a digest of what was typed. Here that becomes the name which it has now."""
        before = after = msgspec.json.encode(stored).decode() if self._typed else ""
        for value, typed in self._typed.items() if "‹" in before else ():
            after = after.replace(digest_of(value), f"‹{typed.name}›")
        return stored if after == before else msgspec.json.decode(after, type=type(stored))

    def __call__(self, text: str) -> str:
        if len(text) < SHORTEST_SECRET:
            return text
        text = _PATTERNS.sub(self._replace_pattern, self._without_typed(text) if self._typed or "=" in text else text)
        if not self._seen:
            return text
        self._pattern = self._pattern or re.compile(
            "|".join([DIGEST.pattern, *map(_whole, _longest_first(self._seen))])
        )
        return self._pattern.sub(lambda found: self._hide(found[0], self._seen.get(found[0], "")), text)

    def url(self, url: str) -> str:
        """The path and fragment: host and port differ between machines, and the query is private."""
        parts = urlsplit(url)
        if parts.scheme in ("data", "blob", "about", "chrome-error"):
            return f"{parts.scheme}:"
        path = parts.path.rpartition("/")[2] if parts.scheme == "file" else parts.path
        return self(path + (f"#{parts.fragment}" if parts.fragment else ""))

    def restore(self, text: str) -> str:
        return DIGEST.sub(lambda found: self._originals.get(found[0], found[0]), text)

    def _without_typed(self, text: str) -> str:
        """One pattern for all that was typed would be compiled anew at each step, so the few that are there get one."""
        bare = _bare(text)
        own = tuple(value for value, typed in self._typed.items() if typed.bare in bare)
        earlier = tuple(value for value, token in self._seen.items() if token and value in text) if "=" in text else ()
        return _typed_pattern(own, earlier).sub(self._replace_typed, text) if own or earlier else text

    def _replace_typed(self, found: re.Match[str]) -> str:
        shown = found[0]
        if typed := self._typed.get(shown):
            return self._hide(shown, f"‹{typed.name}›")
        if "@" not in shown and (token := self._seen.get(shown)):
            return self._hide(shown, token)
        bare = _bare(shown)
        typed = next((one for one in self._typed.values() if one.bare == bare), None)
        spelling = "l" if shown.islower() else "u" if shown.isupper() else "g"
        return self._hide(shown, f"‹{typed.name}{spelling}›") if typed else shown

    def _replace_pattern(self, found: re.Match[str]) -> str:
        if found["key"]:
            return found["key"] + self._hide(found["value"])
        return found[0] if found["run"] and not _is_token(found["run"]) else self._hide(found[0])

    def _hide(self, secret: str, token: str = "") -> str:
        if DIGEST.fullmatch(secret):
            return secret
        token = token or digest_of(secret)
        self._originals[token] = secret
        return token


def _forms(value: str) -> Iterator[str]:
    """Texts are cut short in the page, so a long value is also known by its pieces."""
    flat = " ".join(value.split())
    words = flat.split(" ")
    pieces = [" ".join(words[at : at + 4]) for at in range(0, len(words), 4)] if len(flat) > 50 else []
    quoted = [quote(flat), quote_plus(flat)] if flat.isascii() else []
    forms = [flat, *quoted, *(piece for piece in pieces if len(piece) > 8), *filter(is_distinctive, words)]
    return (form for form in dict.fromkeys(forms) if len(form) >= SHORTEST_SECRET)


def _longest_first(values: Iterable[str]) -> list[str]:
    return sorted(values, key=lambda value: (-len(value), value))


@lru_cache(maxsize=512)
def _typed_pattern(own: tuple[str, ...], earlier: tuple[str, ...]) -> re.Pattern[str]:
    """An address is left whole, for the pattern that hides all of it, unless just that was typed."""
    addresses = (re.escape(value) for value in own if "@" in value)
    spellings = [*map(_whole, _longest_first([*own, *earlier])), *filter(None, map(_respelled, _longest_first(own)))]
    return re.compile("|".join([DIGEST.pattern, *addresses, _EMAIL, *spellings]))


def _bare(text: str) -> str:
    return _SEPARATORS.sub("", text).casefold()


def _is_a_word(value: str) -> bool:
    return value.isalpha() and len(value) <= _LONGEST_WORD


def _whole(value: str) -> str:
    """A credential is a secret anywhere, other values only as whole words, and no short word in "Ctrl-Enter"."""
    escaped = re.escape(value)
    if is_distinctive(value):
        return escaped
    joined = f"(?<![A-Za-z][-+]{escaped})(?![-+][A-Z])" * (_is_a_word(value) and value.istitle())
    return f"{escaped}(?<![A-Za-z0-9]{escaped})(?![A-Za-z0-9]){joined}"


def _respelled(value: str) -> str:
    """The same letters and digits, in another case or other groups."""
    signs = list(filter(str.isalnum, value))
    if _is_a_word(value) or not SHORTEST_SECRET <= len(signs) <= 64 or re.fullmatch(r"[\d.,]{1,5}", value):
        return ""
    between = r"[ ._/+-]{0,3}" if len(signs) > 5 else ""
    return f"(?<![A-Za-z0-9])(?i:{between.join(map(re.escape, signs))})(?![A-Za-z0-9])"
