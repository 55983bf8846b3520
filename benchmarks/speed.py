"""What the plugin costs and how soon it heals: python -m benchmarks.speed [overhead] [heal] [store]

Every variant is a whole pytest process. Variants take turns in a shuffled order, and a ratio is the median, over
the rounds, of a variant's time divided by that round's time with no plugin. Use an idle machine.
Peers are timed too if `--peers` names the folder of their adapters and they are installed.
"""

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import msgspec

ROOT = Path(__file__).resolve().parent.parent
FIELDS = [
    "title",
    "author",
    "year",
    "shelf",
    "publisher",
    "language",
    "edition",
    "format",
    "subject",
    "donor",
    "price",
    "notes",
]
PEERS = {"Playwright sync": "breadcrumb", "Selenium": "scrapling"}  # the quickest for each driver
CONFTEST = """
import os, pytest
from scripts import browser

@pytest.fixture
def url():
    return os.environ["PAGE"]

@pytest.fixture(scope="session")
def browser_type_launch_args():
    return browser.launch_args()

@pytest.fixture
def driver():
    with browser.new_chrome() as chrome:
        yield chrome
"""
# Three forms of twelve fills, a click and a read each. The first click is timed.
SUITES = {
    "Playwright sync": """
from playwright.sync_api import expect
def test_forms(page, url):
    for turn in range(TURNS):
        page.goto(url)
        for field in FIELDS:
            page.locator(f"#{field}").fill("x")
        started = time.perf_counter()
        page.locator("#save").click()
        print(f"click={time.perf_counter() - started}")
        expect(page.locator("#out")).to_have_text("Saved")
""",
    "Playwright async": """
import asyncio
from playwright.async_api import async_playwright, expect
from scripts import browser
async def forms(url):
    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch(**browser.launch_args())).new_page()
        for turn in range(TURNS):
            await page.goto(url)
            for field in FIELDS:
                await page.locator(f"#{field}").fill("x")
            started = time.perf_counter()
            await page.locator("#save").click()
            print(f"click={time.perf_counter() - started}")
            await expect(page.locator("#out")).to_have_text("Saved")
def test_forms(url):
    asyncio.run(forms(url))
""",
    "Selenium": """
def test_forms(driver, url):
    for turn in range(TURNS):
        driver.get(url)
        for field in FIELDS:
            driver.find_element("id", field).send_keys("x")
        started = time.perf_counter()
        driver.find_element("id", "save").click()
        print(f"click={time.perf_counter() - started}")
        assert driver.find_element("id", "out").text == "Saved"
""",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        elements, button = re.search(r"size=(\d+)&id=(\w+)|$", self.path).groups()
        inputs = "".join(f"<p><label for={name}>{name.title()}</label> <input id={name}>" for name in FIELDS)
        rows = (f"<tr><td>B-{n}<td>Volume {n}<td><a href=/books/{n}>Open</a>" for n in range(int(elements or 0) // 5))
        save = f"""<button id={button} onclick="out.textContent = 'Saved'">Save book</button><p id=out>"""
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f"<!doctype html><h1>New book</h1>{inputs}{save}</p><table>{''.join(rows)}</table>".encode())

    def log_message(self, *_):
        pass


class Bench:
    def __init__(self, peers):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.peers, self.scratch = peers, Path(tempfile.mkdtemp(prefix="evoskill-speed-"))

    def project(self, source, turns=3):
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        (folder / "pytest.ini").touch()
        (folder / "conftest.py").write_text(CONFTEST)
        (folder / "test_forms.py").write_text(f"import time\nFIELDS, TURNS = {FIELDS}, {turns}\n{source}")
        return folder

    def run(self, folder, flags, size=0, button="save"):
        """The seconds that the process took, and those of its first click."""
        page = f"http://127.0.0.1:{self.server.server_port}/book?size={size}&id={button}"
        paths = os.pathsep.join(map(str, filter(None, [ROOT, self.peers])))
        env = {**os.environ, "PAGE": page, "PYTHONPATH": paths, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        plugins = ["-p", "playwright"] * ("(page" in (folder / "test_forms.py").read_text())
        started = time.perf_counter()
        command = [sys.executable, "-m", "pytest", "-sq", *plugins, *flags]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - started
        click = re.search(r"click=([\d.]+)", done.stdout)
        if done.returncode and "peer" not in " ".join(flags):
            sys.exit(done.stdout + done.stderr)
        return (seconds, float(click[1]) if click else 0.0) if done.returncode == 0 else (float("nan"),) * 2

    def peers_for(self, driver):
        return {PEERS[driver]: ["-p", f"peer_{PEERS[driver]}"]} if self.peers and driver in PEERS else {}


OURS = ["-p", "evoskill", "--evoskill"]


def evoskill(folder, *words):
    subprocess.run([Path(sys.executable).with_name("evoskill"), *words], cwd=folder, check=True, capture_output=True)


def overhead(bench, options):
    print("| Driver | Elements | No plugin | Green | First run | Reusing a skill | Peers, green |\n" + "|---" * 7 + "|")
    for size in options.sizes:
        for driver, source in SUITES.items():
            green, healed = bench.project(source), bench.project(source)
            bench.run(green, OURS, size)
            shutil.copytree(green / "healing_rules", healed / "healing_rules")
            bench.run(healed, OURS, size, "store")
            evoskill(healed, "promote", "--all")
            variants = {
                "none": (green, [], size),
                "green": (green, OURS, size),
                "first": (bench.project(source), OURS, size),
                "reuse": (healed, OURS, size, "store"),
                **{name: (bench.project(source), flags, size) for name, flags in bench.peers_for(driver).items()},
            }
            for name in variants.keys() - {"green", "reuse"}:
                bench.run(*variants[name])
            rounds = []
            for _ in range(options.rounds):
                shutil.rmtree(variants["first"][0] / "healing_rules")
                rounds.append(
                    {name: bench.run(*variants[name])[0] for name in random.sample([*variants], len(variants))}
                )

            def ratio(name, base="none", rounds=rounds):
                return f"{statistics.median(times[name] / times[base] for times in rounds):.2f}×"

            plain = statistics.median(times["none"] for times in rounds)
            peers = ", ".join(f"{name} {ratio(name)}" for name in bench.peers_for(driver))
            ours = f"{ratio('green')} | {ratio('first')} | {ratio('reuse', 'green')}"
            print(f"| {driver} | {size:,} | {plain:.2f} s | {ours} | {peers} |", flush=True)


def heal(bench, options):
    print("| Driver | Elements | Green click | First heal | Kept | Peers' first heal |\n" + "|---" * 6 + "|")
    for size in [*options.sizes, 50_000]:
        for driver, source in SUITES.items():
            recorded = bench.project(source.replace("in FIELDS", "in FIELDS[:1]"), turns=1)
            bench.run(recorded, OURS, size)
            green, times = bench.run(recorded, OURS, size)[1], []
            for _ in range(3 if size < 50_000 else 1):
                copy = shutil.copytree(recorded, Path(tempfile.mkdtemp(dir=bench.scratch)), dirs_exist_ok=True)
                times.append(bench.run(copy, OURS, size, "store")[1])
            kept = sum(path.stat().st_size for path in (copy / "healing_rules").rglob("*.*"))
            peers = []
            for name, flags in bench.peers_for(driver).items() if size == options.sizes[0] else ():
                bench.run(recorded, flags, size)
                peers.append(f"{name} {bench.run(recorded, flags, size, 'store')[1]:.2f} s".replace("nan s", "no heal"))
            ours = f"{green:.2f} s | {statistics.median(times):.2f} s | {kept // 1000} kB"
            print(f"| {driver} | {size:,} | {ours} | {', '.join(peers)} |", flush=True)


START = """
import time, resource, pytest
started = time.perf_counter()
import pytest_evoskill.plugin
idle = time.perf_counter()
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
from pathlib import Path
from pytest_evoskill.running.hooks import *
Project(Folders(Path.cwd()), POLICIES["heal"]).baseline.keys("")
print(idle - started, time.perf_counter() - idle, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""


def store(bench, options):
    """One real recording and skill, copied under other names."""
    from pytest_evoskill.skills.files import digest
    from pytest_evoskill.skills.folders import Folders
    from pytest_evoskill.skills.library import Library

    folder = bench.project(SUITES["Selenium"], turns=1)
    bench.run(folder, OURS, 1000)
    bench.run(folder, OURS, 1000, "store")
    library, recordings = Library(Folders(folder)), list((folder / "healing_rules/baseline").iterdir())
    (skill,) = library.skills.values()
    print(f"A recording takes {statistics.mean(path.stat().st_size for path in recordings) / 1000:.1f} kB.\n")
    print("| Locators | Skills | No flag | Start | Start in a fresh clone | Memory | `status` |\n" + "|---" * 7 + "|")
    for locators in (1000, 10_000):
        for n in range(locators):
            os.link(recordings[0], recordings[0].with_name(f"{digest(n, locators, length=10)}-a-b-c.json"))
        for n in range(locators // 5):
            trigger = msgspec.structs.replace(skill.trigger, route=f"/page{n // 20}", locator=f'locator("#b{n}")')
            library.add(msgspec.structs.replace(skill, id=f"skill-{n}", trigger=trigger))
        shutil.rmtree(folder / ".evoskill")
        runs = [subprocess.check_output([sys.executable, "-c", START], cwd=folder).split() for _ in range(6)]
        idle, start, memory = (statistics.median(map(float, column)) for column in zip(*runs[1:], strict=True))
        started = time.perf_counter()
        evoskill(folder, "status")
        starts = f"{idle * 1000:.1f} ms | {start * 1000:.0f} ms | {float(runs[0][1]) * 1000:.0f} ms"
        status = time.perf_counter() - started
        print(f"| {locators:,} | {locators // 5:,} | {starts} | {memory / 1000:.0f} MB | {status:.2f} s |", flush=True)
        for path in set((folder / "healing_rules/baseline").iterdir()) - set(recordings):
            path.unlink()


def main():
    parts = {"overhead": overhead, "heal": heal, "store": store}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--sizes", type=int, nargs="+", default=[500, 5000], help="elements on the page")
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
