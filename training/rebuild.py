"""Rebuild the shipped ranker from a seed: python -m training.rebuild [--relocation FOLDER]"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import click
import numpy as np
from playwright.sync_api import sync_playwright

from pytest_evoskill import matching
from pytest_evoskill.matching.fitting import Case, Example, calibrate, example_of, fit
from pytest_evoskill.matching.matcher import THRESHOLD, match
from pytest_evoskill.matching.ranker import Ranker
from pytest_evoskill.matching.units import units_of
from scripts.browser import launch_args

from . import cases
from .applications import saved_pages

RELOCATION_WEIGHT = 3.0  # its cases are few, and the only ones that people labelled
FOLDS = 6
STRICTER = (0.85, 0.9)  # thresholds to report beside the shipped one


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def generated(cache: Path, seed: int, screens: int, rounds: int) -> Iterator[tuple[str, bool, Case]]:
    """Each case with its source, and whether it is held out. Whole screens and whole pages are."""
    applications = saved_pages(cache)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=cache)) as server, sync_playwright() as driver:
        Thread(target=server.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{server.server_port}/"
        tab = driver.chromium.launch(**launch_args()).new_page()
        tab.route(lambda url: not url.startswith(origin), lambda route: route.abort())
        for number in range(screens):
            for case in cases.made_up(tab, seed * 1_000_000 + number):
                yield "made-up screens", number % 5 == 0, case
        for folders in applications.values():
            releases = [origin + folder.name for folder in folders]
            for number, page in enumerate(sorted(folders[0].glob("*.html"))):
                for case in cases.packaged(tab, releases, page.name, seed, rounds):
                    yield "packaged applications", number % 4 == 1, case
        server.shutdown()


def outcome(case: Case, ranker: Ranker, threshold: float = THRESHOLD) -> str:
    pick = match(case.sighting, case.page, case.purpose, hidden=case.hidden, ranker=ranker).pick
    if pick and pick.probability < threshold:
        pick = None
    if not case.answers:
        return "false heal" if pick else "refused"
    if pick is None:
        return "missed"
    head = units_of(case.page).head
    return "right" if head[pick.index] in [head[answer] for answer in case.answers] else "wrong"


def summary(outcomes: Counter[str]) -> str:
    present = outcomes["right"] + outcomes["wrong"] + outcomes["missed"]
    gone = outcomes["false heal"] + outcomes["refused"]
    shares = [("right", present), ("wrong", present), ("false heal", gone)]
    return ", ".join(f"{name} {outcomes[name]}/{of} ({outcomes[name] / max(of, 1):.1%})" for name, of in shares)


def train(fitted: Sequence[Example], held_out: Sequence[Example], seed: int) -> Ranker:
    return calibrate(fit(fitted, seed=seed), held_out)


@click.command(help=__doc__)
@click.option("--relocation", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Fit on this too.")
@click.option("--cross-validate", is_flag=True, help="Also score the relocation data with its sites held out.")
@click.option("--seed", default=1, show_default=True)
@click.option("--screens", default=1000, show_default=True, help="How many screens to make up.")
@click.option("--rounds", default=2, show_default=True, help="Redesigns of each pair of releases of a page.")
@click.option("--cache", type=click.Path(path_type=Path), default=Path.home() / ".cache" / "evoskill-training")
@click.option("--output", type=click.Path(path_type=Path), default=Path(matching.__file__).with_name("ranker.json"))
def main(
    relocation: Path | None, cross_validate: bool, seed: int, screens: int, rounds: int, cache: Path, output: Path
) -> None:
    if cross_validate and not relocation:
        raise click.UsageError("--cross-validate needs --relocation")
    rng = np.random.default_rng(seed)
    fitted, checks = [], defaultdict(list)
    for source, is_held_out, case in generated(cache, seed, screens, rounds):
        if is_held_out:
            checks[source].append(case)
        else:
            # The guards know mostly English, so the ranker also learns to do without them.
            fitted.append(example_of(case, guarded=rng.random() > 0.2))
    held_out = [example_of(case) for group in checks.values() for case in group]
    labelled = list(cases.relocation(relocation)) if relocation else []
    real = [(site, example_of(replace(case, weight=RELOCATION_WEIGHT))) for site, case in labelled]

    ranker = train([*fitted, *(example for _, example in real)], held_out, seed)
    ranker.save(output)
    click.echo(f"Fitted on {len(fitted) + len(real)} cases. Held out:")
    for source, group in checks.items():
        click.echo(f"  {source}: {summary(Counter(outcome(case, ranker) for case in group))}")
    if cross_validate:
        sites = [site for site, _ in Counter(site for site, _ in real).most_common()]
        outcomes: dict[float, Counter[str]] = {threshold: Counter() for threshold in (THRESHOLD, *STRICTER)}
        for fold in (sites[start::FOLDS] for start in range(FOLDS)):
            blind = train([*fitted, *(example for site, example in real if site not in fold)], held_out, seed)
            for threshold, tally in outcomes.items():
                tally.update(outcome(case, blind, threshold) for site, case in labelled if site in fold)
        for threshold, tally in outcomes.items():
            click.echo(f"  relocation, in {FOLDS} folds of sites, at {threshold}: {summary(tally)}")


if __name__ == "__main__":
    main()
