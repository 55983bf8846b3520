"""Propose a new repair from the page itself: who the element has become, and what stands in the way to it."""

from __future__ import annotations

from itertools import islice

from msgspec.structs import replace

from ...deciding import obstacles, widgets
from ...deciding.environment import failed_requests, wrong_page
from ...deciding.step import Diagnosis, Proposal, View
from ...diagnosis.causes import name_absence, name_change
from ...matching.options import options_of, successor
from ...matching.verdict import Verdict
from ...page.locators import Locator
from ...page.writing import same_elements
from ..context import Context
from ..observing.views import address, locate
from ..repairs import Idea, Move, Refusal, Search, Undo
from . import clearing
from .advice import second_opinion
from .choosing import Choice, choose, narrow, other_element
from .locators import locators_for

_MOST_TRIED = 25


async def propose(context: Context, view: View, search: Search) -> Idea | Refusal | Undo:
    page, memory = view.page, search.memory
    if search.objection and (last := search.tries[-1].idea).proposal.do == "use":
        return Refusal(search.objection, view, last.choice, last.proposal.found[0], last.model)
    if wrong := wrong_page(page, memory):
        return Refusal(wrong, view)
    choice = _choose(context, view, search)
    failing = failed_requests(page, memory.recording.scene if memory.recording else None)
    if failing and not (choice.targets and choice.verdict.clear):
        return Refusal(failing, view, choice)
    if search.moment in ("early", "optional") and not choice.verdict.clear:
        return Refusal(Diagnosis("not-ready", "the original may still come"), view)
    return await (_reach if choice.targets else _look_further)(context, view, search, choice)


def _needs_visible(context: Context, search: Search) -> bool:
    return search.step.needs_visible or (search.problem == "blocked" and context.call.purpose is None)


def _choose(context: Context, view: View, search: Search) -> Choice:
    page, found, step = view.page, view.found, search.step
    if not found or -1 in found:
        return choose(step, search.memory, view)
    if step.is_list or (search.problem == "option" and len(found) == 1):
        return Choice(Verdict(None), found)
    first_hidden = not page.elements[found[0]].visible and _needs_visible(context, search)
    if (len(found) > 1 and step.is_strict) or (first_hidden and any(page.elements[at].visible for at in found[1:])):
        return narrow(step, search.memory, view)
    # The call has failed on the element that it found, and has touched nothing.
    went_astray = search.problem == "blocked" or (search.problem == "differs" and step.purpose == "read")
    is_styled_box = obstacles.label_for(page, found[0]) is not None
    other = other_element(step, search.memory, view) if went_astray and not is_styled_box else None
    return other or Choice(Verdict(None), found[:1])


async def _look_further(context: Context, view: View, search: Search, choice: Choice) -> Idea | Refusal | Undo:
    """Nothing that is shown will do: wait for the page, or open what may hold the element."""
    page, step, sighting = view.page, search.step, search.memory.sighting_for(search.step)
    if view.found:
        summary = f"it finds {len(view.found)} elements, and nothing says which is meant"
        return Refusal(Diagnosis("ambiguous", summary, choice.verdict.why), view, choice)
    refusal = Refusal(name_absence(sighting, page, choice.verdict), view, choice)
    if choice.doubt:
        refusal = Refusal(choice.doubt, view, choice, choice.verdict.ranked[0].index)
    if busy := obstacles.busy_signs(page, search.memory.recording):
        if idea := await clearing.wait(context, view, search, busy[0], step.locator):
            return idea
        if not (sighting and any(other.label == page.elements[busy[0]].text for other in sighting.context)):
            sign = page.elements[busy[0]].markup()
            refusal = Refusal(Diagnosis("not-ready", "the page is still loading", [sign]), view, choice)
    if sighting is None or (refusal.diagnosis.cause == "behaviour-changed" and not search.in_effect):
        return refusal
    closed = choose(step, search.memory, view, hidden=True)
    if closed.targets and not page.elements[closed.targets[0]].visible:
        outcome = await _reach(context, view, search, closed)
        if not (isinstance(outcome, Refusal) and outcome.diagnosis.cause == "hidden"):
            return outcome
        refusal = outcome  # it may be a copy, as in a palette of commands, of one that a menu draws when it opens
    if not context.project.policy.learns:
        return refusal
    if step.acts and (further := await clearing.explore(context, view, search, closed)):
        return further
    advice = await second_opinion(context, view, search, choice)
    if advice is None:
        return refusal
    if advice.opener is None:
        outcome = await _reach(context, view, search, advice.choice)
        if isinstance(outcome, Idea):
            outcome = replace(outcome, proposal=replace(outcome.proposal, is_vouched_for=True))
    else:
        outcome = await clearing.opening(context, view, search, advice.opener, name="advice") or refusal
    return replace(outcome, model=advice.model)


