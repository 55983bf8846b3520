"""The element must belong to the same row, card or numbered thing. Plot 18 is not Plot 17, nor 1042 104."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ...matching.context import was_there
from ...matching.demands import is_data_item, record_words
from ...matching.lists import like_items, skips_an_item
from ...matching.records import cells, shows, steady_cells
from ...page.elements import Element
from ...page.stability import is_generated
from ..facts import Facts
from ..step import Diagnosis

_NUMBER = re.compile(r"(?<![\d‹])\d+(?![\w›]*›)")
_NAMES_A_RECORD = re.compile(r"id|href|value|for|data-.*")


def check(facts: Facts) -> Diagnosis | None:
    recording = facts.recording
    if recording and recording.layout and recording.place is not None:
        items = like_items(facts.page, facts.index, recording.layout)
        if items and skips_an_item(facts.page, items, recording.place):
            return Diagnosis("removed", "the item in that place of the list no longer has it")
    if recording is None:
        return None
    checks = (
        (_other_section,) if recording.layout else (_only_record, _other_number, _other_of_a_series, _other_section)
    )
    wrong = next(filter(None, (one(facts) for one in checks)), "")
    return Diagnosis("behaviour-changed", f"{facts.face.describe()} {wrong}") if wrong else None


def numbers_in(texts: Iterable[str]) -> set[str]:
    return {number.lstrip("0") for text in texts for number in _NUMBER.findall(text)} - {""}


def numbers_in_markup(elements: Iterable[Element]) -> set[str]:
    return numbers_in(text for one in elements for name, text in one.attrs.items() if _NAMES_A_RECORD.fullmatch(name))


def _only_record(facts: Facts) -> str:
    """A row or card that stood alone has no key to tell it from others, but is a record all the same."""
    assert facts.sighting is not None
    old = facts.sighting.target
    is_item = is_data_item(old) and re.search(r"/(?:tr|li|article)\[", old.path)
    if (
        facts.sighting.key
        or not is_item
        or facts.face.role in ("tab", "menuitem", "option", "columnheader")
        or record_words(facts.step.locator)
    ):
        return ""
    names = [cell for cell in steady_cells(cells(old.record)) if cell not in (old.text, old.own_text, old.name)]
    # The first text of a list item may be one in its closed menu.
    if (
        names
        and "/li[" in old.path
        and not any(was_there(facts.sighting, names[0], text, bool(old.dialog)) for text in (True, False))
    ):
        return ""
    around = [
        *facts.record_texts,
        *cells(facts.face.record),
        facts.face.section,
        facts.face.caption,
        facts.page.heading,
    ]
    return f'does not belong to "{names[0]}"' if names and not shows(names[0], around) else ""


def _other_number(facts: Facts) -> str:
    """Its markup named the number that the page showed. It must not name another, while the page still shows that."""
    assert facts.recording is not None
    old, new = facts.recording.sighting.face or facts.recording.sighting.target, facts.face
    shown = numbers_in([facts.recording.scene.heading, old.section, old.dialog, *cells(old.record)[:1]])
    still_shown = numbers_in([facts.page.heading, new.section, new.dialog, *cells(new.record)[:1]])
    pinned, now = (numbers_in_markup([old]) & shown & still_shown) - numbers_in([old.text]), numbers_in_markup([new])
    others = {number for number in now - numbers_in_markup([old]) if len(number) > 1}
    return f"is marked {min(others)}, not {min(pinned)}" if pinned and others and pinned.isdisjoint(now) else ""


def _other_of_a_series(facts: Facts) -> str:
    """The fields of a form's repeated rows have no words to tell them apart, but are sent under numbered names."""
    assert facts.sighting is not None
    before, now = (side.attrs.get("name", "") for side in (facts.sighting.face or facts.sighting.target, facts.face))
    is_other = before != now and re.sub(r"\d+", "", before) == re.sub(r"\d+", "", now) and not is_generated(before)
    return f'is sent as "{now}", not "{before}"' if is_other and facts.sighting.twins and not facts.sighting.key else ""


def _other_section(facts: Facts) -> str:
    """One of several alike, or an item of a list, is known by the heading that it stands under."""
    assert facts.recording is not None
    sighting, new = facts.recording.sighting, facts.face
    before = (sighting.face or sighting.target).section
    if (
        not (sighting.twins or facts.recording.layout)
        or before in ("", facts.page.heading)
        or new.section in ("", before)
    ):
        return ""
    is_still_there = any(one.section == before and one.visible for one in facts.page.elements)
    was_another = any(was_there(sighting, new.section, is_text, bool(new.dialog)) for is_text in (True, False))
    return f'stands under "{new.section}", not "{before}"' if is_still_there and was_another else ""
