"""Load the word lists of `vocabulary.toml`, stemmed and with each synonym replaced by its concept."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_MARKS = "\u0300-\u036f\u0900-\u0963\u0980-\u0dff\u0e31-\u0e4e"  # parts of a word, though \w leaves them out
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WORD = re.compile(rf"‹[0-9a-z]{{5,16}}›|\d+(?:[.,]\d+)*|[{_CJK}]|(?:[^\W\d_{_CJK}]|[{_MARKS}])+")
_UNSPOKEN = re.compile("[\u00ad\u0591-\u05c7\u0640\u064b-\u065f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufe0f]")


@lru_cache(maxsize=20_000)
def tokens(text: str) -> tuple[str, ...]:
    plain = text if text.isascii() else unicodedata.normalize("NFKC", _UNSPOKEN.sub("", text))
    # A label with no letters, such as "×", is its glyphs.
    return tuple(_WORD.findall(_CAMEL.sub(" ", plain).casefold()) or _UNSPOKEN.sub("", text).split())


def stem(word: str) -> str:
    """The singular of an English plural."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is", "news")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


class Vocabulary:
    def __init__(self) -> None:
        data = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
        self._phrases: dict[tuple[str, ...], str] = {}
        for line in data["synonyms"]:
            phrases = [tuple(map(stem, tokens(entry))) for entry in line.split(",")]
            self._phrases.update(dict.fromkeys(phrases, phrases[0][0]))
        self._openers = {phrase[0] for phrase in self._phrases if len(phrase) > 1}
        self.synonyms: list[list[str]] = [line.split(", ") for line in data["synonyms"]]
        self.filler = self._set(data["filler"])
        self.markup = self._set(data["markup"])
        self.layout = self._set(data["layout"])
        self.drawing = self._set(data["drawing"])
        self.negations = self._set(data["negations"])
        self.verbs = self._set(data["verbs"])
        self.light_verbs = self._set(data["light_verbs"])
        self.commits = self._set(data["commits"])
        self.form_verbs = self._set(data["form_verbs"])
        self.scopes = self._set(data["scopes"])
        self.qualifiers = self._set(data["qualifiers"])
        self.sizes = self._set(data["sizes"])
        self.destructive = self._set(data["destructive"])
        self.destructive_with_object = self._set(data["destructive_with_object"])
        self.good_tones = self._set(data["good_tones"])
        self.bad_tones = self._set(data["bad_tones"])
        self.related = self._links(data["related"])
        self.opposites = self._links(data["opposites"])
        self.series = self._links(data["series"])

    def concepts(self, words: Sequence[str]) -> list[str]:
        """The words, with the longest known phrase at each place replaced by its concept."""
        stems = tuple(map(stem, words))
        found, at = [], 0
        while at < len(stems):
            lengths = (3, 2) if stems[at] in self._openers else ()
            length = next((n for n in lengths if stems[at : at + n] in self._phrases), 1)
            found.append(self._phrases.get(stems[at : at + length], stems[at]))
            at += length
        return found

    def _set(self, line: str) -> frozenset[str]:
        return frozenset(" ".join(self.concepts(tokens(entry))) for entry in line.split(","))

    def _links(self, lines: list[str]) -> dict[str, set[str]]:
        links: dict[str, set[str]] = defaultdict(set)
        for group in map(self._set, lines):
            for word in group:
                links[word] |= group - {word}
        return dict(links)


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()
