"""Follow each test from set-up to teardown, and hand what it found to the controller as plain data on its report."""

from __future__ import annotations

import linecache
from collections.abc import Generator
from contextlib import suppress
from typing import Any

import msgspec
import pytest
from _pytest.skipping import evaluate_xfail_marks

from ..drivers import Switchboard
from ..healing.findings import Finding
from ..healing.journal import BehaviourChanged, Journal, Owned
from ..healing.keeping.results import explanations, result_of
from ..healing.project import Project
from ..page.redaction import Redactor
from ..skills.files import digest

__tracebackhide__ = True

RESULT = "evoskill_result"  # the attribute of a teardown report


class Follower:
    def __init__(self, project: Project) -> None:
        self.project, self.board = project, Switchboard()
        self._redactor = Redactor()
        self._order: dict[str, int] = {}
        self._failed = self._skipped = False

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._order = {item.nodeid: at for at, item in enumerate(session.items)}
        self.board.connect()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None, None, None]:
        self._failed = self._skipped = False
        self._redactor = self._redactor.for_next_test()
        opted_out = item.get_closest_marker("no_heal") is not None or _is_meant_to_fail(item)
        self.board.running = (
            None if opted_out else Journal(self.project, _name_of(item), self._redactor, _case_of(item))
        )
        return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any, request: pytest.FixtureRequest) -> Generator[None, object, object]:
        """The steps of a fixture that tests share are its own, whichever test happens to come first or last."""
        journal = self.board.running
        if journal is None or fixturedef.scope == "function":
            return (yield)
        before, name = journal.last(Owned), self._fixture_name(fixturedef)
        journal.add(Owned(name))
        try:
            return (yield)
        finally:
            journal.add(before or Owned(journal.function))
            # Finalizers run last in, first out: this one comes just before the fixture's own teardown.
            request.addfinalizer(lambda: self.board.running and self.board.running.add(Owned(name, "teardown")))

    def _fixture_name(self, fixturedef: Any) -> str:
        code = getattr(fixturedef.func, "__code__", None)
        sites = self.project.sites([(code.co_filename, 0)] if code else [])
        return f"{sites[0].file if sites else fixturedef.baseid.partition('::')[0]}::{fixturedef.argname}"

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        try:
            yield
        except BaseException:
            self._look_again(failed=True)
            raise
        self._look_again(failed=False)
        self._fail_if_due()

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_teardown(self) -> Generator[None, None, None]:
        """The reply to the test's last action may come only now."""
        yield
        for look in self.board.after_teardown if self.board.running else ():
            look(self.board.running)  # type: ignore[arg-type]
        if not (self._failed or self._skipped):
            self._fail_if_due()

    def _look_again(self, *, failed: bool) -> None:
        for look in self.board.before_verdict if self.board.running else ():
            look(self.board.running, failed)  # type: ignore[arg-type]

    def _fail_if_due(self) -> None:
        if (journal := self.board.running) and journal.must_fail:
            raise BehaviourChanged(journal.must_fail)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if (journal := self.board.running) is None:
            return report
        self._failed |= report.failed or hasattr(report, "wasxfail") and report.skipped
        self._skipped |= report.skipped
        if report.failed:
            _explain(report, explanations(journal))
        if report.when == "teardown":
            self._finish(item, journal, report)
        return report

    def _finish(self, item: pytest.Item, journal: Journal, report: pytest.TestReport) -> None:
        self.board.running = None
        result = result_of(journal, not (self._failed or self._skipped), self._order.get(item.nodeid, 0))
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


def _is_meant_to_fail(item: pytest.Item) -> bool:
    """The broken locator may be the very failure that the mark is about."""
    with suppress(pytest.fail.Exception):  # pytest itself reports a condition that cannot be evaluated
        return evaluate_xfail_marks(item) is not None
    return False


def _name_of(item: pytest.Item) -> str:
    """Its id, without the group that some releases of pytest-xdist add."""
    name, at, group = item.nodeid.rpartition("@")
    return name if at and "]" not in group and item.get_closest_marker("xdist_group") else item.nodeid


def _case_of(item: pytest.Item) -> str:
    """Its parameters: by value where the source spells that out, and else by place, as it may be secret or random."""
    if (callspec := getattr(item, "callspec", None)) is None:
        return ""
    source = "".join(linecache.getlines(str(item.path)))
    return "-".join(
        digest(value, length=4) if type(value) in (str, int) and str(value) in source else str(callspec.indices[name])
        for name, value in callspec.params.items()
        if name != "browser_name"
    )


def _explain(report: pytest.TestReport, findings: list[Finding]) -> None:
    """Beside the driver's own error, which stays as it is."""
    if findings:
        from ..report.terminal import explanation

        text = "\n\n".join("\n".join(explanation(finding)) for finding in findings)
        if add_section := getattr(report.longrepr, "addsection", None):
            add_section("evoskill", text)
        else:
            report.sections.append(("evoskill", text))
