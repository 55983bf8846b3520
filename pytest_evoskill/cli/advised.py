"""What `evoskill evolve --llm` adds: rules that Claude words or suggests."""

from __future__ import annotations

import click
import pytest

from ..diagnosis.advisor.rules import suggest
from ..evolution.evolving import generalisable, plan
from ..evolution.fitness import Bench
from ..evolution.mining import Rule
from ..report.text import printable
from ..running.hooks import connect


def suggested_rules(bench: Bench) -> list[Rule]:
    folders = bench.project.folders
    try:
        # pytest's own settings, so that a project which names a private gateway never reaches past it.
        claude = connect(pytest.Config.fromdictargs({}, ["--noconftest", "--capture=no", str(folders.root)]), folders)
    except pytest.UsageError as error:
        raise click.UsageError(str(error).removeprefix("evoskill: ")) from None
    settled = {id for skill in bench.skills.values() for id in skill.parents}
    cases = [case for skill, case in generalisable(bench, bench.active) if skill.id not in settled]
    kept = (p.skills[0] for p in plan(bench) if p.kind == "generalise" and not p.objection)
    suggestions = suggest(claude, cases, [(skill.trigger.locator, skill.new_locator) for skill in kept])
    spending = claude.spending
    for line in [str(spending)] * bool(spending.calls) + [f"Warning: {warning}" for warning in spending.warnings]:
        click.echo(printable(line))
    return [Rule(*suggestion) for suggestion in suggestions]
