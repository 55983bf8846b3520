"""Something that is shown twice may be the bug, and so may an error that stands beside what was expected."""

from __future__ import annotations

import re

from ...matching.context import was_there
from ...matching.demands import final_links
from ...matching.tones import tone_of
from ...matching.units import label_of
from ...page.locators import Locator
from ...page.query import try_find
from ..facts import Facts
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    page, recording, found = facts.page, facts.recording, facts.proposal.found
    if facts.step.is_list or (recording and recording.layout):
        return None
    if len(found) > 1 and (facts.step.is_strict or facts.proposal.locator != facts.step.locator):
        return Diagnosis("ambiguous", f"{facts.proposal.locator} finds {len(found)} elements")
    narrowed = [at for at in facts.view.found if at not in found and at >= 0 and page.elements[at].visible]
    for other in () if facts.step.acts else (*narrowed, *_newcomers(facts)):
        is_an_alert = page.elements[other].role == "alert" or tone_of(page, other) in ("an error", "a warning")
        if is_an_alert and page.elements[other].text:
            return Diagnosis("ambiguous", f"it also finds {page.elements[other].markup()}, which may report an error")
    was_alone = recording is not None and not recording.sighting.twins and recording.count == 1
    twins = facts.units.twins(facts.index) if was_alone and label_of(facts.face) and not facts.is_value else []
    for other in [at for at in narrowed if _is_built_alike(facts, at)] + [at for at in twins if _is_a_copy(facts, at)]:
        if not facts.step.acts or _is_a_copy(facts, other):
            return Diagnosis("ambiguous", f"{facts.face.describe()} is there twice, and one of them may be a duplicate")
    return None


def _newcomers(facts: Facts) -> list[int]:
    """What the locator's own last part finds beside the element now, and did not when it was recorded."""
    page, sighting = facts.page, facts.sighting
    if facts.view.found or (facts.recording and facts.recording.count > 1):
        return []
    found = try_find(page, Locator(final_links(facts.step.locator)), facts.view.root)
    return [
        at
        for at in (found if facts.index in found else ())
        if (other := page.elements[at]).visible
        and at != facts.index
        and other.section == facts.element.section
        and not (sighting and was_there(sighting, other.text, True, bool(other.dialog)))
    ]


def _is_built_alike(facts: Facts, other: int) -> bool:
    one, two = facts.units.face(facts.index), facts.units.face(other)
    same_place = (one.role, one.section, one.dialog, one.column) == (two.role, two.section, two.dialog, two.column)
    return same_place and (re.sub(r"\d", "", one.path) == re.sub(r"\d", "", two.path) or one.label == two.label)


def _is_a_copy(facts: Facts, other: int) -> bool:
    """Whether the two, and their records, differ in no more than their numbers."""
    one, two = facts.units.face(facts.index), facts.units.face(other)
    texts = {re.sub(r"\d+", "", f"{side.path} {label_of(side)} {side.record}") for side in (one, two)}
    return (
        len(texts) == 1
        and _is_built_alike(facts, other)
        and (bool(one.record) or not facts.step.acts or other in facts.view.found)
    )
