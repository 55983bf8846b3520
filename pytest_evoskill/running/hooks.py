"""Register the two halves of a run. Under xdist, workers follow the tests and only the controller writes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pytest

from ..healing.project import POLICIES, Project
from ..skills.files import StoreError
from ..skills.folders import Folders
from .controller import Controller
from .follower import Follower

if TYPE_CHECKING:
    from ..diagnosis.advisor.claude import Claude

_CHANNEL = "evoskill_advisor"  # in a worker's input


def start(config: pytest.Config, mode: str, reason: str) -> None:
    try:
        project = Project(Folders(config.rootpath), POLICIES[mode])
    except StoreError as error:
        raise pytest.UsageError(str(error)) from None
    worker = getattr(config, "workerinput", None)
    claude = None
    if worker is None and mode == "heal" and config.getoption("--evoskill-llm"):
        project.advisor = claude = connect(config, project.folders)
        config.pluginmanager.register(_Dispatcher(claude), "evoskill-advisor")
        reason += f"; may ask {claude.options.model}"
    elif worker is not None and _CHANNEL in worker:
        from ..diagnosis.advisor.relay import Relay

        project.advisor = Relay(worker[_CHANNEL])
    follower = Follower(project)
    config.pluginmanager.register(follower, "evoskill-follower")
    config.add_cleanup(follower.board.disconnect)
    if worker is None:
        controller = Controller(project, mode, reason, claude.spending if claude else None)
        config.pluginmanager.register(controller, "evoskill-controller")


def connect(config: pytest.Config, folders: Folders) -> Claude:
    from ..diagnosis.advisor.claude import Claude
    from ..diagnosis.advisor.options import SetupError, read_key, read_options

    try:
        return Claude(read_options(config.getini), read_key(), folders)
    except SetupError as error:
        raise pytest.UsageError(f"evoskill: {error}") from None


class _Dispatcher:
    """Gives each xdist worker a line to the controller's advisor."""

    def __init__(self, claude: Claude) -> None:
        self._claude = claude

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        from ..diagnosis.advisor.relay import serve

        node.workerinput[_CHANNEL] = channel = node.gateway.newchannel()
        serve(self._claude, channel)
