"""Work out why a call failed, and repair it if that is safe.

Each round looks at the page and meets one obstacle. Whatever was opened in vain is closed again.
"""

from __future__ import annotations

import time
from contextlib import suppress
from typing import Literal

from ..diagnosis import obstacles
from ..diagnosis.causes import Diagnosis, closed_step, name_absence, name_change
from ..diagnosis.environment import broken_page, failed_requests, other_page
from ..matching.guards import objection
from ..matching.options import options_of, successor
from ..matching.verdict import Verdict
from ..page.locators import Locator
from ..page.writing import same_elements
from . import flows
from .advice import second_opinion
from .browser import Problem, Unreachable
from .choosing import Choice, choose, narrow, other_element
from .encounter import Encounter, View
from .memory import sought_by
from .outcomes import Move, Refusal, Repair

MOST_EXPLORED = 3
_ROUNDS = 10 + flows.MOST_SCROLLS
_SHORT_WAIT = 2.0  # for an element that is disabled, with no sign that the page is still working

# early: the test's timeout is still running, so only a certain match will do, and nothing is touched.
# propose: nothing is touched. repair: flow steps are carried out.
Licence = Literal["early", "propose", "repair"]
Outcome = Repair | Refusal | None  # None: something was done, so look again


class Reflection:
    def __init__(self, encounter: Encounter, problem: Problem, licence: Licence) -> None:
        self.encounter, self.problem, self.licence = encounter, problem, licence
        self.call, self.recording = encounter.call, encounter.recording
        self.moves: list[Move] = []
        self.causes: list[Diagnosis] = []
        self._undo: list[Locator] = []
        self._tried: set[str] = set()
        self._explored = self._scrolls = 0
        self._exploring = self._waited = False
        self._first_refusal: Refusal | None = None
        self._model = ""

    async def run(self) -> Repair | Refusal:
        outcome: Outcome = None
        for _ in range(_ROUNDS):
            view = await self.encounter.look()
            if outcome := await self._round(view):
                break
        if isinstance(outcome, Repair):
            return outcome
        await self._close_all()
        if self._scrolls:
            await flows.scroll(self.encounter, back=True)
        return outcome or Refusal(Diagnosis("not-ready", "the page kept changing"), view)

    async def _round(self, view: View) -> Outcome:
        page, scene = view.page, self.recording.scene if self.recording else None
        if wrong := broken_page(page, scene):
            return Refusal(wrong, view)
        if scene and (wrong := other_page(page, scene, self.encounter.attempt.mentioned)):
            return Refusal(failed_requests(page, scene) or wrong, view)
        self.sought = sought_by(self.encounter, view)
        choice = self._choose(view)
        failing = failed_requests(page, scene)
        if not choice.targets:
            return Refusal(failing, view, choice) if failing else await self._search(view, choice)
        if failing and not choice.verdict.clear:
            return Refusal(failing, view, choice)
        if self.licence == "early" and not self._is_certain(view, choice):
            return Refusal(Diagnosis("not-ready", "the original may still come"), view)
        return await self._reach(view, choice)

    def _choose(self, view: View) -> Choice:
        page, found, sought = view.page, view.found, self.sought
        if not found or -1 in found:
            return choose(sought, page)
        if self.call.is_list:
            return Choice(Verdict(None), found)
        first_hidden = not page.elements[found[0]].visible and self._needs_visible
        others_shown = any(page.elements[index].visible for index in found[1:])
        if (len(found) > 1 and self.call.is_strict) or (first_hidden and others_shown):
            return narrow(sought, page, found)
        is_styled_box = obstacles.label_for(page, found[0]) is not None
        if self.problem == "blocked" and not is_styled_box and (other := other_element(sought, page, found[0])):
            return other
        return Choice(Verdict(None), found[:1])

    @property
    def _needs_visible(self) -> bool:
        return self.call.needs_visible or (self.problem == "blocked" and self.call.purpose is None)

    def _is_certain(self, view: View, choice: Choice) -> bool:
        """An element that has only lost an id or class may be about to get it, as when a script takes over."""
        assert self.recording is not None
        old, new = self.recording.sighting.target, view.page.elements[choice.targets[0]]
        gained = set(new.classes) - set(old.classes) or {
            k for k in new.attrs if k != "class" and new.attrs[k] != old.attrs.get(k)
        }
        only_lost = (
            not gained and new.attrs != old.attrs and (new.tag, new.path, new.label) == (old.tag, old.path, old.label)
        )
        same_page = view.page.heading == self.recording.scene.heading or not self.recording.scene.heading
        calm = not obstacles.busy_signs(view.page) and not new.disabled
        return (
            choice.verdict.clear
            and calm
            and same_page
            and not (only_lost and self.recording.arrival > 0)
            and not (only_lost and old.attrs.get("id") == new.attrs.get("id"))
        )

    async def _search(self, view: View, choice: Choice) -> Outcome:
        """Nothing that is shown will do: wait for the page, or open what may hold the element."""
        page, sighting = view.page, self.sought.sighting
        if choice.broken_promise:
            return Refusal(Diagnosis("behaviour-changed", choice.broken_promise), view, choice)
        if view.found:
            summary = f"it finds {len(view.found)} elements, and nothing says which is meant"
            return Refusal(Diagnosis("ambiguous", summary, choice.verdict.why), view, choice)
        refusal = self._first_refusal = self._first_refusal or Refusal(
            name_absence(sighting, page, choice.verdict), view, choice
        )
        if self.licence == "early":
            return refusal
        if busy := obstacles.busy_signs(page):
            if await self._wait_out(view, busy[0], self.call.locator):
                return None
            if not (sighting and any(other.label == page.elements[busy[0]].text for other in sighting.context)):
                sign = page.elements[busy[0]].markup()
                refusal = Refusal(Diagnosis("not-ready", "the page is still loading", [sign]), view, choice)
        if sighting is None or refusal.diagnosis.cause == "behaviour-changed":
            return refusal
        closed = choose(self.sought, page, hidden=True)
        if closed.targets and not page.elements[closed.targets[0]].visible:
            return await self._reach(view, closed)
        if self.licence != "repair":
            return refusal
        if self.encounter.acts and await self._explore(view, closed):
            return None
        return await self._take_advice(view, choice, refusal)

    async def _take_advice(self, view: View, choice: Choice, refusal: Refusal) -> Outcome:
        """A model's pick goes the same way as ours from here, through every check."""
        advice = await second_opinion(self.encounter, self.sought, view, choice, opened=bool(self._model))
        if advice is None:
            return refusal
        self._model = advice.model
        if advice.opener is None:
            return await self._reach(view, advice.choice)
        self._tried.discard(view.page.elements[advice.opener].path)  # we may have looked there, but the model has not
        return None if await self._open(view, advice.opener) else refusal

    async def _explore(self, view: View, closed: Choice) -> bool:
        """Open one more menu or tab that was not there before, or scroll on. False when there is nothing left."""
        page, sighting = view.page, self.sought.sighting
        assert sighting is not None
        if self._exploring:
            await self._close_last()
            return True
        hints = (c.index for c in closed.verdict.ranked if not c.objection and c.probability > 0.2)
        openers = [obstacles.opener_of(page, index) for index in hints if not page.elements[index].visible]
        for opener in (*openers, *obstacles.new_disclosers(page, sighting)):
            if opener is not None and self._explored < MOST_EXPLORED and await self._open(view, opener):
                self._explored, self._exploring = self._explored + 1, True
                return True
        if self._scrolls < flows.MOST_SCROLLS and await flows.scroll(self.encounter):
            self._scrolls += 1
            if self._scrolls == 1:
                self._add(Move("scroll"), Diagnosis("hidden", "it appears only when the page is scrolled"))
            return True
        return False

    async def _reach(self, view: View, choice: Choice) -> Outcome:
        """The element is known: clear the way to it."""
        page, index = view.page, choice.targets[0]
        element, acts = page.elements[index], self.encounter.acts
        label = obstacles.label_for(page, index) if acts else None
        was_shown = self.recording is None or self.recording.sighting.target.visible
        if not element.visible and label is None and (self._needs_visible or (was_shown and not view.found)):
            return await self._reveal(view, choice)
        same = same_elements(
            page, view.found if self.call.is_list or self.call.is_strict else view.found[:1], choice.targets
        )
        located = {self.call.locator: view} if same else await flows.confirmed_locators(self.encounter, view, choice)
        if not located:
            why = f"{element.describe()} fits, but no locator was found that finds just it under the same conditions"
            return Refusal(Diagnosis("restructured", why, choice.verdict.why), view, choice, index)
        locator, *fallbacks = located
        if acts and element.disabled:
            busy = obstacles.busy_signs(page)
            if await self._wait_out(view, busy[0] if busy else None, locator):
                return None
            return Refusal(Diagnosis("behaviour-changed", f"{element.describe()} is disabled"), view, choice, index)
        cover = located[locator].cover if self.encounter.purpose == "click" and acts else -1
        by_label = label is not None and (
            not element.visible
            or (cover >= 0 and page.contains(label, cover))
            or (cover < 0 and same and not self.moves and self.problem == "blocked")
        )
        if cover >= 0 and not by_label:
            return await self._uncover(view, choice, cover, locator)
        if not same:
            self._add(Move("use", locator, tuple(fallbacks)), self._name(view, index))
        if by_label and label is not None and (address := await flows.address(self.encounter, view, label)):
            self._add(
                Move("label", address), Diagnosis("obstructed", "the box is styled, and its label takes the click")
            )
        if self.call.option and (refusal := self._choose_option(view, index)):
            return refusal
        return self._conclude(view, choice)

    def _conclude(self, view: View, choice: Choice) -> Repair | Refusal:
        index, sighting = choice.targets[0], self.sought.sighting
        element = view.page.elements[index]
        if self.problem == "stale" and not self.moves:
            if wrong := sighting and objection(sighting, view.page, index, self.sought.purpose):
                return Refusal(Diagnosis("behaviour-changed", f"it was replaced: {wrong[1]}"), view, choice, index)
            self._add(Move("refind"), Diagnosis("not-ready", "the page drew it again after the test had found it"))
        if not self.moves and self.problem == "missing" and self.call.timeout == 0:
            self._add(Move("wait"), Diagnosis("not-ready", "it comes a moment after the test looks for it"))
        if not self.moves and self.problem == "blocked" and self.encounter.acts:
            self._add(Move("wait"), Diagnosis("not-ready", "it was covered or hidden, and is ready a moment later"))
        if self.moves:
            causes = sorted(self.causes, key=lambda cause: cause.cause in ("renamed", "reworded", "restructured"))
            evidence = [*(cause.summary for cause in causes[1:]), *(line for c in causes for line in c.evidence)]
            diagnosis = Diagnosis(causes[0].cause, causes[0].summary, evidence + choice.verdict.why)
            return Repair(self.moves, None, diagnosis, view, choice, model=self._model)
        if self.problem == "differs":
            summary = f"{element.describe()} is there, but is not as the test expects"
            return Refusal(Diagnosis("behaviour-changed", summary), view, choice, index)
        return Refusal(Diagnosis("not-ready", "it was ready only after the test's timeout"), view, choice, index)

    def _name(self, view: View, index: int) -> Diagnosis:
        page = view.page
        if len(view.found) > 1 and self.call.is_strict:
            return Diagnosis("ambiguous", f"it finds {len(view.found)} elements now")
        if view.found:
            hit = page.elements[view.found[0]]
            return Diagnosis("wrong-element", f"it now finds {'' if hit.visible else 'a hidden '}{hit.describe()}")
        return name_change(self.sought.locator, self.sought.sighting, page, index, self.sought.purpose == "read")

    async def _reveal(self, view: View, choice: Choice) -> Outcome:
        page, index = view.page, choice.targets[0]
        what = page.elements[index].describe()
        if step := closed_step(page, index):
            return Refusal(
                Diagnosis("reordered", f'{what} is on another step of the flow: "{step}"'), view, choice, index
            )
        refusal = Refusal(
            Diagnosis("hidden", f"{what} is not shown, and nothing plainly opens it"), view, choice, index
        )
        if not self.encounter.acts:
            return Refusal(Diagnosis("hidden", f"{what} is not shown, and the test checks it"), view, choice, index)
        if self.licence == "early":
            return refusal
        opener, holder = obstacles.opener_of(page, index), obstacles.hover_holder(page, index)
        if opener is not None and await self._open(view, opener):
            return None if self.licence == "repair" else self._conclude(view, choice)
        if self.licence == "repair" and holder is not None and await self._open(view, holder, hover=True):
            return None
        busy = obstacles.busy_signs(page)
        return None if busy and await self._wait_out(view, busy[0], self.call.locator) else refusal

    async def _open(self, view: View, opener: int, *, hover: bool = False) -> bool:
        page, element = view.page, view.page.elements[opener]
        if element.path in self._tried or (not hover and flows.pressed_by_test(self.encounter, view, opener)):
            return False
        self._tried.add(element.path)
        if not (locator := await flows.address(self.encounter, view, opener)):
            return False
        # A tab is closed by going back to the one that was open.
        tabs = (i for i, e in enumerate(page.elements) if e.role == "tab" and e.attrs.get("aria-selected") == "true")
        current = min(tabs, key=lambda i: abs(i - opener), default=None) if element.role == "tab" else None
        back = await flows.address(self.encounter, view, current) if current is not None else locator
        if self.licence == "repair":
            try:
                await flows.press(self.encounter, locator, hover=hover)
            except Unreachable:
                return False
            self._undo += [back] if back and not hover else []
        where = (
            f"shows only when {element.describe()} is pointed at" if hover else f"is now behind {element.describe()}"
        )
        self._add(Move("hover" if hover else "reveal", locator), Diagnosis("hidden", f"it {where}"))
        return True

    async def _close_last(self) -> None:
        at = max(at for at, move in enumerate(self.moves) if move.do == "reveal")
        del self.moves[at], self.causes[at]
        self._exploring = False
        if self._undo:
            await self._close(self._undo.pop())

    async def _close_all(self) -> None:
        while self._undo:
            await self._close(self._undo.pop())

    async def _close(self, locator: Locator) -> None:
        with suppress(Unreachable):
            if await flows.is_clickable(self.encounter, locator):
                await flows.press(self.encounter, locator)
            else:  # an open menu may lay a backdrop over its own button
                await self.encounter.browser.press(locator, "escape")
                await flows.settle(self.encounter)

    async def _uncover(self, view: View, choice: Choice, cover: int, locator: Locator) -> Outcome:
        page, index = view.page, choice.targets[0]
        layer = obstacles.layer_over(page, cover, index)
        diagnosis = Diagnosis("obstructed", f'"{layer.title}" takes the click', [page.elements[cover].markup()])
        if busy := [at for at in obstacles.busy_signs(page) if at in layer.members]:
            if await self._wait_out(view, busy[0], locator):
                return None
            return Refusal(Diagnosis("not-ready", f'"{layer.title}" stays over it'), view, choice, index)
        # A dialog that the test worked in, and that is still there, failed to close.
        dialogs = {page.elements[at].dialog for at in layer.members} - {""}
        own = any(done.dialog in dialogs for done in self.encounter.attempt.steps) or any(
            flows.pressed_by_test(self.encounter, view, at) for at in layer.members[:1]
        )
        button = None if own or layer.button is None or self.licence == "early" else layer.button
        if button is None or page.elements[button].path in self._tried:
            if not layer.members[1:] and await self._wait_out(view, None, locator):
                return None  # a bare backdrop may be fading out
            reason = "the test used it, and it did not close" if own else layer.reason or "it did not close"
            return Refusal(
                Diagnosis("obstructed", f"{diagnosis.summary}, and {reason}", diagnosis.evidence), view, choice, index
            )
        self._tried.add(page.elements[button].path)
        if not (address := await flows.address(self.encounter, view, button)):
            return Refusal(diagnosis, view, choice, index)
        self._add(Move("dismiss", address), diagnosis)
        if self.licence != "repair":
            return self._conclude(view, choice)
        await flows.press(self.encounter, address)
        await flows.wait_until_ready(self.encounter, locator, 1.0)
        return None

    async def _wait_out(self, view: View, sign: int | None, locator: Locator) -> bool:
        """Wait once for the element, or for a sign of loading to go. The timeout of an assertion is never stretched."""
        if self._waited or self.call.is_assertion or self.licence == "early":
            return False
        self._waited = True
        spinner = None if sign is None else await flows.address(self.encounter, view, sign)
        deadline = time.monotonic() + (_SHORT_WAIT if sign is None else flows.LONGEST_WAIT)
        while not (ready := await flows.is_ready(self.encounter, locator)) and time.monotonic() < deadline:
            if spinner and not await flows.is_shown(self.encounter, spinner):
                await flows.settle(self.encounter)
                ready = True
                break
            await self.encounter.browser.pause(0.05)
        if ready:
            what = (
                "it is ready late"
                if sign is None
                else f"the page is still loading: {view.page.elements[sign].markup()}"
            )
            self._add(Move("wait", spinner), Diagnosis("not-ready", what))
            self._first_refusal = None
        return ready

    def _choose_option(self, view: View, index: int) -> Refusal | None:
        wanted, now = self.encounter.attempt.redactor(self.call.option), options_of(view.page, index)
        if any(wanted in option for option in now) and self.problem != "option":
            return None
        before = self.recording.options if self.recording else []
        if (option := successor(wanted, before, now)) is None:
            offered = ", ".join(f'"{label}"' for _, label in now[:8])
            return Refusal(
                Diagnosis("removed", f'the option "{wanted}" is gone', [f"on offer: {offered}"]), view, None, index
            )
        diagnosis = Diagnosis(
            "option-changed", f'the option "{wanted}" is now "{option[1]}", with the value "{option[0]}"'
        )
        self._add(Move("option", was=wanted, value=option[self.call.option_by_label]), diagnosis)
        return None

    def _add(self, move: Move, cause: Diagnosis) -> None:
        self.moves.append(move)
        self.causes.append(cause)
