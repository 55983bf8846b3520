"""Propose what a stored skill says: its own, a domain rule, or one that is borrowed from a similar page."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from ...deciding.step import Proposal, View, element_name
from ...deciding.widgets import shown_options
from ...page.locators import Locator
from ...page.scenes import Scene
from ...skills.retrieval import Fit, for_similar_scenes
from ..acting.waits import is_ready, is_shown
from ..browser import Presence
from ..context import Context
from ..findings import Finding
from ..observing.views import locate, look
from ..quiet_misses import may_do_without
from ..repairs import Idea, Move, Repair, Search
from .memory import recording_of

MOST_SCROLLS = 12
_GONE_CAUSES = ("renamed", "reworded", "restructured")


def usable(context: Context) -> list[Fit]:
    return [fit for fit in context.fits_here if fit.skill.status in context.project.policy.uses]


def candidates(context: Context, *, final: bool) -> list[Fit]:
    """The skills of this scene, then those of the most similar scenes."""
    if not context.all_fits:
        return []
    recording, route = recording_of(context), context.route
    scene = recording.scene if recording and recording.scene.route == route else Scene(route, context.device)
    anywhere = [fit for fit in context.all_fits if fit.skill.status in context.project.policy.uses]
    name = element_name(recording)
    similar = for_similar_scenes(anywhere, scene, name) if recording or final else []
    same_thing = [fit for fit in similar if fit.skill.trigger.element.split(" in ")[0] == name.split(" in ")[0]]
    return usable(context) + [fit for fit in same_thing if fit.skill.constraints.label or name]


def is_own(context: Context, fit: Fit) -> bool:
    """Whether the skill was learned at this very step, or this test has used it before."""
    skill = fit.skill
    if fit.reach == "scene" and skill.trigger.element and not fit.has_holes:
        return skill.trigger.element == element_name(recording_of(context))
    return context.has_used(skill)


def only_relocates(fit: Fit) -> bool:
    return all(step.do == "use" for step in fit.skill.steps)


def _has_label(fit: Fit) -> bool:
    return any(step.do == "label" for step in fit.skill.steps)


def _spellings(context: Context, fit: Fit) -> Iterator[Locator]:
    """The locators that it would use, without the frame or element that is searched in."""
    for code in (code for step in fit.skill.steps if step.do == "use" for code in (step.locator, *step.fallbacks)):
        locator = fit.locator(code, whole=True)
        if locator and context.restored(locator[: context.call.fixed]) == context.prefix:
            yield context.redacted(locator[context.call.fixed :])


def _new_locator(context: Context, fit: Fit) -> Locator | None:
    own = next(_spellings(context, fit), None) if only_relocates(fit) else None
    locator = own and context.restored(context.prefix + own)
    return locator if locator and "‹" not in str(locator) else None


def _own(context: Context) -> list[Fit]:
    return [fit for fit in candidates(context, final=False) if is_own(context, fit)]


def successor_of(context: Context) -> Locator | None:
    """What is worth waiting for in place of the original."""
    return next(filter(None, (_new_locator(context, fit) for fit in _own(context))), None)


async def ready_at_the_start(context: Context, presence: Presence) -> tuple[list[Fit], View | None]:
    """The step's own skills that are worth a snapshot now, and that snapshot if it has been taken."""
    exact, fits = context.exact, []
    for fit in () if exact and exact.need != "element" else _own(context):
        if presence.count and only_relocates(fit) and fit.skill.reflection.cause in _GONE_CAUSES:
            continue
        is_optional = context.is_probe or (context.call.may_be_empty and (not exact or may_do_without(context)))
        if is_optional and not (context.has_used(fit.skill) and (exact or not context.is_probe)):
            continue
        if presence.count or not (locator := _new_locator(context, fit)):
            fits.append(fit)
        elif (await context.browser.present(locator, [], hurry=True)).count:
            is_plain = not fits and all(link.kind != "frame" for link in locator.links[len(context.door) :])
            return [*fits, fit], await look(context, known_to_miss=locator) if is_plain else None
    return fits, None


