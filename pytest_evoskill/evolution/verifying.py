"""Rerun the tests of unproven skills until each is promoted, refuted, or shown not to be used.

A skill is tried with the skills that it replaces set aside, which is how things will stand once it is promoted.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ..report.text import count
from ..skills.folders import Folders
from ..skills.library import Library
from ..skills.lifecycle import Lifecycle
from ..skills.schema import Skill
from ..skills.settings import read_settings
from .child_run import Orders, Reply, failure, run_pytest

_UNPROVEN = ("candidate", "probation")


@dataclass(frozen=True)
class Ending:
    skill: str
    verdict: Literal["promoted", "replaced", "refuted", "not exercised"]
    why: str = ""


class Verification:
    def __init__(self, folders: Folders, pytest_args: Sequence[str], say: Callable[[str], None]) -> None:
        self._folders, self._args, self._say = folders, pytest_args, say
        self._failures: Counter[str] = Counter()
        self._refuted: set[str] = set()
        self._runs = 0
        self.open = {skill.id for skill in self._read().library.skills.values() if skill.status in _UNPROVEN}

    def endings(self) -> Iterator[Ending]:
        """Each run settles a skill, or moves it towards a fixed number of passes or failures, so this ends."""
        while self.open:
            before = self._read()
            skills = [before.library.skills[id] for id in sorted(self.open & before.library.skills.keys())]
            replaced = {parent.id for skill in skills for parent in before.replaced_by(skill)}
            tried = [skill for skill in skills if skill.id not in replaced] or skills
            reply = self._run(before, tried, replaced - {skill.id for skill in tried})
            with self._folders.locked():
                after = self._read()
                self.open &= after.library.skills.keys()
                ended = [
                    self._judge(s, before, after, reply if s in tried else None) for s in skills if s.id in self.open
                ]
                after.save()
            for ending in filter(None, ended):
                self.open.remove(ending.skill)
                yield ending

    def _read(self) -> Lifecycle:
        return Lifecycle(Library(self._folders), read_settings(self._folders))

    def _run(self, lifecycle: Lifecycle, tried: list[Skill], replaced: set[str]) -> Reply:
        tests = sorted({test for skill in tried for test in lifecycle.tests_of(skill)})
        if not tests:
            return Reply()
        self._runs += 1
        self._say(f"Run {self._runs}: {count(len(tests), 'test')} for {count(len(tried), 'skill')}")
        orders = Orders(tests, sorted(replaced | self._refuted))
        reply = run_pytest(self._folders, orders, ["--evoskill-replay", "--maxfail=0"], self._args)
        if not reply.outcomes and self._runs == 1:
            raise failure(
                self._folders, f"pytest collected none of the tests that use these skills, such as {tests[0]}."
            )
        return reply

    def _judge(self, skill: Skill, before: Lifecycle, after: Lifecycle, reply: Reply | None) -> Ending | None:
        """`reply` is None for a skill that waits for the one that would replace it."""
        status, counter, settings = after.library.skills[skill.id].status, after.counter(skill), after.settings
        counted = counter.runs > before.counter(skill).runs
        failed = counted and bool(counter.last_failure)
        self._failures[skill.id] += failed
        if status == "promoted":
            return Ending(skill.id, "promoted", f"it passed in {count(counter.passes, 'run')}")
        if status not in _UNPROVEN and not failed:
            heirs = [other for other in after.library.skills.values() if other.status == "promoted"]
            heir = next((o.id for o in heirs if any(old.id == skill.id for old in after.replaced_by(o))), None)
            return (
                Ending(skill.id, "replaced", f"by {heir}") if heir else Ending(skill.id, "refuted", f"it is {status}")
            )
        if reply is None:
            return None
        if not counted:
            return Ending(skill.id, "not exercised", _why_unused(after.tests_of(skill), reply))
        if status in _UNPROVEN and not counter.false_triggers:
            if self._failures[skill.id] < settings.failures_to_probation:
                return None
        elif status == "candidate" and not failed:
            counter.last_failure = "it once picked an element that did something else"
        if status == "candidate":
            after.set_status(skill.id, "probation")
        self._refuted.add(skill.id)
        return Ending(skill.id, "refuted", f"{counter.last_failure} (now: {after.library.skills[skill.id].status})")


def _why_unused(tests: list[str], reply: Reply) -> str:
    if not tests:
        return "it names no test. Add one under `tests:`, or promote it yourself"
    for outcome, words in (
        ("failed", "failed for another reason"),
        ("skipped", "was skipped"),
        ("passed", "passed without it"),
    ):
        if test := next((test for test in tests if reply.outcomes.get(test) == outcome), None):
            return f"{test} {words}"
    return f"{tests[0]} was not collected, or was deselected"
