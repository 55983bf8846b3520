"""Gather every test's result, store them once at the end, and say what happened."""

from __future__ import annotations

import os
from typing import Any

import msgspec
import pytest

from ..diagnosis.advisor.spending import Spending
from ..healing.findings import Run, TestResult
from ..healing.keeping.ledger import store
from ..healing.project import Project
from .follower import RESULT


class Controller:
    def __init__(self, project: Project, mode: str, reason: str, asked: Spending | None = None) -> None:
        self._project, self._mode, self._reason, self._asked = project, mode, reason, asked
        self._results: dict[str, TestResult] = {}
        self._warnings = list(project.problems)
        self._lines: list[str] = []
        self._annotations: list[str] = []

    def pytest_report_header(self) -> str:
        return f"evoskill: {self._mode} ({self._reason})"

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # Taken off the report, so that no other plugin writes it to its own files.
        if data := vars(report).pop(RESULT, None):
            self._results[report.nodeid] = msgspec.json.decode(data.encode(), type=TestResult)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        if error:
            self._warnings.append(
                f"Worker {node.gateway.id} crashed, so nothing is kept from the test that it was running."
            )

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if not self._results and not self._warnings:
            return
        results = sorted(self._results.values(), key=lambda result: (result.order, result.test))
        if self._mode != "strict" or not all(result.passed for result in results):
            self._project.lifecycle.library.read_all()  # a mistake in a file that no test asked for
            self._warnings += self._project.problems
        run: Run = store(self._project.folders, self._mode, results, self._warnings, self._asked)
        stale_report = (self._project.folders.local / "report.md").exists()
        if stale_report or run.findings or run.warnings or run.status_changes or (run.asked and run.asked.calls):
            from ..report.ci import publish
            from ..report.terminal import summary_lines

            self._lines = summary_lines(run)
            if self._mode != "replay":
                self._annotations = publish(run, self._project.folders, os.environ)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._lines:
            terminalreporter.section("evoskill")
        for line in (*self._lines, *self._annotations):
            terminalreporter.write_line(line)
