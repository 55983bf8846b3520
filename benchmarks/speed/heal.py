"""How long one click takes when its id was renamed, as the first heal of its process."""

import shutil
import statistics
import tempfile
from pathlib import Path

from .bench import FIELDS, FORMS, OURS, SUITES

LARGEST = 50_000


def first_heal(bench, driver, flags, size, rounds):
    """The median seconds, and the last copy of the project."""
    recorded, times = bench.project(SUITES[driver], FIELDS[:1], FORMS[:1]), []
    bench.run(recorded, flags, size)
    while len(times) < rounds and sum(times) < 10:  # a peer may wait out the whole timeout
        copy = shutil.copytree(recorded, Path(tempfile.mkdtemp(dir=bench.scratch)), dirs_exist_ok=True)
        times.append(bench.run(copy, flags, size, "button")[1])
    return statistics.median(times), copy


def heal(bench, options):
    print("| Driver | Elements | Green click | First heal | Kept | Peers' first heal |\n" + "|---" * 6 + "|")
    for size in [*options.sizes, LARGEST]:
        for driver in options.drivers:
            seconds, healed = first_heal(bench, driver, OURS, size, options.rounds)
            kept = sum(path.stat().st_size for path in (healed / "healing_rules").rglob("*.*"))
            green = statistics.median(bench.run(healed, [], size)[1] for _ in range(3))
            peers = [
                f"{name} {first_heal(bench, driver, flags, size, options.rounds)[0]:.2f} s".replace("nan s", "no heal")
                for name, flags in bench.peers_for(driver).items()
            ]
            ours = f"{green:.2f} s | {seconds:.2f} s | {kept // 1000} kB"
            print(f"| {driver} | {size:,} | {ours} | {', '.join(peers)} |", flush=True)
