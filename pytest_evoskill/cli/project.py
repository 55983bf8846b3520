"""What every command needs: the project that it runs in, and errors that read as one line."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any, cast

import click

from ..skills.files import StoreError
from ..skills.folders import Folders
from ..skills.library import Library
from ..skills.lifecycle import Lifecycle
from ..skills.settings import read_settings


class Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Page text may hold what the output's encoding cannot, as with a pipe on Windows.
        cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
        try:
            super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (StoreError, OSError) as error:
            raise click.ClickException(str(error)) from None
        ctx.exit(1 if ctx.meta.get("damaged") else 0)


def project() -> Folders:
    return Folders.around(Path.cwd())


def open_library() -> Lifecycle:
    """The skills and their counters, for reading. Files that cannot be read are named, and the exit code is 1."""
    folders = project()
    library = Library(folders)
    for problem in library.problems:
        click.echo(f"Error: {problem}", err=True)
    if library.problems:
        click.get_current_context().meta["damaged"] = True
    return Lifecycle(library, read_settings(folders))


@contextmanager
def changing_library() -> Iterator[Lifecycle]:
    """The same, for changing. Each change of status is printed."""
    with project().locked():
        lifecycle = open_library()
        yield lifecycle
        lifecycle.save()
    for skill_id, status in lifecycle.changes:
        click.echo(f"{status:10} {skill_id}")
