"""Install a release once, and serve it."""

from __future__ import annotations

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2s
from pathlib import Path

from .application import APPS, CACHE, Release

_STATIC = f"{sys.executable} -m http.server --bind 127.0.0.1 $PORT"
_LONGEST_START = 120


def _environment(folder: Path, **more: str) -> dict[str, str]:
    programs = [str(folder / "venv/bin"), str(folder / "node_modules/.bin"), os.environ["PATH"]]
    own = {"PATH": os.pathsep.join(programs), "VIRTUAL_ENV": str(folder / "venv"), "VERSION": folder.name}
    return {**os.environ, **own, **more}


def _once(folder: Path, stage: str, inputs: object, commands: list[list[str]]) -> None:
    mark, state = folder / f".{stage}", blake2s(repr(inputs).encode()).hexdigest()
    if not mark.exists() or mark.read_text() != state:
        for command in commands:
            subprocess.run(command, cwd=folder, env=_environment(folder), check=True)
        mark.write_text(state)


def install(name: str, version: str, release: Release) -> Path:
    """Needs `uv` and `npm`."""
    folder = CACHE / name / version
    shutil.copytree(APPS / name, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("app.py", "__pycache__"))
    venv = ["uv", "venv", "-q", "--allow-existing", "--python", release.python, "venv"]
    npm = ["npm", "install", "--loglevel=error", "--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--prefix=."]
    commands = [venv, ["uv", "pip", "install", "-q", *release.pip]] * bool(release.pip)
    _once(folder, "installed", (release.pip, release.npm), commands + [[*npm, *release.npm]] * bool(release.npm))
    sources = [path.read_bytes() for path in sorted((APPS / name).rglob("*.*")) if path.name != "app.py"]
    _once(folder, "built", (release, sources), [["bash", "-ec", release.build]])
    return folder


@contextmanager
def served(folder: Path, release: Release) -> Iterator[str]:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with (folder / "server.log").open("w") as log:
        command, environment = ["bash", "-c", release.serve or _STATIC], _environment(folder, PORT=str(port))
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        deadline = time.monotonic() + _LONGEST_START
        while not _is_listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"The server did not start. See {log.name}")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
