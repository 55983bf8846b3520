"""How many of the locators that an upgrade broke were in the top half of `evoskill audit`.

    python benchmarks/audit.py SUITE...         record each upgrade suite on its old application, then measure
    python benchmarks/audit.py SUITE=FOLDER...  use a copy that is recorded already

A locator broke if the suite's `fixed.patch` takes it out of the test that recorded it, so the healer has no say.
Locators that tie across the middle of the ranking count by the share of their group that fits in the top half.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from pytest_evoskill.rewrite.applying import trace_for
from pytest_evoskill.rewrite.audit import Risk, risks
from pytest_evoskill.rewrite.evidence import Evidence
from pytest_evoskill.rewrite.fitting import fits, is_vague
from pytest_evoskill.rewrite.tracing import Trace
from pytest_evoskill.skills.folders import Folders


def record(suite: Path, work: Path) -> None:
    sys.path.insert(0, str(suite.parent))
    runner = import_module("run")
    runner.run_tests(suite, "old", runner.checkout(suite, work), ["--evoskill"])


def uses_of(risk: Risk, trace: Trace) -> int:
    uses = (use for test in {recording.test for recording in risk.recordings} for use in trace.of_test(test))
    return sum(fits(use, risk.locator) and not is_vague(use) for use in uses)


def measure(suite: Path, work: Path) -> tuple[int, int, float]:
    """The locators recorded, those that broke, and how many of these were in the top half."""
    evidence = Evidence(Folders(work))
    ranked, before = risks(evidence), trace_for(evidence)
    subprocess.run(["git", "apply", suite / "fixed.patch"], cwd=work, check=True)
    after = trace_for(evidence)
    broken = [risk for risk in ranked if uses_of(risk, after) < uses_of(risk, before)]

    def share_in_top_half(risk: Risk) -> float:
        above = sum(other.risk > risk.risk for other in ranked)
        level = sum(other.risk == risk.risk for other in ranked)
        return min(1, max(0, (len(ranked) / 2 - above) / level))

    return len(ranked), len(broken), sum(map(share_in_top_half, broken))


def main() -> None:
    rows = {}
    for argument in sys.argv[1:]:
        name, _, recorded = argument.partition("=")
        suite = Path(name).resolve()
        with tempfile.TemporaryDirectory() as scratch:
            work = Path(scratch, "old")
            if recorded:
                shutil.copytree(recorded, work)
            else:
                record(suite, work)
            rows[suite.name] = measure(suite, work)
    if not rows:
        sys.exit(__doc__)
    print("suite      recorded  broke  in the top half")
    for name, (count, broke, top) in {**rows, "all": tuple(map(sum, zip(*rows.values(), strict=True)))}.items():
        print(f"{name:10} {count:8} {broke:6} {top:6.1f} ({top / max(broke, 1):.0%})")


if __name__ == "__main__":
    main()
