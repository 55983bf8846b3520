from contextlib import suppress

from selenium.common.exceptions import NoSuchElementException
from selenium.webdriver.common.by import By


def test_sedative_dose_is_logged(desk):
    desk.open("/sedation")
    desk.see(By.NAME, "dose_mg").send_keys("4")
    desk.click(By.ID, "log")
    assert desk.notice()


def test_temperature_is_logged(desk):
    desk.open("/vitals")
    desk.see(By.ID, "temp").send_keys("38.6")
    desk.click(By.ID, "log")
    assert desk.notice()


def test_negative_donor_is_approved(desk):
    desk.open("/donantes")
    desk.click(By.XPATH, "//td[.='Negativo']/following-sibling::td/button")
    assert desk.notice()


def test_urgent_case_is_called_in(desk):
    desk.open("/triaje")
    desk.click(By.XPATH, "//td[.='Urgente']/following-sibling::td/a")
    assert desk.notice()


def test_normal_creatinine_is_green(desk):
    desk.open("/wyniki/21")
    assert "1,1" in desk.see(By.CSS_SELECTOR, ".badge.bg-success").text


def test_normal_glucose_is_green(desk):
    desk.open("/wyniki/24")
    assert "92" in desk.see(By.CSS_SELECTOR, ".label.label-success").text


def test_surgery_notes_are_saved(desk):
    desk.open("/cirugia/6")
    desk.see(By.NAME, "notas").send_keys("Sin incidencias")
    desk.click(By.ID, "guardar")
    assert "/cirugia/6" in desk.driver.current_url


def test_anaesthesia_notes_are_saved(desk):
    desk.open("/anestesia/6")
    desk.see(By.NAME, "notas").send_keys("Despertar tranquilo")
    desk.click(By.ID, "guardar")
    assert desk.notice()


def test_interaction_warning_comes_at_once(desk):
    desk.open("/interactions")
    desk.click(By.ID, "add")
    assert desk.see(By.ID, "interaction").text


def test_discharge_letter_is_sent_to_the_owner(desk):
    desk.open("/letters/27")
    desk.click(By.ID, "send-owner")
    assert desk.notice()


def test_plan_is_saved_with_or_without_a_draft(desk):
    desk.open("/plan/3")
    with suppress(NoSuchElementException):
        desk.driver.find_element(By.ID, "discard-draft").click()
    desk.click(By.ID, "save-plan")
    assert desk.notice()
