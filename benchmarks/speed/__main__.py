"""What the plugin costs and how soon it heals: python -m benchmarks.speed [overhead] [heal] [store]

Every variant is a whole pytest process. Variants take turns in a shuffled order, and a ratio is the median, over
the rounds, of a variant's time divided by that round's time with no plugin. Use an idle machine.
Peers are timed too if `--peers` names the folder of their adapters and they are installed.
"""

import argparse
import os
import shutil
from pathlib import Path

from .bench import SUITES, Bench
from .heal import heal
from .overhead import overhead
from .store import store


def main():
    parts = {"overhead": overhead, "heal": heal, "store": store}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--sizes", type=int, nargs="+", default=[500, 5000], help="elements on the page")
    parser.add_argument("--drivers", nargs="+", default=list(SUITES), choices=SUITES)
    parser.add_argument("--peers", type=Path)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every run would time the compiler
    bench = Bench(options.peers and options.peers.resolve())
    for part in options.parts:
        parts[part](bench, options)
        print()
    shutil.rmtree(bench.scratch)


if __name__ == "__main__":
    main()
