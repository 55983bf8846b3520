"""One run of one test: its last steps, what it saw, and what was healed or refused on the way."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Iterable
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ..page.locators import Locator
from ..page.redaction import Redactor
from ..page.snapshot import PageTooLarge
from ..skills.baseline import Key, Recording, encoded
from ..skills.files import digest
from ..skills.retrieval import Retriever
from .browser import DriverSpoke, Unreachable
from .effects import Watch
from .findings import Draft, Finding, TestResult, Use
from .project import Project
from .recorder import Sight, Snapshot, record

T = TypeVar("T")


class Heal(msgspec.Struct):
    """A repair that was used, or that a second attempt may use."""

    finding: Finding
    draft: Draft | None  # None when a stored skill did it
    old: Locator
    new: Locator
    dead_prefixes: list[Locator] = []  # beginnings of `old` that found nothing either
    checked: bool = False  # its own effect, or its match, leaves no doubt
    at_step: int = 0
    failed_again: bool = False


class Done(msgspec.Struct, frozen=True):
    """A step that worked."""

    action: str
    locator: Locator
    pressed: bool
    dialog: str = ""


class Attempt:
    def __init__(self, project: Project, test: str, redactor: Redactor, repairs: Iterable[Heal] = ()) -> None:
        self.project, self.test = project, test
        self.function = test.partition("[")[0]  # parameters may hold secrets
        self.redactor = redactor
        self.typed = Redactor()  # only what this test typed, which is the same in every run
        self.steps: list[Done] = []
        self.mentioned = ""  # the addresses and locators that the test has asked for
        self.sights: dict[Key, Sight] = {}
        self.optional: set[Key] = set()  # lists that were also seen empty
        self.forms: dict[Key, set[Locator] | None] = {}  # the fields that were found together
        self.snapshot: Snapshot | None = None
        self.heals: list[Heal] = []
        self.refusals: list[Finding] = []
        self.suspicions: list[Heal] = []
        self.uses: list[Use] = []
        self.recordings_used: set[Key] = set()
        self.avoid: dict[str, list[str]] = {}
        self.warnings: list[str] = []
        self.must_fail = ""  # a reason that holds even if the test swallows our exception
        self.watching: tuple[Watch, Sight] | None = None
        self.pending = {heal.draft.skill.id: heal for heal in repairs if heal.draft}  # from the first attempt
        self.own_skills = Retriever(heal.draft.skill for heal in self.pending.values() if heal.draft)
        self._typed_values: list[str] = []
        self._turns: dict[tuple[str, str], dict[Locator, int]] = {}
        self._trail, self._trail_varies = "", False

    def note_typed(self, values: Iterable[str]) -> None:
        self._typed_values += (values := list(values))
        self.redactor.learn(values)
        self.typed.learn(values)

    def note_visit(self, url: str) -> None:
        self.mentioned += " " + url.partition("//")[2].partition("/")[2] if "//" in url else f" {url}"
        self._trail, self._trail_varies, self.forms = "", False, {}

    def note_press(self, shape: str, varies: bool) -> None:
        self._trail, self._trail_varies = digest(self._trail, shape), self._trail_varies or varies

    def turn_of(self, shape: str, locator: Locator) -> int:
        """Locators that differ only in their values are told apart by the order in which the test uses them."""
        seen = self._turns.setdefault((self._trail, shape), {})
        return seen.setdefault(locator, len(seen))

    def state(self, need: str, personal: bool) -> str:
        """Tests that came the same way share a recording, unless an id or a parameter could tell them apart."""
        return digest(self._trail, need, self.test if personal or self._trail_varies else "", length=6)

    async def guarded(self, work: Awaitable[T]) -> T | None:
        """A fault of ours is one warning, and the test goes on as written."""
        try:
            return await work
        except Unreachable:
            pass
        except DriverSpoke as spoke:
            raise spoke.__cause__ or spoke from None
        except Exception as error:
            self.note_fault(error)
        return None

    def note_fault(self, error: Exception) -> None:
        if isinstance(error, PageTooLarge):
            self.warnings.append(f"Nothing is recorded or healed where {error}.")
            return
        trace = error.__traceback__
        while trace and trace.tb_next:
            trace = trace.tb_next
        place = f" in {trace.tb_frame.f_code.co_qualname}:{trace.tb_lineno}" if trace else ""
        what = self.redactor(str(error))[:200]
        self.warnings.append(f"Internal fault, so a step ran as written: {type(error).__name__}{place}: {what}")

    async def settle(self, *, final: bool = True) -> None:
        """Note what the last recorded action has caused. It is final before anything else could add to it."""
        if self.watching:
            watch, sight = self.watching
            self.watching = None if final else self.watching
            effects = await self.guarded(watch.read(sure=True))
            if effects is not None:
                sight.effects, sight.lands = list(dict.fromkeys([*sight.effects, *effects])), watch.landing

    def follow(self, locator: Locator) -> Locator | None:
        """What this locator has become, if it or its beginning was healed earlier in the test.

        A check that the old locator finds nothing would pass whatever the application did.
        """
        for heal in reversed(self.heals):
            old, new = heal.old, heal.new
            while old.links and old != new:
                if locator[: len(old)] == old:
                    return new + locator[len(old) :]
                if min(len(old), len(new)) < 2 or old.links[-1] != new.links[-1]:
                    break
                old, new = old[:-1], new[:-1]
        return None

    def is_blind(self, locator: Locator) -> bool:
        """Whether the locator starts with a part that is known to be broken, and was not repaired on its own."""
        return any(locator[: len(dead)] == dead for heal in self.heals for dead in heal.dead_prefixes)

    def explanations(self) -> list[Finding]:
        """The findings that say why the test failed."""
        suspected = [replace(h.finding, outcome="refused" if h.failed_again else "proposed") for h in self.suspicions]
        return [*suspected, *(heal.finding for heal in self.heals if heal.finding.wrong_effect), *self.refusals]

    def result(self, passed: bool, order: int) -> TestResult:
        excused = any(refusal.cause == "environment" for refusal in self.refusals)
        result = TestResult(
            self.redactor(self.test) if "[" in self.test else self.test,
            passed,
            order,
            avoid=self.avoid,
            uses=[] if excused else list(self.uses),
        )
        for heal in self.heals:
            finding = heal.finding
            # Hindsight: its own effect was right and a later step worked, so the failure lies elsewhere.
            cleared = (
                heal.checked
                and any(done.locator != heal.new for done in self.steps[heal.at_step :])
                and not finding.wrong_effect
            )
            if heal.draft and (passed or (cleared and not excused)):
                result.drafts.append(heal.draft)
                finding.skill = heal.draft.skill.id
            if finding.skill and not finding.wrong_effect:
                verdict = "passed" if passed else "unproven" if cleared or excused else "failed"
                result.uses.append(Use(finding.skill, verdict, "" if passed else f"{self.function} failed after it"))  # type: ignore[arg-type]
            elif finding.skill:
                result.uses.append(Use(finding.skill, "false-trigger", finding.summary))
        noticed = [heal.finding for heal in self.suspicions if heal.finding.cause == "wrong-element"]
        result.findings = [heal.finding for heal in self.heals if not heal.finding.wrong_effect]
        result.findings += (
            [replace(finding, outcome="noticed") for finding in noticed] if passed else self.explanations()
        )
        for finding in result.findings:
            finding.test_passed = passed
        result.recordings_used = sorted(map(str, self.recordings_used))
        if passed:
            result.recordings = {recording.key: encoded(recording) for recording in self._recordings()}
        result.warnings = list(dict.fromkeys(self.warnings))
        return result

    def _recordings(self) -> Iterable[Recording]:
        # A code that the page showed before the test typed it is as secret as it is afterwards.
        codes = [value for value in self._typed_values if re.search(r"\d", value)]
        sights = [sight for key, sight in self.sights.items() if key not in self.optional]
        for sight in sights:
            sight.snapshot.redactor.learn(codes)
            # Waiting for an element and then using it is one need.
            for other in sights if sight.purpose in (None, "see") and not sight.call.is_assertion else ():
                if other.call.locator == sight.call.locator:
                    sight.used_for(other.purpose)
        for sight in sights:
            try:
                sites = self.project.sites([*sight.call.builds[-1:], *sight.call.frames])
                yield record(sight, self.function, sites[0].file if sites else "")
            except Exception as error:
                self.note_fault(error)
