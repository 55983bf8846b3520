"""Propose the moves that clear the way to an element: wait, open, point, scroll and dismiss. Each is proposed once."""

from __future__ import annotations

from msgspec.structs import replace

from ...deciding import obstacles
from ...deciding.step import Diagnosis, Proposal, View
from ...diagnosis.causes import closed_step
from ...page.locators import Locator
from ..context import Context
from ..observing.views import address
from ..repairs import Idea, Move, Refusal, Search, Undo
from .choosing import Choice
from .skills import MOST_SCROLLS

_MOST_GUESSES = 6


async def wait(
    context: Context, view: View, search: Search, sign: int | None, target: Locator, why: str = "it is ready late"
) -> Idea | None:
    """For the element, or for a sign of loading to go."""
    if search.has_tried("wait"):
        return None
    spinner = None if sign is None else await address(context, view, sign)
    cause = Diagnosis(
        "not-ready", why if sign is None else f"the page is still loading: {view.page.elements[sign].markup()}"
    )
    proposal = Proposal("wait", spinner, until=target, early=search.moment == "early")
    return Idea(proposal, [Move("wait", spinner and context.door + spinner)], [cause], name="wait")


async def opening(
    context: Context, view: View, search: Search, opener: int, *, hover: bool = False, name: str = ""
) -> Idea | None:
    page, element = view.page, view.page.elements[opener]
    if search.has_tried(name or element.path) or not (locator := await address(context, view, opener)):
        return None
    # A tab is closed by going back to the one that was open.
    tabs = (
        at
        for at, other in enumerate(page.elements)
        if other.role == "tab" and other.attrs.get("aria-selected") == "true"
    )
    current = min(tabs, key=lambda at: abs(at - opener), default=None) if element.role == "tab" else None
    back = None if hover else locator if current is None else await address(context, view, current)
    where = f"shows only when {element.describe()} is pointed at" if hover else f"is now behind {element.describe()}"
    proposal = Proposal("hover" if hover else "reveal", locator, [opener], back=back, early=search.moment == "early")
    return Idea(
        proposal,
        [Move(proposal.do, context.door + locator)],
        [Diagnosis("hidden", f"it {where}")],
        name=name or element.path,
    )


async def explore(context: Context, view: View, search: Search, closed: Choice) -> Idea | Undo | None:
    """Open one more menu or tab that was not there before, or scroll on."""
    page, sighting = view.page, search.memory.sighting_for(search.step)
    assert sighting is not None
    if len(search.guesses) > search.undone:
        return Undo()
    hints = (one.index for one in closed.verdict.ranked if not one.objection and one.probability > 0.2)
    openers = [obstacles.opener_of(page, index) for index in hints if not page.elements[index].visible]
    for opener in (*openers, *obstacles.new_disclosers(page, sighting)) if len(search.guesses) < _MOST_GUESSES else ():
        if opener is not None and (idea := await opening(context, view, search, opener)):
            return replace(idea, is_a_guess=True)
    scrolls = [one for one in search.tries if one.idea.name == "scroll"]
    if len(scrolls) >= MOST_SCROLLS or (scrolls and not scrolls[-1].worked):
        return None
    causes = [Diagnosis("hidden", "it appears only when the page is scrolled")] * (not scrolls)
    return Idea(Proposal("scroll"), [Move("scroll")], causes, name="scroll")


async def reveal(context: Context, view: View, search: Search, choice: Choice) -> Idea | Refusal:
    page, index = view.page, choice.targets[0]
    what = page.elements[index].describe()
    if step := closed_step(page, index):
        return Refusal(Diagnosis("reordered", f'{what} is on another step of the flow: "{step}"'), view, choice, index)
    opener, holder = obstacles.opener_of(page, index), obstacles.hover_holder(page, index)
    if opener is not None and (idea := await opening(context, view, search, opener)):
        return replace(idea, choice=choice)
    if holder is not None and (idea := await opening(context, view, search, holder, hover=True)):
        return idea
    busy = obstacles.busy_signs(page, search.memory.recording)
    if busy and (idea := await wait(context, view, search, busy[0], search.step.locator)):
        return idea
    why = "nothing plainly opens it" if search.step.acts else "the test checks it"
    return Refusal(Diagnosis("hidden", f"{what} is not shown, and {why}"), view, choice, index)


async def uncover(
    context: Context, view: View, search: Search, choice: Choice, cover: int, target: Locator
) -> Idea | Refusal:
    page, index = view.page, choice.targets[0]
    layer = obstacles.layer_over(page, cover, index, may_be_a_reply=bool(search.memory.pressed))
    cause = Diagnosis("obstructed", f'"{layer.title}" takes the click', [page.elements[cover].markup()])
    if busy := [at for at in obstacles.busy_signs(page, search.memory.recording) if at in layer.members]:
        staying = Refusal(Diagnosis("not-ready", f'"{layer.title}" stays over it'), view, choice, index)
        return await wait(context, view, search, busy[0], target) or staying
    for button in layer.buttons[:1]:
        name = page.elements[button].path
        if not search.has_tried(name) and (locator := await address(context, view, button)):
            proposal = Proposal("dismiss", locator, [button], until=target, early=search.moment == "early")
            return Idea(proposal, [Move("dismiss", context.door + locator)], [cause], choice, name=name)
    if not layer.members[1:] and (idea := await wait(context, view, search, None, target)):
        return idea  # a bare backdrop may be fading out
    reason = layer.reason if not layer.buttons else "it did not close"
    return Refusal(search.objection or replace(cause, summary=f"{cause.summary}, and {reason}"), view, choice, index)
