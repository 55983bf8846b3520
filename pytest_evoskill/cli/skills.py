"""Look at skills, and decide about them."""

from __future__ import annotations

import json
from collections import Counter

import click

from ..report.text import printable
from .project import changing_library, open_library

_ORDER = ("candidate", "probation", "promoted", "retired", "rejected")


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def status(as_json: bool) -> None:
    """List the skills."""
    lifecycle = open_library()
    skills = sorted(lifecycle.library.skills.values(), key=lambda skill: (_ORDER.index(skill.status), skill.id))
    if as_json:
        rows = [
            {
                "id": skill.id,
                "status": skill.status,
                "cause": skill.reflection.cause,
                "scope": skill.scope,
                "locator": skill.trigger.locator,
                "new_locator": skill.new_locator,
                "route": skill.trigger.route,
                "version": skill.version,
                "score": lifecycle.counter(skill).score,
                "tests": lifecycle.tests_of(skill),
            }
            for skill in skills
        ]
        click.echo(json.dumps(rows, indent=2))
        return
    if not skills:
        click.echo("No skills yet. `pytest --evoskill` writes one when it heals a test.")
        return
    lines = []
    for skill in skills:
        score = lifecycle.counter(skill).score
        lines.append(f"{skill.status:10} {score:.2f}  {skill.id}  ({skill.reflection.cause}, {skill.trigger.route})")
        lines.append(f"{'':17}{skill.trigger.locator}: {skill.reflection.repair}")
    counts = Counter(skill.status for skill in skills)
    lines += ["", ", ".join(f"{count} {name}" for name, count in counts.items())]
    if counts["candidate"]:
        lines.append("Next: `evoskill verify` replays the candidates; `evoskill review` lets you decide.")
    click.echo("\n".join(map(printable, lines)))


@click.command()
@click.argument("skill_id", metavar="ID")
def show(skill_id: str) -> None:
    """Show one skill. The start of its id is enough."""
    lifecycle = open_library()
    skill = lifecycle.library.find(skill_id)
    path, counter = lifecycle.library.path_of(skill.id), lifecycle.counter(skill)
    lines = [f"# {path.relative_to(lifecycle.library.folders.root)}", *path.read_text("utf-8-sig").splitlines()]
    lines.append(f"# On this machine: score {counter.score:.2f}, {counter.passes} verified passes")
    if counter.last_failure:
        lines.append(f"# Last failure: {counter.last_failure}")
    click.echo("\n".join(map(printable, lines)))


@click.command()
@click.argument("skill_ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every candidate.")
def promote(skill_ids: tuple[str, ...], everything: bool) -> None:
    """Trust skills, so that strict mode uses them."""
    if bool(skill_ids) == everything:
        raise click.UsageError("Give the ids of skills, or --all.")
    with changing_library() as lifecycle:
        library = lifecycle.library
        chosen = [library.find(skill_id) for skill_id in skill_ids]
        for skill in chosen or sorted(library.skills.values(), key=lambda skill: -skill.version):
            if chosen or library.skills[skill.id].status == "candidate":
                lifecycle.promote(skill.id)
        if not lifecycle.changes:
            click.echo("Nothing to promote.")


@click.command()
@click.argument("skill_ids", metavar="ID...", nargs=-1, required=True)
def reject(skill_ids: tuple[str, ...]) -> None:
    """Say that a repair is wrong. It is never used or proposed again."""
    with changing_library() as lifecycle:
        for skill in [lifecycle.library.find(skill_id) for skill_id in skill_ids]:
            lifecycle.reject(skill.id)


@click.command()
@click.argument("skill_id", metavar="ID")
def rollback(skill_id: str) -> None:
    """Go back to the version that this skill replaced, or bring a retired skill back as a candidate."""
    with changing_library() as lifecycle:
        lifecycle.rollback(lifecycle.library.find(skill_id).id)


COMMANDS = [status, show, promote, reject, rollback]
