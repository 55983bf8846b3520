"""Start pytest in a fresh process, and learn what it collected and how each test ended."""

from __future__ import annotations

import glob
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest

from ..skills.folders import Folders

OPTION, ORDERS, REPLY = "--evoskill-trial", "orders.json", "reply.json"
_RAN = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
_LINES_SHOWN = 15


class PytestFailed(Exception):
    """pytest did not get as far as running the tests. The message ends with its own last lines."""


class Orders(msgspec.Struct):
    tests: list[str] = []  # the functions to keep; all if there are none
    set_aside: list[str] = []  # the skills to treat as retired


class Reply(msgspec.Struct):
    collected: list[str] = []  # before any deselection
    outcomes: dict[str, str] = {}  # by function; a failure of one parameter is the function's


def log_of(folders: Folders) -> Path:
    return folders.local / "pytest.log"


def run_pytest(folders: Folders, orders: Orders, ours: Sequence[str], theirs: Sequence[str]) -> Reply:
    """`theirs` are the user's arguments. They come last, so they win, and their paths start from the user's folder."""
    files = sorted(
        file for file in {test.partition("::")[0] for test in orders.tests} if (folders.root / file).exists()
    )
    # As testpaths, they give way to any path that the user names.
    paths = ["-o", f"testpaths={shlex.join(map(glob.escape, files))}"] if files else []
    folders.prepare_local()
    with TemporaryDirectory() as scratch, log_of(folders).open("wb") as log:
        Path(scratch, ORDERS).write_bytes(msgspec.json.encode(orders))
        plugin = ["-p", f"{__package__}.trial", f"{OPTION}={scratch}", f"--rootdir={folders.root}"]
        code = subprocess.run(
            [sys.executable, "-m", "pytest", *plugin, *paths, *ours, *theirs],
            cwd=None if theirs else folders.root,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            check=False,
        ).returncode
        if code in _RAN and Path(scratch, REPLY).exists():
            return msgspec.json.decode(Path(scratch, REPLY).read_bytes(), type=Reply)
    raise failure(folders, f"pytest stopped with exit code {code}, before it had run the tests.")


def failure(folders: Folders, what: str) -> PytestFailed:
    lines = log_of(folders).read_text("utf-8", "replace").strip().splitlines()[-_LINES_SHOWN:]
    return PytestFailed("\n".join([f"{what} It said:", *(f"  {line}" for line in lines)]))
