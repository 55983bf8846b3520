"""Turn the results into the published figures."""

from collections import defaultdict

from benchmarks.causes.running import Result


def is_named(result: Result) -> bool:
    return result.named_cause == result.variation.breakage.cause


def is_healed(result: Result) -> bool:
    return result.passed and not result.touched


def misses(result: Result) -> list[str]:
    is_bug = result.variation.breakage.is_bug
    checks = {
        "HIDDEN BUG": is_bug and result.passed,
        f"MISFIRED on {result.touched}": result.touched,
        "not healed": not is_bug and not result.passed,
        f"named {result.named_cause}": not is_named(result),
    }
    return [miss for miss, happened in checks.items() if happened]


def describe(result: Result, problem: str) -> str:
    variation = result.variation
    lines = [f"test_{variation.name} [{variation.breakage.cause}] {problem}", str(variation)]
    return "\n    ".join(lines + (result.error or "").splitlines()[:1])


def _share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.0%})" if total else "-"


def _row(title: str, results: list[Result]) -> str:
    bugs = [result for result in results if result.variation.breakage.is_bug]
    harmless = [result for result in results if not result.variation.breakage.is_bug]
    cells = [
        title,
        _share(sum(map(is_named, results)), len(results)),
        _share(sum(map(is_healed, harmless)), len(harmless)),
        f"{sum(result.passed for result in bugs)} of {len(bugs)}" if bugs else "-",
        str(sum(bool(result.touched) for result in results)),
    ]
    return f"| {' | '.join(cells)} |"


def table(results: list[Result]) -> str:
    by_cause, by_driver = defaultdict(list), defaultdict(list)
    for result in results:
        by_cause[f"`{result.variation.breakage.cause}`"].append(result)
        by_driver[f"All on {result.variation.locator.driver.capitalize()}"].append(result)
    groups = {**by_cause, **dict(sorted(by_driver.items())), "**All**": results}
    heading = ["| Cause | Named rightly | Harmless changes healed | Real bugs hidden | Misfires |", "|---" * 5 + "|"]
    return "\n".join(heading + [_row(title, group) for title, group in groups.items()])
