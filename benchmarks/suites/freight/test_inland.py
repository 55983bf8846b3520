"""Inland and customs desks, with Selenium."""

from contextlib import suppress

from selenium.common.exceptions import NoSuchElementException
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as ec

# isort: split
from screens import BookingWizard, Yard


def test_gate_out_container_fxt(desk):
    Yard(desk, "fxt").gate_out("MSKU 7731204")
    assert desk.confirmed()


def test_gate_out_container_lgp(desk):
    Yard(desk, "lgp").gate_out("MSKU 7731204")
    assert desk.confirmed()


def test_export_declaration_is_received_gru(desk):
    desk.open("/gru/declaracao")
    desk.click(By.ID, "transmitir")
    assert "recebida" in desk.visible(By.CSS_SELECTOR, ".alert-success").text


def test_export_declaration_is_received_lis(desk):
    desk.open("/lis/declaracao")
    desk.click(By.ID, "transmitir")
    assert "recebida" in desk.visible(By.CSS_SELECTOR, ".alert-success").text


def test_save_consignee_phone_icn(desk, driver):
    desk.open("/icn/parties")
    driver.find_element(By.ID, "consignee-tel").send_keys("051-000-0000")
    driver.find_element(By.CSS_SELECTOR, "button[type=submit]").click()
    assert desk.visible(By.ID, "saved")


def test_save_consignee_phone_kwj(desk, driver):
    desk.open("/kwj/parties")
    driver.find_element(By.ID, "consignee-tel").send_keys("051-000-0000")
    driver.find_element(By.CSS_SELECTOR, "button[type=submit]").click()
    assert desk.visible(By.ID, "saved")


def test_record_seal_number_hel(desk, driver):
    desk.open("/hel/sinetti")
    driver.find_element(By.ID, "sinetti").send_keys("FI884120")
    desk.click(By.CSS_SELECTOR, "button[type=submit]")
    assert desk.confirmed()


def test_record_seal_number_oul(desk, driver):
    desk.open("/oul/sinetti")
    driver.find_element(By.ID, "sinetti").send_keys("FI884120")
    desk.click(By.CSS_SELECTOR, "button[type=submit]")
    assert desk.confirmed()


def test_medicines_are_released_doh(desk):
    desk.open("/doh/board")
    card = desk.visible(By.CSS_SELECTOR, "#released .ship-card[data-ref='QA-5177']")
    assert "أدوية" in card.text


def test_medicines_are_released_dxb(desk):
    desk.open("/dxb/board")
    card = desk.visible(By.CSS_SELECTOR, "#released .ship-card[data-ref='QA-5177']")
    assert "أدوية" in card.text


def test_assign_ride_after_refresh_ams(desk, driver):
    desk.open("/ams/planning")
    assert "RIT-2207" in driver.find_element(By.CSS_SELECTOR, ".rit").text
    assign = driver.find_element(By.CSS_SELECTOR, ".rit .toewijzen")
    desk.click(By.ID, "ververs")
    desk.wait.until(ec.text_to_be_present_in_element((By.ID, "bijgewerkt"), "bijgewerkt"))
    assign.click()
    assert desk.confirmed()


def test_assign_ride_after_refresh_anr(desk, driver):
    desk.open("/anr/planning")
    assert "RIT-2207" in driver.find_element(By.CSS_SELECTOR, ".rit").text
    assign = driver.find_element(By.CSS_SELECTOR, ".rit .toewijzen")
    desk.click(By.ID, "ververs")
    desk.wait.until(ec.text_to_be_present_in_element((By.ID, "bijgewerkt"), "bijgewerkt"))
    assign.click()
    assert desk.confirmed()


def test_submit_shipping_instructions_lgp(desk, driver):
    desk.open("/lgp/instructions")
    driver.find_element(By.NAME, "marks").send_keys("PO 1182, 1-40")
    driver.find_element(By.ID, "si-submit").click()
    desk.wait.until(ec.url_contains("/instructions"))
    assert driver.title == "Freight desk"


