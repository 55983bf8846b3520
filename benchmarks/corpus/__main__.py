"""python -m benchmarks.corpus capture|pages|pairs|score"""

from __future__ import annotations

from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from . import application, captured, outline, scoring
from .capture import capture as capture_one


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("names", nargs=-1)
@click.option("--screen", multiple=True, help="Only this one. The others stay as they are cached.")
def capture(names: list[str], screen: list[str]) -> None:
    """Install these applications, or all, and cache the snapshots of their screens."""
    for name in names or application.names():
        capture_one(name, screen)
        click.echo(f"{name}: {sum(len(one.pairs) for one in captured.read(name))} targets")


@main.command()
@click.argument("name")
@click.argument("screens", nargs=-1)
def pages(name: str, screens: list[str]) -> None:
    """Print the cached pages of both releases, to write selectors from."""
    for one in captured.read(name):
        if one.screen in screens or not screens:
            outline.print_pages(one)


@main.command()
@click.argument("name")
def pairs(name: str) -> None:
    """Print what each target became. A star marks those that running has confirmed."""
    for one in captured.read(name):
        outline.print_pairs(one)


@main.command()
@click.argument("names", nargs=-1)
@click.option("--unopened", is_flag=True, help="Score the applications that are kept for first contact.")
@click.option("--cold", is_flag=True, help="With nothing recorded.")
@click.option("--explain", is_flag=True, help="List the steps that ended badly.")
def score(names: list[str], unopened: bool, cold: bool, explain: bool) -> None:
    """Heal each broken step on the cached snapshots, with the shipped ranker and no browser."""
    chosen = names or [name for name in application.names() if (name in application.UNOPENED) == unopened]
    if not chosen:
        raise click.UsageError("Every application has been opened. Add a new one, and name it in UNOPENED.")
    with ProcessPoolExecutor() as pool:
        results = dict(zip(chosen, pool.map(partial(scoring.results_of, cold=cold), chosen), strict=True))
    for name, own in results.items():
        for result in own if explain and name not in application.UNOPENED else ():
            if result.outcome not in ("right", "refused"):
                click.echo(f"{result.outcome} {name}/{result.step}\n    {result.why}")
    click.echo(scoring.table(results))


if __name__ == "__main__":
    main()
