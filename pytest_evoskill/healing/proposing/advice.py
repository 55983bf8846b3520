"""A second opinion from a language model, for what the matcher cannot settle.

Its choice is one more proposal for the gate. It only chooses among what is offered,
and is shown neither our scores nor what the test expects.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from ...deciding.gate import Admitted, admit
from ...deciding.step import Memory, Proposal, Step, View, element_name
from ...diagnosis.advisor import offers
from ...diagnosis.advisor.questions import Description, Question
from ...diagnosis.diff import dom_diff
from ...matching.demands import final_words
from ...matching.matcher import match
from ...matching.traits import is_by_place
from ...matching.units import units_of
from ...matching.verdict import Candidate, Verdict
from ...matching.words import likeness
from ...page.elements import shorten
from ...page.scenes import route_of
from ...page.withholding import Withholder
from ..context import Context
from ..journal import Done
from ..keeping.needed_words import needed_words
from ..observing.views import look
from ..repairs import Search
from .choosing import Choice, avoided

_MOST_CANDIDATES = 5
_MOST_OPENERS = 8
_LAST_STEPS = 4
_PAST_CASES = 3
_STEPS = {"click": "click it", "enter": "type into it, or choose one of its options", "read": "read its value"}


class Advice(msgspec.Struct, frozen=True):
    model: str
    choice: Choice  # the element that it picked, once that has passed the guards
    opener: int | None = None  # or else, a control that discloses, to be opened before looking again


class Offer(msgspec.Struct, frozen=True):
    """A question, and the element that each id in it stands for."""

    question: Question
    indexes: dict[str, int]


async def second_opinion(context: Context, view: View, search: Search, choice: Choice) -> Advice | None:
    advisor, step = context.project.advisor, search.step
    if advisor is None:
        return None

    def may_open(index: int) -> bool:
        verdict = admit(step, search.memory, view, Proposal("reveal", found=[index]))
        return isinstance(verdict, Admitted) and not search.has_tried("advice")

    if (offer := offer_for(step, search.memory, view, may_open)) is None:
        return None
    question = offer.question
    if step.purpose != "read":  # a locator or an earlier case may spell out the value that is expected
        question.last_steps, question.past_cases = _last_steps(context), _past_cases(context, search.memory)
    answer = await context.browser.off_loop(lambda: advisor.ask(question))
    if answer is None or (index := offer.indexes.get(answer.reply.choice)) is None:
        return None
    if not await _is_unchanged(context, step, view, index):
        return None
    if answer.reply.choice in question.openers:
        return Advice(answer.model, choice, index)
    ranked = choice.verdict.ranked
    pick = next((candidate for candidate in ranked if candidate.index == index), Candidate(index, 0.0))
    others = [candidate for candidate in ranked if candidate is not pick]
    pick = replace(pick, objection=None, reason="")
    quoted = ", ".join(f'"{shorten(quotation, 50)}"' for quotation in answer.reply.evidence[:4])
    why = [f"{answer.model} judged it {answer.reply.cause}, citing {quoted}", f"what was sent: {answer.record}"]
    return Advice(answer.model, Choice(Verdict(pick, [pick, *others], choice.verdict.gone, why=why), [index]))


def offer_for(step: Step, memory: Memory, view: View, may_open: Callable[[int], bool]) -> Offer | None:
    """None where there is nothing for language to settle. It needs no browser."""
    page, recording, sighting, units = view.page, memory.recording, memory.sighting_for(step), units_of(view.page)
    # A list heals by its structure, and the words of an element that is only checked for must stay.
    if recording is None or sighting is None or recording.layout or step.is_list or step.purpose == "see":
        return None
    old = sighting.face or sighting.target
    if step.purpose == "read" and final_words(step.locator) and not old.takes_text:
        return None
    by_place = is_by_place(old, step.purpose)
    shown = _stand_ins(step, memory, view, hidden=False)
    if by_place:
        held = [old.text, *(page.elements[index].text for index in shown)]
        before = offers.describe_value(old, held)
        described = {index: offers.describe_value(units.value_face(index), held) for index in shown}
        candidates = {index: told for index, told in described.items() if "caption" in told and "caption" in before}
        closed = []
    else:
        before = offers.describe_control(old)
        candidates = {index: offers.describe_control(units.face(index)) for index in shown}
        unseen = (index for index in _stand_ins(step, memory, view, hidden=True) if not page.elements[index].visible)
        closed = list(filter(may_open, offers.openers(sighting, page, unseen)))
    picks = _numbered("c", candidates, _MOST_CANDIDATES)
    openers = {index: offers.describe_control(units.face(index)) for index in closed}
    reveals = _numbered("o", openers, _MOST_OPENERS)
    if not picks and not reveals:
        return None
    withhold = Withholder(page, [recording.locator, *needed_words(sighting, step.purpose, is_item=False)]).text

    def without_values(told: Description) -> Description:
        return {part: withhold(text) if part in ("row", "text", "title") else text for part, text in told.items()}

    question = Question(
        step=_STEPS[step.purpose],
        route=route_of(page.url),
        before=without_values(before),
        diff=[] if by_place else list(map(withhold, dom_diff(recording, page, None))),
        candidates={name: without_values(candidates[index]) for name, index in picks.items()},
        openers={name: without_values(openers[index]) for name, index in reveals.items()},
    )
    return Offer(question, picks | reveals)


def _stand_ins(step: Step, memory: Memory, view: View, *, hidden: bool) -> list[int]:
    """The elements to use, of the units that may be offered."""
    page, sighting, purpose, units = view.page, memory.sighting_for(step), step.purpose, units_of(view.page)
    assert sighting is not None
    within = None if view.root is None else page.descendants(view.root)
    found = []
    for head in offers.stand_ins(sighting, page, purpose, within, hidden=hidden):
        parts = [at for at in (*units.members[head], units.actor(head)) if within is None or at in within]
        alone = match(sighting, page, purpose, within=parts, avoid=avoided(memory, page), hidden=hidden).ranked
        if alone and alone[0].objection != "avoided":
            found.append(alone[0].index)
    return found


def _numbered(prefix: str, described: dict[int, Description], most: int) -> dict[str, int]:
    """The best few, in page order, which hides our ranking. Between two that read the same it could only guess."""
    counts = Counter(map(str, described.values()))
    distinct = [index for index, told in described.items() if counts[str(told)] == 1 and len(told) > 1]
    return {f"{prefix}{number}": index for number, index in enumerate(sorted(distinct[:most]), 1)}


async def _is_unchanged(context: Context, step: Step, view: View, index: int) -> bool:
    """The page had seconds to move on: the original may have come, or the pick may be another thing by now."""
    now = await look(context)
    if now.found or now.page.parents != view.page.parents:
        return False
    parts = ["caption", "section", "column", "visible", "disabled", *("label", "record") * step.acts]
    return all(getattr(now.page.elements[index], part) == getattr(view.page.elements[index], part) for part in parts)


def _last_steps(context: Context) -> list[str]:
    """Presses only: the locator of a check holds what the test expects."""
    pressed = [done for done in context.journal.all(Done) if done.pressed][-_LAST_STEPS:]
    return [shorten(f"{done.action} {context.redacted(done.used)}", 200) for done in pressed]


def _past_cases(context: Context, memory: Memory) -> list[str]:
    """What became of the most similar other controls, and which such repairs a person rejected."""
    own, name = {fit.skill.id for fit in context.all_fits}, element_name(memory.stored)
    skills = [
        skill
        for skill in context.project.lifecycle.library.skills.values()
        if skill.id not in own
        and skill.status in ("promoted", "rejected")
        and skill.trigger.element
        and skill.constraints.label
        and (case := context.project.case_of(skill))
        and case.purpose in ("click", "enter")
    ]
    skills.sort(key=lambda skill: (-likeness(name, skill.trigger.element), skill.id))
    return [
        f"{skill.trigger.element} {'became' if skill.status == 'promoted' else 'did not become'} "
        f'{skill.constraints.role} "{skill.constraints.label}"'
        for skill in skills[:_PAST_CASES]
    ]
