"""Write the sequences as plain tests. A call is never wrapped in a `try`, which would make it a probe.

Each move waits for its own end, so that a run with no plugin gives the same result every time.
"""

from __future__ import annotations

import random
import textwrap

# § is `await` under the async API. The endings fail on purpose.
PLAYWRIGHT = [
    '§page.locator("#save").click()\n§shows(page, "save")',
    '§page.get_by_role("button", name="Archive").click()\n§shows(page, "slow")',
    '§page.get_by_label("Note").fill("note {n}")\nnote(§page.locator("#note").input_value())',
    'page.once("dialog", lambda dialog: dialog.accept())\n§page.click("#ask")\n§shows(page, "yes")',
    '§page.click("#ask")\n§shows(page, "no")',
    '§page.click("#warn")\n§shows(page, "warned")',
    '§page.click("#redraw")\n§shows(page, "redrawn")\nnote(§page.locator("#list li").all_inner_texts())',
    '§page.click("#grow")\n§expect(page.locator("#late")).to_be_visible()',
    '§page.frame_locator("#panel").locator("#inner").click(timeout=0)\n§shows(page, "inner")',
    'note(§page.frame_locator("[name=side]").get_by_role("listitem").count())',
    '¶with page.expect_popup() as opened:\n    §page.click("#pop")\npopup = §opened.value\n'
    'note(§popup.locator("#sheet").inner_text())\n§popup.close()',
    '¶with page.expect_navigation():\n    §page.click("#next")\nnote(§page.locator("h1").inner_text())',
    '¶with page.expect_navigation():\n    §page.click("#submit")\nnote(§page.title())',
    '§page.goto(url + "/second")',
    'save = §page.query_selector("#save")\n§save.click()\n§shows(page, "save")\nnote(§save.inner_text())',
    'note(§page.locator("#save").is_visible())\nnote(§page.locator("#list li").count())',
    'note(§page.locator("#nothing").is_visible())\n§expect(page.locator("#unseen")).to_be_hidden()',
    'with suppress(Error):\n    §page.locator("#nothing").click(timeout=50)',
    '§page.locator("#size").select_option("M")\n§shows(page, "size")',
    'note(§page.locator("#off").is_disabled())\nnote(§page.evaluate("Object.keys(sessionStorage).length"))',
]
PLAYWRIGHT_ENDINGS = [
    '§page.locator("#nothing").click(timeout=200)',
    '§page.locator("#off").click(timeout=400)',
    '§page.locator("#list li").click()',
    '§expect(page.locator("h1")).to_have_text("third", timeout=300)',
    'page.on("console", lambda _: 1 / 0)\n§page.click("#log")\n§page.wait_for_timeout(200)\n§page.title()',
]
SELENIUM = [
    'driver.find_element("id", "save").click()\nshows(driver, "save")',
    'driver.find_element("xpath", "//button[.=\'Archive\']").click()\nshows(driver, "slow")',
    'box = driver.find_element("id", "note")\nbox.send_keys("note {n}")\nnote(box.get_attribute("value"))',
    'driver.find_element("id", "ask").click()\nwait(driver, EC.alert_is_present()).accept()\nshows(driver, "yes")',
    'driver.find_element("id", "ask").click()\nwait(driver, EC.alert_is_present()).dismiss()\nshows(driver, "no")',
    'driver.find_element("id", "warn").click()\nwait(driver, EC.alert_is_present()).accept()\nshows(driver, "warned")',
    'driver.find_element("id", "redraw").click()\nshows(driver, "redrawn")\n'
    'note([item.text for item in driver.find_elements("css selector", "#list li")])',
    'driver.find_element("id", "grow").click()\nwait(driver, EC.presence_of_element_located(("id", "late")))',
    'driver.switch_to.frame("side")\ndriver.find_element("id", "inner").click()\n'
    'driver.switch_to.default_content()\nshows(driver, "inner")',
    'driver.find_element("id", "pop").click()\nwait(driver, EC.number_of_windows_to_be(2))\n'
    "own, popup = driver.window_handles\ndriver.switch_to.window(popup)\n"
    'note(wait(driver, EC.presence_of_element_located(("id", "sheet"))).text)\n'
    "driver.close()\ndriver.switch_to.window(own)",
    'leave(driver, "next")\nnote(driver.find_element("tag name", "h1").text)',
    'leave(driver, "submit")\nnote(driver.title)',
    'driver.get(url + "/second")',
    'note(driver.find_elements("id", "nothing"))\nnote(driver.find_element("id", "unseen").is_displayed())',
    'with suppress(NoSuchElementException):\n    driver.find_element("id", "nothing").click()',
    'Select(driver.find_element("id", "size")).select_by_visible_text("M")\n'
    'note(driver.find_element("id", "size").get_attribute("value"))\ndriver.find_element("id", "save").click()\n'
    'shows(driver, "save")',
    'driver.implicitly_wait(0.05)\nnote(driver.find_elements("id", "nothing"))\nnote(driver.timeouts.implicit_wait)\n'
    "driver.implicitly_wait(0)",
    'driver.find_element("id", "off").click()\nnote(driver.execute_script("return Object.keys(sessionStorage)"))',
]
SELENIUM_ENDINGS = [
    'driver.find_element("id", "nothing").click()',
    'driver.find_element("id", "unseen").click()',
    'driver.find_element("id", "ask").click()\ndriver.find_element("id", "save")',
    'WebDriverWait(driver, 0.1, 0.05).until(EC.title_is("third"))',
    'driver.find_element("xpath", "//b[")',
]

