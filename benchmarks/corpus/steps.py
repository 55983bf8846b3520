"""The steps that an upgrade breaks: a locator that found a target in the old release, and finds nothing in the new."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from pytest_evoskill.deciding.step import Memory, Step, View
from pytest_evoskill.healing.observing.recorder import of_a_page, withheld
from pytest_evoskill.matching.demands import final_words
from pytest_evoskill.page.elements import Page
from pytest_evoskill.page.locators import Locator
from pytest_evoskill.page.query import try_find
from pytest_evoskill.page.withholding import shown_again
from pytest_evoskill.skills.baseline import Key

from . import captured
from .captured import Captured, Pair
from .locators import locators_for
from .outline import page_of

_MOST_KINDS = 3  # of locator, for one target


@dataclass(frozen=True)
class Broken:
    target: str
    fate: str  # kept or gone in the release itself; removed or swapped by `damage.js`
    was_run: bool
    step: Step
    memory: Memory
    view: View
    answers: Sequence[int]  # the target, or all the items of a list
    also: Sequence[int]

    def __str__(self) -> str:
        return f"{self.target} {self.fate} {'list' if self.step.is_list else self.step.purpose} {self.step.locator}"


def _working(old: Page, pair: Pair, chance: Random) -> list[list[Locator]]:
    """For each kind of locator, those that find just the target."""
    kinds = defaultdict(list)
    for kind, locator in locators_for(old, pair.old[0], pair.use):
        # A check that something is there says something only if it names its words.
        if try_find(old, locator) == pair.old and (
            pair.use != "see" or final_words(locator) or kind in ("id", "class")
        ):
            kinds[kind].append(locator)
    return [chance.sample(own, len(own)) for own in chance.sample(list(kinds.values()), len(kinds))]


def _of_screen(screen: Captured) -> Iterator[Broken]:
    old, new = page_of(screen.old), page_of(screen.new)
    damaged = [(one.how, page_of(one.snapshot), one.pairs) for one in screen.damaged]
    for number, pair in enumerate(screen.pairs):
        if -1 in (*pair.old, *pair.new):
            continue
        name, is_list = f"{screen.screen} {number}", pair.use == "list"
        kinds = _working(old, pair, Random(name))
        pages = [("kept" if pair.new else "gone", new)] + [(how, page) for how, page, hit in damaged if number in hit]
        for fate, page in pages:
            firsts = (next((one for one in own if not try_find(page, one)), None) for own in kinds)
            for locator in list(filter(None, firsts))[: _MOST_KINDS if page is new else 1]:
                key = Key(name, "", "", "", "")
                stored = withheld(of_a_page(key, old, locator, pair.old, pair.use, is_list=is_list), old)
                is_playwright = locator.driver == "playwright"
                step = Step(
                    locator, stored.purpose, is_list and bool(stored.layout), is_strict=is_playwright and not is_list
                )
                memory, view = Memory(shown_again(stored, page), stored=stored), View(page, styled=screen.styled)
                answers, also = (pair.new, pair.also) if fate == "kept" else ((), ())
                yield Broken(name, fate, pair.was_run, step, memory, view, answers, also)


def broken_steps(name: str) -> Iterator[Broken]:
    for screen in captured.read(name):
        yield from _of_screen(screen)
