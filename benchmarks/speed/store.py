"""What a large library costs: one real recording and skill, copied under other names."""

import shutil
import statistics
import subprocess
import sys
import time

from msgspec.structs import replace

from pytest_evoskill.skills.baseline import Baseline
from pytest_evoskill.skills.folders import Folders
from pytest_evoskill.skills.library import Library

from .bench import FORMS, OURS, SUITES, evoskill

START = """
import time, resource, sys, pytest
marks = [time.perf_counter()]
import pytest_evoskill.plugin
marks.append(time.perf_counter())
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
from pathlib import Path
from pytest_evoskill.running.hooks import POLICIES, Folders, Project
from pytest_evoskill.page.locators import Link, chain
project = Project(Folders(Path.cwd()), POLICIES["strict"])
tests = [f"test_many.py::test_{n}" for n in range(int(sys.argv[1]))]
project.skills.fits(chain(Link("selector", "#none")))
marks.append(time.perf_counter())
for n, test in enumerate(tests):
    assert project.baseline.of_test(test)
    project.skills.fits(chain(Link("selector", f"#b{n}")))
marks.append(time.perf_counter())
memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
print(marks[1] - marks[0], marks[2] - marks[1], (marks[3] - marks[2]) / len(tests), memory)
"""
COLUMNS = ["Locators", "Skills", "No flag", "Start", "First use of a locator", "Memory", "First `status`", "`status`"]


def in_fresh_clone(folder, work):
    shutil.rmtree(folder / ".evoskill", ignore_errors=True)
    return work()


def store(bench, options):
    folder = bench.project(SUITES["Selenium"], forms=FORMS[:1])
    bench.run(folder, OURS, 1000)
    bench.run(folder, OURS, 1000, "button")
    library, baseline = Library(Folders(folder)), Baseline(Folders(folder))
    recordings = list(baseline.every())
    size = sum(path.stat().st_size for path in folder.glob("healing_rules/baseline/*/*"))
    (skill,) = library.skills.values()

    def start():
        return map(float, subprocess.check_output([sys.executable, "-c", START, str(done)], cwd=folder).split())

    def status():
        started = time.perf_counter()
        evoskill(folder, "status")
        return time.perf_counter() - started

    print(f"A recording takes {size / len(recordings) / 1000:.1f} kB.\n")
    print(f"| {' | '.join(COLUMNS)} |\n" + "|---" * len(COLUMNS) + "|")
    done = 0
    for locators in (1000, 10_000):
        keys = (recordings[0].key._replace(test=f"test_many.py::test_{n}") for n in range(done, locators))
        baseline.add(replace(recordings[0], key=key) for key in keys)
        for n in range(done // 5, locators // 5):
            trigger = replace(skill.trigger, route=f"/page{n // 20}", locator=f'locator("#b{n}")')
            library.add(replace(skill, id=f"skill-{n}", trigger=trigger))
        done, runs = locators, [in_fresh_clone(folder, start) for _ in range(5)]
        idle, started, lookup, memory = map(statistics.median, zip(*runs, strict=True))
        first = statistics.median(in_fresh_clone(folder, status) for _ in range(5))
        times = f"{idle * 1000:.1f} ms | {started * 1000:.0f} ms | {lookup * 1000:.2f} ms | {memory / 1000:.0f} MB"
        print(f"| {locators:,} | {locators // 5:,} | {times} | {first:.2f} s | {status():.2f} s |", flush=True)
