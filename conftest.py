"""One browser set-up for tests/ and example_suite/."""

import contextlib
import os

import pytest

from scripts import browser

pytest_plugins = ["pytester"]


def pytest_configure():
    # pytester moves HOME, under which Playwright keeps its own browser: pin the path for the runs that it starts.
    with contextlib.suppress(browser.NoBrowserError):
        os.environ[browser.BINARY_VARIABLE] = browser.executable()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    if browser_name != "chromium" or "channel" in browser_type_launch_args:
        return browser_type_launch_args
    return {**browser_type_launch_args, **browser.launch_args()}


@pytest.fixture(scope="session")
def chrome(pytestconfig):
    with browser.new_chrome(headless=not pytestconfig.getoption("--headed")) as chrome:
        yield chrome


@pytest.fixture
def driver(chrome):
    """A Selenium browser on a blank page, with no cookies. One process serves the whole run."""
    yield chrome
    chrome.implicitly_wait(0)
    chrome.execute_cdp_cmd("Network.clearBrowserCookies", {})
    chrome.get("about:blank")
