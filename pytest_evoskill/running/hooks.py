"""Register the two halves of a run. Under xdist, workers follow the tests and only the controller writes."""

from __future__ import annotations

import pytest

from ..healing.project import POLICIES, Project
from ..skills.files import StoreError
from ..skills.folders import Folders
from .controller import Controller
from .follower import Follower


def start(config: pytest.Config, mode: str, reason: str) -> None:
    try:
        project = Project(Folders(config.rootpath), POLICIES[mode])
    except StoreError as error:
        raise pytest.UsageError(str(error)) from None
    follower = Follower(project)
    config.pluginmanager.register(follower, "evoskill-follower")
    config.add_cleanup(follower.board.unpatch)
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Controller(project, mode, reason), "evoskill-controller")
