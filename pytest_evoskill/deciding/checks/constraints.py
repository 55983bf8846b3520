"""A stored skill serves only the element that it names."""

from __future__ import annotations

from ...matching.vocabulary import tokens
from ..facts import Facts
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    fit, face = facts.proposal.fit, facts.face
    if fit and not (fit.allows(face) or fit.allows(facts.units.face(facts.index))):
        return Diagnosis("removed", f"{face.describe()} does not meet the constraints of skill {fit.skill.id}")
    # A value that the test put in must be the element's whole word: XL is not XXL.
    own = set(tokens(" ".join([face.label, face.record, *face.attrs.values()])))
    for value in facts.step.parameters if facts.recording is None else ():
        if value.casefold() in face.label.casefold() and not set(tokens(value)) <= own:
            return Diagnosis("behaviour-changed", f'{face.describe()} only has "{value}" inside another word')
    return None
