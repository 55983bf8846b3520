"""One call in its place: which step of which test it is, and what is stored about it. Nothing here changes."""

from __future__ import annotations

import linecache
import re
import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from ..matching.verdict import Purpose
from ..page.locators import Locator
from ..page.scenes import Device, device_of, route_of
from ..skills.baseline import MOST_TURNS, Key, Recording
from ..skills.cases import Site
from ..skills.retrieval import Fit, for_scene
from ..skills.schema import Skill
from .browser import Browser, Call
from .journal import Began, Healed, Journal, Owned, Placed, Typed
from .observing import callsite
from .observing.keys import client_of, shape_of
from .project import Project

if TYPE_CHECKING:
    from ..deciding.gate import Admitted


def begin(journal: Journal, call: Call, browser: Browser) -> Context:
    project, owner, after = journal.project, journal.last(Owned), len(journal.moves)
    assert owner is not None
    call = msgspec.structs.replace(call, frames=callsite.user_frames(call.frames))
    sites = project.sites([*reversed(call.builds), *call.frames])
    files = [str(project.folders.root / site.file) for site in sites]
    parameters = {**callsite.parameters(call.locator, files), **call.variables}
    shape = shape_of(call.locator, parameters, journal.typed)
    need = "find" if call.is_question else (call.purpose or "find") + "s" * call.is_list
    # A locator that is used again with no press in between, as when it is polled, is the same step.
    earlier = [one for one in journal.all(Began) if one.shape == shape and one.need == need and one.owner is owner]
    same = (one.turn for one in reversed(earlier) if one.after == after and one.locator == call.locator)
    turn = next(same, max((one.turn + 1 for one in earlier), default=0))
    began = Began(owner, shape, need, call.locator, after, turn, step=len(journal.all(Began)) + 1)
    if place := browser.whereabouts():
        journal.add(Placed(*place, step=began.step))
    return Context(journal, browser, call, journal.add(began), sites, parameters, time.monotonic())


@dataclass(frozen=True, eq=False)
class Context:
    journal: Journal
    browser: Browser
    call: Call
    began: Began
    sites: list[Site]
    parameters: dict[str, str]
    started: float

    def but(self, **changes: Any) -> Context:
        """The same step, as a wait or a later command on its element makes it."""
        return replace(self, call=msgspec.structs.replace(self.call, **changes))

    @property
    def number(self) -> int:
        return self.began.step

    @property
    def project(self) -> Project:
        return self.journal.project

    @property
    def place(self) -> Placed | None:
        """Under Selenium it is known only after the first lookup."""
        return self.journal.last(Placed, self.number)

    @property
    def route(self) -> str:
        return route_of(self.journal.typed.url(self.place.url)) if self.place else ""

    @property
    def device(self) -> Device:
        return device_of(self.place.width) if self.place else "desktop"

    @property
    def key(self) -> Key:
        return self.key_on(self.device)

    def key_on(self, device: Device) -> Key:
        began = self.began
        client = client_of(self.browser.name, device)
        return Key(began.owner.test, began.owner.case, client, began.shape, f"{began.need}{began.turn}")

    @property
    def recordings(self) -> dict[Key, Recording]:
        return self.project.baseline.of_test(self.began.owner.test)

    @property
    def exact(self) -> Recording | None:
        """Recorded at this very step, though perhaps with other values in its locator."""
        return self.recordings.get(self.key)

    @property
    def wants_recording(self) -> bool:
        """A step that is now on quite another page has moved in its test, or in the application."""
        if not self.project.policy.learns or self.began.turn >= MOST_TURNS:
            return False
        exact = self.exact
        if exact and exact.need == "probe" and self.call.is_question:
            return True  # an earlier release kept nothing of what it found
        return exact is None or exact.scene.route.split("/")[:2] != self.route.split("/")[:2]

    def is_of(self, recording: Recording) -> bool:
        return self.journal.redactor.could_be(recording.locator, str(self.call.locator))

    @property
    def heal(self) -> Healed | None:
        return self.journal.last(Healed, self.number)

    @property
    def admitted(self) -> Admitted | None:
        return self.heal.repair.admitted if self.heal else None

    @cached_property
    def is_probe(self) -> bool:
        from .observing.catching import is_caught

        return is_caught(self.call.frames[: self.call.own_frames], self.call.stack)

    def purpose_by(self, recording: Recording | None) -> Purpose:
        """A Selenium find does not say what it is for. With no sign of an action, the test only checks it."""
        call = self.call
        if call.is_list and recording and recording.layout is None:
            return recording.purpose
        if (
            call.purpose is None
            and callsite.is_asserted(call.frames[:1])
            and not (recording and recording.purpose == "read")
        ):
            return callsite.purpose_in_source(call.frames[:1]) or "see"
        if recording and (call.purpose is None or (call.purpose == "see" and not call.is_assertion)):
            return recording.purpose
        if recording and call.purpose == "click" and recording.purpose == "enter":
            return "enter"
        hinted = callsite.purpose_in_source(call.frames) or call.likely_purpose
        return call.purpose or ("read" if call.is_list else hinted or "see")

    def has_used(self, skill: Skill) -> bool:
        return self.journal.function in self.project.lifecycle.tests_of(skill)

    @property
    def all_fits(self) -> list[Fit]:
        locator = self.call.locator
        if not (self.journal.drafted or self.project.skills):
            return []
        # A trigger names what the test typed by the step that typed it.
        spellings = dict.fromkeys([locator, self.redacted(locator)] if self.journal.all(Typed) else [locator])
        fits: dict[str, Fit] = {}
        for retriever in (self.journal.drafted, self.project.skills):
            for fit in (fit for spelling in spellings for fit in retriever.fits(spelling)):
                fits.setdefault(fit.skill.id, fit)
        return [msgspec.structs.replace(fit, skill=self.journal.redactor.renewed(fit.skill)) for fit in fits.values()]

    @property
    def fits_here(self) -> list[Fit]:
        return for_scene(self.all_fits, self.route, self.device)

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
        """The frame or element that is searched in."""
        return self.call.locator[: self.call.fixed]

    @property
    def door(self) -> Locator:
        """What a locator for any other element of this document starts with."""
        return self.prefix if self.call.locator.driver == "playwright" else Locator()

    def redacted(self, locator: Locator) -> Locator:
        return locator.map_text(self.journal.redactor)

    def restored(self, locator: Locator) -> Locator:
        return locator.map_text(self.journal.redactor.restore)
