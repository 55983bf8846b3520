"""Read about the last run, and review what it learned."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..report.text import count, printable
from ..skills.files import StoreError, read_json
from ..skills.lifecycle import Lifecycle
from ..skills.schema import Skill
from .project import changing_library, open_library, project

if TYPE_CHECKING:
    from ..healing.findings import Finding

_SUFFIXES = {".html": "html", ".htm": "html", ".json": "json"}
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["html", "markdown", "json"]),
    help="The default follows the name of the output file, and is otherwise markdown.",
)
@click.option("-o", "--output", type=_FILE, help="Write to this file, not to standard output.")
@click.option("--run", "stored", type=_FILE, help="A copy of .evoskill/last-run.json to report on.")
def report(form: str | None, output: Path | None, stored: Path | None) -> None:
    """Report on the last run."""
    from ..healing.findings import Run
    from ..report.standing import standings

    folders = project()
    if stored is None and not folders.last_run.exists():
        raise click.ClickException(f"No run to report on in {folders.root}. Run `pytest --evoskill` first.")
    run = read_json(stored or folders.last_run, Run)
    skills = standings(run, open_library())
    form = form or _SUFFIXES.get(output.suffix.lower() if output else "", "markdown")
    if form == "html":
        from ..report.html import html_report

        text = html_report(run, skills, folders.root.name)
    elif form == "json":
        from ..report.json_report import json_report

        text = json_report(run, skills)
    else:
        from ..report.markdown import markdown

        text = markdown(run, skills)
    if output is None or str(output) == "-":
        click.echo(text.encode(), nl=False)
    else:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(text.encode())
        click.echo(f"Wrote {output}", err=True)


@click.command()
@click.argument("skill_ids", metavar="[ID]...", nargs=-1)
def review(skill_ids: tuple[str, ...]) -> None:
    """Accept, reject or skip each candidate. Without a terminal, only show them."""
    from ..healing.findings import Run

    lifecycle = open_library()
    library = lifecycle.library
    waiting = [library.find(skill_id) for skill_id in skill_ids] or sorted(
        (skill for skill in library.skills.values() if skill.status in ("candidate", "probation")),
        key=lambda skill: (skill.reflection.confidence, skill.id),  # the least sure while attention is fresh
    )
    if not waiting:
        click.echo("No candidates to review.")
        return
    heals: dict[str, Finding] = {}
    with suppress(StoreError):  # the last run only adds detail
        heals = {f.skill: f for f in read_json(library.folders.last_run, Run).findings if f.outcome == "healed"}
    asking = sys.stdin.isatty() and sys.stdout.isatty()
    answers = []
    for number, skill in enumerate(waiting, 1):
        click.secho(f"[{number}/{len(waiting)}] {skill.id}", bold=True)
        _show_evidence(skill, lifecycle, heals.get(skill.id))
        if asking:
            _show_patch([skill])
            answers.append(_decide(skill))
            click.echo()
            if answers[-1] == "q":
                break
    if not asking:
        _show_patch(waiting)  # once, since each patch reads the project's source anew
        click.echo(f"{count(len(waiting), 'skill')} to review. With no terminal to ask on, nothing was changed.")
        click.echo("Next: `evoskill promote ID` accepts one, and `evoskill reject ID` rejects it.")
        return
    accepted, rejected = answers.count("a"), answers.count("r")
    click.echo(f"{accepted} accepted, {rejected} rejected, {len(waiting) - accepted - rejected} left as they were.")
    if accepted:
        click.echo("Next: `evoskill apply` writes the accepted fixes into your tests. Or commit healing_rules/.")


def _show_evidence(skill: Skill, lifecycle: Lifecycle, seen: Finding | None) -> None:
    from ..report.review import skill_lines
    from ..report.standing import standing_of
    from ..skills.cases import read_case

    case = None
    with suppress(StoreError):  # the patch needs the case too, and names the damage
        case = read_case(lifecycle.library.folders, skill.id)
    _echo_diff(skill_lines(skill, standing_of(skill, lifecycle), lifecycle.tests_of(skill), case, seen))


def _show_patch(skills: list[Skill]) -> None:
    from ..rewrite import patch_for

    try:
        patch = patch_for(project(), skills) or "No source edit to show. `evoskill diff --all` says why."
    except StoreError as error:  # a damaged file does not end the review
        patch = f"Error: {error}"
        click.get_current_context().meta["damaged"] = True
    _echo_diff([printable(line.removesuffix("\r")) for line in patch.removesuffix("\n").split("\n")])


def _echo_diff(lines: list[str]) -> None:
    click.echo("".join(click.style(line, fg=_COLOURS.get(line[:1])) + "\n" for line in lines))


def _decide(skill: Skill) -> str:
    """Each answer is saved at once, and the lock is not held while a person thinks."""
    words = click.Choice(["a", "accept", "r", "reject", "s", "skip", "q", "quit"], case_sensitive=False)
    answer: str = click.prompt("[a]ccept, [r]eject, [s]kip or [q]uit", "s", type=words, show_choices=False)[0]
    if answer in "ar":
        with changing_library() as lifecycle:
            decide = lifecycle.promote if answer == "a" else lifecycle.reject
            decide(lifecycle.library.find(skill.id).id)
    return answer


COMMANDS = [report, review]
