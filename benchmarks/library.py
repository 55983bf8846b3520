"""What the skill library buys over ten releases: python -m benchmarks.library [--seed N] [--plot FILE]

A browser takes one snapshot of each page in each release. The real loop, store and upkeep then run on those.
"""

from __future__ import annotations

import argparse
import random
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from playwright.sync_api import sync_playwright

from benchmarks import library_app as app
from pytest_evoskill.deciding.step import Memory
from pytest_evoskill.evolution import evolving, pruning, training, verifying
from pytest_evoskill.evolution.fitness import Bench
from pytest_evoskill.healing.keeping.ledger import read_usage
from pytest_evoskill.healing.project import POLICIES, Project
from pytest_evoskill.skills.folders import Folders
from pytest_evoskill.skills.lifecycle import ACTIVE
from scripts import browser
from tests import offline

RELEASES = 10
SETUPS = {
    "whole library": {"library", "memory", "evolve", "train"},
    "no memory": {"library", "evolve", "train"},
    "no evolve": {"library", "memory", "train"},
    "no train": {"library", "memory", "evolve"},
    "no library": set(),
}
Stills = dict[str, offline.Still]


@dataclass
class Tally:
    breaks: int  # locators that no longer find an element that is still there
    misses: int  # those of them that stayed red
    false_heals: int
    skills: int
    trained: bool


def releases(seed: int) -> tuple[list[offline.Step], list[Stills]]:
    rng = random.Random(seed)
    controls = app.first_release(rng)
    steps = [offline.Step(control.name, f"/{control.page}", *control.call()) for control in controls]
    stills = []
    with sync_playwright() as playwright, playwright.chromium.launch(**browser.launch_args()) as chromium:
        tab = chromium.new_page()
        for release in range(RELEASES + 1):
            pages = {f"/{page}": app.html_of(page, controls, release, rng) for page in app.PAGES}
            stills.append({route: offline.Still(tab, route, html) for route, html in pages.items()})
            controls = app.next_release(controls, rng)
    return steps, stills


def live_through(folders: Folders, parts: set[str], steps: list[offline.Step], stills: Stills) -> Tally:
    """One release: the run that meets it is scored, and the upkeep follows."""
    outcome, trained = offline.run(folders, "heal", steps, stills), False
    there = {name for still in stills.values() for name in still.marked}
    if "library" not in parts:
        for folder in (folders.skills, folders.cases, folders.local):
            shutil.rmtree(folder, ignore_errors=True)
    if "evolve" in parts:
        bench = Bench(_open(folders))
        evolving.adopt(bench.project.lifecycle.library, bench, evolving.plan(bench))
    if "library" in parts:
        with patch.object(verifying, "run_pytest", offline.in_place_of_pytest(steps, stills)):
            list(verifying.Verification(folders, [], lambda line: None).endings())
        stored = _open(folders)
        pruning.remove(stored, pruning.find_stale(stored, read_usage(folders), [step.test for step in steps]))
    if "train" in parts and (ranker := training.train(_open(folders)).ranker):
        training.adopt(folders, ranker)
        trained = True
    return Tally(
        len(there - set(outcome.named("as written"))),
        len(there & set(outcome.named("red"))),
        len(outcome.named("wrong")),
        sum(skill.status in ACTIVE for skill in _open(folders).lifecycle.library.skills.values()),
        trained,
    )


def _open(folders: Folders) -> Project:
    return Project(folders, POLICIES["heal"])


def without_memory(stack: ExitStack) -> None:
    """Skills still replay, but nothing recalls an element's latest look, a wrong pick or a similar scene."""

    def forgetful(*parts: Any, **named: Any) -> Memory:
        return Memory(*parts, **{**named, "latest": None, "avoid": ()})

    stack.enter_context(patch("pytest_evoskill.healing.proposing.memory.Memory", forgetful))
    stack.enter_context(patch("pytest_evoskill.healing.proposing.skills.for_similar_scenes", lambda *_: []))


def plot(results: dict[str, list[Tally]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.4), layout="constrained")
    left, right = figure.subplots(1, 2)
    numbers = range(1, RELEASES + 1)
    for (name, tallies), style in zip(results.items(), ("o-", "x--", "s--", "+:", "^-"), strict=True):
        left.plot(numbers, [tally.misses for tally in tallies], style, label=name, markersize=4)
        if name != "no library":
            right.plot(numbers, [tally.skills for tally in tallies], style, markersize=4)
    right.plot(numbers, [tally.breaks for tally in tallies], color="gray", label="broken locators")
    left.set(xlabel="release", title="Missed heals", ylim=0)
    right.set(xlabel="release", title="Active skills", ylim=0)
    left.legend(frameon=False)
    right.legend(frameon=False)
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot", type=Path, help="needs matplotlib")
    options = parser.parse_args()
    steps, stills = releases(options.seed)
    results: dict[str, list[Tally]] = {}
    print(
        "| Set-up | Breaks | Missed | False heals | Active skills at the end | Rankers adopted |\n" + "|---" * 6 + "|"
    )
    with TemporaryDirectory() as scratch:
        recorded = Folders(Path(scratch, "recorded"))
        assert len(offline.run(recorded, "heal", steps, stills[0]).named("as written")) == len(steps)
        (recorded.rules / "settings.toml").write_text("passes_to_promote = 1\n")  # a still page passes alike each time
        for name, parts in SETUPS.items():
            folders = Folders(shutil.copytree(recorded.root, Path(scratch, name)))
            with ExitStack() as stack:
                if "memory" not in parts:
                    without_memory(stack)
                tallies = results[name] = [live_through(folders, parts, steps, pages) for pages in stills[1:]]
            breaks, misses, wrong, trained = (
                sum(getattr(tally, field) for tally in tallies)
                for field in ("breaks", "misses", "false_heals", "trained")
            )
            print(f"| {name} | {breaks} | {misses} | {wrong} | {tallies[-1].skills} | {trained} |", flush=True)
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
