"""Whether what a check of absence is about is still on the page, under another name."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from ..matching.demands import final_links, says
from ..matching.lists import match_list
from ..matching.matcher import match
from ..matching.names import BAD, telling_words
from ..matching.parts import Part, marks_of, parts_in
from ..matching.tones import NAMES, error_messages, tone_of
from ..page.elements import Page
from ..page.locators import Locator
from ..page.syntax import path_of
from ..skills.baseline import Recording
from .step import View

_LIKELY = 0.5  # a doubt is enough to fail a test that was healed


def dead_parts(locator: Locator, view: View, earlier: Sequence[Page] = ()) -> list[Part]:
    """The names in the locator that neither these pages nor a stylesheet has."""
    elements = [element for page in (view.page, *earlier) for element in page.elements if element.attrs]
    named = (part for part in parts_in(locator) if part.kind in ("name", "state", "attribute", "address"))
    return [part for part in named if part.value not in view.styled and not any(map(part.is_true_of, elements))]


def survivor(locator: Locator, recording: Recording | None, view: View, *, sure: bool) -> int | None:
    """With `sure`, as for a step that may be optional, only the recorded element counts."""
    page, sighting = view.page, recording.sighting if recording and recording.sighting.target.tag else None
    if recording and sighting:
        if recording.layout:
            verdict = match_list(sighting, recording.layout, page, "read", {})[0]
        else:
            verdict = match(sighting, page, "see")
        likely = (one.index for one in verdict.ranked if not one.objection and one.probability >= _LIKELY)
        index = next((at for at in likely if _meets(locator, page, at) and _is_like(recording, page, at)), None)
        if index is not None:
            return index
    if sure or not any(part.attribute for part in parts_in(locator)):
        return None
    shown = (at for at, element in enumerate(page.elements) if element.visible and element.tag not in ("html", "body"))
    if sighting:
        shown = (at for at in shown if page.elements[at].interactive == sighting.target.interactive)
    elif (path := path_of(final_links(locator)[0])) and path.steps[-1].tag.isalnum():
        shown = (at for at in shown if page.elements[at].tag == path.steps[-1].tag or not page.elements[at].interactive)
    respelled = (at for at in shown if _is_respelled(locator, page, at) and _meets(locator, page, at))
    # What no run has ever seen, under a name that is dead, is most often an error that should not come.
    errors = error_messages(page) if not sighting and dead_parts(locator, view) else []
    return next(chain(respelled, (at for at in errors if _meets(locator, page, at))), None)


def _is_like(recording: Recording, page: Page, index: int) -> bool:
    """An item that says that the list is empty is no survivor, and has neither the words nor the shape of one."""
    old, new = recording.sighting.target, page.elements[index]
    words = [{word for word in side.text.split() if word.isalpha()} for side in (old, new)]
    return not recording.layout or (
        old.tag == new.tag
        and "colspan" not in new.attrs
        and (
            bool(words[0] & words[1]) or bool(new.record and old.record) or len(page.children[page.parents[index]]) > 1
        )
    )


def _meets(locator: Locator, page: Page, index: int) -> bool:
    """Whether it has the words and the states that the locator asks for."""
    element = page.elements[index]
    line = [page.elements[at] for at in (index, *page.ancestors(index))][:5]

    def holds(part: Part) -> bool:
        around = line[: 1 if part.where == "self" else None]
        if part.kind == "words":
            return any(says(one, part.value) for one in around if len(one.text) < len(element.text) + 120)
        if part.kind == "state":
            has_the_tone = NAMES.get(part.state or frozenset()) == tone_of(page, index)
            return has_the_tone or any(part.is_respelled_as(*mark) for one in around for mark in marks_of(one))
        return part.kind != "unread"

    return all(map(holds, parts_in(locator)))


def _is_respelled(locator: Locator, page: Page, index: int) -> bool:
    """Whether it has the locator's own names in another spelling. Where there are none, its words or tone must do."""
    element, parts = page.elements[index], parts_in(locator)
    names = [part for part in parts if part.where == "self" and part.kind == "name" and telling_words(part.value)]
    if any(part.is_true_of(element) for part in parts if part.where == "self" and part.kind == "name") and all(
        any(part.is_true_of(one) for one in page.elements) for part in parts if part.attribute
    ):
        return False  # every name is alive, so the locator has been evaluated as it was meant
    if names and all(any(part.is_respelled_as(*mark) for mark in marks_of(element)) for part in names):
        return True
    is_error = any(
        part.state == BAD or BAD.intersection(telling_words(part.value))
        for part in parts
        if part.where == "self" and part.attribute
    )
    if is_error and element.own_text and not element.interactive and len(element.own_text) > 3:
        return tone_of(page, index) == "an error"
    has_words = any(part.kind == "words" and part.where == "self" for part in parts)
    is_dead = (
        any(not any(map(part.is_true_of, page.elements)) for part in parts if part.kind == "name")
        if has_words and element.own_text
        else False
    )
    return is_dead and all(
        element.own_text.casefold() == part.value.casefold()
        for part in parts
        if part.kind == "words" and part.where == "self"
    )
