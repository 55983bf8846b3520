"""Record, redesign, heal, apply: the suite then passes with no plugin, and the next redesign heals too."""

import subprocess
import sys
from pathlib import Path

CONFTEST = f"""
import sys
sys.path.append({str(Path(__file__).parents[1])!r})
import pytest
from scripts import browser

@pytest.fixture(scope="session")
def browser_type_launch_args():
    return browser.launch_args()

@pytest.fixture
def driver():
    with browser.new_chrome() as chrome:
        yield chrome

@pytest.fixture
def url(pytestconfig):
    return (pytestconfig.rootpath / "site.html").as_uri()
"""
PAGES = """
from selenium.webdriver.common.by import By

class Names:
    BAR = (By.ID, "bar")
    PRINT = (By.CLASS_NAME, "print")
    ARCHIVE = "#archive"
"""
TESTS = """
from pages import Names

def test_archive(page, url):
    page.set_default_timeout(1500)
    page.goto(url)
    page.click(Names.ARCHIVE)
    assert page.title() == "Archive order"

def test_print(driver, url):
    driver.get(url)
    driver.find_element(*Names.BAR).find_element(*Names.PRINT).click()
    assert driver.title == "Print order"
"""


def site(bar, printer, archive):
    return f"""<title>Order</title><h1>Order</h1>
    <main onclick="if (event.target.matches('button')) document.title = result.innerText = event.target.innerText">
    <div id={bar} role=toolbar aria-label=Actions>
    <button class={printer}>Print order</button><button>Copy link</button></div>
    <button id={archive}>Archive order</button><p id=result></p></main>"""


def test_an_applied_suite_needs_no_plugin_and_heals_again(pytester, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    pytester.makeini("[pytest]")
    pytester.makeconftest(CONFTEST)
    pytester.makepyfile(pages=PAGES, test_order=TESTS)

    def run(names, *flags):
        pytester.makefile(".html", site=site(*names))
        pytester.runpytest_subprocess(*flags).assert_outcomes(passed=2)

    def evoskill(*arguments):
        command = [sys.executable, "-c", "from pytest_evoskill.cli import main; main()", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True)

    run(("bar", "print", "archive"), "--evoskill")
    run(("tools", "paper", "shelve"), "--evoskill")
    assert evoskill("apply", "--all").stderr == ""
    assert (pytester.path / "test_order.py").read_text() == TESTS.strip()
    run(("tools", "paper", "shelve"))
    assert evoskill("diff", "--all").stdout == ""
    recorded = evoskill("audit").stdout
    assert "3 locators recorded" in recorded
    assert not any(old in recorded for old in ("#archive", '"bar"', '"print"'))
    run(("strip", "sheet", "store"), "--evoskill")
