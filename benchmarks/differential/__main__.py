"""python -m benchmarks.differential --sequences 1000"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .sequences import CONFTEST, HEADS, test_file
from .server import Site

ROOT = Path(__file__).parents[2]
MODES = {"record": "--evoskill", "recorded": "--evoskill", "strict": "--evoskill-strict"}


def run(folder: Path, site: Site, *flags: str) -> dict[str, dict[str, object]]:
    """What each sequence noted, raised and requested."""
    site.requests.clear()
    options = ["-q", "--tb=no", "-p", "no:playwright", "-o", "junit_family=xunit1", "--junitxml=junit.xml"]
    environment = {**os.environ, "SITE": site.url, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "pytest", *options, *flags]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if done.returncode > 1 or "Internal fault" in done.stdout:
        sys.exit(done.stdout[-3000:] + done.stderr[-3000:])
    return {
        case.attrib["name"]: {
            "notes": [note.get("value") for note in case.iter("property") if note.get("name") == "note"],
            "errors": [end.get("message", "").partition("\n")[0] for end in case if end.tag in ("failure", "error")],
            "requests": Counter(site.requests[case.attrib["name"]]),
        }
        for case in ET.parse(folder / "junit.xml").iter("testcase")
    }


def differences(interface: str, seeds: range, modes: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch, Site() as site:
        folder = Path(scratch)
        (folder / "pytest.ini").write_text("[pytest]\nasyncio_default_fixture_loop_scope = function\n")
        (folder / "conftest.py").write_text(CONFTEST)
        (folder / "test_sequences.py").write_text(test_file(interface, seeds))
        plain, found = run(folder, site), []
        for mode in modes:
            ours = run(folder, site, MODES[mode])
            found += [
                f"{name}, {mode}: {part} {ours[name][part]}, not {expected}"
                for name, parts in plain.items()
                for part, expected in parts.items()
                if ours[name][part] != expected
            ]
        site.shutdown()
    failing = sum(bool(parts["errors"]) for parts in plain.values())
    print(f"{interface}: {len(plain)} sequences, {failing} ending in an error, {len(found)} differences", flush=True)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sequences", type=int, default=90, help="shared between the three interfaces")
    parser.add_argument("--seed", type=int, default=0, help="that of the first sequence")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES), help="run in this order")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + -(-options.sequences // len(HEADS)))
    # Selenium takes as long as the other two together, so it starts first.
    with ThreadPoolExecutor(2) as pool:
        found = [
            line
            for lines in pool.map(lambda name: differences(name, seeds, options.modes), reversed(HEADS))
            for line in lines
        ]
    print(*found, sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
