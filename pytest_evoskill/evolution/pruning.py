"""Find the skills and recordings that had the chance to be used, and were not.

Only a pass is evidence, and only about what was there at the time, in that browser and device class.
"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property

from ..healing.keeping.ledger import Pass, Usage
from ..healing.project import Project
from ..page.locators import parse
from ..page.redaction import DIGEST
from ..skills.baseline import Key
from ..skills.lifecycle import ACTIVE
from ..skills.schema import Skill


@dataclass
class Stale:
    skills: dict[str, str] = field(default_factory=dict)  # each with the reason
    recordings: dict[Key, str] = field(default_factory=dict)
    unproven: list[str] = field(default_factory=list)  # the tests that did not pass when last run here, or never ran


def find_stale(project: Project, usage: Usage, collected: Sequence[str]) -> Stale:
    """`collected` is the whole suite. Without it, a test that never ran here could not protect what it may use."""
    evidence = _Evidence(project, usage, collected)
    stale = Stale(unproven=sorted(evidence.unproven))
    for recording in project.baseline.every():
        key = recording.key
        why = str(key) not in evidence.used and evidence.passed_over(
            project.baseline.state_of(key), [recording.test], {key.client}
        )
        # Tests shared the recordings of format 1.
        if why and (key.test or not evidence.may_be_shared(recording.locator, [recording.file])):
            stale.recordings[key] = f"{recording.locator} on {recording.scene.route}: {why}"
    lifecycle, skills = project.lifecycle, project.lifecycle.library.skills
    for skill in skills.values():
        # An heir gets its turn only in `verify`, for as long as what it replaces is in use.
        waits = any(old.status in ACTIVE and old.id in evidence.used for old in lifecycle.replaced_by(skill))
        if skill.status not in ACTIVE or skill.id in evidence.used or waits:
            continue
        family = (project.case_of(member) for member in (skill, *lifecycle.ancestors(skill)))
        cases = [case for case in family if case]
        files = [site.file for case in cases for site in (*case.builds[-1:], *case.calls[:1])]
        clients = {case.recording.key.client for case in cases if case.recording}
        why = evidence.passed_over(skill.id, lifecycle.tests_of(skill), clients or evidence.clients_of(skill))
        if why and not evidence.may_be_shared(skill.trigger.locator, files):
            stale.skills[skill.id] = why
    return stale


def remove(project: Project, stale: Stale) -> None:
    """Under `Folders.locked()`. A skill is only retired; a recording is made again by the next pass that needs it."""
    for skill_id in stale.skills:
        project.lifecycle.set_status(skill_id, "retired")
    project.lifecycle.save()
    project.baseline.remove(stale.recordings)


class _Evidence:
    def __init__(self, project: Project, usage: Usage, collected: Sequence[str]) -> None:
        self._project, self._usage = project, usage
        self._source = cache(self._read)
        self._collected = {_function(test) for test in collected}
        self._test_files = {_file(test) for test in collected}
        self._passes: dict[str, dict[str, dict[str, Pass]]] = defaultdict(dict)  # by function, test and client
        for test, passes in usage.tests.items():
            if not self._is_gone(_function(test)):
                self._passes[_function(test)][test] = passes
        self.used = {name for one in self._all_passes() for name in one.used}
        self._clients = {client for passes in usage.tests.values() for client in passes}
        self.unproven = {_function(test) for test in collected if not self._has_passed(test)}
        self.unproven |= {_function(t) for t in usage.unsure if t in collected or _function(t) not in self._collected}
        self.unproven = {test for test in self.unproven if not self._is_gone(test)}
        self._unproven_files = {_file(test) for test in self.unproven}

    def _all_passes(self) -> Iterable[Pass]:
        return (one for tests in self._passes.values() for passes in tests.values() for one in passes.values())

    def _has_passed(self, test: str) -> bool:
        """A secret among a test's parameters is stored as a digest."""
        known = self._passes.get(_function(test), {})
        names = [test] if test in known else [name for name in known if "‹" in name and _could_be(name, test)]
        return bool(names) and not any(name in self._usage.unsure for name in names)

    def _read(self, file: str) -> str:
        path = self._project.folders.root / file
        return path.read_text("utf-8-sig", "replace") if path.is_file() else ""

    def _is_gone(self, test: str) -> bool:
        """Not being collected is not enough: its module may have skipped itself, or lie outside the paths given."""
        source = self._source(_file(test))
        was_collected = _file(test) in self._test_files and test.rpartition("::")[2] not in source
        return test not in self._collected and (not source or was_collected)

    def may_be_shared(self, locator: str, files: Iterable[str]) -> bool:
        """Whether a test that proves nothing could reach the locator: through shared code, or by spelling it too."""
        if not self._unproven_files:
            return False
        texts = (link.name or link.value for link in parse(locator).links)
        words = [word for text in texts for word in re.findall(r"[^\W\d]+", re.sub(r"\{\w+\}|‹\w+›", " ", text))]
        in_shared_code = any(file not in self._test_files and self._source(file) for file in files)
        return in_shared_code or any(all(word in text for word in words) for text in self._unproven_code)

    @cached_property
    def _unproven_code(self) -> list[str]:
        """The files of those tests, without the bodies of the tests that are proven."""
        texts = []
        for file in self._unproven_files:
            names = {test.rpartition("::")[2] for test in self._collected if _file(test) == file}
            names -= {test.rpartition("::")[2] for test in self.unproven}
            lines = self._source(file).split("\n")
            with suppress(SyntaxError, ValueError):
                for node in ast.walk(ast.parse("\n".join(lines))):
                    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name in names:
                        span = slice(node.lineno - 1, node.end_lineno)
                        lines[span] = [""] * len(lines[span])
            texts.append("\n".join(lines))
        return texts

    def clients_of(self, skill: Skill) -> set[str]:
        """For a skill that was learned with no recording: the clients of its device class that have run here."""
        devices = {
            one.key.client: one.scene.device
            for one in self._project.baseline.every()
            if one.key.client in self._clients
        }
        alike = {client for client, device in devices.items() if device == skill.trigger.device}
        return alike or {"another device class" if devices else ""}

    def passed_over(self, name: str, tests: Sequence[str], clients: set[str]) -> str:
        """Why it is stale, or nothing if one of its tests has not had the chance to use it."""
        since, left = self._usage.since.get(name), [test for test in tests if not self._is_gone(test)]
        if since is None or not tests:
            return ""
        if not left:
            return f"{tests[0]} is gone" if clients <= self._clients else ""
        for test in left:
            runs = self._passes.get(test, {}).values()
            proven = {client for passes in runs for client, one in passes.items() if one.at >= since}
            # A pass that needed no recording at all says nothing of its client, so the project's others speak.
            if test in self.unproven or not clients <= (proven | self._clients if "" in proven else proven):
                return ""
        return f"{left[0]} passed without it"


def _could_be(redacted: str, test: str) -> bool:
    return re.fullmatch(".*".join(map(re.escape, DIGEST.sub("\0", redacted).split("\0"))), test) is not None


def _function(test: str) -> str:
    return test.partition("[")[0]


def _file(test: str) -> str:
    return test.partition("::")[0]
