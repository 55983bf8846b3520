"""One call, placed: which step of which scene it is, and what is stored about it."""

from __future__ import annotations

import linecache
import re
import time
from functools import cached_property

import msgspec

from ..matching.verdict import Purpose
from ..page.elements import Page
from ..page.locators import Locator
from ..page.scenes import Device, device_of, route_of
from ..page.snapshot import MOST_ELEMENTS, read_snapshot
from ..skills.baseline import Key, Recording
from ..skills.cases import Site
from ..skills.files import digest
from ..skills.retrieval import Fit, for_scene
from ..skills.schema import Skill
from . import callsite
from .attempt import Attempt
from .browser import Browser, Call, Presence, probe
from .forms import was_found_with_its_form
from .keys import shape_of, values_of, witness_for

_FEW = 4  # recordings whose witnesses cost less to test than a second lookup does


class View(msgspec.Struct):
    """The live page, and what a locator finds on it."""

    page: Page
    found: list[int]
    root: int | None
    cover: int


class Encounter:
    def __init__(self, attempt: Attempt, call: Call, browser: Browser) -> None:
        self.attempt, self.call, self.browser = attempt, call, browser
        self.project = attempt.project
        self.started = time.monotonic()
        call.frames = self._made_at = self._found_at = callsite.user_frames(call.frames)
        self.sites = self.project.sites([*reversed(call.builds), *call.frames])
        files = [str(self.project.folders.root / site.file) for site in self.sites]
        self.parameters = {**callsite.parameters(call.locator, files), **call.variables}
        self.shape, self.varies = shape_of(call.locator, self.parameters, attempt.typed)
        need = f"{call.purpose} {call.is_list} {attempt.turn_of(self.shape, call.locator)}"
        self._states = attempt.state(need, self.varies), attempt.state(need, personal=True)
        self._used_for: Purpose | None = None  # what a later command showed
        self.route = ""
        self.device: Device = "desktop"
        self.key = Key(self.shape, "", "", "")
        self.exact: Recording | None = None  # recorded at this very step

    async def find(self, *, hurry: bool = False) -> tuple[Presence, bool]:
        """Look the locator up, and say whether it found the element that it used to."""
        call, baseline = self.call, self.project.baseline
        keys = [key for key in baseline.keys(self.shape) if key.state in self._states]
        hurry, place = hurry or bool(self.all_fits) or not keys, self.browser.whereabouts()
        if place:
            self._place(*place, keys)
            if call.timeout and not (hurry or call.is_list) and self.exact and await self._is_vouched_for():
                self.attempt.recordings_used.add(self.key)
                return Presence(1, *place), True
        # The lookup itself may be what says which page this is, and so which witness counts.
        likely = [self.exact] if place else [baseline.get(key) for key in keys] if len(keys) <= _FEW else []
        asked = {witness_for(call.locator, recording) for recording in likely if recording} - {""}
        presence = await self.browser.present(call.locator, list(asked), hurry=hurry)
        self._place(presence.url, presence.width, keys)
        witness = witness_for(call.locator, self.exact) if self.exact and presence.count else ""
        if witness and witness not in asked:
            presence = await self.browser.present(call.locator, [witness], hurry=hurry)
        if self.exact:
            self.attempt.recordings_used.add(self.key)
            if presence.count and not witness:
                self.project.found_this_run.add(self._step)
        return presence, not witness or presence.holds(witness)

    async def _is_vouched_for(self) -> bool:
        """Whether an earlier lookup stands for this one. Should the step miss after all, it heals after its timeout."""
        return self._step in self.project.found_this_run or (
            self.call.purpose == "enter"
            and await was_found_with_its_form(self.attempt, self.browser, self.key, self.call.locator)
        )

    @property
    def _step(self) -> tuple[Key, Locator]:
        return self.key, self.call.locator

    def _place(self, url: str, width: int, recorded: list[Key]) -> None:
        self.route, self.device = route_of(self.attempt.typed.url(url)), device_of(width)
        client = digest(self.browser.name, self.device, length=2)
        self.key = Key(self.shape, digest(self.route, length=6), client, self._states[":id" in self.route])
        self.exact = self.project.baseline.get(self.key) if self.key in recorded else None

    @cached_property
    def _recordings(self) -> list[tuple[Key, Recording]]:
        baseline, values = self.project.baseline, values_of(self.call.locator)
        found = ((key, baseline.get(key)) for key in baseline.keys(self.shape))
        return [(k, r) for k, r in found if r and r.values == values and r.is_list == self.call.is_list]

    @property
    def recording(self) -> Recording | None:
        """This step's recording, or else the nearest one that leaves no doubt which element it is about."""
        if self.exact and self.exact.values == values_of(self.call.locator):
            return self.exact
        here = [(key, recording) for key, recording in self._recordings if key.route == self.key.route]
        own = [(key, recording) for key, recording in self._recordings if recording.test == self.attempt.function]
        same_step = [(key, recording) for key, recording in here if key.state == self.key.state]
        # On another route, the scene is compared before anything is matched.
        elsewhere = [(key, recording) for key, recording in self._recordings if key.state in self._states]
        for group in (same_step, [pair for pair in own if pair in here], here, own, elsewhere):
            group = [pair for pair in group if pair[0].client == self.key.client] or group
            if len({(r.sighting.target.describe(), *r.sighting.key) for _, r in group}) == 1:
                self.attempt.recordings_used.add(group[0][0])
                return group[0][1]
        return None

    @property
    def purpose(self) -> Purpose:
        call, recording = self.call, self.recording
        if self._used_for and not recording:
            return self._used_for
        if recording and (call.purpose is None or (call.purpose == "see" and not call.is_assertion)):
            return recording.purpose
        if recording and call.purpose == "click" and recording.purpose == "enter":
            return "enter"
        hinted = callsite.purpose_in_source(call.frames) or call.likely_purpose
        return call.purpose or ("read" if call.is_list else hinted or "see")

    @property
    def acts(self) -> bool:
        return self.purpose in ("click", "enter") and not self.call.is_list and not self.call.is_assertion

    @property
    def is_probe(self) -> bool:
        return callsite.is_caught(self._made_at)

    @property
    def wants_sight(self) -> bool:
        return self.project.policy.learns and self.exact is None and self.project.baseline.has_room_for(self.key)

    def has_used(self, skill: Skill) -> bool:
        return self.attempt.function in self.project.lifecycle.tests_of(skill)

    @property
    def all_fits(self) -> list[Fit]:
        locator = self.call.locator
        own = self.attempt.own_skills.fits(locator)
        ids = {fit.skill.id for fit in own}
        return own + [fit for fit in self.project.skills.fits(locator) if fit.skill.id not in ids]

    @property
    def fits(self) -> list[Fit]:
        """The skills for this scene that this run may use."""
        usable = (fit for fit in self.all_fits if fit.skill.status in self.project.policy.uses)
        return for_scene(usable, self.route, self.device)

    @property
    def site(self) -> Site | None:
        """Where the locator is written: a page object's constant, not the helper that every call goes through."""
        value = self.call.locator.links[-1].value
        for site in () if self.call.builds else self.sites:
            lines = linecache.getlines(str(self.project.folders.root / site.file))
            holding = [n for n, line in enumerate(lines, 1) if f'"{value}"' in line or f"'{value}'" in line]
            if holding:
                return Site(site.file, min(holding, key=lambda number: abs(number - site.line)))
        return self.sites[0] if self.sites else None

    @property
    def source_name(self) -> str:
        site = self.site
        line = linecache.getline(str(self.project.folders.root / site.file), site.line) if site else ""
        return found[1] if (found := re.match(r"\s*(?:self\.)?(\w+)\s*(?::[^=]+)?=[^=]", line)) else ""

    @property
    def prefix(self) -> Locator:
        return self.call.locator[: self.call.fixed]

    @property
    def door(self) -> Locator:
        """What a locator for any other element of this document starts with."""
        return self.prefix if self.call.locator.driver == "playwright" else Locator()

    def redacted(self, locator: Locator) -> Locator:
        return locator.map_text(self.attempt.redactor)

    async def look(self) -> View:
        """A fresh snapshot, and what the test's locator finds in it."""
        reply = await probe(self.browser, "look", limit=MOST_ELEMENTS)
        self.attempt.snapshot = None
        view = View(read_snapshot(reply.page, self.attempt.redactor)[0], [], reply.root, -1)
        return await self.locate(view, self.call.locator)

    async def locate(self, view: View, locator: Locator) -> View:
        """Ask the driver what a locator finds, as indexes into the last snapshot."""
        entered = sum(link.kind == "frame" for link in locator.links[len(self.door) :])
        reply = await probe(self.browser, "locate", locator.map_text(self.attempt.redactor.restore), entered=entered)
        return View(view.page, reply.found, view.root, reply.cover)
