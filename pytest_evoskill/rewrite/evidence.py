"""What is known about the other uses of a locator: recordings, the other skills, and the last run's refusals."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from functools import cached_property

from ..healing.findings import Finding, Run
from ..page.elements import Element
from ..page.locators import Locator
from ..page.redaction import DIGEST
from ..skills.baseline import Baseline, Recording
from ..skills.cases import Site
from ..skills.files import read_json
from ..skills.folders import Folders
from .fitting import fits, is_vague
from .repairs import Repair, read_locator
from .tracing import ANY_CASE, Trace, function_of
from .values import Use

_MAY_GO_ON = ("wrong-element", "behaviour-changed")  # with no plugin, the old locator may still find something


class Evidence:
    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.baseline = Baseline(folders)
        self.findings = read_json(folders.last_run, Run).findings if folders.last_run.exists() else []
        self.repairs: list[Repair] = []
        self.served: dict[Use, Repair] = {}
        self.distrusted: dict[Use, str] = {}  # and the skill for it that was rejected or has failed
        self._unexplained: dict[Locator, list[Recording]] = {}
        self._refusals: dict[str, list[Finding]] = defaultdict(list)
        for finding in self.findings:
            if finding.outcome == "refused" or finding.wrong_effect:
                self._refusals[function_of(finding.test)].append(finding)

    @cached_property
    def recordings(self) -> dict[Locator, list[Recording]]:
        recordings = defaultdict(list)
        for recording in self.baseline.of_elements():
            recordings[read_locator(recording.locator)].append(recording)
        return recordings

    def is_current(self, site: Site) -> bool:
        """Whether the last run's line numbers still hold for this file."""
        with suppress(OSError):
            return (self.folders.root / site.file).stat().st_mtime <= self.folders.last_run.stat().st_mtime
        return False

    def refusals_in(self, test: str) -> list[Finding]:
        refusals = self._refusals.get(function_of(test), [])
        any_case = "[" not in test or test.endswith(ANY_CASE)
        return [finding for finding in refusals if any_case or finding.test == test or DIGEST.search(finding.test)]

    def refusals_of(self, use: Use) -> list[Finding]:
        """Where this very lookup had to stay red."""
        refusals = self.refusals_in(use.test) if use.test else [f for fs in self._refusals.values() for f in fs]
        return [finding for finding in refusals if fits(use, read_locator(finding.locator)) and not is_vague(use)]

    def is_never_reached(self, use: Use, trace: Trace) -> bool:
        """Whether its test stops, red, at an earlier locator."""
        refusals = [finding for finding in self.refusals_in(use.test) if finding.test == use.test]
        stops = [
            max((other.order for other in trace.of_test(use.test) if fits(other, locator)), default=use.order)
            for locator in (read_locator(finding.locator) for finding in refusals if finding.cause not in _MAY_GO_ON)
        ]
        return any(stop < use.order for stop in stops)

    def doubts(self, repair: Repair, test: str) -> bool:
        """Whether the old locator may mean something else at another line of this test."""
        refused = any(read_locator(finding.locator) == repair.old for finding in self.refusals_in(test))
        return refused or any(not self.is_explained(recording) for recording in self.recordings_of(repair.old))

    def recordings_of(self, locator: Locator) -> list[Recording]:
        return self.recordings.get(locator, [])

    def unexplained(self, use: Use) -> list[Recording]:
        """Where a passing test saw this locator find an element that no repair is for."""
        if use.locator not in self._unexplained:
            fitting = [recording for key, own in self.recordings.items() if fits(use, key) for recording in own]
            self._unexplained[use.locator] = [recording for recording in fitting if not self.is_explained(recording)]
        return self._unexplained[use.locator]

    def is_explained(self, recording: Recording, repairs: list[Repair] | None = None) -> bool:
        return any(
            (own := repair.recording) is not None
            and (own.locator, repair.route) == (recording.locator, recording.scene.route)
            and (own.scene.url == recording.scene.url or recording.test in map(function_of, repair.tests))
            and is_same_control(own, recording)
            for repair in (self.repairs if repairs is None else repairs)
        )


def is_same_control(one: Recording, other: Recording) -> bool:
    def traits(element: Element) -> tuple[str, ...]:
        words = "" if one.purpose == "read" else element.label
        return element.tag, element.role, element.dialog, element.attrs.get("name", ""), words

    return one.scene.device == other.scene.device and traits(one.sighting.target) == traits(other.sighting.target)
