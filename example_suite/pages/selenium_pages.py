"""Page objects for the Selenium tests."""

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support import expected_conditions as conditions
from selenium.webdriver.support.ui import Select, WebDriverWait

TIMEOUT_SECONDS = 2


class Page:
    NOTICE = (By.CSS_SELECTOR, "[role=status]:not(:empty)")

    def __init__(self, driver, url):
        driver.get(url)
        self.driver = driver
        self.wait = WebDriverWait(driver, TIMEOUT_SECONDS, poll_frequency=0.1)

    def find(self, locator):
        return self.wait.until(conditions.visibility_of_element_located(locator))

    def click(self, locator):
        self.wait.until(conditions.element_to_be_clickable(locator)).click()

    def notice(self):
        return self.find(self.NOTICE).text


class LoginPage(Page):
    USERNAME = (By.ID, "username")
    PASSWORD = (By.NAME, "password")
    SUBMIT = (By.CSS_SELECTOR, "#login-form .btn-primary")
    PROBLEM = (By.CSS_SELECTOR, "[role=alert]:not(:empty)")

    def sign_in(self, username, password):
        self.find(self.USERNAME).send_keys(username)
        self.find(self.PASSWORD).send_keys(password)
        self.click(self.SUBMIT)

    def problem(self):
        return self.find(self.PROBLEM).text


class OrdersPage(Page):
    SEARCH = (By.ID, "search")
    CUSTOMERS = (By.CSS_SELECTOR, "#orders td.customer")

    def search(self, customer):
        self.find(self.SEARCH).send_keys(customer, Keys.ENTER)
        self.wait.until(conditions.url_contains("q="))

    def customers(self):
        return [cell.text for cell in self.wait.until(conditions.presence_of_all_elements_located(self.CUSTOMERS))]


class OrderPage(Page):
    ADD_NOTE = (By.LINK_TEXT, "Add note")
    MESSAGE = (By.ID, "note-text")
    SAVE_NOTE = (By.ID, "save-note")
    NOTE = (By.ID, "order-note")

    def add_note(self, message):
        self.click(self.ADD_NOTE)
        self.find(self.MESSAGE).send_keys(message)
        self.click(self.SAVE_NOTE)

    def note(self):
        return self.find(self.NOTE).text


class SettingsPage(Page):
    TERMS = (By.ID, "terms")
    SAVE = (By.ID, "save-settings")

    def change_terms(self, terms):
        Select(self.find(self.TERMS)).select_by_visible_text(terms)
        self.click(self.SAVE)

    def terms(self):
        return Select(self.find(self.TERMS)).first_selected_option.text
