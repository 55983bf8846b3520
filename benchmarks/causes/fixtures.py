"""The conftest.py of the generated suite: one server, one Playwright page and one Selenium browser for all of it."""

import json
import os
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect, sync_playwright
from selenium.webdriver.support.ui import WebDriverWait

from benchmarks.causes.site import Site
from benchmarks.causes.variations import Settings, draw
from example_suite.app.server import Response, serve
from scripts.browser import launch_args, new_chrome

SETTINGS = Settings(**json.loads(os.environ["CAUSES_SETTINGS"]))
BROKEN = os.environ["CAUSES_PAGES"] == "broken"
VARIATIONS = {f"test_{variation.name}": variation for variation in draw(SETTINGS)}
SITES: dict[str, Site] = {}


@pytest.fixture(scope="session")
def server():
    def respond(request):
        site = SITES.get(request.path.split("/")[1])
        return site.respond(request) if site else Response(status=404)

    with serve(respond) as url:
        yield url


@pytest.fixture
def site(server, request):
    variation = VARIATIONS[request.node.name]
    SITES[variation.name] = Site(variation, broken=BROKEN, delay_ms=SETTINGS.timeout_ms + 1200)
    return f"{server}/{variation.name}"


@pytest.fixture(scope="session")
def page():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_args()).new_page()
        page.set_default_timeout(SETTINGS.timeout_ms)
        page.set_default_navigation_timeout(15_000)
        expect.set_options(timeout=SETTINGS.timeout_ms)
        yield page


@pytest.fixture(scope="session")
def chrome():
    with new_chrome() as chrome:
        yield chrome


@pytest.fixture
def driver(chrome, request):
    chrome.implicitly_wait(0 if "wait" in request.fixturenames else SETTINGS.timeout_ms / 1000)
    return chrome


@pytest.fixture
def wait(driver):
    return WebDriverWait(driver, SETTINGS.timeout_ms / 1000, poll_frequency=0.05)


@pytest.fixture(autouse=True)
def used(request):
    """A function that returns what watch.js has noted. Afterwards, logs any misfire and clears the browser."""
    on_playwright = "page" in request.fixturenames
    browser = request.getfixturevalue("page" if on_playwright else "driver")

    def notes():
        cookies = (
            browser.context.cookies()
            if on_playwright
            else browser.execute_cdp_cmd("Network.getAllCookies", {})["cookies"]
        )
        return {cookie["name"]: unquote(cookie["value"]) for cookie in cookies}

    yield notes
    if touched := notes().get("touched"):
        with Path("touched.jsonl").open("a") as log:
            print(json.dumps([request.node.name, touched]), file=log)
    if on_playwright:
        browser.mouse.move(0, 0)  # Or it would open the next page's hover menu.
        browser.context.clear_cookies()
    else:
        browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": 0, "y": 0})
        browser.execute_cdp_cmd("Network.clearBrowserCookies", {})
