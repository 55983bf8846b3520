import pytest
from playwright.sync_api import expect

# isort: split
from screens import Desk

expect.set_options(timeout=2000)


@pytest.fixture
def page(page):
    page.set_default_timeout(2000)
    page.set_default_navigation_timeout(20000)
    return page


@pytest.fixture
def desk(driver, base_url):
    return Desk(driver, base_url)