CONFTEST = """
import json, os, pytest

@pytest.fixture
def url(request):
    return f"{os.environ['SITE']}/{request.node.name}"

@pytest.fixture
def note(request):
    return lambda value: request.node.user_properties.append(("note", json.dumps(value)))
"""
PLAYWRIGHT_HEAD = """
from contextlib import suppress
import pytest, pytest_asyncio
from playwright.{api}_api import Error, expect, {api}_playwright
from scripts.browser import launch_args
{marks}

@{fixture}(scope="module"{loop})
¶def tabs():
    ¶with {api}_playwright() as playwright:
        yield §(§playwright.chromium.launch(**launch_args())).new_context()

@{fixture}(scope="function"{loop})
¶def page(tabs, request):
    failed = request.session.testsfailed
    page = tabs.pages[0] if tabs.pages else §tabs.new_page()
    yield page
    if request.session.testsfailed > failed:  # it may have left a listener behind
        §page.close()

¶def shows(page, what):
    §page.wait_for_function("what => out.textContent === what && (out.textContent = 'idle')", arg=what)
"""
SELENIUM_HEAD = """
from contextlib import suppress
import pytest
from selenium.common.exceptions import NoSuchElementException
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import Select, WebDriverWait
from scripts.browser import new_chrome

@pytest.fixture(scope="module")
def driver():
    with new_chrome() as driver:
        yield driver

def wait(driver, condition):
    return WebDriverWait(driver, 10, 0.01).until(condition)

def shows(driver, what):
    wait(driver, EC.text_to_be_present_in_element(("id", "out"), what))
    driver.execute_script("out.textContent = 'idle'")

def leave(driver, id):
    title = driver.title
    driver.find_element("id", id).click()
    wait(driver, lambda _: driver.title not in ("", title))
    wait(driver, lambda _: driver.execute_script("return document.readyState") == "complete")
"""
HEADS = {
    "sync": PLAYWRIGHT_HEAD.format(api="sync", marks="", fixture="pytest.fixture", loop=""),
    "async": PLAYWRIGHT_HEAD.format(
        api="async",
        marks='pytestmark = pytest.mark.asyncio(loop_scope="module")',
        fixture="pytest_asyncio.fixture",
        loop=', loop_scope="module"',
    ),
    "selenium": SELENIUM_HEAD,
}


def test_file(interface: str, seeds: range) -> str:
    is_selenium = interface == "selenium"
    moves, endings = (SELENIUM, SELENIUM_ENDINGS) if is_selenium else (PLAYWRIGHT, PLAYWRIGHT_ENDINGS)
    subject, opens = ("driver", "driver.get") if is_selenium else ("page", "§page.goto")
    tests = [HEADS[interface]]
    for seed in seeds:
        chance = random.Random(f"{interface} {seed}")
        chosen = chance.choices(moves, k=chance.randint(2, 5)) + [chance.choice(endings)] * (chance.random() < 0.2)
        body = "\n".join([f'{opens}(url + "/first")', *chosen]).replace("{n}", str(seed))
        tests.append(f"¶def test_{interface}_{seed}({subject}, url, note):\n{textwrap.indent(body, '    ')}\n")
    waits, defines = ("await ", "async ") if interface == "async" else ("", "")
    return "\n".join(tests).replace("§", waits).replace("¶", defines)
