"""The healing loop for one call.

The call is sent once. It is sent a second time only after the driver has said that the first did nothing.
A green step imports nothing that matching needs: those modules load on the first miss.
"""

from __future__ import annotations

import time
from typing import Any

from msgspec.structs import replace

from ..matching.verdict import Purpose
from ..page.locators import Locator
from ..page.scenes import Scene
from ..skills.retrieval import Fit, for_similar_scenes
from .attempt import Attempt, Done, Heal
from .browser import Browser, Call, Frame, Presence, Problem, probe
from .effects import BehaviourChanged, Watch
from .encounter import Encounter
from .findings import Finding
from .memory import element_name
from .outcomes import Repair
from .post_check import check_effects
from .recorder import Sight
from .replay import heal_by_skill, is_own, new_locator, replay_first
from .sights import take_sight
from .warm_up import warm_up

__tracebackhide__ = True

QUIET = 0.1  # seconds without a change in the page, for it to count as settled
PATIENCE = 2.0  # how long a call with no timeout at all gives the original, before a doubtful match is tried
_LAST_TRY = 0.15  # what is kept of the timeout for the driver to make its own error


class Healer(Encounter):
    def __init__(self, attempt: Attempt, call: Call, browser: Browser) -> None:
        super().__init__(attempt, call, browser)
        self.repair: Repair | None = None
        self.heal: Heal | None = None
        self.sight: Sight | None = None
        self._waited = call.spent
        self._pulse = ("", 0.0)  # the page's version, and since when
        self._looked = ("", 0.0)
        self._watch: Watch | None = None
        self._recoveries = 0

    async def run(self) -> Any:
        acts = self.call.purpose in ("click", "enter")
        if acts:
            await self.attempt.settle()
        await self.attempt.guarded(self._prepare())
        value = await self.send()
        if self.call.purpose and not acts:  # it may be the test's last step
            await self.attempt.settle(final=False)
        return value

    async def send(self) -> Any:
        """Carry the call out, repairing it if it fails before it has done anything."""
        guarded, call = self.attempt.guarded, self.call
        while True:
            repair = self.repair
            redactor, locator = self.attempt.redactor, self.locator_in_use(pressing=call.presses)
            option = redactor.restore(repair.option_for(redactor(call.option))) if repair else ""
            left = max(call.timeout - self._waited, _LAST_TRY) if self._waited and not repair else None
            if call.presses:
                await guarded(self._start_watch(locator or call.locator))
            try:
                value = await self.browser.perform(locator, option, left)
                break
            except Exception as error:
                problem = self.browser.problem(error)
                if problem is None or not await guarded(self.recover(problem)):
                    raise
        await guarded(self._succeeded())
        # A caller that catches it might press again. The test then fails when it ends.
        if self.attempt.must_fail and self.heal and self.heal.finding.wrong_effect and not self.is_probe:
            raise BehaviourChanged(self.attempt.must_fail)
        return value

    def locator_in_use(self, *, pressing: bool) -> Locator | None:
        target = self.repair.target(pressing=pressing) if self.repair else None
        return target.map_text(self.attempt.redactor.restore) if target else None

    async def use(
        self,
        action: str,
        purpose: Purpose,
        frames: list[Frame],
        *,
        was_disabled: bool = False,
        option: tuple[str, bool] = ("", True),
    ) -> Any:
        """A command on an element that this call found earlier, as Selenium has them."""
        call = self.call
        call.action, call.frames, call.presses = action, [*frames, *self._found_at], purpose == "click"
        call.needs_visible, call.timeout, call.is_assertion = purpose != "read", 0.0, False
        call.option, call.option_by_label = option
        self._used_for, self._waited, self._recoveries = purpose, 0.0, 0
        self._made_at = frames
        recorded = self.exact and self.exact.sighting.target
        try:
            # WebDriver clicks a disabled control without a word, so here there is no error to wait for.
            if was_disabled and call.presses and recorded and not recorded.disabled and not self.repair:
                await self.attempt.guarded(self._recover_quietly())
            return await self.send()
        finally:
            self._made_at = self._found_at

    async def _recover_quietly(self) -> None:
        if (await probe(self.browser, "pulse", self.call.locator)).disabled:
            await self.recover("blocked")

    async def look_back(self) -> None:
        """After the test has failed on its own assertion: had its last read gone astray?"""
        if not await self.browser.has_alert() and (self.call.is_list or (self.recording and self.purpose == "read")):
            await self.doubt()

    async def _prepare(self) -> None:
        presence = await self.observe()
        if presence.count or self.repair:
            return
        call = self.call
        if call.may_be_empty or call.spent:
            return
        if not (self.wants_sight or self.all_fits or self.recording or call.timeout == 0) or self.is_probe:
            return
        began = time.monotonic()
        window = call.timeout - _LAST_TRY if call.timeout else PATIENCE * bool(self.project.policy.learns or self.fits)
        try:
            await self._await_element(began + window)
        finally:
            self._waited = time.monotonic() - began if call.timeout else 0.0

    async def _await_element(self, deadline: float) -> None:
        """Until the original arrives, or what a skill of this step uses in its place, or a repair is found."""
        call, slice_ = self.call, QUIET
        successor = next(filter(None, map(new_locator, self._own_fits)), None) if call.timeout else None
        while deadline > time.monotonic() and not await self.glance():
            now, is_first = time.monotonic(), slice_ == QUIET and self._pulse[0]
            until = self._pulse[1] + QUIET if is_first else now + (QUIET if successor else slice_)
            slice_ = min(slice_ * 1.3, 1.0)
            arrived = until > now and await self.browser.arrives(successor or call.locator, min(until, deadline) - now)
            if successor:
                if (await self.observe()).count or self.repair:
                    return
                successor = None if arrived else successor
            elif arrived:
                await (self.recover("missing") if call.timeout == 0 else self.observe())
                return

    @property
    def _own_fits(self) -> list[Fit]:
        return [fit for fit in self._candidates(final=False) if is_own(self, fit)] if self.all_fits else []

    async def observe(self) -> Presence:
        """Look the locator up. Record what it finds, or use a skill that was learned at this step."""
        presence, familiar = await self.find()
        call, own = self.call, self._own_fits
        may_replay = not call.may_be_empty or self.exact is not None or any(self.has_used(fit.skill) for fit in own)
        if own and may_replay and not self.is_probe and await self._replay(own, presence):
            return presence
        if presence.count and self.wants_sight:
            self.sight, self._watch = await take_sight(self) or (self.sight, self._watch)
        elif presence.count and not familiar and not self.is_probe:
            await self.doubt()
        elif not presence.count and call.may_be_empty:
            self.attempt.optional.add(self.key)
            if self.exact and not self.is_probe:
                await self.doubt()
        return presence

    async def doubt(self) -> None:
        from .decisions import suspect

        await suspect(self)

    async def glance(self) -> bool:
        """While the original is still awaited: repair now, if the page has settled and nothing is in doubt."""
        recording, now = self.recording, time.monotonic()
        may_learn = recording is not None and self.project.policy.learns
        if self.repair or not (may_learn or self.all_fits):
            return False
        pulse = await self.attempt.guarded(probe(self.browser, "pulse"))
        if pulse is None or not pulse.loaded or pulse.version != self._pulse[0]:
            self._pulse = pulse.version if pulse else "", now
            if may_learn and recording and now - self.started > 2 * recording.arrival:
                warm_up()
            return False
        elapsed = now - self.started
        overdue = elapsed >= 2 * (recording.arrival if recording else 0) + QUIET
        is_news = pulse.version != self._looked[0] and elapsed >= 1.5 * self._looked[1]
        if not (overdue and is_news and now - self._pulse[1] >= QUIET * 0.9):
            return False
        self._looked = pulse.version, elapsed
        if await self._replay(self._candidates(final=False), None):
            return True
        if not may_learn:
            return False
        from .reflection import Reflection

        result = await Reflection(self, "missing", "early").run()
        # The original gets a last look: the page may have moved on while we matched.
        unchanged = (await probe(self.browser, "pulse")).version == pulse.version
        return isinstance(result, Repair) and unchanged and self._decide(result)

    async def recover(self, problem: Problem) -> bool:
        """The call has had its whole timeout. Whether there is now a repair to send."""
        self._recoveries += 1
        if self._recoveries > 2 or self.is_probe:
            return False
        if self.heal and problem == "differs":
            summary = f"found as {self.heal.finding.new_locator}, it is not as the test expects"
            refusal = replace(self.heal.finding, outcome="refused", cause="behaviour-changed", summary=summary)
            self.attempt.refusals.append(replace(refusal, steps=[], new_locator="", skill="", near_misses=[]))
            return False
        from .flows import settle
        from .reflection import Reflection

        if self.route == "":
            await self.find(hurry=True)
        if self.call.timeout == 0 or problem == "stale":
            await settle(self, 0.5)
        if problem == "differs" and self.purpose == "read":
            await self.doubt()
        if (
            problem not in ("stale", "differs")
            and not self.repair
            and await self._replay(self._candidates(final=True), None)
        ):
            return True
        result = await Reflection(self, problem, "repair" if self.project.policy.learns else "propose").run()
        if self._decide(result):
            return True
        refusal = self.attempt.refusals[-1]
        if refusal.outcome == "refused":
            await self._add_signals(refusal)
        return False

    async def _add_signals(self, refusal: Finding) -> None:
        """What the console and the test's last step say about a refusal."""
        from ..diagnosis.environment import crashed_script

        logged = [self.attempt.redactor(line)[:200] for line in await self.browser.console_errors()]
        refusal.evidence += [f"console: {line}" for line in list(dict.fromkeys(logged))[-3:]]
        if crash := crashed_script(logged, refusal.cause):
            refusal.evidence.append(refusal.summary)
            refusal.cause, refusal.summary = crash.cause, crash.summary
        if self.attempt.steps and refusal.cause in ("removed", "reordered", "environment", "hidden"):
            last = self.attempt.steps[-1]
            refusal.evidence.append(f"the step before: {last.action} {self.redacted(last.locator)}")

    def _candidates(self, *, final: bool) -> list[Fit]:
        """The skills of this scene, then those of the most similar scenes."""
        recording, policy = self.recording, self.project.policy
        scene = recording.scene if recording and recording.scene.route == self.route else Scene(self.route, self.device)
        usable = [fit for fit in self.all_fits if fit.skill.status in policy.uses]
        name = element_name(recording)
        similar = for_similar_scenes(usable, scene, name) if recording or final else []
        same_thing = [fit for fit in similar if fit.skill.trigger.element.split(" in ")[0] == name.split(" in ")[0]]
        return self.fits + [fit for fit in same_thing if fit.skill.constraints.label or name]

    async def _replay(self, fits: list[Fit], presence: Presence | None) -> bool:
        repair = await replay_first(self, fits, presence) if fits else None
        if repair:
            self._adopt(repair, heal_by_skill(self, repair))
        return repair is not None

    def _decide(self, result: Any) -> bool:
        from .decisions import judge

        decided = judge(self, result)
        if isinstance(decided, Repair):
            self._adopt(decided, heal_by_skill(self, decided))
        elif decided is not None:
            assert decided.draft is not None
            self.attempt.own_skills.add(decided.draft.skill)
            self._adopt(result, decided)
        return decided is not None

    def _adopt(self, repair: Repair, heal: Heal) -> None:
        attempt = self.attempt
        if self.heal is not None and self.heal is not heal and self.heal.at_step == len(attempt.steps):
            attempt.heals = [other for other in attempt.heals if other is not self.heal]  # it never got to act
        if all(other is not heal for other in attempt.heals):
            heal.at_step = len(attempt.steps)
            attempt.heals.append(heal)
        attempt.suspicions = [other for other in attempt.suspicions if other.old != heal.old]
        attempt.sights.pop(self.key, None)
        self.repair, self.heal, self.sight, self._watch = repair, heal, None, None

    async def _start_watch(self, locator: Locator) -> None:
        if self._watch is None and (self.sight or self.repair):
            self._watch = Watch(
                self.browser, (await probe(self.browser, "watch", locator)).document, self.attempt.redactor
            )

    def note_done(self) -> None:
        call, target = self.call, self.exact and self.exact.sighting.target
        used = self.heal.new if self.heal else call.locator
        self.attempt.mentioned += f" {call.locator}"
        self.attempt.steps.append(Done(call.action, used, call.presses, target.dialog if target else ""))

    async def _succeeded(self) -> None:
        call, attempt = self.call, self.attempt
        watch, self._watch = self._watch, None
        self.note_done()
        if call.presses:
            attempt.note_press(self.shape, self.varies)
        if watch and self.sight:
            attempt.watching = watch, self.sight
        elif watch and self.heal and self.purpose == "click":
            await check_effects(self, watch, self.heal, self.repair.fit if self.repair else None)
