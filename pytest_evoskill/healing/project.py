"""What every test of a run shares: the stored knowledge, and what this run's mode allows."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ..page.locators import Locator
from ..skills.baseline import Baseline
from ..skills.cases import Case, Site, read_case
from ..skills.files import StoreError
from ..skills.folders import Folders
from ..skills.library import Library
from ..skills.lifecycle import Lifecycle
from ..skills.retrieval import Retriever
from ..skills.schema import Skill, Status
from ..skills.settings import read_settings
from .browser import Frame
from .findings import TestResult

if TYPE_CHECKING:
    from ..diagnosis.advisor.questions import Advisor
    from ..matching.ranker import Ranker


class Policy(msgspec.Struct, frozen=True):
    learns: bool  # records, uses new repairs and drafts skills for them
    uses: tuple[Status, ...]


POLICIES = {
    "heal": Policy(learns=True, uses=("promoted", "candidate")),
    "strict": Policy(learns=False, uses=("promoted",)),
    "replay": Policy(learns=False, uses=("promoted", "candidate", "probation")),
}


class Project:
    def __init__(self, folders: Folders, policy: Policy) -> None:
        self.folders, self.policy = folders, policy
        self.settings = read_settings(folders)
        self.baseline = Baseline(folders)
        library = Library(folders, lazily=True)
        self.lifecycle = Lifecycle(library, self.settings)
        self.skills = Retriever([], lambda skill: self.lifecycle.counter(skill).score)
        for trigger, read in library.triggers():
            self.skills.offer(trigger, read)
        self.problems = library.problems
        self.advisor: Advisor | None = None  # only with --evoskill-llm
        self.found_this_run: set[tuple[str, Locator]] = set()  # routes and locators that work, with no words to check
        self._cases: dict[str, Case | None] = {}
        self._sites: dict[str, str | None] = {}

    def learn(self, result: TestResult) -> None:
        """What one test found serves the next at once. It is written to disk when the run ends."""
        self.baseline.remember(result.recordings)
        for draft in result.drafts:
            self.skills.add(draft.skill)

    def hold(self, case: Case) -> None:
        self._cases[case.skill] = case

    def case_of(self, skill: Skill) -> Case | None:
        if skill.id not in self._cases:
            self._cases[skill.id] = None
            try:
                self._cases[skill.id] = read_case(self.folders, skill.id)
            except StoreError as error:
                self.problems.append(str(error))
        return self._cases[skill.id]

    @cached_property
    def ranker(self) -> Ranker | None:
        """The project's own, if `evoskill train` made one."""
        if not self.folders.ranker.exists():
            return None
        from ..matching.ranker import Ranker

        try:
            return Ranker.load(self.folders.ranker)
        except (OSError, ValueError, KeyError, TypeError) as error:
            self.problems.append(f"{self.folders.ranker}: {error}. The shipped ranker is used.")
            return None

    def sites(self, frames: list[Frame]) -> list[Site]:
        """Those of the frames that are the project's own code."""
        for file, _ in frames:
            if file not in self._sites:
                self._sites[file] = None
                with suppress(ValueError):
                    path = Path(file).relative_to(self.folders.root)
                    self._sites[file] = None if "site-packages" in path.parts else path.as_posix()
        return [Site(name, line) for file, line in frames if (name := self._sites[file])]
