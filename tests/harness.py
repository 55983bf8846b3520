"""A site that can be redesigned, and a project that runs real pytest against it in a real browser."""

import json
import os
import re
import subprocess
import sys
import textwrap
import threading
import xml.etree.ElementTree as ET
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pytest_evoskill.skills.baseline import Baseline
from pytest_evoskill.skills.folders import Folders

ROOT = Path(__file__).parent.parent
OTHER_PLUGINS = ("anyio", "asyncio", "html", "html_fixtures", "hypothesispytest", "pytest-bdd", "rerunfailures")
LOOP_SCOPE = "asyncio_default_fixture_loop_scope = function\n"
# `did` tells the server that a control was used, and says so on the page.
SHELL = """<!doctype html><meta charset=utf-8><title>Allotments</title>
<style>body{{font:15px sans-serif;margin:20px}} button,a{{margin:4px}} [hidden]{{display:none!important}}
.veil{{position:fixed;inset:0;background:#0005}} .veil>*{{background:#fff;margin:200px auto;width:380px}}</style>
<script>function did(what) {{
  const request = new XMLHttpRequest(); request.open("POST", "/did" + top.location.pathname, false); request.send(what);
  top.document.getElementById("out").textContent = what; return false }}</script>
<nav><a href=/plots>Plots</a> <a href=/members>Members</a> <a href=/help>Help</a></nav>
<main>{}</main><p id=out></p>"""
CONFTEST = """
import os
import pytest
from scripts import browser

@pytest.fixture(scope="session")
def browser_type_launch_args():
    return browser.launch_args()

@pytest.fixture
def page(page):
    from playwright.sync_api import expect
    page.set_default_timeout(TIMEOUT)
    page.set_default_navigation_timeout(20000)
    expect.set_options(timeout=TIMEOUT)
    return page

@pytest.fixture(scope="session")
def chrome():
    with browser.new_chrome() as chrome:
        yield chrome

@pytest.fixture
def driver(chrome):
    yield chrome
    chrome.implicitly_wait(0)

@pytest.fixture(scope="session")
def url():
    return os.environ["SITE"]

TIMEOUT = 1500
"""
# A new tab takes longer than most stories do, so they share one.
ONE_TAB = """
@pytest.fixture(scope="session")
def tab(browser):
    return browser.new_page()

@pytest.fixture
def page(tab, browser, request):
    from playwright.sync_api import expect
    tab = browser.new_page() if "clock" in request.function.__code__.co_names else tab
    tab.set_default_timeout(TIMEOUT)
    tab.set_default_navigation_timeout(20000)
    expect.set_options(timeout=TIMEOUT)
    return tab
"""
IMPORTS = """
import contextlib, re, time
import pytest
import pytest_evoskill
from playwright.sync_api import TimeoutError as PlaywrightTimeout, expect
from selenium.common.exceptions import NoSuchElementException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import Select, WebDriverWait
"""


class Site:
    """Pages are written `«first¦second¦third»` wherever releases differ. A release past the last gets the last."""

    def __init__(self):
        self.pages, self.release, self.touches = {}, 0, {}
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                html = site.html(self.path.partition("?")[0])
                status = re.match(r"\d{3}", html)
                self.send_response(int(status[0]) if status else 200)
                if html.startswith("302"):
                    self.send_header("Location", html[4:])
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.end_headers()
                self.wfile.write(SHELL.format(html[4:] if status else html).encode())

            def do_POST(self):
                what = self.rfile.read(int(self.headers["Content-Length"])).decode()
                site.touches.setdefault(self.path.split("/")[2], []).append(what)
                self.send_response(204)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a browser may leave in mid-reply
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def html(self, path):
        def pick(found):
            return found[1].split("¦")[: self.release + 1][-1]

        return re.sub(r"«(.*?)»", pick, self.pages.get(path, "404 <h1>Not found</h1>"), flags=re.DOTALL)

    def close(self):
        self._server.shutdown()
        self._server.server_close()


@dataclass
class Result:
    code: int
    output: str
    outcomes: dict  # by test name, without the browser's parameter
    errors: dict
    findings: list
    touches: dict

    def of(self, test):
        return [finding for finding in self.findings if re.search(rf"::{test}(\[|$)", finding["test"])]

    def assert_all(self, outcome):
        assert self.outcomes and set(self.outcomes.values()) == {outcome}, self.output


