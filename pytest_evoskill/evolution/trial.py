"""The plugin that `evoskill verify` and `evoskill prune` load into the pytest that they start.

Tests are chosen by deselection, not by node ids on the command line, where one renamed test would stop them all.
"""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

import msgspec
import pytest

from ..healing.project import Project
from ..skills.retrieval import Retriever
from .child_run import OPTION, ORDERS, REPLY, Orders, Reply


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(OPTION, type=Path, help="used by the evoskill command")


@pytest.hookimpl(trylast=True)
def pytest_configure(config: pytest.Config) -> None:
    folder: Path = config.getoption(OPTION)
    orders = msgspec.json.decode((folder / ORDERS).read_bytes(), type=Orders)
    config.pluginmanager.register(Trial(orders, folder / REPLY))
    if follower := config.pluginmanager.get_plugin("evoskill-follower"):
        set_aside(follower.project, set(orders.set_aside))


def set_aside(project: Project, ids: Collection[str]) -> None:
    """For this run alone, treat these skills as retired."""
    lifecycle = project.lifecycle
    skills = (
        msgspec.structs.replace(skill, status="retired") if skill.id in ids else skill
        for skill in lifecycle.library.skills.values()
    )
    project.skills = Retriever(skills, lambda skill: lifecycle.counter(skill).score)


class Trial:
    def __init__(self, orders: Orders, path: Path) -> None:
        self._orders, self._path, self._reply = orders, path, Reply()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        self._reply.collected = [item.nodeid for item in items if not item.get_closest_marker("no_heal")]
        if wanted := set(self._orders.tests):
            config.hook.pytest_deselected(items=[item for item in items if _function(item.nodeid) not in wanted])
            items[:] = [item for item in items if _function(item.nodeid) in wanted]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        test = _function(report.nodeid)
        if (report.when == "call" or not report.passed) and self._reply.outcomes.get(test) != "failed":
            self._reply.outcomes[test] = report.outcome

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if not hasattr(session.config, "workerinput"):
            self._path.write_bytes(msgspec.json.encode(self._reply))


def _function(nodeid: str) -> str:
    return nodeid.partition("[")[0]
