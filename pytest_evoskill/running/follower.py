"""Follow each test from set-up to teardown, and hand what it found to the controller as plain data on its report."""

from __future__ import annotations

from collections.abc import Generator, Sequence

import msgspec
import pytest
from _pytest.runner import call_and_report

from ..drivers import Switchboard
from ..healing.attempt import Attempt, Heal
from ..healing.effects import BehaviourChanged
from ..healing.findings import Finding
from ..healing.project import Project
from ..page.redaction import Redactor

__tracebackhide__ = True

RESULT = "evoskill_result"  # the attribute of a teardown report


class Follower:
    def __init__(self, project: Project) -> None:
        self.project, self.board = project, Switchboard()
        self._redactor = Redactor()
        self._order: dict[str, int] = {}
        self._failed = self._skipped = self._retrying = False

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._order = {item.nodeid: at for at, item in enumerate(session.items)}
        self.board.connect()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None, None, None]:
        if not self._retrying:
            self._begin(item, [])
        return (yield)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        yield
        if (attempt := self.board.running) and attempt.must_fail:
            raise BehaviourChanged(attempt.must_fail)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        attempt = self.board.running
        if attempt is None:
            return report
        if report.when == "call":
            for look in self.board.before_verdict:
                look(attempt, report.failed)
        if self._retrying:
            return report
        if report.when == "call" and report.failed and attempt.suspicions and self.project.policy.learns:
            report = self._try_again(item, attempt, report)
        attempt = self.board.running or attempt
        self._failed |= report.failed or hasattr(report, "wasxfail") and report.skipped
        self._skipped |= report.skipped
        if report.failed:
            _explain(report, attempt.explanations())
        if report.when == "teardown":
            self._finish(item, attempt, report)
        return report

    def _begin(self, item: pytest.Item, repairs: Sequence[Heal]) -> None:
        self._failed = self._skipped = False
        self._redactor = self._redactor.for_next_test()
        opted_out = item.get_closest_marker("no_heal") is not None
        self.board.running = None if opted_out else Attempt(self.project, item.nodeid, self._redactor, repairs)

    def _try_again(self, item: pytest.Item, first: Attempt, failure: pytest.TestReport) -> pytest.TestReport:
        """Once more, with fresh fixtures and the suspected steps repaired. The failure stands unless this passes."""
        if first.must_fail or any(refusal.cause == "environment" for refusal in first.refusals):
            return failure
        self._retrying = True
        try:
            # With the parent as the next item, only the test's own fixtures are torn down.
            if not call_and_report(item, "teardown", log=False, nextitem=item.parent).passed:
                return failure
            self._begin(item, [*first.suspicions, *first.heals])
            second = self.board.running
            if hasattr(item, "_initrequest"):
                item._initrequest()
            report = call_and_report(item, "setup", log=False)
            report = call_and_report(item, "call", log=False) if report.passed else failure
        finally:
            self._retrying = False
        used = second is not None and any(heal is suspected for heal in second.heals for suspected in first.suspicions)
        if report.passed and used:
            report.duration += failure.duration
            return report
        self.board.running = first
        for heal in first.suspicions:
            heal.finding.evidence.append("the test was tried once more with this repair, and failed again")
            heal.failed_again = True
        return failure

    def _finish(self, item: pytest.Item, attempt: Attempt, report: pytest.TestReport) -> None:
        self.board.running = None
        result = attempt.result(not (self._failed or self._skipped), self._order.get(item.nodeid, 0))
        if self._skipped:
            result.uses, result.drafts, result.findings = [], [], []
        problems = self.project.problems, self.project.baseline.problems, self.board.problems
        result.warnings += [problem for group in problems for problem in group]
        for group in problems:
            group.clear()
        self.project.learn(result)
        if result.findings:
            from ..report.ci import junit_properties

            report.user_properties += junit_properties(result.findings)
        setattr(report, RESULT, msgspec.json.encode(result).decode())


def _explain(report: pytest.TestReport, findings: list[Finding]) -> None:
    """Beside the driver's own error, which stays as it is."""
    if findings:
        from ..report.terminal import explanation

        text = "\n\n".join("\n".join(explanation(finding)) for finding in findings)
        if add_section := getattr(report.longrepr, "addsection", None):
            add_section("evoskill", text)
        else:
            report.sections.append(("evoskill", text))
