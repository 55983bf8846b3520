"""Write repairs into the source, and find the locators that will break next."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING

import click

from ..report.text import count, printable, visible
from ..skills.lifecycle import Lifecycle
from ..skills.schema import Skill
from .project import open_library, project

if TYPE_CHECKING:
    from ..rewrite.planning import Plan

_ids = click.argument("skill_ids", metavar="[ID]...", nargs=-1)
_all = click.option("--all", "everything", is_flag=True, help="Candidates too, not only promoted skills.")


@click.command()
@_ids
@_all
def diff(skill_ids: tuple[str, ...], everything: bool) -> None:
    """Print the source edits for promoted skills, as a patch for `git apply`."""
    from ..rewrite.applying import plan_for
    from ..rewrite.evidence import Evidence

    lifecycle = open_library()
    if skills := _chosen(lifecycle, skill_ids, everything):
        plan = plan_for(lifecycle, skills, Evidence(project()))
        _print_patch(plan.patch())
        _print_refusals(plan)
        if not (plan.made or plan.refused):
            click.echo("The source has these repairs already.", err=True)


@click.command()
@_ids
@_all
def apply(skill_ids: tuple[str, ...], everything: bool) -> None:
    """Write the repairs of promoted skills into the tests and page objects."""
    from ..rewrite.applying import move_recordings, plan_for, write
    from ..rewrite.evidence import Evidence

    folders = project()
    if not (skills := _chosen(lifecycle := open_library(), skill_ids, everything)):
        return
    with folders.locked():
        evidence = Evidence(folders)
        plan = plan_for(lifecycle, skills, evidence)
        files = write(plan, folders)
        move_recordings(plan, evidence)
    for made in plan.made:
        changes = [*(step.do for step in made.repair.steps), *[str(made.new)] * (made.new != made.repair.old)]
        click.echo(printable(f"{made.place}: {made.repair.old} -> {', '.join(changes)}"))
    _print_refusals(plan)
    summary = f"Edited {count(len(files), 'file')}" if files else "Nothing changed"
    notes = [f"{len(plan.already)} already in the source"] * bool(plan.already)
    notes += [f"{len(plan.refused)} left to you"] * bool(plan.refused)
    click.echo("; ".join([summary, *notes]) + "." + " Next: run pytest without the plugin." * bool(files))


@click.command()
@click.option("--diff", "as_patch", is_flag=True, help="Print the sturdy equivalents as a patch for `git apply`.")
@click.option("--json", "as_json", is_flag=True, help="Print every locator, as a JSON list.")
@click.option("--top", default=20, show_default=True, type=click.IntRange(min=1), help="How many to list.")
def audit(as_patch: bool, as_json: bool, top: int) -> None:
    """Rank the recorded locators by how likely they are to break next."""
    from ..rewrite.applying import read_repairs, trace_for
    from ..rewrite.audit import place_of, plan_sturdy, risks
    from ..rewrite.evidence import Evidence

    if as_patch and as_json:
        raise click.UsageError("Give --diff or --json, not both.")
    evidence = Evidence(project())
    found, trace = risks(evidence), trace_for(evidence)
    for problem in evidence.baseline.problems:
        click.echo(printable(f"Error: {problem}"), err=True)
        click.get_current_context().meta["damaged"] = True
    if as_json:
        rows = [
            {"locator": str(r.locator), "risk": r.risk, "reasons": r.reasons, "sturdy": str(r.sturdy)}
            | {"place": place_of(r, trace), "routes": sorted({seen.scene.route for seen in r.recordings})}
            for r in found
        ]
        click.echo(json.dumps(rows, indent=2))
    elif not found:
        click.echo("No recordings yet. A passing run of `pytest --evoskill` makes them.", err=as_patch)
    elif as_patch:
        read_repairs(open_library(), [], evidence)
        plan = plan_sturdy(found, evidence, trace)
        _print_patch(plan.patch())
        _print_refusals(plan)
    else:
        for risk in found[:top]:
            lines = [f"{risk.risk:.2f}  {place_of(risk, trace)}  ({', '.join(risk.reasons)})", f"      {risk.locator}"]
            click.echo("\n".join(map(printable, lines + [f"   -> {risk.sturdy}"] * bool(risk.sturdy))))
        sturdy = sum(bool(risk.sturdy) for risk in found)
        advice = " `evoskill audit --diff` prints the patch." * bool(sturdy)
        click.echo(f"\n{count(len(found), 'locator')} recorded, {sturdy} with a sturdier equivalent.{advice}")


def _chosen(lifecycle: Lifecycle, skill_ids: tuple[str, ...], everything: bool) -> list[Skill]:
    library = lifecycle.library
    if skill_ids and everything:
        raise click.UsageError("Give the ids of skills, or --all.")
    named = [library.find(skill_id) for skill_id in skill_ids]
    if unfit := next((skill for skill in named if skill.status not in ("promoted", "candidate")), None):
        raise click.ClickException(f"{unfit.id} has the status {unfit.status}. Promote it first, if it is right.")
    statuses = ("promoted", "candidate") if everything else ("promoted",)
    skills = named or [skill for skill in library.skills.values() if skill.status in statuses]
    if not skills:
        waiting = sum(skill.status == "candidate" for skill in library.skills.values())
        hint = f"`--all` adds {count(waiting, 'candidate')}." if waiting else "`pytest --evoskill` writes skills."
        click.echo(f"No promoted skills. {hint}", err=True)
    return skills


def _print_patch(patch: str) -> None:
    if sys.stdout.isatty():
        for line in patch.splitlines():
            click.secho(visible(line), fg={"+": "green", "-": "red", "@": "cyan"}.get(line[:1]))
    else:  # the files' own bytes, whatever their encoding and line ends
        click.echo(patch.encode(errors="surrogateescape"), nl=False)


def _print_refusals(plan: Plan) -> None:
    for refused in plan.refused:
        repair = refused.repair
        lines = [f"Not edited: {refused.place or repair.name}: {refused.refusal}."]
        lines += [*[f"  skill   {repair.name}"] * bool(repair.name), f"  old     {repair.old}"]
        for step in repair.steps:
            lines.append(f"  {step.do:7} {step.locator or step.value}".rstrip())
        lines += [f"  paste   {refused.new}"] * (refused.new != repair.old)
        click.echo("\n".join(map(printable, lines)), err=True)


COMMANDS = [diff, apply, audit]
