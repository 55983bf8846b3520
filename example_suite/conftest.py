"""Serve the release that EXAMPLE_RELEASE names. The browsers come from the conftest.py one folder up."""

import os

import pytest
from playwright.sync_api import expect

from example_suite.app.server import serve
from example_suite.app.views import RELEASES, Application

TIMEOUT_MS = 2000
PAGE_LOAD_MS = 15000


def release():
    return os.environ.get("EXAMPLE_RELEASE", "original")


def pytest_configure():
    if release() not in RELEASES:
        raise pytest.UsageError(f"EXAMPLE_RELEASE is {release()!r}. Choose from: {', '.join(RELEASES)}.")


@pytest.fixture(scope="session")
def site():
    with serve(Application(release()).respond) as url:
        yield url


@pytest.fixture
def page(page):
    page.set_default_timeout(TIMEOUT_MS)
    page.set_default_navigation_timeout(PAGE_LOAD_MS)
    expect.set_options(timeout=TIMEOUT_MS)
    yield page
    expect.set_options(timeout=None)


@pytest.fixture
def signed_in_page(page, site):
    page.goto(f"{site}/demo")
    return page


@pytest.fixture
def signed_in_driver(driver, site):
    driver.get(f"{site}/demo")
    return driver
