"""Which skills might repair a locator: those for this very scene first, else the few for the most similar ones."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import Literal, NamedTuple

import msgspec

from ..matching.units import label_of
from ..page.elements import Element
from ..page.locators import Locator, parse
from ..page.redaction import DIGEST, digest_of
from ..page.scenes import Scene
from ..page.templates import bind, fill, text_pattern
from .schema import ANYWHERE, Skill

_MOST_SIMILAR = 3
_RUN = re.compile(r"[\w{}‹›\\]+")  # a word, with any hole, digest or escape that touches it
_SYNTAX = frozenset(["locator", "filter", "name", "exact", "True", "False", "first", "last", "nth", "0", "1"])


class Fit(msgspec.Struct, frozen=True):
    """A skill whose trigger locator is this call's, with the values for its holes."""

    skill: Skill
    values: dict[str, str]
    around: tuple[Locator, Locator] = (Locator(), Locator())  # for a domain skill: the links that it leaves alone
    reach: Literal["scene", "domain", "similar"] = "scene"

    @property
    def has_holes(self) -> bool:
        return any(not name.startswith("_secret_") for name in self.values)

    def allows(self, face: Element) -> bool:
        """Whether the element meets the skill's constraints."""
        wanted, known = self.skill.constraints, {name.casefold(): text.casefold() for name, text in self.values.items()}

        def says(template: str, text: str) -> bool:
            found = text_pattern(template.casefold()).fullmatch(text.casefold())
            given = found.groupdict().items() if found else ()
            return bool(found) and all(known.get(name, value) == value or "‹" in value for name, value in given)

        return (
            (not wanted.role or face.role in wanted.role.split("|"))
            and (not wanted.label or says(wanted.label, label_of(face)))
            and (not wanted.record or any(says(wanted.record, cell) for cell in face.record.split(" | ")))
        )

    def locator(self, template: str, *, whole: bool = False) -> Locator | None:
        filled = fill(parse(template), self.values)
        if filled is None:
            return None
        filled = filled.map_text(
            lambda text: DIGEST.sub(lambda found: self.values.get(_hole(found[0]), found[0]), text)
        )
        return self.around[0] + filled + self.around[1] if whole else filled


def _hole(digest: str) -> str:
    return f"_secret_{digest[1:-1]}"


def fit(skill: Skill, locator: Locator) -> Fit | None:
    """A redacted secret in the trigger is a hole that only the value with that digest fills."""
    trigger = parse(skill.trigger.locator)
    trigger = trigger.map_text(lambda text: DIGEST.sub(lambda found: f"{{{_hole(found[0])}}}", text))
    starts = range(len(locator) - len(trigger) + 1) if skill.scope == "domain" else [0]
    for start in starts:
        end = start + len(trigger) if skill.scope == "domain" else len(locator)
        values = bind(trigger, locator[start:end])
        secrets = [(name, value) for name, value in (values or {}).items() if name.startswith("_secret_")]
        if values is not None and all(name in (_hole(digest_of(value)), _hole(value)) for name, value in secrets):
            return Fit(
                skill, values, (locator[:start], locator[end:]), "domain" if skill.scope == "domain" else "scene"
            )
    return None


def is_on(route: str, here: str) -> bool:
    """Whether `here` is the stored route. A part that was redacted in one run may be plain in another."""
    parts = route.split("/"), here.split("/")
    return route == ANYWHERE or (
        len(parts[0]) == len(parts[1]) and all(a in (b, ":id") for a, b in zip(*parts, strict=True))
    )


class _Offer(NamedTuple):
    turn: int
    words: set[str]
    read: Callable[[], Skill | None]


class Retriever:
    """Only a skill whose trigger's words are all in a locator is read and compared with it."""

    def __init__(self, skills: Iterable[Skill], score_of: Callable[[Skill], float] = lambda skill: skill.score) -> None:
        self._score_of = score_of
        self._by_word: dict[str, list[_Offer]] = defaultdict(list)
        self._offers = count()
        self._fits: dict[Locator, list[Fit]] = {}
        for skill in skills:
            self.add(skill)

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def add(self, skill: Skill) -> None:
        self.offer(skill.trigger.locator, lambda: skill)

    def offer(self, trigger: str, read: Callable[[], Skill | None]) -> None:
        """Of two skills with one id, the first stays."""
        words = {word for word in _RUN.findall(trigger) if word.isalnum() and word.isascii()} - _SYNTAX
        self._by_word[max(words, key=len, default="")].append(_Offer(next(self._offers), words, read))
        self._fits.clear()

    def fits(self, locator: Locator) -> list[Fit]:
        """Every skill for this locator, on any route. The better proven come first."""
        if self._by_word and locator not in self._fits:
            own = {"", *_RUN.findall(str(locator))}
            offers = sorted(offer for word in own for offer in self._by_word.get(word, ()) if offer.words <= own)
            read = [skill for offer in offers if (skill := offer.read()) and skill.trigger.locator]
            skills = {skill.id: skill for skill in reversed(read)}.values()
            self._fits[locator] = sorted(filter(None, (fit(skill, locator) for skill in skills)), key=self._rank)
        return self._fits.get(locator, [])

    def _rank(self, found: Fit) -> tuple[object, ...]:
        skill = found.skill
        return skill.status != "promoted", skill.scope != "scene", -self._score_of(skill), -skill.version, skill.id


def for_scene(fits: Iterable[Fit], route: str, device: str) -> list[Fit]:
    return [
        f
        for f in fits
        if is_on(f.skill.trigger.route, route) and (f.reach == "domain" or f.skill.trigger.device == device)
    ]


def for_similar_scenes(fits: Iterable[Fit], scene: Scene, element: str) -> list[Fit]:
    """The skills of other scenes for the same locator, by likeness of intent and layout."""

    def likeness(found: Fit) -> float:
        trigger = found.skill.trigger
        intent = _overlap(trigger.element.split(), element.split())
        layout = _overlap([*trigger.landmarks, *trigger.title.split()], [*scene.landmarks, *scene.title.split()])
        return intent + layout + _overlap(trigger.route.split("/"), scene.route.split("/"))

    here = for_scene(fits := list(fits), scene.route, scene.device)
    others = sorted((found for found in fits if found not in here), key=likeness, reverse=True)[:_MOST_SIMILAR]
    return [Fit(found.skill, found.values, found.around, "similar") for found in others]


def _overlap(one: Iterable[str], other: Iterable[str]) -> float:
    left, right = set(one), set(other)
    return len(left & right) / max(len(left | right), 1)
