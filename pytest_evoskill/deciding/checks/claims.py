"""A locator is a name plus claims. A repair may change the name, and each claim must still hold.

Two things are checked for each part: that the element has what it asks for, and that the new locator goes on asking.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from ...matching.demands import is_data_item, says
from ...matching.names import TONES, telling_words
from ...matching.parts import Part, marks_of, parts_in
from ...matching.tones import NAMES, tone_of
from ...matching.traits import given_name, has_own_caption, name_of_value
from ...matching.vocabulary import tokens
from ...matching.wording import says_the_same
from ...page.elements import Element, Page
from ...page.locators import Locator
from ...page.stability import is_generated, is_numbered
from ...skills.baseline import Mark
from ..facts import Facts
from ..step import Diagnosis, Step
from .record import numbers_in, numbers_in_markup


def check(facts: Facts) -> Diagnosis | None:
    new = facts.proposal.locator or facts.step.locator
    for part in _not_repeated(facts.step.locator, new):
        if wrong := _CHECKS[part.kind](facts, part):
            return Diagnosis("behaviour-changed", f"the locator asks for {_spelled(part)}, and {wrong}")
    for part in dropped_claims(facts.step, new, facts.is_field):
        return Diagnosis(
            "restructured", f"{facts.face.describe()} fits, but the new locator does not ask for {_spelled(part)}"
        )
    return None


def dropped_claims(step: Step, new: Locator, is_field: bool) -> list[Part]:
    """The parts that the new locator must repeat in some spelling, and does not."""
    kept = parts_in(new)

    def is_dropped(part: Part) -> bool:
        if part.kind == "words":
            is_asserted = part.where == "self" and not (step.acts or is_field)
            return is_asserted and not any(part.value.casefold() in other.value.casefold() for other in kept)
        binds = part.kind == "unread" or part.where == "inside" and not _is_an_icon(step, part)
        binds |= part.kind == "state" and not _is_only_colour(step, part) or part.kind == "address" and not step.acts
        return binds and not any(
            part.is_respelled_as(other.attribute, other.value) for other in kept if other.attribute
        )

    return [part for part in _not_repeated(step.locator, new) if is_dropped(part)]


def _not_repeated(old: Locator, new: Locator) -> Iterable[Part]:
    """What the new locator repeats, the driver has evaluated."""

    def gist(part: Part) -> object:
        if part.kind in ("unread", "words") or not part.text.startswith((".", "#")):
            return part.text, part.where
        return part.attribute, part.value, part.where

    repeated = set(map(gist, parts_in(new)))
    return (part for part in parts_in(old) if gist(part) not in repeated)


def _spelled(part: Part) -> str:
    return f'the words "{part.value}"' if part.kind == "words" else f"`{part.text}`"


def _is_only_colour(step: Step, part: Part) -> bool:
    """On a button, a tone is its colour."""
    return step.acts and part.where == "self" and part.attribute == "class" and part.state in TONES


def _is_an_icon(step: Step, part: Part) -> bool:
    """The picture on a control has a check of its own."""
    return step.acts and bool(re.search(r"icon|^(?:fa|bi|mdi|ti|pi|ri|i|lucide|feather)-", part.value, re.IGNORECASE))


def carriers(facts: Facts, part: Part) -> Sequence[int]:
    """The elements of which the part could be true."""
    if part.where == "self":
        return facts.own
    if part.where == "around":
        return (
            facts.line[:-2] if part.kind != "state" else [at for at in facts.line[:-2] if _is_its_own(facts, at, part)]
        )
    return facts.page.descendants(
        facts.holder if part.where == "beside" or facts.element.record else facts.line[min(1, len(facts.line) - 1)]
    )[:200]


def _is_its_own(facts: Facts, at: int, part: Part) -> bool:
    """An active tab is not an active pane: a state counts on the kind of element that the locator asks it of."""
    others = [
        other
        for other in parts_in(facts.step.locator)
        if other.where == "around" and other.kind == "name" and not other.qualifies
    ]
    return (
        not (part.qualifies and others)
        or any(_holds(other, [facts.page.elements[at]]) for other in others)
        or facts.page.contains(facts.holder, at)
    )


def _holds(part: Part, elements: Iterable[Element]) -> bool:
    return any(part.is_true_of(one) or any(part.is_respelled_as(*mark) for mark in marks_of(one)) for one in elements)


def _holds_here(facts: Facts, part: Part) -> bool:
    return _holds(part, (facts.page.elements[at] for at in carriers(facts, part)))


def _unread(facts: Facts, part: Part) -> str:
    return "nothing on the page meets that as it is written"


def _words(facts: Facts, part: Part) -> str:
    face = facts.face
    if part.where == "self":
        is_label = facts.step.acts or facts.is_field
        inside = (facts.page.elements[at] for at in (facts.index, *facts.page.descendants(facts.index)[:200]))
        return (
            "" if is_label or any(says(one, part.value) for one in inside) else f"{face.describe()} does not say them"
        )
    old = facts.recording.sighting.target if facts.recording else None
    # Words that were its own label may change for a reason, which other checks ask for.
    was_its_name = old and facts.is_field and part.value in given_name(old)
    if was_its_name:
        return ""
    holders = (facts.page.elements[at] for at in facts.line)
    names = [name_of_value(facts.units.value_face(facts.index)), face.name, face.caption, face.section, face.dialog]
    names += [one.name for one in holders if one.name != one.text]
    is_row = bool(face.record) and is_data_item(face)
    wanted = f" {' '.join(tokens(part.value))} "
    texts = facts.record_texts if is_row or part.where == "around" else []
    if any(wanted in f" {' '.join(tokens(text))} " for text in texts):
        return ""
    was_a_cell = old is not None and is_data_item(old) and part.value.casefold() in old.record.casefold() and is_row
    if not was_a_cell and any(
        says_the_same(part.value, name, facts.context if facts.step.acts else ()) for name in names
    ):
        return ""
    return f"{face.describe()} does not stand by them"


def _state(facts: Facts, part: Part) -> str:
    has_the_tone = part.where == "self" and NAMES.get(part.state or frozenset()) == tone_of(facts.page, facts.index)
    if _is_only_colour(facts.step, part) or has_the_tone or _holds_here(facts, part):
        return ""
    return f"{facts.face.describe()} is not in that state"


def _address(facts: Facts, part: Part) -> str:
    """A file may move with its folder. It has not if other links still lead there."""
    own = [facts.page.elements[at] for at in carriers(facts, part)]
    if any(map(part.is_true_of, own)):
        return ""
    folder = re.match(r"/[^/]+/|", part.value)
    hrefs = [one.attrs["href"] for one in facts.page.elements if "href" in one.attrs]
    moved = not (folder and folder[0] and any(href.startswith(folder[0]) for href in hrefs)) and part.value not in hrefs
    href = next((one.attrs["href"] for one in own if "href" in one.attrs), "")
    # A click is checked by where it leads, so it may have become a button.
    if (moved and _holds(part, own)) or (facts.step.acts and not href and facts.recording):
        return ""
    return f"{facts.face.describe()} leads to {href or 'no address'}"


def _attribute(facts: Facts, part: Part) -> str:
    own = [facts.page.elements[at] for at in carriers(facts, part)]
    wanted = tokens(part.value)
    if _holds(part, own) or (wanted and wanted == tokens(facts.face.label)):
        return ""
    if other := next((one.attrs[part.attribute] for one in own if part.attribute in one.attrs), None):
        is_a_hook = facts.step.acts and facts.recording and part.where == "self" and not numbers_in([part.value])
        return (
            ""
            if is_generated(part.value) or (is_a_hook and not re.search("stat", part.attribute))
            else f'it is "{other}" here'
        )
    return _name(facts, part)


def _name(facts: Facts, part: Part) -> str:
    if _holds_here(facts, part) or _is_an_icon(facts.step, part) and part.where == "inside":
        return ""
    inside = [facts.page.elements[at] for at in facts.page.descendants(facts.index)[:20]]
    if part.attribute == "id" and facts.step.acts and any(part.is_true_of(one) and one.takes_text for one in inside):
        return ""  # the id has moved from a widget's wrapper to its input
    if part.where == "inside":
        return f"nothing by {facts.face.describe()} has it"
    if wrong := _lost_number(facts, part):
        return wrong
    says_something = any(len(word) > 2 or not word.isascii() for word in telling_words(part.value or part.attribute))
    if is_generated(part.value) or part.value in ("odd", "even") or not (says_something or _mark(facts, part)):
        return ""
    # A control is known by its words and by what it does. Its container and classes say more only in a list of data.
    is_claim = not facts.step.acts or (
        is_data_item(facts.face) and bool(facts.face.record) and "/thead[" not in facts.face.path
    )
    elsewhere = [at for at, one in enumerate(facts.page.elements) if part.is_true_of(one)]
    if facts.step.acts and facts.recording and part.where == "self" and part.attribute == "class":
        # A class that no button has any more says nothing about this one.
        elsewhere = [at for at in elsewhere if facts.page.elements[at].role == facts.element.role]
    if part.where == "around" and not elsewhere and not is_numbered(part.value):
        elsewhere = [
            at
            for at, one in enumerate(facts.page.elements)
            if "id" in one.attrs and part.is_respelled_as("id", one.attrs["id"])
        ]
    # A dialog or menu may be drawn outside the element that holds the whole application.
    is_the_root = any(_holds_the_application(facts.page, at) for at in elsewhere[:1])
    if (
        is_the_root
        and part.where == "around"
        and any(
            facts.page.elements[at].fixed
            or facts.page.elements[at].is_dialog
            or facts.page.elements[at].role in ("menu", "listbox")
            for at in facts.line
        )
    ):
        return ""
    if elsewhere and (is_claim or part.qualifies or _is_in_a_counterpart(facts, part, elsewhere)):
        return (
            f"the page still has that, but not {'around' if part.where == 'around' else 'on'} {facts.face.describe()}"
        )
    if is_claim and part.where == "around" and (wrong := _other_section(facts)):
        return wrong
    return _lost_class(facts, part) if part.attribute == "class" and (is_claim or part.qualifies) else ""


def _holds_the_application(page: Page, index: int) -> bool:
    is_outermost = page.elements[page.parents[index]].tag == "body" and not page.elements[index].is_dialog
    return len(page.descendants(index)) > len(page.elements) / (4 if is_outermost else 2)


def _lost_number(facts: Facts, part: Part) -> str:
    """A number in a name is that of a record if the page showed it. With no recording, it may be."""
    wanted, recording = numbers_in([part.value]), facts.recording
    if recording:
        old = recording.sighting.target
        shown = [
            recording.scene.heading,
            recording.scene.url,
            old.record,
            old.section,
            old.dialog,
            old.label,
            old.caption,
        ]
        wanted &= numbers_in([*shown, *facts.step.parameters])
    elif is_generated(part.value) or part.attribute == "class":
        return ""
    face = facts.face
    marked = numbers_in_markup(facts.page.elements[at] for at in (*facts.own, *facts.line[1:6]))
    near = facts.record_texts[:12] if face.record else [facts.page.heading, face.caption]
    missing = wanted - marked - numbers_in([face.label, face.section, face.dialog, *near])
    if missing:
        return f"{face.describe()} does not belong to {min(missing)}"
    others = numbers_in([face.attrs.get(part.attribute, "")]) - wanted
    is_other = wanted and others and wanted.isdisjoint(numbers_in([face.label]) | numbers_in_markup([face]))
    return f"{face.describe()} is marked {min(others)}" if is_other and part.where == "self" else ""


def _is_in_a_counterpart(facts: Facts, part: Part, containers: list[int]) -> bool:
    """Whether it stands in a sibling of the container that is built like it, as one column of a board is."""
    page = facts.page

    def build(at: int) -> tuple[str, ...]:
        return re.sub(r"\d", "", page.elements[at].path), *page.elements[at].classes[:1]

    named = {build(at) for at in containers if page.elements[at].visible and page.elements[at].tag != "div"}
    return part.where == "around" and any(build(at) in named for at in facts.line[1:])


def _other_section(facts: Facts) -> str:
    before, now = facts.sighting.target.section if facts.sighting else "", facts.face.section
    still_there = before and before != now and any(one.section == before and one.visible for one in facts.page.elements)
    is_apart = still_there and now and before != facts.page.heading
    return f'{facts.face.describe()} no longer stands under "{before}"' if is_apart else ""


def _mark(facts: Facts, part: Part) -> Mark | None:
    marks = facts.recording.marks if facts.recording else []
    return next((mark for mark in marks if mark.name == part.value and (mark.told_apart or part.qualifies)), None)


def _lost_class(facts: Facts, part: Part) -> str:
    """A class that no element has any more was renamed, or else its condition holds nowhere."""
    recording = facts.recording
    mark = next((mark for mark in recording.marks if mark.name == part.value), None) if recording else None
    own = [facts.page.elements[at] for at in carriers(facts, part)]
    is_styled = part.value in facts.view.styled
    looks_the_same = mark is not None and any(one.paint == mark.paint for one in own if one.paint or not mark.paint)
    if is_styled and not looks_the_same and not (part.where == "self" and _is_named(facts) and not part.qualifies):
        return f"a stylesheet still has that, but {facts.face.describe()} does not"
    is_captioned = facts.is_value and has_own_caption(facts.face) and not (facts.face.column or facts.step.is_list)
    if not (part.qualifies or (mark and mark.told_apart and not is_captioned)) or (
        facts.step.acts and part.where == "self" and not is_styled
    ):
        return ""
    old = recording.sighting.target if recording else None
    alike = [one for one in own if mark and not set(one.classes).isdisjoint(mark.classes)] or own
    has_another = mark is not None and any(set(one.classes) - set(mark.classes) for one in alike)
    before, now = (
        (side.text if part.where == "self" else side.record) for side in (old or facts.element, facts.element)
    )
    same_words = re.sub(r"\d", "", before) == re.sub(r"\d", "", now)
    return "" if has_another and same_words else f"nothing shows that {facts.face.describe()} is still that"


def _is_named(facts: Facts) -> bool:
    """Whether its caption or its own words say what it is, so that its class need not."""
    return facts.recording is not None and bool(facts.face.column if facts.is_value else facts.face.interactive)


_CHECKS = {
    "unread": _unread,
    "words": _words,
    "state": _state,
    "address": _address,
    "attribute": _attribute,
    "name": _name,
}
