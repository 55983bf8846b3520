"""Run the example suite through a redesign and then through real bugs, in a temporary copy.

Each stage says which tests should fail, and the demo stops with an error if any other outcome comes up.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from rich.console import Console
from rich.syntax import Syntax

CHECKOUT = Path(__file__).parent.parent
REAL_BUGS = {
    "test_sending_the_invoice": '"Send invoice" is gone, and "Send reminder" stands in its place',
    "test_the_total_includes_delivery": "the total leaves out the delivery fee",
    "test_changing_the_payment_terms": "the settings page answers 500",
}
console = Console(highlight=False)


def run_stage(folder: Path, title: str, release: str, *options: str) -> tuple[set[str], set[str]]:
    """Show a pytest run, and return the names of the tests that passed and of those that failed."""
    console.print()
    console.rule(f"[bold]{title}", align="left")
    console.print(f"$ EXAMPLE_RELEASE={release} pytest example_suite {' '.join(options)}", style="dim")
    report = folder / "outcomes.xml"
    report.unlink(missing_ok=True)
    brief = ["-q", "--tb=no", "--disable-warnings", "-p", "no:asyncio", f"--junitxml={report}"]
    finished = subprocess.run(
        [sys.executable, "-m", "pytest", "example_suite", *options, *brief],
        cwd=folder,
        env={**os.environ, "EXAMPLE_RELEASE": release, "PYTEST_ADDOPTS": ""},
        check=False,
    )
    require(finished.returncode in (0, 1) and report.exists(), "pytest could not run the suite")
    tests = ElementTree.parse(report)
    require(tests.find(".//error") is None, "a test could not be set up")
    failed = _names(tests.findall(".//testcase[failure]"))
    return _names(tests.findall(".//testcase")) - failed - _names(tests.findall(".//testcase[skipped]")), failed


def _names(tests: list[ElementTree.Element]) -> set[str]:
    return {test.attrib["name"].partition("[")[0] for test in tests}


def require(holds: bool, problem: str) -> None:
    if not holds:
        sys.exit(f"The demo went wrong: {problem}.")


def show_a_skill(folder: Path) -> None:
    skills = sorted((folder / "healing_rules" / "skills").rglob("*.yaml"))
    require(bool(skills), "healing wrote no skill")
    shortest = min(skills, key=lambda skill: skill.stat().st_size)
    console.print(f"\nEach repair is a file to review. One of {len(skills)}, {shortest.relative_to(folder)}:\n")
    console.print(Syntax.from_path(str(shortest), theme="ansi_dark", word_wrap=True))


def demonstrate(folder: Path) -> None:
    stage = partial(run_stage, folder)
    everything, failed = stage("1. Green: the plugin remembers what the tests use", "original", "--evoskill")
    require(bool(everything) and not failed, "the original release should pass")

    _, failed = stage("2. The application is redesigned: without the plugin, all fail", "redesign", "-n", "2")
    require(failed == everything, "the redesign should break every test")

    passed, _ = stage("3. The same tests, unchanged, heal", "redesign", "--evoskill")
    require(passed == everything, "every test should heal")
    show_a_skill(folder)

    passed, failed = stage("4. A release with real bugs: they stay red", "buggy", "--evoskill")
    require(failed == set(REAL_BUGS) == everything - passed, f"only {', '.join(REAL_BUGS)} should fail")

    console.print(f"\n[bold green]{len(everything)} broken tests healed, and {len(failed)} real bugs stayed red:")
    for test, bug in REAL_BUGS.items():
        console.print(f"  {test}: {bug}")


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="evoskill-demo-") as temporary:
        folder = Path(temporary)
        for name in ("example_suite", "scripts"):
            shutil.copytree(CHECKOUT / name, folder / name)
        for name in ("conftest.py", "pyproject.toml"):
            shutil.copy(CHECKOUT / name, folder)
        demonstrate(folder)


if __name__ == "__main__":
    main()
