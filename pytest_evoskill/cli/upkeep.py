"""Prove skills, and keep the library good and small."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from ..report.text import count, printable
from .project import open_library, project

if TYPE_CHECKING:
    from ..healing.project import Project

_pytest_args = click.argument("pytest_args", metavar="[-- PYTEST_ARGS]", nargs=-1, type=click.UNPROCESSED)
_dry_run = click.option("--dry-run", is_flag=True, help="Show the plan, and change nothing.")


def _say(line: str) -> None:
    click.echo(printable(line))


@contextmanager
def _running_pytest() -> Iterator[None]:
    from ..evolution.child_run import PytestFailed

    try:
        yield
    except PytestFailed as error:
        click.echo("\n".join(map(printable, f"Error: {error}".splitlines())), err=True)
        click.get_current_context().exit(2)


@contextmanager
def _whole_project() -> Iterator[Project]:
    """All that is stored, locked. Files that cannot be read are named, and the exit code is 1."""
    from ..healing.project import POLICIES, Project

    with project().locked():
        stored = Project(project(), POLICIES["heal"])
        yield stored
    for problem in (*stored.problems, *stored.baseline.problems):
        click.echo(printable(f"Error: {problem}"), err=True)
        click.get_current_context().meta["damaged"] = True


@click.command()
@_pytest_args
def verify(pytest_args: tuple[str, ...]) -> None:
    """Replay the tests that use unproven skills, and promote the stable ones.

    The exit code is 1 if a skill stays unproven, and 2 if pytest could not run the tests.
    """
    from ..evolution.child_run import log_of
    from ..evolution.verifying import Verification

    open_library()
    verdicts: Counter[str] = Counter()
    with _running_pytest():
        for ending in Verification(project(), pytest_args, _say).endings():
            verdicts[ending.verdict] += 1
            _say(f"{ending.verdict:14} {ending.skill}: {ending.why}")
    _say(", ".join(f"{number} {verdict}" for verdict, number in verdicts.items()) or "No skill is unproven.")
    if verdicts["refuted"] or verdicts["not exercised"]:
        _say(f"What pytest said last is in {log_of(project())}")
        click.get_current_context().exit(1)


@click.command()
@_dry_run
def evolve(dry_run: bool) -> None:
    """Split, specialise, merge and generalise skills. What replay shows to be fitter becomes a candidate."""
    from ..evolution.evolving import adopt, plan
    from ..evolution.fitness import Bench

    with _whole_project() as stored:
        bench = Bench(stored)
        proposals = plan(bench)
        if not dry_run:
            adopt(stored.lifecycle.library, bench, proposals)
    for proposal in proposals:
        replaced = f"{count(len(proposal.replaces), 'skill')}, fitness {proposal.before:.2f} to {proposal.after:.2f}"
        _say(f"{proposal.kind}: {replaced}" + f". Not kept: {proposal.objection}" * bool(proposal.objection))
        for skill in proposal.skills:
            _say(f"  {skill.id} ({skill.trigger.route})  {skill.trigger.locator}: {skill.reflection.repair}")
    kept = count(new := sum(len(p.skills) for p in proposals if not p.objection), "candidate")
    if not new:
        _say(f"Nothing to evolve in {count(len(bench.active), 'skill')}.")
    else:
        _say(f"Would write {kept}." if dry_run else f"Wrote {kept}. Next: `evoskill verify`, or `evoskill review`.")


COMMANDS = [verify, evolve]
