"""Keep the words that matching needs, and withhold the values that a page shows.

Whatever is stored or reported passes through here. A withheld text leaves a token, which turns back into the text for
as long as a live page still shows it.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from .elements import TEST_ID_ATTRIBUTES, Element, Page
from .redaction import digest_of

T = TypeVar("T")

SHORTEST = 8  # letters and digits. A shorter text is a count or a state far more often than a secret
_MOST_SEARCHED = 20_000  # words of a live page
_PIECE = re.compile(r"‹\w+›|[^\W_]+")
_TOKEN = re.compile(r"‹shown(\d+)x[0-9a-f]{5}›")
_DIGEST = re.compile(r'"‹[0-9a-f]{5}›"')
_QUOTED = re.compile(r'"[^"]*"')
_BEFORE_A_COLON = re.compile(r"[^\d:：]{2,40}(?=[:：](?:\s|$))")
_PLAIN = re.compile(r"\W*[^\W\d_]+(?:['’-][^\W\d_]{1,12})?\W*")
_NAMING_TAGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6", "label", "legend", "caption", "th", "dt", "option"])
_CODE_TAGS = frozenset(["code", "kbd", "samp", "pre"])
_VALUE_TAGS = _CODE_TAGS | {"dd", "td", "li", "output", "strong", "b"}
_MESSAGE_ROLES = frozenset(["alert", "status", "alertdialog", "dialog"])
_MARKUP = frozenset(["id", "class", "name", "type", "role", "for", "href", "src", "action", *TEST_ID_ATTRIBUTES])
_TEXTS = ("name", "text", "own_text", "caption", "section", "record", "column", "dialog")


def _pieces(texts: Iterable[str]) -> set[str]:
    return set(_PIECE.findall(" ".join(texts).casefold()))


def plain_words(text: str) -> str:
    """Those that look like language, not like a code."""
    return " ".join(word for word in text.split() if _PLAIN.fullmatch(word) and word[1:] == word[1:].lower())


def _sorted_out(page: Page) -> tuple[set[str], set[str]]:
    """The texts that name things, and all others."""
    names = {page.title}
    values: set[str] = set()
    naming, telling = [False] * len(page.elements), [False] * len(page.elements)
    for at, (element, parent) in enumerate(zip(page.elements, page.parents, strict=True)):
        is_control = element.interactive and len(element.text) <= 100
        is_name = is_control or element.tag in _NAMING_TAGS or element.role in ("heading", "columnheader")
        naming[at] = element.tag not in _CODE_TAGS and (is_name or (parent >= 0 and naming[parent]))
        is_message = element.role in _MESSAGE_ROLES or element.is_dialog or element.fixed
        telling[at] = element.tag not in _VALUE_TAGS and (is_message or (parent >= 0 and telling[parent]))
        if text := element.own_text:
            (names if naming[at] else values).add(text)
            if telling[at]:
                names.add(plain_words(text))
        if element.attrs:
            names.update(element.attrs.get(name, "") for name in ("id", "class", "name", "placeholder"))
        if is_control and naming[at]:
            names.update((element.name, element.caption if element.takes_text else ""))
    names.update(found[0] for text in values if ":" in text or "：" in text if (found := _BEFORE_A_COLON.match(text)))
    return names, values


class Withholder:
    """For what is made from one page. The words of `needed` are kept wherever they stand."""

    def __init__(self, page: Page, needed: Iterable[str] = ()) -> None:
        if "withheld" not in page.memo:
            names, values = _sorted_out(page)
            kept = _pieces(names)
            page.memo["withheld"] = {piece for piece in _pieces(values) - kept if piece[0] != "‹"}, kept
        self._values, self._names = page.memo["withheld"]
        self._needed = _pieces(needed)
        self.text = cache(self._text)

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self._values)

    def _is_value(self, found: re.Match[str]) -> bool:
        piece = found[0].casefold()
        if piece in self._needed or piece in self._names:
            return False
        if piece in self._values or found.string[found.end() : found.end() + 1] not in ("", "…"):
            return piece in self._values
        at = bisect_left(self._in_order, piece)  # the text may have been cut short in mid-word
        return any(whole.startswith(piece) for whole in self._in_order[at : at + 1])

    def _runs(self, text: str) -> Iterator[list[re.Match[str]]]:
        run: list[re.Match[str]] = []
        for found in _PIECE.finditer(text):
            is_value = self._is_value(found)
            if run and (not is_value or re.search(r'[|"<>]', text[run[-1].end() : found.start()])):
                yield run
                run = []
            run += [found] * is_value
        yield run

    def _text(self, text: str) -> str:
        for run in reversed(list(self._runs(text))) if len(text) >= SHORTEST else ():
            if sum(len(found[0]) for found in run) >= SHORTEST:
                start, end = run[0].start(), run[-1].end()
                text = text[:start] + _token(text[start:end], len(run)) + text[end:]
        return text

    def prose(self, sentence: str) -> str:
        """Our own sentences hold page text in quotes only."""
        return _QUOTED.sub(lambda found: self.text(found[0]), sentence)

    def __call__(self, made: T) -> T:
        return cast(T, _map_texts(made, self.text))


def _token(text: str, words: int) -> str:
    return f"‹shown{words}x{digest_of(text)[1:]}"


def is_withheld(text: str) -> bool:
    return _TOKEN.search(text) is not None


def texts_in(stored: object) -> list[str]:
    texts: list[str] = []
    _map_texts(stored, lambda text: texts.append(text) or text)  # type: ignore[func-returns-value]
    return texts


def shown_again(stored: T, page: Page) -> T:
    """With the withheld texts that this page shows too."""
    encoded = msgspec.json.encode(stored).decode()
    wanted = {found[0]: int(found[1]) for found in _TOKEN.finditer(encoded)}
    # A text that a field also held then, and so was redacted, may be plain now.
    texts = {one.own_text for one in page.elements if one.interactive} if _DIGEST.search(encoded) else set()
    plain = {digest_of(text): text for text in texts}
    if not (wanted or plain):
        return stored
    known: dict[int, dict[str, str]] = page.memo.setdefault("shown", {})
    for words in set(wanted.values()) - known.keys():
        known[words] = {_token(text, words): text for run in _runs_of(page, words) for text in {run, run.casefold()}}

    def shown(text: str) -> str:
        return plain.get(text) or _TOKEN.sub(lambda found: known[int(found[1])].get(found[0], found[0]), text)

    return cast(T, _map_texts(stored, shown))


def _runs_of(page: Page, words: int) -> set[str]:
    if "spans" not in page.memo:
        # The text of a parent joins those of its children, as what was withheld may have.
        own = {element.own_text for element in page.elements}
        texts = [*own, *({element.text for element in page.elements} - own)]
        spans = ((text, [found.span() for found in _PIECE.finditer(text)]) for text in texts if len(text) >= SHORTEST)
        left = _MOST_SEARCHED
        page.memo["spans"] = [one for one in spans if (left := left - len(one[1])) > 0]
    return {
        text[first[0] : last[1]]
        for text, spans in page.memo["spans"]
        for first, last in zip(spans, spans[words - 1 :], strict=False)
        if last[1] - first[0] >= SHORTEST
    }


def _map_texts(made: Any, change: Callable[[str], str]) -> Any:
    """Change the page text in every element, and in what a sighting says of the surroundings."""
    if isinstance(made, Element):
        attrs = {name: text if name in _MARKUP or text.isalpha() else change(text) for name, text in made.attrs.items()}
        return replace(made, attrs=attrs, **{name: change(text) for name in _TEXTS if (text := getattr(made, name))})
    if isinstance(made, list):
        return [_map_texts(item, change) for item in made]
    if not isinstance(made, msgspec.Struct):
        return made
    parts = {name: _map_texts(getattr(made, name), change) for name in made.__struct_fields__}
    for name in getattr(made, "PAGE_TEXTS", ()):
        part = parts[name]
        parts[name] = change(part) if isinstance(part, str) else type(part)(map(change, part))
    return replace(made, **parts)