def test_submit_shipping_instructions_sou(desk, driver):
    desk.open("/sou/instructions")
    driver.find_element(By.NAME, "marks").send_keys("PO 1182, 1-40")
    driver.find_element(By.ID, "si-submit").click()
    desk.wait.until(ec.url_contains("/instructions"))
    assert driver.title == "Freight desk"


def test_shipment_documents_are_listed_lis(desk):
    desk.open("/lis/processo")
    desk.click(By.LINK_TEXT, "Documentos")
    assert desk.visible(By.CSS_SELECTOR, "#vista li").text.endswith(".pdf")


def test_shipment_documents_are_listed_opo(desk):
    desk.open("/opo/processo")
    desk.click(By.LINK_TEXT, "Documentos")
    assert desk.visible(By.CSS_SELECTOR, "#vista li").text.endswith(".pdf")


def test_print_label_of_confirmed_leg_icn(desk):
    desk.open("/icn/legs")
    desk.click(By.CSS_SELECTOR, "li.leg:has(.tag-confirmed) .print-label")
    assert desk.confirmed()


def test_print_label_of_confirmed_leg_kwj(desk):
    desk.open("/kwj/legs")
    desk.click(By.CSS_SELECTOR, "li.leg:has(.tag-confirmed) .print-label")
    assert desk.confirmed()


def test_allow_stacking_ams(desk, driver):
    desk.open("/ams/opties")
    driver.find_element(By.ID, "opt-stapelen").click()
    desk.click(By.CSS_SELECTOR, "button[type=submit]")
    assert desk.confirmed()


def test_allow_stacking_rtm(desk, driver):
    desk.open("/rtm/opties")
    driver.find_element(By.ID, "opt-stapelen").click()
    desk.click(By.CSS_SELECTOR, "button[type=submit]")
    assert desk.confirmed()


def test_book_road_freight_hel(desk):
    BookingWizard(desk, "hel").book("Vuosaari", "6")
    assert desk.confirmed()


def test_book_road_freight_oul(desk):
    BookingWizard(desk, "oul").book("Vuosaari", "6")
    assert desk.confirmed()


def test_invoice_total_doh(desk, driver):
    desk.open("/doh/invoice")
    assert "4,600" in driver.find_element(By.ID, "total").text


def test_invoice_total_dxb(desk, driver):
    desk.open("/dxb/invoice")
    assert "4,600" in driver.find_element(By.ID, "total").text


def test_track_shipment_fxt(desk, driver):
    desk.open("/fxt/track")
    driver.find_element(By.ID, "track-no").send_keys("SH-7045")
    driver.find_element(By.ID, "track-go").click()
    assert desk.visible(By.ID, "whereabouts").text == "SH-7045 left Colombo"


def test_confirmed_eta_is_prompt_tku(desk):
    desk.open("/tku/seuranta")
    assert "klo" in desk.visible(By.ID, "confirmed-eta").text


def test_lift_credit_hold_sou(desk, driver):
    desk.open("/sou/credit")
    desk.click(By.ID, "lift-hold")
    assert desk.confirmed()
    assert not driver.find_elements(By.CLASS_NAME, "hold-flag")


def test_approve_one_cost_gru(desk):
    desk.open("/gru/despesas")
    desk.click(By.XPATH, "//button[normalize-space()='Aprovar despesa']")
    assert desk.confirmed()


def test_current_rates_are_listed_anr(desk):
    desk.open("/anr/tarieven")
    assert "40 voet" in desk.visible(By.ID, "actuele-tarieven").text


def test_confirm_latest_pickup_jed(desk, driver):
    desk.open("/jed/pickup")
    driver.implicitly_wait(2)
    driver.find_element(By.ID, "confirm-2047").click()
    assert desk.confirmed()


def test_recalculate_margin_lgp(desk, driver):
    desk.open("/lgp/file")
    with suppress(NoSuchElementException):
        driver.find_element(By.ID, "close-tip").click()
    desk.click(By.ID, "recalculate")
    assert desk.confirmed()
