"""Gather what is known about one step: its recording, how its element has looked since, and what it is not."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from ...deciding.step import Memory, Step, element_name
from ...page.elements import Page
from ...page.withholding import shown_again
from ...skills.baseline import Recording
from ...skills.cases import Case
from ...skills.lifecycle import is_evolved
from ...skills.schema import Skill
from ..context import Context
from ..journal import Done, Recalled, Visited
from ..observing.varying import with_these_values
from ..verifying.absence import followed


def step_of(context: Context, memory: Memory) -> Step:
    call, redactor = context.call, context.journal.redactor
    is_one = call.is_list and memory.recording is not None and memory.recording.layout is None
    return Step(
        context.redacted(call.locator[call.fixed :]),
        context.purpose_by(memory.recording),
        call.is_list and not is_one,
        call.is_assertion or is_one,
        call.is_strict or is_one,
        call.needs_visible,
        redactor(call.option),
        call.option_by_label,
        [redactor(value) for value in context.parameters.values()],
        context.source_name,
    )


def recall(context: Context, page: Page) -> Memory:
    journal, recording, fits = context.journal, recording_of(context), context.fits_here
    cases = [
        (skill, case, shown_again(journal.redactor.renewed(case.after), page))
        for skill, case in _cases(context)
        if skill.trigger.element == element_name(recording) or not skill.trigger.element
    ]
    presses = list(takewhile(lambda move: isinstance(move, Done), reversed(journal.moves)))[:4]
    door, successor = context.door, followed(journal, context.call.locator)
    pressed = [move.used[len(door) :] for move in presses if isinstance(move, Done) and move.used[: len(door)] == door]
    visits = (
        visit.url.partition("//")[2].partition("/")[2] if "//" in visit.url else visit.url
        for visit in journal.all(Visited)
    )
    return Memory(
        shown_again(recording, page),
        approved=[look for skill, case, look in cases if is_approved(skill, case)],
        latest=cases[-1][2] if cases else None,
        rejected=[fit for fit in fits if fit.skill.status == "rejected" and not is_evolved(fit.skill)],
        avoid=[
            *context.project.lifecycle.counters.avoid.get(avoid_key(context), []),
            *(line for fit in fits for line in fit.skill.avoid),
        ],
        pressed=list(map(context.redacted, pressed)),
        dialogs=[done.dialog for done in journal.all(Done) if done.dialog],
        mentioned=" ".join([*visits, *(str(done.written) for done in journal.all(Done))]),
        followed=successor and context.redacted(successor[context.call.fixed :]),
        ranker=context.project.ranker,
        stored=recording,
    )


def is_approved(skill: Skill, case: Case) -> bool:
    was_vouched_for = skill.reflection.model and (case.purpose == "read" or case.after.target.takes_text)
    return "promoted" in (skill.status, skill.retired_from) or bool(was_vouched_for)


def recording_of(context: Context) -> Recording | None:
    recording = _best_recording(context)
    return recording if recording is None or recording.key.test else context.journal.redactor.renewed(recording)


def _best_recording(context: Context) -> Recording | None:
    """This step's own. Failing that, one that leaves no doubt which element it is about."""
    exact = context.exact
    if exact and exact.need == "element" and context.is_of(exact):
        return exact
    if exact and exact.need == "absence":
        return None
    baseline, test, shape = context.project.baseline, context.began.owner, context.began.shape
    own = [one for key, one in context.recordings.items() if key.case == test.case]
    for known in (own, baseline.inherited.values()):
        usable = [
            one
            for one in known
            if one.key.shape == shape
            and one.need == "element"
            and one.is_list == context.call.is_list
            and context.is_of(one)
        ]
        here = [one for one in usable if one.scene.route == context.route]
        same_step = [one for one in usable if one.key.turn == context.key.turn]
        first_here = [one for one in usable if one.first_test == test.test]
        for group in (same_step, [one for one in first_here if one in here], here, first_here):
            group = [one for one in group if one.key.client == context.key.client] or group
            if len({(one.sighting.target.describe(), *one.sighting.key) for one in group}) == 1:
                context.journal.add(Recalled(group[0].key))
                return group[0]
    from_a_case = next((_from_a_case(context, skill, case) for skill, case in _cases(context)), None)
    return from_a_case or (with_these_values(exact, context) if exact and exact.need == "element" else None)


def _cases(context: Context) -> Iterator[tuple[Skill, Case]]:
    """The evidence of the skills that have repaired this very locator on this route, oldest first."""
    fits = context.fits_here
    # A skill that a rule or a new version replaced was right, though it is retired.
    replaced = {id for fit in context.all_fits if fit.skill.status == "promoted" for id in fit.skill.parents}
    for skill in sorted((fit.skill for fit in fits if fit.reach == "scene"), key=lambda skill: skill.version):
        is_trusted = skill.status in context.project.policy.uses or (skill.status == "retired" and skill.id in replaced)
        case = context.project.case_of(skill) if is_trusted else None
        if (
            case
            and case.is_list == context.call.is_list
            and context.journal.redactor.could_be(case.locator, str(context.call.locator))
        ):
            yield skill, case


def _from_a_case(context: Context, skill: Skill, case: Case) -> Recording:
    """A skill's evidence says what its element is. What that did holds only for the tests that were healed with it."""
    if case.recording:
        return (
            case.recording
            if case.recording.test == context.journal.function
            else replace(case.recording, behaviour=None)
        )
    return case.as_recording(context.key, with_behaviour=context.has_used(skill))


def avoid_key(context: Context) -> str:
    return f"{context.route} {context.redacted(context.call.locator)}"


def predecessor(context: Context, recording: Recording | None) -> Skill | None:
    """The latest skill for this very element, which a new repair would replace."""
    own = [
        fit.skill
        for fit in context.fits_here
        if fit.reach == "scene" and fit.skill.trigger.element == element_name(recording)
    ]
    return max((skill for skill in own if skill.status != "rejected"), key=lambda skill: skill.version, default=None)
