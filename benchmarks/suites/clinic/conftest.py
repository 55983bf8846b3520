import pytest
from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.ui import WebDriverWait

SECONDS = 2
expect.set_options(timeout=SECONDS * 1000)


class Desk:
    """Explicit waits for the Selenium tests."""

    def __init__(self, driver, base_url):
        self.driver = driver
        self.base_url = base_url
        self.until = WebDriverWait(driver, SECONDS, poll_frequency=0.1).until

    def open(self, path):
        self.driver.get(self.base_url + path)

    def click(self, by, value):
        self.until(ec.element_to_be_clickable((by, value))).click()

    def see(self, by, value):
        return self.until(ec.visibility_of_element_located((by, value)))

    def notice(self):
        return self.see(By.ID, "notice").text


@pytest.fixture
def page(page):
    page.set_default_timeout(SECONDS * 1000)
    page.set_default_navigation_timeout(20_000)
    return page


@pytest.fixture
def desk(driver, base_url):
    return Desk(driver, base_url)
