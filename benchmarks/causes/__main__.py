"""python -m benchmarks.causes: record the example application, break it in many ways, and score the plugin."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.causes import scoring
from benchmarks.causes.breakage import BREAKAGES
from benchmarks.causes.running import run
from benchmarks.causes.variations import BUGS_PER_CAUSE, HARMLESS_PER_CAUSE, Settings, Variation, draw
from benchmarks.causes.writing import write_suite


def validate(folder: Path, settings: Settings, variations: list[Variation]) -> bool:
    """Whether, without the plugin, every test passes on the original pages and fails on the broken ones."""
    faults = {}
    for pages, should_pass in (("original", True), ("broken", False)):
        for result in run(folder, settings, variations, pages):
            if result.passed != should_pass or result.touched:
                outcome = f"touches {result.touched}" if result.touched else "passes" if result.passed else "fails"
                faults[result.variation.name] = scoring.describe(result, f"{outcome} on the {pages} page")
    print(*faults.values(), f"{len(variations) - len(faults)} of {len(variations)} variations are valid.", sep="\n")
    return not faults


def measure(folder: Path, settings: Settings, variations: list[Variation], verbose: bool) -> bool:
    """Whether no bug was hidden and no wrong control was used."""
    unrecorded = [result for result in run(folder, settings, variations, "original", "--evoskill") if not result.passed]
    left_out = {result.variation.name for result in unrecorded}
    results = run(folder, settings, variations, "broken", "--evoskill")
    results = [result for result in results if result.variation.name not in left_out]
    for result in unrecorded:
        print(scoring.describe(result, "left out: it failed on the original page (on a busy machine, raise --timeout)"))
    if verbose:
        for result in results:
            if misses := scoring.misses(result):
                print(scoring.describe(result, ", ".join(misses)))
    print(scoring.table(results))
    print(f"\nSeed {settings.seed}, timeout {settings.timeout_ms} ms, {len(left_out)} left out.")
    if reused := sum(result.findings[0]["outcome"] == "reused" for result in results if result.findings):
        print(f"{reused} variations began by reusing a skill: check that none was learned on another variation.")
    return not any(result.touched or (result.passed and result.variation.breakage.is_bug) for result in results)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.causes", description=__doc__)
    default_counts = f"{HARMLESS_PER_CAUSE} of a harmless change, {BUGS_PER_CAUSE} of a bug"
    causes = sorted({breakage.cause for breakage in BREAKAGES})
    parser.add_argument("--per-cause", type=int, metavar="N", help=f"variations (default: {default_counts})")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cause", action="append", default=[], choices=causes, help="only this cause; may be repeated")
    parser.add_argument("--timeout", type=int, default=400, metavar="MS", help="the tests' timeout (default: 400)")
    parser.add_argument("--validate", action="store_true", help="check the variations themselves, without the plugin")
    parser.add_argument("--verbose", action="store_true", help="list each miss")
    parser.add_argument("--keep", action="store_true", help="keep the generated suite, its logs and its skills")
    arguments = parser.parse_args()
    if arguments.per_cause is not None and arguments.per_cause < 1:
        parser.error("--per-cause must be at least 1")

    settings = Settings(arguments.seed, arguments.per_cause, arguments.cause, arguments.timeout)
    variations = draw(settings)
    with tempfile.TemporaryDirectory(prefix="evoskill-causes-") as temporary:
        folder = Path(tempfile.mkdtemp(prefix="evoskill-causes-") if arguments.keep else temporary)
        if arguments.keep:
            print(f"The suite is in {folder}", file=sys.stderr)
        write_suite(folder, variations)
        if arguments.validate:
            sound = validate(folder, settings, variations)
        else:
            sound = measure(folder, settings, variations, arguments.verbose)
    sys.exit(0 if sound else 1)


if __name__ == "__main__":
    main()