class Project:
    def __init__(self, root, site):
        self.root, self.site = root, site
        self.use_plugins()
        self.write("conftest.py", CONFTEST)
        self.write(".gitignore", "__pycache__\n.pytest_cache\n")
        self.git("init", "-q")

    def use_plugins(self, *wanted):
        """The others are left out, as loading them would take longer than most runs."""
        unwanted = " ".join(f"-p no:{name}" for name in OTHER_PLUGINS if name not in wanted)
        self.write("pytest.ini", f"[pytest]\naddopts = {unwanted}\n" + LOOP_SCOPE * ("asyncio" in wanted))

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(textwrap.dedent(text), "utf-8")

    def write_tests(self, text, name="test_ui.py"):
        self.write(name, IMPORTS + textwrap.dedent(text))

    def environment(self, **more):
        ours = ("CI", "GITHUB_", "GITLAB_", "PYTEST_")
        kept = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
        paths = [more.pop("PYTHONPATH", ""), str(ROOT)]
        return {**kept, "SITE": self.site.url, "PYTHONPATH": os.pathsep.join(filter(None, paths)), **more}

    def command(self, *words, cwd="", **environment):
        env = self.environment(**environment)
        return subprocess.run(words, cwd=self.root / cwd, env=env, capture_output=True, text=True, check=False)

    def run(self, *flags, release=None, cwd="", **environment):
        self.site.release = self.site.release if release is None else release
        self.site.touches = {}
        junit, last_run = self.root.parent / f"{self.root.name}.xml", self.root / ".evoskill/last-run.json"
        junit.unlink(missing_ok=True)
        last_run.unlink(missing_ok=True) if last_run.exists() else None
        done = self.command(
            sys.executable, "-m", "pytest", "--tb=short", f"--junitxml={junit}", *flags, cwd=cwd, **environment
        )
        outcomes, errors = {}, {}
        for case in ET.parse(junit).iter("testcase") if junit.exists() else ():
            name = re.sub(r"\[chromium\]|chromium-", "", case.get("name", ""))
            ends = [child for child in case if child.tag in ("failure", "error", "skipped")]
            outcomes[name] = {"failure": "failed"}.get(ends[0].tag, ends[0].tag) if ends else "passed"
            errors[name] = ends[0].attrib.get("message", "") if ends else ""
        findings = json.loads(last_run.read_text("utf-8"))["findings"] if last_run.exists() else []
        return Result(done.returncode, done.stdout + done.stderr, outcomes, errors, findings, self.site.touches)

    def evoskill(self, *words):
        return self.command(str(Path(sys.executable).with_name("evoskill")), *words)

    def skills(self):
        return json.loads(self.evoskill("status", "--json").stdout)

    def recordings(self):
        return list(Baseline(Folders(self.root)).every())

    def git(self, *words):
        return self.command("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *words).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "state")

    def changes(self):
        return self.git("status", "--porcelain")


@dataclass
class Story:
    """A page, a test of it, and how the test must end on the page's second release."""

    html: str
    test: str
    ends: str  # healed, red, or green with no help
    cause: str = ""
    touches: list | None = None  # every use of a control, in order
    new: str = ""  # a part of the new locator
    more: dict = field(default_factory=dict)  # other pages


def write_stories(project, stories):
    tests = []
    for name, story in stories.items():
        project.site.pages.update({f"/{name}": story.html, **story.more})
        driver, opens = ("driver", "get") if "driver" in story.test else ("page", "goto")
        body = textwrap.indent(textwrap.dedent(story.test).strip(), "    ")
        tests.append(f'def test_{name}({driver}, url):\n    {driver}.{opens}(url + "/{name}")\n{body}\n')
    project.write_tests("\n\n".join(tests))


def tell(project, stories, *, record=True):
    """Write each story as a test, record them all, and run them on the second release."""
    write_stories(project, stories)
    if record:
        project.run("--evoskill", release=0).assert_all("passed")
    return project.run("--evoskill", release=1)


def check(result, name, story):
    findings, outcome = result.of(f"test_{name}"), result.outcomes[f"test_{name}"]
    shown = f"{result.errors[f'test_{name}']}\n" + "\n".join(
        str({key: finding.get(key) for key in ("outcome", "cause", "summary", "new_locator", "near_misses")})
        for finding in findings
    )
    assert "Internal fault" not in result.output
    assert outcome == ("failed" if story.ends == "red" else "passed"), shown
    if story.touches is not None:
        assert result.touches.get(name, []) == story.touches, shown
    healed = [finding for finding in findings if finding["outcome"] in ("healed", "reused")]
    if story.ends != "red":
        assert bool(healed) == (story.ends == "healed"), shown
    if story.cause:
        assert story.cause in [finding["cause"] for finding in findings], shown
    if story.new:
        assert any(story.new in finding.get("new_locator", "") for finding in healed), shown


def check_strict_keeps(project, healed, **other_touches):
    """Once its skills are promoted, a strict run does what the healing run did, less any searching."""
    project.evoskill("promote", "--all")
    project.commit()

    strict = project.run("--evoskill-strict")

    strict.assert_all("passed")
    assert {finding["outcome"] for finding in strict.findings} == {"reused"}
    assert strict.touches == {**healed.touches, **other_touches}
    assert project.changes() == ""
