"""Rebuild the shipped ranker: python -m training.rebuild [--relocation FOLDER]

Each application of the corpus is left out of one fit. Those fits give the calibration and the figures.
"""

from __future__ import annotations

import pickle
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from benchmarks.corpus import application, scoring
from pytest_evoskill import matching
from pytest_evoskill.matching import matcher
from pytest_evoskill.matching.fitting import Case, Example, calibrated, calibration, example_of, fit
from pytest_evoskill.matching.ranker import Ranker
from pytest_evoskill.matching.units import units_of
from scripts.browser import launch_args

from . import cases

CACHE = application.CACHE / "made-up"
REAL_WEIGHT = 3.0  # real cases are few beside the made-up ones
THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9)
_BATCH = 100  # screens


def made_up(batch: int) -> list[Example]:
    path = CACHE / f"{batch}.pickle"
    if not path.exists():
        with sync_playwright() as driver:
            tab = driver.chromium.launch(**launch_args()).new_page()
            made = [case for seed in range(batch * _BATCH, (batch + 1) * _BATCH) for case in cases.made_up(tab, seed)]
        CACHE.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(made))
    # The guards know mostly English, so the ranker also learns to do without them.
    return [example_of(case, guarded=at % 5 > 0) for at, case in enumerate(pickle.loads(path.read_bytes()))]


def real(case: Case) -> Example:
    return example_of(replace(case, weight=case.weight * REAL_WEIGHT))


def of_the_corpus(name: str) -> list[Example]:
    return list(map(real, cases.of_the_corpus(name)))


def scored(name: str, ranker: Ranker) -> list[scoring.Result]:
    matcher.THRESHOLD = min(THRESHOLDS)
    return scoring.results_of(name, ranker)


def relocated(case: Case, ranker: Ranker) -> tuple[str, float]:
    matcher.THRESHOLD = min(THRESHOLDS)
    pick, head = matcher.match(case.sighting, case.page, case.purpose, ranker=ranker).pick, units_of(case.page).head
    if pick is None:
        return "none", 0.0
    is_right = head[pick.index] in [head[answer] for answer in case.answers]
    return "right" if is_right else "wrong" if case.answers else "false", pick.probability


def by_threshold(what: str, outcomes: Sequence[tuple[str, float]], present: int) -> None:
    for threshold in THRESHOLDS:
        tally = Counter(outcome for outcome, probability in outcomes if probability >= threshold)
        shares = [("right", present), ("wrong", present), ("false", len(outcomes) - present)]
        click.echo(
            f"{what} at {threshold}: "
            + ", ".join(f"{name} {tally[name]}/{of} ({tally[name] / of:.1%})" for name, of in shares)
        )


@click.command(help=__doc__)
@click.option("--relocation", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Fit on this too.")
@click.option("--screens", default=1200, show_default=True, help="How many screens to make up.")
@click.option("--folds", type=int, help="Leave several applications out at a time, which is quicker.")
@click.option("--output", type=click.Path(path_type=Path), default=Path(matching.__file__).with_name("ranker.json"))
def main(relocation: Path | None, screens: int, folds: int | None, output: Path) -> None:
    names, shipped_threshold = (
        [name for name in application.names() if name not in application.UNOPENED],
        matcher.THRESHOLD,
    )
    folds, sites = folds or len(names), defaultdict(list)
    with ProcessPoolExecutor() as pool:
        batches, own = pool.map(made_up, range(screens // _BATCH)), pool.map(of_the_corpus, names)
        for site, case in cases.relocation(relocation) if relocation else ():
            sites[site].append(case)
        groups = {site: list(map(real, labelled)) for site, labelled in sites.items()} | dict(
            zip(names, own, strict=True)
        )
        always = [example for batch in batches for example in batch]
        fold_of = {
            name: at % folds
            for order in (names, sorted(sites, key=lambda site: -len(sites[site])))
            for at, name in enumerate(order)
        }

        def examples(fold: int, *, inside: bool) -> list[Example]:
            return [one for name, group in groups.items() if (fold_of[name] == fold) == inside for one in group]

        *blind, whole = pool.map(
            partial(fit, trees=450, rate=0.08), [always + examples(fold, inside=False) for fold in range(folds + 1)]
        )
        line = calibration([(ranker, examples(fold, inside=True)) for fold, ranker in enumerate(blind)])
        calibrated(whole, *line).save(output)
        blind = [calibrated(ranker, *line) for ranker in blind]
        results = dict(zip(names, pool.map(scored, names, [blind[fold_of[name]] for name in names]), strict=True))
    every = [result for own in results.values() for result in own]
    by_threshold("corpus", [(one.outcome, one.probability) for one in every], sum(one.fate == "kept" for one in every))
    if sites:
        outcomes = [relocated(case, blind[fold_of[site]]) for site, labelled in sites.items() for case in labelled]
        by_threshold("relocation", outcomes, len(outcomes) // 2)
    click.echo(scoring.table({name: [one.at(shipped_threshold) for one in own] for name, own in results.items()}))


if __name__ == "__main__":
    main()
