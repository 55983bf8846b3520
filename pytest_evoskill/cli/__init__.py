"""The `evoskill` command. Each module here defines commands; each imports what is heavy only when it runs."""

import click

from . import reports, skills, source, upkeep
from .project import Group


@click.group(
    cls=Group,
    commands=[*skills.COMMANDS, *reports.COMMANDS, *source.COMMANDS, *upkeep.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pytest-evoskill")
def main() -> None:
    """Review, verify and apply the repairs that `pytest --evoskill` found."""
