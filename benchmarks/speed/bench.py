"""A page of any size, a test of it for each driver, and a way to time that test as a whole process."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIELDS = "title author year shelf publisher language edition format subject donor price notes".split()  # noqa: SIM905
FORMS = ["books", "maps", "scores"]  # each on a route of its own, so that no step is repeated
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
    for form in FORMS:
        page.goto(url.format(form))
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
        for form in FORMS:
            await page.goto(url.format(form))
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
    for form in FORMS:
        driver.get(url.format(form))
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
        elements, change = re.search(r"size=(\d+)&change=(\w*)|$", self.path).groups()
        ids = "new-" if change == "all" else ""
        button = "store" if change == "button" else f"{ids}save"
        inputs = "".join(f"<p><label for={ids}{name}>{name.title()}</label> <input id={ids}{name}>" for name in FIELDS)
        rows = (f"<tr><td>B-{n}<td>Volume {n}<td><a href=/books/{n}>Open</a>" for n in range(int(elements or 0) // 5))
        save = f"""<button id={button} onclick="this.nextSibling.textContent = 'Saved'">Save book</button>"""
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        form = f"<h1>New book</h1>{inputs}</p>{save}<p id={ids}out></p>"
        self.wfile.write(f"<!doctype html>{form}<table>{''.join(rows)}</table>".encode())

    def log_message(self, *_):
        pass


class Bench:
    def __init__(self, peers):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.peers, self.scratch = peers, Path(tempfile.mkdtemp(prefix="evoskill-speed-"))

    def project(self, source, fields=FIELDS, forms=FORMS):
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        (folder / "pytest.ini").touch()
        (folder / "conftest.py").write_text(CONFTEST)
        (folder / "test_forms.py").write_text(f"import time\nFIELDS, FORMS = {fields}, {forms}\n{source}")
        return folder

    def run(self, folder, flags, size=0, change=""):
        """The seconds that the process took, and those of its first click. `change` renames "button" or "all"."""
        page = f"http://127.0.0.1:{self.server.server_port}/{{}}?size={size}&change={change}"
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
