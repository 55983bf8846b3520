"""Name the cause, once it is known what became of the element."""

from __future__ import annotations

import re

from ..deciding.step import Diagnosis
from ..matching.demands import final_words, parts_of, says, words_in
from ..matching.units import label_of, units_of
from ..matching.verdict import Sighting, Verdict
from ..matching.vocabulary import tokens
from ..page.elements import Page, shorten
from ..page.locators import Locator, css_string
from ..page.query import realm
from ..page.syntax import attribute_of, satisfies

_STEP_MARK = re.compile(r"(?:^|[\s_-])(?:step|stage|wizard)s?(?:$|[\s_\d-])", re.IGNORECASE)
_STEP_TEXT = re.compile(r"\bstep \d+\b", re.IGNORECASE)


def name_change(locator: Locator, sighting: Sighting | None, page: Page, index: int, by_value: bool) -> Diagnosis:
    """Why the locator no longer finds the element that is now at `index`."""
    new = units_of(page).face(index)
    old = sighting and (sighting.face or sighting.target)
    lost_words = [words for words in final_words(locator) if not says(new, words)]
    before, after = label_of(old) if old else "".join(lost_words[:1]), label_of(new)
    if (lost_words or (old and final_words(locator))) and not by_value and before != after:
        return Diagnosis("reworded", f'"{shorten(before, 50)}" now reads "{shorten(after, 50)}"')
    anchors = [words for link in locator.links for words in words_in(link) if words not in final_words(locator)]
    if lost := next((w for w in anchors if not any(w in e.text or w in e.name for e in page.elements)), ""):
        return Diagnosis("reworded", f'the words "{shorten(lost, 50)}" beside it changed')
    if old and realm(old.path).count("#") != realm(new.path).count("#"):
        return Diagnosis("restructured", "it moved across a frame or shadow root")
    line = [page.elements[at] for at in (index, *page.ancestors(index), *page.descendants(index)[:20])]
    for part in _parts_in(locator):
        name, value = attribute_of(part) or ("", "")
        if value and not any(satisfies(element, part) for element in line) and not _is_elsewhere(page, name, value):
            own = name != "class" and old and value in old.attrs.get(name, "") and new.attrs.get(name)
            return Diagnosis("renamed", f'the {name} "{value}" ' + (f'is now "{own}"' if own else "is gone"))
    if old and (old.role or old.tag) != (new.role or new.tag):
        return Diagnosis("restructured", f"the {old.role or old.tag} is now a {new.role or new.tag}")
    if old and not by_value and tokens(before) != tokens(after):
        return Diagnosis("reworded", f'"{shorten(before, 50)}" now reads "{shorten(after, 50)}"')
    return Diagnosis("restructured", "the markup around it changed")


def _parts_in(locator: Locator) -> list[str]:
    """Innermost first, since the element's own says most."""
    parts = [
        [f"[data-testid={css_string(link.value)}]"] if link.kind == "test_id" else parts_of(link)
        for link in locator.links
    ]
    return [part for group in reversed(parts) for part in reversed(group)]


def _is_elsewhere(page: Page, name: str, value: str) -> bool:
    """A container's id that is still on the page was not renamed: the element moved out of it."""
    return name == "id" and any(e.attrs.get("id") == value and not e.interactive for e in page.elements)


def name_absence(sighting: Sighting | None, page: Page, verdict: Verdict) -> Diagnosis:
    """Why nothing can stand in for the element."""
    best = verdict.ranked[0] if verdict.ranked else None
    sought = sighting.target.describe() if sighting else "it"
    if (
        best
        and sighting
        and best.objection in ("opposite", "other-record")
        and not _was_there(sighting, page, best.index)
    ):
        what = page.elements[best.index].describe()
        return Diagnosis("behaviour-changed", f"{what} stands in its place, and {best.reason}", verdict.why)
    open_ones = [c for c in verdict.ranked if not c.objection and c.probability >= 0.25]
    if len(open_ones) > 1 and open_ones[0].probability + open_ones[1].probability > 0.8:
        return Diagnosis("ambiguous", "two elements fit about equally", verdict.why)
    if sighting and (step := _current_step(page)):
        return Diagnosis("reordered", f'{sought} is not on this step of the flow, which is "{step}"', verdict.why)
    if sighting is None:
        return Diagnosis("removed", "nothing on the page surely is what it describes", verdict.why)
    return Diagnosis("removed", f"{sought} is gone", verdict.why)


def _was_there(sighting: Sighting, page: Page, index: int) -> bool:
    """A sibling that was always there has not taken the element's place."""
    new, old = units_of(page).face(index), sighting.face or sighting.target
    key = new.record.partition(" | ")[0]
    same = [other for other in sighting.context if label_of(other)[:40] == label_of(new)[:40]]
    if sighting.key and new.record and sighting.key[0] not in new.record:
        return True  # another row moved up
    if label_of(old) == label_of(new):
        return sighting.twins > 0 and (not same or any(other.record.startswith(key) for other in same))
    return bool(same)


def _current_step(page: Page) -> str:
    """The step that the page is on, if it is one of a flow."""
    current = [
        element
        for element in page.elements
        if element.visible
        and (
            element.attrs.get("aria-current") == "step"
            or _STEP_TEXT.search(element.own_text)
            or (element.role == "heading" and _STEP_MARK.search(element.scope))
        )
    ]
    return shorten(current[0].text, 60) if current else ""


def closed_step(page: Page, index: int) -> str:
    """The name of the step of a flow that hides this element, if one does."""
    for at in page.ancestors(index):
        holder = page.elements[at]
        marks = " ".join([holder.attrs.get("id", ""), *holder.classes, *holder.attrs])
        if not holder.visible and _STEP_MARK.search(marks):
            headings = (page.elements[i] for i in page.descendants(at))
            title = next((e.text for e in headings if e.role == "heading" or e.tag == "legend"), "")
            return shorten(holder.name or title or holder.attrs.get("id", "another step"), 60)
    return ""
