"""`pytest healing_rules`: each promoted skill is a test, which replays its cases with no browser."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from ..healing.project import POLICIES, Project
from ..report.text import printable
from ..skills.files import StoreError
from ..skills.folders import Folders
from ..skills.lifecycle import is_evolved
from ..skills.yaml_file import read_skill
from .checks import cases_of, faults


class RegressionSkills:
    def __init__(self, rules: Path) -> None:
        self._folders = Folders(rules.parent)

    @cached_property
    def project(self) -> Project:
        return Project(self._folders, POLICIES["strict"])

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        is_skill = file_path.suffix in (".yaml", ".yml") and not file_path.name.startswith(".")
        if is_skill and file_path.is_relative_to(self._folders.skills):
            return SkillFile.from_parent(parent, path=file_path, plugin=self)
        return None


class SkillFile(pytest.File):
    def __init__(self, *, plugin: RegressionSkills, **details: Any) -> None:
        super().__init__(**details)
        self.plugin = plugin

    def collect(self) -> Iterator[pytest.Item]:
        try:
            skill = read_skill(self.path)
        except StoreError:  # it fails as a test, so that the other skills still run
            yield SkillTest.from_parent(self, name=self.path.stem)
            return
        test = SkillTest.from_parent(self, name=skill.id)
        if skill.status != "promoted":
            test.add_marker(pytest.mark.skip(reason=f"the skill is not promoted: {skill.status}"))
        if skill.status not in ("retired", "rejected"):
            yield test


class SkillTest(pytest.Item):
    def runtest(self) -> None:
        try:
            found = self._faults()
        except StoreError as error:
            found = [str(error)]
        if found:
            pytest.fail("\n".join(map(printable, dict.fromkeys(found))), pytrace=False)

    def _faults(self) -> list[str]:
        assert isinstance(self.parent, SkillFile)
        skill, project = read_skill(self.path), self.parent.plugin.project
        library = project.lifecycle.library
        if (first := library.path_of(skill.id)) != self.path:
            return [f"{skill.id} is also the id of {first}"]
        cases = cases_of(library, skill)
        if not cases and is_evolved(skill) and not skill.parents:
            pytest.skip("a rule that was written by hand has no case to replay")
        if not cases:
            return [f"{skill.id} has no case in {library.folders.cases}. Restore it from git."]
        return [f"{skill.id}: {fault}" for case in cases for fault in faults(skill, case, project.ranker)]

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"skill {self.name}"
