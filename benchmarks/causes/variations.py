"""Draw the variations: each is a breakage, a target and a locator, and no two share all three."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, zip_longest
from random import Random

from lxml import html

from benchmarks.causes import bugs, flow_changes, locator_changes  # noqa: F401  (they register the breakages)
from benchmarks.causes.breakage import ANOTHER, BREAKAGES, NOTHING, SEVERAL, THE_TARGET, Breakage
from benchmarks.causes.editing import Edit, parse
from benchmarks.causes.locators import Locator, locators_for
from benchmarks.causes.targets import TARGETS, Target
from example_suite.app.data import Desk
from example_suite.app.server import Request
from example_suite.app.views import Application

HARMLESS_PER_CAUSE, BUGS_PER_CAUSE = 40, 110
SESSION = "benchmark"


@dataclass(frozen=True)
class Settings:
    seed: int
    per_cause: int | None
    causes: list[str]
    timeout_ms: int


@dataclass(frozen=True)
class Variation:
    name: str  # Also the first part of its URLs, which keeps its recordings and skills apart from the others'.
    breakage: Breakage
    target: Target
    locator: Locator

    def __str__(self) -> str:
        return f"{self.breakage.name}; {self.target.action} {self.locator.code} on /{self.target.path}"

    def edit(self, markup: str, *, broken: bool, step: int = 1, delay_ms: int = 0) -> Edit:
        edit = Edit(html.document_fromstring(markup), self.target, self.locator, Random(self.name), delay_ms)
        edit.broken, edit.step = broken, step
        if broken or self.breakage.shapes_original:
            self.breakage.apply(edit)
        if broken and edit.random.random() < 0.5:  # Releases seldom change one thing only: shift the page too.
            edit.main.insert(0, parse('<aside class="card">The roastery is closed on public holidays.</aside>'))
        return edit


def signed_in_application(root: str = "") -> Application:
    application = Application("original", root)
    application.desks[SESSION] = Desk()
    return application


@cache
def original_page(path: str) -> str:
    return signed_in_application().respond(Request("GET", path, session=SESSION)).body


def draw(settings: Settings) -> list[Variation]:
    groups: dict[tuple[str, bool], list[Breakage]] = defaultdict(list)
    for breakage in BREAKAGES:
        if not settings.causes or breakage.cause in settings.causes:
            groups[breakage.cause, breakage.is_bug].append(breakage)
    drawn: list[Variation] = []
    for (cause, is_bug), breakages in groups.items():
        random = Random(f"{settings.seed} {cause} {is_bug}")
        random.shuffle(breakages)
        # The breakages take turns, so that one with many targets does not crowd out the rest.
        turns = chain.from_iterable(zip_longest(*(_variations_of(breakage, random) for breakage in breakages)))
        count = settings.per_cause or (BUGS_PER_CAUSE if is_bug else HARMLESS_PER_CAUSE)
        drawn += islice(filter(None, turns), count)
    return drawn


@cache
def _unbroken_pages() -> list[Edit]:
    pages = []
    for target in TARGETS:
        document = html.document_fromstring(original_page(target.path))
        for locator in locators_for(target, document.cssselect(target.css)[0]):
            pages.append(Edit(document, target, locator, Random(), 0))
    return pages


def _variations_of(breakage: Breakage, random: Random) -> Iterator[Variation]:
    for page in random.sample(_unbroken_pages(), len(_unbroken_pages())):
        fits = page.target.action in breakage.actions.split() and page.locator.relies_on in breakage.relies_on
        if fits and breakage.when(page):
            # No digits and no hexadecimal, which would pass for a record's id.
            name = "".join(random.choice("gklmnprstvz") + random.choice("iou") for _ in range(6))
            variation = Variation(name, breakage, page.target, page.locator)
            if _breaks_as_declared(variation):
                yield variation


def _breaks_as_declared(variation: Variation) -> bool:
    edit = variation.edit(original_page(variation.target.path), broken=True)
    found = edit.document.xpath(variation.locator.xpath)
    return {
        NOTHING: not found,
        THE_TARGET: found == [edit.element],
        ANOTHER: bool(found) and found[0] is not edit.element,
        SEVERAL: len(found) > 1,
    }.get(variation.breakage.matches, True)
