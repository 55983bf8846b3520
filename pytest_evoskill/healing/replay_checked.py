"""Replay a skill against snapshots. Each step runs only if the page calls for it, and passes every guard."""

from __future__ import annotations

from msgspec.structs import replace

from ..diagnosis import obstacles
from ..diagnosis.environment import broken_page, other_page
from ..matching.demands import final_words
from ..matching.guards import objection
from ..matching.options import options_of
from ..matching.traits import name_of_value
from ..matching.units import label_of, units_of
from ..matching.verdict import Verdict
from ..matching.vocabulary import tokens
from ..page.elements import Page
from ..page.locators import Locator
from ..skills.retrieval import Fit
from ..skills.schema import Step
from . import flows
from .choosing import Choice, Sought, choose, unmet_demand
from .encounter import Encounter, View
from .memory import element_name, latest_recording, sought_by
from .outcomes import Move, Repair


class Replay:
    def __init__(self, encounter: Encounter, fit: Fit) -> None:
        self.encounter, self.fit, self.skill = encounter, fit, fit.skill
        self.moves: list[Move] = []

    async def run(self) -> Repair | None:
        encounter, recording = self.encounter, self.encounter.recording
        view = await encounter.look()
        scene = recording.scene if recording else None
        if broken_page(view.page, scene) or (scene and other_page(view.page, scene, encounter.attempt.mentioned)):
            return None
        use = next((step for step in self.skill.steps if step.do == "use"), None)
        spellings = [self.fit.locator(code, whole=True) for code in ((use.locator, *use.fallbacks) if use else ())]
        locators = [locator for locator in spellings if locator] or [encounter.call.locator]
        for step in self.skill.steps:
            if step.do in ("reveal", "hover", "scroll", "dismiss", "wait") and await self._flow(
                step, view, locators[0]
            ):
                view = await encounter.look()
        if (found := await self._settle_on(view, locators if use else [])) is None:
            return None
        self._finish(found)
        for step in self.skill.steps:
            if step.do == "label" and encounter.purpose == "click" and (label := self.fit.locator(step.locator)):
                hits = (await encounter.locate(view, label)).found
                owner = obstacles.label_for(view.page, found.found[0])
                if len(hits) == 1 and owner is not None and view.page.contains(owner, hits[0]):
                    self.moves.append(Move("label", label))
        return (
            Repair(self.moves, self.fit, view=found, choice=Choice(Verdict(None), found.found)) if self.moves else None
        )

    async def _flow(self, step: Step, view: View, target: Locator) -> bool:
        encounter, page = self.encounter, view.page
        locator = self.fit.locator(step.locator) if step.locator else None
        if step.do == "wait":
            busy = locator is not None and await flows.is_shown(encounter, locator)
            needed = busy or not await flows.is_ready(encounter, target)
            done = needed and await flows.wait_until_ready(
                encounter, target, encounter.call.timeout + flows.LONGEST_WAIT
            )
        elif step.do != "dismiss" and (
            await flows.is_shown(encounter, target) or await flows.is_shown(encounter, encounter.call.locator)
        ):
            done = False
        elif step.do == "scroll":
            done = False
            for _ in range(flows.MOST_SCROLLS):
                if done or not await flows.scroll(encounter):
                    break
                done = await flows.is_shown(encounter, target)
        else:
            hits = (await encounter.locate(view, locator)).found if locator else []
            at = units_of(page).actor(hits[0]) if len(hits) == 1 and hits[0] >= 0 else None
            done = at is not None and page.elements[at].visible and self._may_press(step, view, at)
            if done and locator:
                await flows.press(encounter, locator, hover=step.do == "hover")
                await flows.wait_until_ready(encounter, target, 1.0 if step is self._last_flow_step else 0)
        if done:
            self.moves.append(Move(step.do, locator))
        return done

    @property
    def _last_flow_step(self) -> Step:
        return [step for step in self.skill.steps if step.do not in ("use", "label", "option", "refind")][-1]

    def _may_press(self, step: Step, view: View, index: int) -> bool:
        if step.do == "dismiss":
            return obstacles.layer_over(view.page, index, None).button is not None
        if step.do == "reveal":
            return obstacles.discloses(view.page.elements[index]) and not flows.pressed_by_test(
                self.encounter, view, index
            )
        return True

    async def _settle_on(self, view: View, locators: list[Locator]) -> View | None:
        """The view of whichever locator is to be used."""
        encounter, call = self.encounter, self.encounter.call
        sought = sought_by(encounter, view)
        if view.found and (not locators or self._original_works(sought, view)):
            return view
        same_element = self.skill.trigger.element == element_name(encounter.recording) and self.fit.reach == "scene"
        memory = latest_recording(encounter, self.skill if same_element else None)
        sought = replace(sought, recording=memory)
        for locator in locators:
            found = await encounter.locate(view, locator)
            if not found.found or -1 in found.found or (len(found.found) > 1 and not call.is_list):
                continue
            if accepts(self.fit, sought, view.page, found.found[0], proven_here=same_element):
                self.moves.append(Move("use", locator))
                return found
        return None

    def _original_works(self, sought: Sought, view: View) -> bool:
        index, call = view.found[0], self.encounter.call
        if call.is_list or self.encounter.recording is None:
            return call.is_list or (view.page.elements[index].visible and (len(view.found) == 1 or not call.is_strict))
        sighting = self.encounter.recording.sighting
        alone = len(view.found) == 1 or not call.is_strict
        old, new = sighting.face or sighting.target, units_of(view.page).face(index)
        name = name_of_value if sought.purpose == "read" else label_of
        same_words = tokens(name(old)) == tokens(name(new))
        suspect = self.skill.reflection.cause == "wrong-element" and not same_words
        return (
            alone
            and view.page.elements[index].visible
            and not suspect
            and not objection(sighting, view.page, index, sought.purpose)
        )

    def _finish(self, found: View) -> None:
        wanted = self.encounter.attempt.redactor(self.encounter.call.option)
        for step in self.skill.steps:
            if step.do == "option" and step.was == wanted:
                now = options_of(found.page, found.found[0])
                by = self.encounter.call.option_by_label
                if not any(option[by] == wanted for option in now) and any(step.value in option for option in now):
                    self.moves.append(Move("option", was=step.was, value=step.value))


def accepts(fit: Fit, sought: Sought, page: Page, index: int, *, proven_here: bool) -> bool:
    """Whether the element that a skill's locator finds may be used. It needs no browser."""
    face, sighting = units_of(page).face(index), sought.sighting
    if not fit.allows(face) or unmet_demand(sought, page, index):
        return False
    if face.markup() in fit.skill.avoid or page.elements[index] in sought.avoid:
        return False
    if sighting is None:
        # With no recording, a value must at least be the element's whole word: XL is not XXL.
        own = tokens(" ".join([face.label, face.record, *face.attrs.values()]))
        return fit.reach == "domain" or all(
            set(tokens(value)) <= set(own)
            for value in fit.values.values()
            if value in face.label or value.casefold() in face.label.casefold()
        )
    wrong = objection(sighting, page, index, "read" if sought.is_list else sought.purpose)
    # A rule that renames words was reviewed as just that.
    renames_words = fit.reach == "domain" and bool(final_words(sought.locator)) and sought.purpose in ("click", "enter")
    if wrong and not (renames_words and wrong[0] == "other-words"):
        return False
    rival = [] if proven_here else choose(sought, page).targets
    return not rival or units_of(page).actor(rival[0]) == units_of(page).actor(index)
