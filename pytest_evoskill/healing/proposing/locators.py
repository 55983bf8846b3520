"""Write the locators for a choice, best first. Those that go on asking for all that the old one did come first."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice

from msgspec.structs import replace

from ...deciding.checks.claims import dropped_claims
from ...deciding.step import Memory, Step, View
from ...matching import demands
from ...matching.parts import Part, marks_of, parts_in
from ...matching.relax import relaxations
from ...matching.units import kind_of
from ...page.elements import Element, Page
from ...page.locators import Link, Locator, css_string
from ...page.stability import is_generated
from ...page.withholding import Withholder
from ...page.writing import Writer
from ..keeping.needed_words import needed_words
from .choosing import Choice

_MOST_WRITTEN = 20
_NEAR = 5  # ancestors whose contents a `has=` may be about


def locators_for(step: Step, memory: Memory, view: View, choice: Choice) -> Iterator[Locator]:
    page, old, index = view.page, step.locator, choice.targets[0]
    is_field = kind_of(page.elements[index]) in ("field", "choice", "toggle")
    written = (_with_states(step, page, index, new, is_field) for new in _write(step, memory, view, choice))
    said = (words for words in demands.final_words(old) if words in page.elements[index].text)
    values = [*step.parameters, *demands.record_words(old), *said]
    sighting = memory.sighting_for(step)
    withhold = Withholder(page, [str(old), *(needed_words(sighting, step.purpose, is_item=False) if sighting else ())])

    def flaws(new: Locator) -> int:
        lost = sum(value not in str(new) for value in values) + 9 * ("‹" in str(new) and "‹" not in str(old))
        lost += 9 * (not step.acts and withhold.prose(str(new)) != str(new))
        return lost + 99 * bool(dropped_claims(step, new, is_field))

    kept: dict[Locator, int] = {}
    for new in islice(written, _MOST_WRITTEN):
        kept[new] = flaws(new)
        if list(kept.values()).count(0) == 3:
            break
    yield from sorted(kept, key=kept.__getitem__)
    yield from (new for new in written if new not in kept)  # the driver may disagree with all of those


def _write(step: Step, memory: Memory, view: View, choice: Choice) -> Iterator[Locator]:
    page, targets, old = view.page, choice.targets, step.locator
    is_field = kind_of(page.elements[targets[0]]) in ("field", "choice", "toggle")
    content = (step.purpose != "read" or is_field or bool(demands.final_words(old))) and not choice.items
    writer, parts = Writer(page, old.driver, view.root, content), parts_in(old)

    def relaxed(most_lost: int) -> Iterator[Locator]:
        found = (one for one in relaxations(page, old, view.root) if len(one.lost) <= most_lost)
        return (one.locator for one in found if writer.finds(one.locator, targets))

    if memory.followed and writer.finds(memory.followed, targets):
        yield memory.followed
    # Where the locator says more than which element it is, only the names in it are brought up to date.
    has_claims = any(part.kind in ("state", "unread") or part.where == "inside" or part.qualifies for part in parts)
    has_claims |= not step.acts and any(part.kind == "address" or part.where == "around" for part in parts)
    if has_claims and (respelled := _respelled(old, page, targets[0], memory)) != old:
        yield respelled
    if choice.items:
        last = memory.recording is not None and memory.recording.place == -1
        place = Locator((Link("nth", "-1" if last else str(choice.items.index(targets[0]))),))
        sets = (one.locator for one in relaxations(page, old, view.root))
        whole = chain(sets, writer.semantic(choice.items), writer.structural(choice.items))
        yield from chain(relaxed(9), (locator + place for locator in whole if writer.finds(locator + place, targets)))
        return
    keeps_its_place = memory.recording is None and any(link.kind == "nth" for link in old.links)
    if (
        content
        and not step.is_list
        and not keeps_its_place
        and not any(part.kind == "state" and not step.acts for part in parts)
    ):
        # A chain that only lost a class keeps its shape. A copied path is better off as the element's own words.
        is_filtered = old.links[-1].kind == "has_text"
        yield from (new for new in relaxed(1) if is_filtered and not new.links[0].value.isalpha())
        yield from chain(writer.mended(old, targets), writer.plain(targets))
        yield from writer.plain(targets, markup=True) if step.parameters else ()
        yield from (new for new in relaxed(0) if not demands.is_positional(new))
    else:
        yield from chain(relaxed(9), writer.mended(old, targets))
    yield from chain(islice(writer.semantic(targets), 12), relaxed(9), writer.structural(targets))


def _respelled(locator: Locator, page: Page, index: int, memory: Memory) -> Locator:
    line = [index, *page.ancestors(index)]
    for part in parts_in(locator):
        around = (
            page.descendants(line[:_NEAR][-1])[:400]
            if part.where in ("inside", "beside")
            else line[1:]
            if part.where == "around"
            else [index]
        )
        elements = [page.elements[at] for at in sorted(around, key=lambda at: abs(at - index))]
        if (
            not part.attribute
            or part.kind == "words"
            or (part.where != "inside" and any(map(part.is_true_of, elements)))
        ):
            continue
        marks = [(name, value) for element in elements for name, value in marks_of(element) if name == part.attribute]
        new = next((value for name, value in marks if part.is_respelled_as(name, value)), None) or _gained_class(
            part, elements, memory
        )
        if new and re.fullmatch(r"[\w/.#?=&:-]+" if part.kind == "address" else r"[A-Za-z_][\w-]*", new):
            pattern = re.compile(rf"(?<![\w-]){re.escape(part.value)}(?![\w-])")
            locator = Locator(
                tuple(
                    link
                    if demands.words_in(link) == [link.value]
                    else replace(link, value=pattern.sub(new, link.value))
                    for link in locator.links
                )
            )
    return locator


def _gained_class(part: Part, elements: list[Element], memory: Memory) -> str | None:
    """The one class that an element has in place of the one that it lost."""
    marks = memory.recording.marks if memory.recording else []
    before = next((set(mark.classes) for mark in marks if mark.name == part.value), None)
    for element in elements if before else ():
        gained = [name for name in element.classes if name not in (before or ()) and not is_generated(name)]
        if len(gained) == 1 and set(element.classes) ^ (before or set()) == {gained[0], part.value}:
            return gained[0]
    return None


def _with_states(step: Step, page: Page, index: int, new: Locator, is_field: bool) -> Locator:
    """The locator, made to stop matching when a state that the old one asked for stops holding."""
    for part in dropped_claims(step, new, is_field):
        last = new.links[-1]
        marks = (mark for mark in marks_of(page.elements[index]) if part.is_respelled_as(*mark))
        name, value = next(marks, ("", "")) if part.where == "self" and part.kind in ("state", "address") else ("", "")
        if last.css is not None and re.fullmatch(r"[\w-]+", name):
            css = f".{value}" if name == "class" else f"[{name}={css_string(value)}]"
            new = new[:-1] + Locator((Link("selector" if last.kind == "selector" else "css selector", last.css + css),))
    return new
