"""What the checks share about one proposal. Each part is worked out once, and only if a check asks for it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from ..matching.traits import is_by_place
from ..matching.units import Units, is_control, kind_of, units_of
from ..matching.verdict import Purpose, Sighting
from ..matching.words import meaning
from ..page.elements import Element, Page
from ..skills.baseline import Recording
from .step import Memory, Proposal, Step, View

_MOST_IN_A_RECORD = 200  # elements


@dataclass(frozen=True)
class Facts:
    step: Step
    memory: Memory
    view: View
    proposal: Proposal

    @property
    def page(self) -> Page:
        return self.view.page

    @property
    def units(self) -> Units:
        return units_of(self.page)

    @property
    def recording(self) -> Recording | None:
        return self.memory.recording

    @property
    def index(self) -> int:
        return self.proposal.found[0]

    @property
    def element(self) -> Element:
        return self.page.elements[self.index]

    @cached_property
    def subject(self) -> int:
        """What to compare. For an action that is the control, unless the test aimed at some words inside it."""
        if not self.step.acts:
            return self.index
        actor, old = self.units.actor(self.index), self.sighting and (self.sighting.face or self.sighting.target)
        inside = self.page.descendants(actor)[:50] if old and old.text and not is_control(old) else ()
        return next((at for at in inside if old and self.page.elements[at].text == old.text), actor)

    @cached_property
    def face(self) -> Element:
        return self.units.face(self.subject)

    @cached_property
    def sighting(self) -> Sighting | None:
        return self.memory.sighting_for(self.step)

    @property
    def looks(self) -> list[Sighting]:
        """How the element was recorded, and each later look of it that was approved."""
        return [self.recording.sighting, *self.memory.approved] if self.recording else []

    @property
    def purpose(self) -> Purpose:
        """The items of a list are content, as a value that is read is."""
        is_item = self.recording and self.recording.layout and not self.step.acts
        return "read" if self.step.is_list or is_item else self.step.purpose

    @property
    def is_value(self) -> bool:
        return is_by_place((self.sighting.face or self.sighting.target) if self.sighting else self.face, self.purpose)

    @property
    def is_field(self) -> bool:
        return kind_of(self.face) in ("field", "choice", "toggle")

    @cached_property
    def line(self) -> list[int]:
        return [self.index, *self.page.ancestors(self.index)]

    @cached_property
    def own(self) -> list[int]:
        """The elements that make up the candidate: its wrappers, its control and its icon."""
        heads = (self.units.head[self.index], self.units.actor(self.index), self.units.head[self.subject])
        return list(dict.fromkeys([self.index, *(at for head in heads for at in self.units.members[head])]))

    @cached_property
    def holder(self) -> int:
        """Its row or card, or else what closely holds it."""
        elements, key = self.page.elements, self.element.record.partition(" | ")[0]
        rows = (at for at in self.line if elements[at].role == "row")
        cards = (at for at in self.line[1:] if key and key in elements[at].text and not elements[at].interactive)
        return next(chain(rows, cards), self.line[min(4, len(self.line) - 1)])

    @cached_property
    def record_texts(self) -> list[str]:
        inside = islice(chain([self.holder], self.page.descendants(self.holder)), _MOST_IN_A_RECORD)
        return [text for at in inside for text in (self.page.elements[at].text, self.page.elements[at].name) if text]

    @cached_property
    def context(self) -> frozenset[str]:
        """What the place of the candidate says anyway, so that its label may say it or not."""
        face = self.face
        # A label may be all that its row holds. What is new in the row cannot vouch for what is new in the label.
        before = {word for look in self.looks for word in meaning(look.target.record)}
        cells = (
            cell
            for cell in face.record.split(" | ")
            if cell not in (face.text, face.name) and (not before or before.issuperset(meaning(cell)))
        )
        places = (self.page.heading, face.section, face.dialog, face.column, *cells)
        return frozenset(word for text in places for word in meaning(text))
