"""The one gate. Every proposal meets every check that its move has, each time, wherever it came from.

The executor takes only an `Admitted`, and only `admit` makes one.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..page.uncollected import uncollected
from .checks import (
    answer,
    claims,
    constraints,
    duplicates,
    flow,
    likeness,
    option,
    reach,
    record,
    scene,
    stale,
    timing,
    value,
    vetoes,
    words,
)
from .facts import Facts
from .reasons import DISCLOSES, reason_for
from .step import Diagnosis, Memory, Proposal, Step, View

Check = Callable[[Facts], Diagnosis | None]

_OF_ANY_MOVE: list[Check] = [scene.check, vetoes.check, flow.check]
_OF_THE_ELEMENT: list[Check] = [
    module.check
    for module in (
        likeness,
        claims,
        record,
        answer,
        value,
        words,
        duplicates,
        reach,
        option,
        stale,
        constraints,
        timing,
    )
]
_SEAL = object()


@dataclass(frozen=True)
class Admitted:
    proposal: Proposal
    step: Step
    reason: str  # what shows that it is the same element
    seal: object

    def __post_init__(self) -> None:
        if self.seal is not _SEAL:
            raise TypeError("only the gate admits a repair")

    @property
    def must_open_the_same(self) -> bool:
        """Its words changed, and it was let through only because it does no more than show something."""
        return self.reason == DISCLOSES


@dataclass(frozen=True)
class Refused:
    objections: list[Diagnosis]

    @property
    def diagnosis(self) -> Diagnosis:
        first, *others = self.objections
        return Diagnosis(first.cause, first.summary, [*first.evidence, *(other.summary for other in others)])


def other_words(step: Step, memory: Memory, view: View, index: int) -> Diagnosis | None:
    """Why `admit` would refuse this element for its words, whatever locator found it. It admits nothing."""
    facts = Facts(step, memory, view, Proposal("use", step.locator, [index]))
    return words.check(facts) or likeness.other_words(facts)


@uncollected()
def admit(step: Step, memory: Memory, view: View, proposal: Proposal) -> Admitted | Refused:
    facts, uses = Facts(step, memory, view, proposal), proposal.do == "use"
    if proposal.do not in ("scroll", "wait") and (not proposal.found or min(proposal.found) < 0):
        return Refused([Diagnosis("removed", f"{proposal.locator} finds nothing that can be checked")])
    if objections := [found for check in (*_OF_ANY_MOVE, *_OF_THE_ELEMENT * uses) if (found := check(facts))]:
        return Refused(objections)
    return Admitted(proposal, step, reason_for(facts) if uses else "", _SEAL)
