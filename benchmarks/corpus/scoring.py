"""Heal broken steps as a run does after its timeout: choose, write a locator, and meet the gate.

There is no browser, so nothing is opened or awaited, and what a healed action then does is not checked.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from pytest_evoskill.deciding.gate import Admitted, admit
from pytest_evoskill.deciding.step import Memory, Proposal
from pytest_evoskill.healing.proposing.choosing import choose
from pytest_evoskill.healing.proposing.locators import locators_for
from pytest_evoskill.matching.matcher import MORE_FOR_A_VALUE
from pytest_evoskill.matching.ranker import Ranker
from pytest_evoskill.matching.units import units_of
from pytest_evoskill.page.query import try_find
from pytest_evoskill.page.writing import same_elements

from .steps import Broken, broken_steps


class Result(NamedTuple):
    step: str
    fate: str
    was_run: bool
    outcome: str  # right, wrong or missed; where the target is gone, refused or false
    why: str
    probability: float  # of the best candidate, less what a value needs more

    def at(self, threshold: float) -> Result:
        """As it would have ended under a higher threshold."""
        refusal = "missed" if self.fate == "kept" else "refused"
        return self if self.probability >= threshold else self._replace(outcome=refusal)


def is_right(broken: Broken, found: Sequence[int]) -> bool:
    page, units = broken.view.page, units_of(broken.view.page)

    def same(one: int, other: int) -> bool:
        is_nested = page.contains(one, other) or page.contains(other, one)
        if broken.step.acts:
            return units.actor(one) == units.actor(other) or (
                is_nested and units.actor(max(one, other)) == min(one, other)
            )
        return is_nested and page.elements[one].text == page.elements[other].text

    if broken.step.is_list:
        return len(found) == len(broken.answers) and all(map(same, found, broken.answers))
    return any(same(found[0], answer) for answer in (*broken.answers, *broken.also))


def heal(broken: Broken, memory: Memory) -> Result:
    step, view, page = broken.step, broken.view, broken.view.page
    choice, found = choose(step, memory, view), []
    best = choice.verdict.pick or next(iter(choice.verdict.ranked), None)
    why = f"gate: {choice.doubt.summary}" if choice.doubt else "no pick: " + "; ".join(choice.verdict.why[:1])
    if choice.targets:
        written = islice(locators_for(step, memory, view, choice), 25)
        new = next((one for one in written if same_elements(page, try_find(page, one), choice.targets)), None)
        verdict = new and admit(step, memory, view, Proposal("use", new, choice.targets))
        if isinstance(verdict, Admitted):
            found, why = choice.targets, f"admitted {new}: {verdict.reason}"
        else:
            why = f"gate: {verdict.diagnosis.summary}" if verdict else "no locator"
    if broken.answers:
        outcome = "missed" if not found else "right" if is_right(broken, found) else "wrong"
        why += f" [is {page.elements[broken.answers[0]].markup()}]"
        why += " [best is right]" * bool(best and is_right(broken, choice.targets or [best.index]))
    else:
        # A cell that is left empty is the right one, and fails the test by itself.
        is_emptied = (
            step.purpose == "read"
            and found
            and not (page.elements[found[0]].text or page.elements[found[0]].interactive)
        )
        outcome = "false" if found and not is_emptied else "refused"
    why += f" [was {broken.memory.recording.sighting.target.markup()}]"
    margin = MORE_FOR_A_VALUE * (step.purpose == "read")
    return Result(str(broken), broken.fate, broken.was_run, outcome, why, best.probability - margin if best else 0.0)


def results_of(name: str, ranker: Ranker | None = None, *, cold: bool = False) -> list[Result]:
    return [heal(one, Memory() if cold else replace(one.memory, ranker=ranker)) for one in broken_steps(name)]


def table(results: Mapping[str, Sequence[Result]]) -> str:
    rows = {**results, "All": [result for own in results.values() for result in own]}
    rows["Confirmed by running"] = [result for result in rows["All"] if result.was_run]
    lines = ["| Application | Broken steps | Right | Wrong | False heals: gone | removed | swapped |", "|---" * 7 + "|"]
    for name, own in rows.items():
        fates, tally = Counter(one.fate for one in own), Counter((one.fate, one.outcome) for one in own)
        right = f"{tally['kept', 'right']} ({tally['kept', 'right'] / max(fates['kept'], 1):.1%})"
        false = " | ".join(f"{tally[fate, 'false']} of {fates[fate]}" for fate in ("gone", "removed", "swapped"))
        lines.append(f"| {name} | {fates['kept']} | {right} | {tally['kept', 'wrong']} | {false} |")
    return "\n".join(lines)