async def _reach(context: Context, view: View, search: Search, choice: Choice) -> Idea | Refusal:
    """The element is known: clear the way to it, then use it."""
    page, index, step, recording = view.page, choice.targets[0], search.step, search.memory.recording
    element = page.elements[index]
    label = obstacles.label_for(page, index) if step.acts else None
    segments = widgets.segments_of(page, index) if widgets.keys_for_field(page, index, context.call.text) else []
    was_shown = recording is None or recording.sighting.target.visible
    if (
        not (element.visible or segments)
        and label is None
        and (_needs_visible(context, search) or (was_shown and not view.found))
    ):
        return await clearing.reveal(context, view, search, choice)
    is_same = same_elements(page, view.found if step.is_list or step.is_strict else view.found[:1], choice.targets)
    written = Idea(Proposal("use", step.locator, choice.targets, early=search.moment == "early"), [], choice=choice)
    idea = written if is_same else await use_instead(context, view, search, choice)
    if idea is None or idea.proposal.locator is None:
        why = f"{element.describe()} fits, but no locator was found that finds just it"
        return Refusal(Diagnosis("restructured", why, choice.verdict.why), view, choice, index)
    locator = idea.proposal.locator
    if step.acts and element.disabled:
        busy = obstacles.busy_signs(page, search.memory.recording)
        return await clearing.wait(context, view, search, busy[0] if busy else None, locator) or idea
    cover = (
        (view if is_same else await locate(context, view, context.prefix + locator)).cover
        if step.acts and step.purpose == "click"
        else -1
    )
    is_blocked = is_same and not search.in_effect and search.problem == "blocked"
    by_label = label is not None and (
        not element.visible or (page.contains(label, cover) if cover >= 0 else is_blocked)
    )
    if cover >= 0 and not by_label:
        return await clearing.uncover(context, view, search, choice, cover, locator)
    if by_label and label is not None and (found := await address(context, view, label)):
        cause = Diagnosis("obstructed", "the box is styled, and its label takes the click")
        idea = _and(idea, Move("label", context.door + found), cause, label=(found, label))
    if segments and (found := await address(context, view, segments[0])):
        cause = Diagnosis("restructured", "the field is now one segment for each part of its value")
        idea = _and(idea, Move("label", context.door + found), cause, label=(found, segments[0]))
    if step.option and widgets.opens_a_list(element):
        return await _from_a_list(context, view, search, idea)
    outcome = _with_option(view, search, idea) if step.option else idea
    return await _conclude(context, view, search, outcome) if isinstance(outcome, Idea) else outcome


def _and(idea: Idea, move: Move, cause: Diagnosis, **changes: object) -> Idea:
    return replace(
        idea, proposal=replace(idea.proposal, **changes), moves=[*idea.moves, move], causes=[*idea.causes, cause]
    )


