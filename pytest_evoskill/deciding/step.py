"""What the gate is given: a step, what is remembered about it, a view of the page, and a proposal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

import msgspec
from msgspec.structs import replace

from ..matching.demands import record_words
from ..matching.lists import any_item
from ..matching.verdict import Purpose, Sighting
from ..page.elements import Element, Page, shorten
from ..page.locators import Locator
from ..skills.baseline import Recording
from ..skills.retrieval import Fit
from ..skills.schema import Cause

if TYPE_CHECKING:
    from ..matching.ranker import Ranker

Move = Literal["use", "reveal", "hover", "scroll", "dismiss", "wait"]


class Diagnosis(msgspec.Struct, frozen=True):
    cause: Cause
    summary: str
    evidence: list[str] = []


class Step(msgspec.Struct, frozen=True):
    """One call of a test. Its texts are redacted, and it leaves out the frame or element that is searched in."""

    locator: Locator
    purpose: Purpose
    is_list: bool = False
    is_assertion: bool = False
    is_strict: bool = False  # several matches are an error
    needs_visible: bool = False
    option: str = ""  # the value or label to choose
    option_by_label: bool = True
    parameters: Sequence[str] = ()
    name: str = ""  # what the source calls the locator
    stale_words: str | None = None  # for an element that has gone stale: its words and its record's, when found

    @property
    def acts(self) -> bool:
        return self.purpose in ("click", "enter") and not (self.is_list or self.is_assertion)


class Memory(msgspec.Struct, frozen=True):
    recording: Recording | None = None
    approved: Sequence[Sighting] = ()  # how the element looked when a promoted skill repaired it
    latest: Sighting | None = None  # how it looked when it was last repaired
    rejected: Sequence[Fit] = ()
    avoid: Sequence[str] = ()  # the markup of elements that were picked before, wrongly
    pressed: Sequence[Locator] = ()  # by the test, in its last steps
    dialogs: Sequence[str] = ()  # that the test has worked in
    mentioned: str = ""  # the addresses and locators that the test has asked for
    followed: Locator | None = None  # the step's locator, starting at what its container became earlier in the test
    ranker: Ranker | None = None
    stored: Recording | None = None  # `recording` as it is kept, with the page's values withheld

    def sighting_for(self, step: Step) -> Sighting | None:
        """The element's latest look, tied to its record in the way that the locator is."""
        if self.recording is None:
            return None
        sighting = self.latest or self.recording.sighting
        if self.recording.layout:
            return any_item(sighting)
        # A row that the locator picks by its words is that row, whatever number it has in this run.
        asked = [words.casefold() for words in record_words(step.locator)]
        key = [cell for cell in sighting.target.record.split(" | ") if cell.casefold() in asked]
        if not key:
            return sighting
        target, face = (part and replace(part, record=" | ".join(key)) for part in (sighting.target, sighting.face))
        return replace(sighting, target=target or sighting.target, face=face, key=key)


class View(msgspec.Struct, frozen=True):
    """The page, and what the test's own locator finds on it."""

    page: Page
    found: Sequence[int] = ()
    root: int | None = None  # the element that is searched in
    cover: int = -1  # what would take a click on the first that was found
    styled: Sequence[str] = ()  # the locator's classes that a stylesheet still has
    located: Mapping[Locator, tuple[Sequence[int], int]] = {}  # what other locators find, and what covers that


class Proposal(msgspec.Struct, frozen=True):
    """One move. `use` is the last, and sends the test's own call; the others clear the way for it."""

    do: Move
    locator: Locator | None = None  # redacted; for `use`, without the frame or element that is searched in
    found: Sequence[int] = ()  # what the driver finds with it
    words: str = ""  # of the first of those, as in `Step.stale_words`
    fit: Fit | None = None  # the stored skill that it comes from
    option: str = ""  # to choose in place of the test's
    label: tuple[Locator, int] | None = None  # to click in place of the box, and what that finds
    until: Locator | None = None  # what should then become ready
    back: Locator | None = None  # what to press to close it again
    is_vouched_for: bool = False  # a language model says that the new words mean the old
    early: bool = False  # the original still has time, and nothing yet proves that the application changed


def element_name(recording: Recording | None) -> str:
    """What a locator used to find, in the words that a skill's trigger uses. Values that are read are left out."""
    if recording is None or recording.is_healed:
        return ""
    target: Element = recording.sighting.face or recording.sighting.target
    key = recording.sighting.key
    if recording.purpose == "read" or recording.layout:
        label = target.name if target.takes_text else target.column or ("" if recording.layout else target.caption)
        target, key = replace(target, name="" if any(map(str.isdigit, label)) else label, text="", caption=""), []
    return target.describe() + (f' of "{shorten(" | ".join(key), 40)}"' if key else "")
