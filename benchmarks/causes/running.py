"""Run the generated suite in real pytest, and gather what happened to each variation."""

import json
import os
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from benchmarks.causes.variations import Settings, Variation

CHECKOUT = Path(__file__).parents[2]


@dataclass
class Result:
    variation: Variation
    error: str | None  # None if the test passed.
    touched: str | None  # A control that should have been left alone.
    findings: list[dict[str, Any]]

    @property
    def passed(self) -> bool:
        return self.error is None

    @property
    def named_cause(self) -> str | None:
        """The cause given for the failure that stood, or else for the first one met."""
        refusals = [finding for finding in self.findings if finding["outcome"] == "refused" and not self.passed]
        return next((finding["cause"] for finding in refusals or self.findings), None)


def run(folder: Path, settings: Settings, variations: list[Variation], pages: str, *options: str) -> list[Result]:
    """Run every test on the `original` or the `broken` pages."""
    outcomes, touches, last_run = folder / "outcomes.xml", folder / "touched.jsonl", folder / ".evoskill/last-run.json"
    for stale in (outcomes, touches, last_run):
        stale.unlink(missing_ok=True)
    print(f"{len(variations)} tests on the {pages} pages: pytest {' '.join(options)}", file=sys.stderr)
    environment = {"CAUSES_SETTINGS": json.dumps(asdict(settings)), "CAUSES_PAGES": pages, "PYTHONPATH": str(CHECKOUT)}
    finished = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=line", f"--junitxml={outcomes}", *options],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    (folder / f"{pages}.log").write_text(output := finished.stdout + finished.stderr, "utf-8")
    if finished.returncode not in (0, 1) or not outcomes.exists():
        sys.exit(f"pytest could not run the suite:\n{output[-3000:]}")

    tests = ElementTree.parse(outcomes)
    if (error := tests.find(".//error")) is not None:  # It would pass for a bug that stayed red.
        sys.exit(f"A fixture failed: {error.get('message')}")
    errors = {test.get("name"): test[0].get("message", "") for test in tests.findall(".//testcase[failure]")}
    touched = dict(map(json.loads, touches.read_text().splitlines())) if touches.exists() else {}
    findings = json.loads(last_run.read_bytes())["findings"] if last_run.exists() else []
    results = []
    for variation in variations:
        test = f"test_{variation.name}"
        own = [finding for finding in findings if finding["test"].endswith(test)]
        results.append(Result(variation, errors.get(test), touched.get(test), own))
    return results
