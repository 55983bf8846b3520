"""Page objects."""

from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as ec
from selenium.webdriver.support.ui import WebDriverWait


class Arrivals:
    def __init__(self, page, office):
        self.page = page
        page.goto(f"/{office}/arrivals")

    def book_delivery(self, shipment):
        cleared = self.page.get_by_role("row").filter(has=self.page.get_by_text("Customs cleared"))
        cleared.filter(has_text=shipment).locator(".book-delivery").click()


class DeliveryAddress:
    def __init__(self, page, office):
        self.page = page
        self.postcode = page.get_by_label("Postcode")
        self.save = page.locator("#adres-opslaan")
        self.errors = page.locator(".veldfout")
        page.goto(f"/{office}/adres")

    def change_postcode(self, postcode):
        self.postcode.fill(postcode)
        self.save.click()
        expect(self.page.locator("#postcode")).to_be_visible()


class Desk:
    """What every Selenium screen needs."""

    def __init__(self, driver, base_url):
        self.driver = driver
        self.base_url = base_url
        self.wait = WebDriverWait(driver, 2, poll_frequency=0.1)

    def open(self, path):
        self.driver.get(self.base_url + path)

    def visible(self, by, value):
        return self.wait.until(ec.visibility_of_element_located((by, value)))

    def click(self, by, value):
        self.wait.until(ec.element_to_be_clickable((by, value))).click()

    def confirmed(self):
        return self.visible(By.ID, "toast").is_displayed()


class Yard:
    def __init__(self, desk, office):
        self.desk = desk
        desk.open(f"/{office}/yard")

    def gate_out(self, container):
        self.desk.click(By.XPATH, f"//td[.='{container}']/following-sibling::td/button[@class='gate-out']")


class BookingWizard:
    PICKUP = (By.ID, "nouto")
    NEXT = (By.CSS_SELECTOR, "button.seuraava")
    PALLETS = (By.ID, "lavat")
    SEND = (By.CLASS_NAME, "laheta")

    def __init__(self, desk, office):
        self.desk = desk
        desk.open(f"/{office}/varaus")

    def book(self, pickup, pallets):
        self.desk.visible(*self.PICKUP).send_keys(pickup)
        self.desk.click(*self.NEXT)
        self.desk.visible(*self.PALLETS).send_keys(pallets)
        self.desk.click(*self.SEND)