async def use_instead(context: Context, view: View, search: Search, choice: Choice) -> Idea | None:
    """By the best locator that the driver agrees finds just the choice, with one to fall back on."""
    page, step, index = view.page, search.step, choice.targets[0]
    confirmed: list[Locator] = []
    for tried, own in enumerate(islice(locators_for(step, search.memory, view, choice), _MOST_TRIED)):
        if same_elements(page, (await locate(context, view, context.prefix + own)).found, choice.targets):
            confirmed.append(own)
        if len(confirmed) == 2 or (confirmed and tried > 0):
            break
    if not confirmed:
        return None
    if len(view.found) > 1 and step.is_strict:
        cause = Diagnosis("ambiguous", f"it finds {len(view.found)} elements now")
    elif view.found:
        hit = page.elements[view.found[0]]
        cause = Diagnosis("wrong-element", f"it now finds {'' if hit.visible else 'a hidden '}{hit.describe()}")
    else:
        cause = name_change(step.locator, search.memory.sighting_for(step), page, index, step.purpose == "read")
    proposal = Proposal("use", confirmed[0], choice.targets, early=search.moment == "early")
    whole = [context.redacted(context.prefix) + own for own in confirmed]
    return Idea(proposal, [Move("use", whole[0], tuple(whole[1:]))], [cause], choice)


async def _from_a_list(context: Context, view: View, search: Search, idea: Idea) -> Idea | Refusal:
    """The select has become a widget: open it, and click the option."""
    page, box, step = view.page, idea.proposal.found[0], search.step
    if not widgets.shown_options(page, box) and (opening := await clearing.opening(context, view, search, box)):
        return replace(opening, causes=(), choice=idea.choice)
    option = widgets.option_for(page, box, step.option, search.memory.recording)
    if option is None or not (found := await address(context, view, option)):
        return _option_gone(
            view, step.option, [page.elements[at].label for at in widgets.shown_options(page, box)], box
        )
    cause = Diagnosis("restructured", "the select is now a list that opens")
    return _and(idea, Move("label", context.door + found), cause, label=(found, option))


def _option_gone(view: View, option: str, labels: list[str], index: int) -> Refusal:
    offered = ", ".join(f'"{label}"' for label in labels[:8])
    return Refusal(Diagnosis("removed", f'the option "{option}" is gone', [f"on offer: {offered}"]), view, None, index)


def _with_option(view: View, search: Search, idea: Idea) -> Idea | Refusal:
    step, recording, index = search.step, search.memory.recording, idea.proposal.found[0]
    now = options_of(view.page, index)
    if any(step.option in option for option in now) and search.problem != "option":
        return idea
    if (option := successor(step.option, recording.options if recording else [], now)) is None:
        return _option_gone(view, step.option, [label for _, label in now], index)
    cause = Diagnosis(
        "option-changed", f'the option "{step.option}" is now "{option[1]}", with the value "{option[0]}"'
    )
    value = option[step.option_by_label]
    return _and(idea, Move("option", was=step.option, value=value), cause, option=value)


async def _conclude(context: Context, view: View, search: Search, idea: Idea) -> Idea | Refusal:
    """What is left to say where the locator as written finds the element after all."""
    step, problem, index = search.step, search.problem, idea.proposal.found[0]
    if problem == "stale" and idea.proposal.locator is not None:
        found = await context.browser.present(context.restored(context.prefix + idea.proposal.locator), [], hurry=True)
        idea = replace(idea, proposal=replace(idea.proposal, words=found.words))
        cause = Diagnosis("not-ready", "the page drew it again after the test had found it")
        return idea if idea.moves or search.in_effect else _and(idea, Move("refind"), cause)
    if idea.moves or search.in_effect:
        return idea
    if problem == "differs":
        summary = f"{view.page.elements[index].describe()} is there, but is not as the test expects"
        return Refusal(Diagnosis("behaviour-changed", summary), view, idea.choice, index)
    if problem == "blocked" or (problem == "missing" and context.call.timeout == 0):
        why = (
            "it was covered or hidden, and is ready a moment later"
            if problem == "blocked"
            else "it comes a moment after the test looks for it"
        )
        if waiting := await clearing.wait(context, view, search, None, step.locator, why):
            return waiting
    return Refusal(
        search.objection or Diagnosis("not-ready", "it was ready only after the test's timeout"),
        view,
        idea.choice,
        index,
    )