async def propose(fit: Fit, context: Context, view: View, search: Search) -> Idea | None:
    """Each step of the skill is proposed only if the page calls for it."""
    step, spellings = search.step, list(_spellings(context, fit))
    is_early = search.moment == "early" and not is_own(context, fit)
    if only_relocates(fit) and not spellings:
        return None
    has_tried_to_use = any(one.idea.proposal.do == "use" for one in search.tries)
    target = (*spellings, step.locator)[0]
    if not has_tried_to_use and (idea := await _clearing(fit, context, view, search, target, is_early)):
        return idea
    # The original wins when it works. One that finds another element, or several, may need the skill.
    shown = [at for at in view.found if at >= 0 and view.page.elements[at].visible]
    works = bool(shown) and fit.skill.reflection.cause not in ("wrong-element", "ambiguous")
    for own in [*[step.locator] * bool(view.found), *(() if works and len(view.found) == 1 else spellings)]:
        if not search.has_tried(str(own)):
            found = view.found if own == step.locator else (await locate(context, view, context.prefix + own)).found
            if found and -1 not in found:
                return await _using(fit, context, view, search, Proposal("use", own, found, fit=fit, early=is_early))
    return None


async def _clearing(
    fit: Fit, context: Context, view: View, search: Search, target: Locator, is_early: bool
) -> Idea | None:
    moves = [step for step in fit.skill.steps if step.do in ("reveal", "hover", "scroll", "dismiss", "wait")]
    for at, step in enumerate(moves):
        name, whole = f"step {at}", context.prefix + target
        scrolls_on = (
            step.do == "scroll" and len(search.tries) < MOST_SCROLLS and search.tries[-1:] and search.tries[-1].worked
        )
        if search.has_tried(name) and not (scrolls_on and search.tries[-1].idea.name == name):
            continue
        if step.do == "wait":
            is_needed = not await is_ready(context, whole, to_click=search.step.purpose == "click")
        elif search.step.option and step is moves[-1] and _has_label(fit):
            is_needed = not shown_options(view.page, None)
        else:
            is_needed = step.do == "dismiss" or not (
                await is_shown(context, whole) or await is_shown(context, context.call.locator)
            )
        locator = fit.locator(step.locator) if step.locator else None
        presses = step.do not in ("wait", "scroll")
        found = (await locate(context, view, locator)).found if is_needed and presses and locator else []
        if is_needed and (not presses or (len(found) == 1 and found[0] >= 0 and view.page.elements[found[0]].visible)):
            own, until = (
                locator and context.redacted(locator[len(context.door) :]),
                target if step is moves[-1] or not presses else None,
            )
            proposal = Proposal(
                step.do,  # type: ignore[arg-type]
                own,
                found,
                fit=fit,
                early=is_early,
                until=until,
                back=own if step.do == "reveal" else None,
            )
            return Idea(proposal, [Move(step.do, locator)], name=name)
    return None


async def _using(fit: Fit, context: Context, view: View, search: Search, proposal: Proposal) -> Idea:
    step, own = search.step, proposal.locator
    assert own is not None
    moves = [Move("use", context.prefix + own)] * (own != step.locator)
    for more in fit.skill.steps:
        if more.do == "option" and more.was == step.option:
            from ...matching.options import options_of

            if all(option[step.option_by_label] != step.option for option in options_of(view.page, proposal.found[0])):
                proposal = replace(proposal, option=more.value)
                moves.append(Move("option", was=more.was, value=more.value))
        elif more.do == "label" and step.acts and (label := fit.locator(more.locator)):
            found = (await locate(context, view, label)).found
            if len(found) == 1:
                proposal = replace(proposal, label=(context.redacted(label[len(context.door) :]), found[0]))
                moves.append(Move("label", label))
    return Idea(proposal, moves, name=str(own))


def finding_of(context: Context, repair: Repair, fit: Fit, others: list[Fit]) -> Finding:
    skill, new = fit.skill, repair.target(pressing=True)
    rivals = (other.skill for other in others if other.skill.trigger.element == skill.trigger.element)
    differing = (rival for rival in rivals if rival.constraints != skill.constraints and rival.scope == "scene")
    return Finding(
        test=context.journal.redactor(context.journal.test),
        outcome="reused",
        cause=skill.reflection.cause,
        summary=skill.reflection.evidence[0],
        locator=str(context.redacted(context.call.locator)),
        new_locator=str(context.redacted(new)) if new else "",
        steps=skill.steps,
        route=context.route,
        site=context.site,
        confidence=skill.reflection.confidence,
        skill=skill.id,
        conflicts=[rival.id for rival in differing if rival.id not in skill.parents and skill.id not in rival.parents],
    )
