"""What the plugin adds to a run in which nothing new breaks."""

import random
import shutil
import statistics

from .bench import OURS, SUITES, evoskill

RULE = """
format: 1
id: new-ids
version: 1
status: promoted
score: 1
scope: domain
intent: Every id has a new prefix
trigger: {{route: "*", locator: '{old}'}}
steps: [{{do: use, locator: '{new}'}}]
reflection: {{cause: renamed, evidence: [a new prefix], repair: add it}}
tests: [test_forms.py::test_forms]
"""


def variants_of(bench, driver, size):
    """The arguments of `bench.run` for each variant, with what it needs already stored."""
    green, first, healed, ruled = (bench.project(SUITES[driver]) for _ in range(4))
    for folder in (green, first, healed, ruled):
        bench.run(folder, OURS, size)
    bench.run(healed, OURS, size, "button")
    evoskill(healed, "promote", "--all")
    spelling = 'find_element(By.ID, "%s{x}")' if driver == "Selenium" else 'locator("#%s{x}")'
    (ruled / "healing_rules/skills").mkdir()
    (ruled / "healing_rules/skills/new-ids.yaml").write_text(RULE.format(old=spelling % "", new=spelling % "new-"))
    variants = {
        "none": (green, [], size),
        "green": (green, OURS, size),
        "first": (first, OURS, size),
        "skills": (healed, OURS, size, "button"),
        "rule": (ruled, OURS, size, "all"),
        **{name: (bench.project(SUITES[driver]), flags, size) for name, flags in bench.peers_for(driver).items()},
    }
    for arguments in variants.values():
        bench.run(*arguments)
    return variants


def overhead(bench, options):
    print("| Driver | Elements | No plugin | Green | First run | 3 steps reused | All 42 reused | Peers, green |")
    print("|---" * 8 + "|")
    for size in options.sizes:
        for driver in options.drivers:
            variants, rounds = variants_of(bench, driver, size), []
            for _ in range(options.rounds):
                shutil.rmtree(variants["first"][0] / "healing_rules")
                order = random.sample([*variants], len(variants))
                rounds.append({name: bench.run(*variants[name])[0] for name in order})

            def ratio(name, base="none", rounds=rounds):
                return f"{statistics.median(times[name] / times[base] for times in rounds):.2f}×"

            plain = statistics.median(times["none"] for times in rounds)
            peers = ", ".join(f"{name} {ratio(name)}" for name in bench.peers_for(driver))
            ours = " | ".join([ratio("green"), ratio("first"), ratio("skills", "green"), ratio("rule", "green")])
            print(f"| {driver} | {size:,} | {plain:.2f} s | {ours} | {peers} |", flush=True)
