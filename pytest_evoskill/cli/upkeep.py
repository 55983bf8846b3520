"""Prove skills, and keep the library good and small."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..report.text import count, printable
from ..skills.folders import Folders
from .project import changing_library, open_library, project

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
    _name_damaged([*stored.problems, *stored.baseline.problems])


def _name_damaged(problems: list[str]) -> None:
    for problem in problems:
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
    _say(", ".join(f"{number} {verdict}" for verdict, number in verdicts.most_common()) or "No skill is unproven.")
    if verdicts["refuted"] or verdicts["not exercised"]:
        _say(f"What pytest said last is in {log_of(project())}")
        click.get_current_context().exit(1)


@click.command()
@_dry_run
@click.option("--llm", is_flag=True, help="Ask Claude to word the rules, and to suggest more.")
def evolve(dry_run: bool, llm: bool) -> None:
    """Split, specialise, merge and generalise skills. What replay shows to be fitter becomes a candidate."""
    from ..evolution.evolving import adopt, plan
    from ..evolution.fitness import Bench
    from .advised import suggested_rules

    with _whole_project() as stored:
        bench = Bench(stored)
        proposals = plan(bench, suggested_rules(bench) if llm else ())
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


@click.command()
@_dry_run
@click.option("--undo", is_flag=True, help="Go back to the ranker that was in use before the last training.")
def train(dry_run: bool, undo: bool) -> None:
    """Refit the ranker on this project's verified heals and rejections."""
    from ..evolution import training

    if undo and dry_run:
        raise click.UsageError("Give --undo or --dry-run, not both.")
    if undo:
        with project().locked():
            _say(f"Now using {training.undo(project())}.")
        return
    with _whole_project() as stored:
        result = training.train(stored)
        for line in result.report:
            _say(line)
        if result.ranker and dry_run:
            _say("It would be adopted.")
        elif result.ranker:
            training.adopt(stored.folders, result.ranker)
            _say("Adopted as healing_rules/ranker.json. `evoskill train --undo` goes back.")


@click.command()
@_dry_run
@_pytest_args
def prune(dry_run: bool, pytest_args: tuple[str, ...]) -> None:
    """Retire the skills, and delete the recordings, that passing tests no longer use.

    It goes by this folder's runs of `pytest --evoskill`. PYTEST_ARGS are what pytest needs to collect the whole suite.
    """
    from ..evolution import pruning
    from ..evolution.child_run import Orders, failure, run_pytest
    from ..healing.keeping.ledger import read_usage

    if not read_usage(project()).tests:
        _say("Nothing is known to be stale: no test has passed here under `pytest --evoskill`.")
        return
    with _running_pytest():
        collected = run_pytest(project(), Orders(), ["--collect-only", "-q"], pytest_args).collected
        if not collected:
            raise failure(project(), "pytest collected no tests. Name the suite: `evoskill prune -- PATH`.")
    with _whole_project() as stored:
        stale = pruning.find_stale(stored, read_usage(stored.folders), collected)
        if not dry_run:
            pruning.remove(stored, stale)
    for skill_id, why in stale.skills.items():
        _say(f"skill      {skill_id}: {why}")
    for why in stale.recordings.values():
        _say(f"recording  {why}")
    skills, recordings = count(len(stale.skills), "skill"), count(len(stale.recordings), "recording")
    _say(f"Would retire {skills} and delete {recordings}." if dry_run else f"Retired {skills}, deleted {recordings}.")
    if stale.unproven:
        tests = f"{count(len(stale.unproven), 'test')}, such as {stale.unproven[0]}"
        _say(f"No pass is known for {tests}. What such a test may use is kept.")


@click.command()
@click.argument(
    "folders",
    metavar="SHARD...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
def merge(folders: tuple[Path, ...]) -> None:
    """Join what CI shards learned into this project. A SHARD is a folder that holds healing_rules/ or .evoskill/."""
    from ..evolution.shards import join

    shards = [Folders(folder.resolve()) for folder in folders]
    if empty := [str(shard.root) for shard in shards if not (shard.rules.is_dir() or shard.local.is_dir())]:
        raise click.UsageError(f"{empty[0]} holds neither healing_rules/ nor .evoskill/.")
    with changing_library() as lifecycle:
        joined = join(lifecycle, shards)
    new = f"{count(joined.skills, 'new skill')} and {count(joined.recordings, 'new recording')}"
    _say(f"Joined {count(len(shards), 'shard')}: {new}.")
    _name_damaged(joined.problems)


COMMANDS = [verify, evolve, train, prune, merge]
