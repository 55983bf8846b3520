"""Where things are kept: `healing_rules/` is for git, and `.evoskill/` may be deleted at any time."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from .files import write_atomically

_ATTRIBUTES = (
    b"baseline/** linguist-generated=true\ncases/** linguist-generated=true\nranker.json linguist-generated=true\n"
)
_PYTEST_FILES = ("pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg", ".git")


class Folders(msgspec.Struct, frozen=True):
    root: Path

    @classmethod
    def around(cls, start: Path) -> Folders:
        """The project that `start` lies in: the nearest folder with our files, not looking past the project's top."""
        for folder in (start, *start.parents):
            if any((folder / name).exists() for name in ("healing_rules", ".evoskill", *_PYTEST_FILES)):
                return cls(folder)
        return cls(start)

    @property
    def rules(self) -> Path:
        return self.root / "healing_rules"

    @property
    def skills(self) -> Path:
        return self.rules / "skills"

    @property
    def baseline(self) -> Path:
        return self.rules / "baseline"

    @property
    def cases(self) -> Path:
        return self.rules / "cases"

    @property
    def ranker(self) -> Path:
        return self.rules / "ranker.json"

    @property
    def local(self) -> Path:
        return self.root / ".evoskill"

    @property
    def last_run(self) -> Path:
        return self.local / "last-run.json"

    def prepare_local(self) -> None:
        _ensure(self.local / ".gitignore", b"*\n")

    def prepare_rules(self) -> None:
        _ensure(self.rules / ".gitattributes", _ATTRIBUTES)
        _ensure(self.baseline / ".gitattributes", b"*.jsonl merge=union\n")
        _ensure(self.rules / ".gitignore", b"*.tmp\n")  # what a killed run may leave

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this from reading to writing, so that two runs in one folder lose nothing."""
        from filelock import FileLock

        self.prepare_local()
        with FileLock(self.local / "lock", timeout=120):
            yield


def _ensure(path: Path, content: bytes) -> None:
    if not path.exists():
        write_atomically(path, content)
