"""What a run found, as plain data: workers send it, the controller stores it, and every report reads it."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Literal

import msgspec
from msgspec.structs import replace

from ..diagnosis.advisor.spending import Spending
from ..page.elements import Element
from ..skills.baseline import Key, Recording
from ..skills.cases import Case, Site
from ..skills.files import FORMAT
from ..skills.schema import Cause, Effect, Skill, SkillStep, Status

if TYPE_CHECKING:
    from ..page.withholding import Withholder

# healed: a new repair was used.  reused: a stored skill was.  refused: the test stays red.
# proposed: there is a repair, but this mode may not use it.  noticed: another element was found, and the test passed.
Outcome = Literal["healed", "reused", "refused", "proposed", "noticed"]


class NearMiss(msgspec.Struct, omit_defaults=True):
    probability: float
    locator: str
    objection: str = ""


class Shape(msgspec.Struct, array_like=True):
    """One box of a drawing of the page."""

    PAGE_TEXTS: ClassVar = ("label",)

    box: tuple[int, int, int, int]
    role: str
    label: str


class Finding(msgspec.Struct, omit_defaults=True, kw_only=True):
    test: str
    outcome: Outcome
    cause: Cause
    summary: str  # one sentence: what changed, or why it was not healed
    locator: str
    new_locator: str = ""
    steps: list[SkillStep] = []
    route: str = ""
    site: Site | None = None  # where the locator was built, or else called
    evidence: list[str] = []
    diff: list[str] = []  # lines that start with "-", "+" or " "
    confidence: float = 0.0
    near_misses: list[NearMiss] = []  # for a heal, the runner-up comes first
    before: Element | None = None
    after: Element | None = None
    around_before: list[Shape] = []
    around_after: list[Shape] = []
    effects: list[Effect] | None = None  # what the healed action was seen to cause; None if not watched
    wrong_effect: bool = False  # the healed action was carried out, and did something else than before
    test_passed: bool = False
    skill: str = ""
    conflicts: list[str] = []  # other skills with the same trigger that would have picked something else
    model: str = ""
    next_step: str = ""

    def withheld(self, withhold: Withholder) -> Finding:
        return replace(
            withhold(self),
            summary=withhold.prose(self.summary),
            evidence=list(map(withhold.prose, self.evidence)),
            diff=list(map(withhold.text, self.diff)),
            near_misses=[
                NearMiss(miss.probability, withhold.prose(miss.locator), withhold.prose(miss.objection))
                for miss in self.near_misses
            ],
        )


class Use(msgspec.Struct, omit_defaults=True):
    """A skill's part in one test. `unproven` moves no score: the test failed, but not because of the skill."""

    skill: str
    verdict: Literal["passed", "failed", "false-trigger", "unproven"]
    reason: str = ""


class Draft(msgspec.Struct):
    skill: Skill
    case: Case


class TestResult(msgspec.Struct, omit_defaults=True):
    __test__ = False

    test: str
    passed: bool
    order: int = 0  # its place in the collection, so that many workers give what one would
    findings: list[Finding] = []
    drafts: list[Draft] = []
    uses: list[Use] = []
    recordings: list[Recording] = []
    recordings_used: list[Key] = []
    avoid: dict[str, list[str]] = {}
    typed: dict[str, tuple[str, str]] = {}  # never stored: see `skills/typed_digests.py`
    warnings: list[str] = []


class Run(msgspec.Struct, kw_only=True):
    """`.evoskill/last-run.json`."""

    format: int = FORMAT
    mode: Literal["heal", "strict"]
    tests: int = 0
    findings: list[Finding] = []
    new_skills: list[str] = []
    status_changes: list[tuple[str, Status]] = []
    asked: Spending | None = None  # calls and tokens, with --evoskill-llm
    warnings: list[str] = []
