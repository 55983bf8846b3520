from contextlib import suppress

from selenium.common.exceptions import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select


def test_cat_vaccine_is_booked(desk):
    desk.open("/yimiao")
    Select(desk.see(By.NAME, "vaccine")).select_by_visible_text("猫三联疫苗")
    desk.click(By.CLASS_NAME, "ant-btn")
    assert desk.notice()


def test_dental_visit_is_booked(desk):
    desk.open("/keshi")
    Select(desk.see(By.NAME, "dept")).select_by_value("2")
    desk.click(By.CLASS_NAME, "ant-btn")
    assert desk.notice()


def test_emergency_phone_is_saved(desk):
    desk.open("/owners/52")
    desk.see(By.ID, "emergency").send_keys("5550142")
    desk.click(By.ID, "save")
    assert desk.notice()


def test_patient_is_searched_for(desk):
    desk.open("/find")
    desk.see(By.CSS_SELECTOR, "input[placeholder='Search patients…']").send_keys("Biscuit")
    desk.click(By.ID, "go")
    assert desk.notice()


def test_valid_address_raises_no_error(desk):
    desk.open("/adres")
    desk.click(By.CLASS_NAME, "js-dogrula")
    desk.see(By.ID, "bitti")
    assert not desk.driver.find_elements(By.CLASS_NAME, "alan-hatasi")


def test_arrived_patient_leaves_the_expected_list(desk):
    desk.open("/beklenenler")
    desk.click(By.CLASS_NAME, "js-geldi")
    assert desk.notice()
    assert not desk.driver.find_elements(By.CLASS_NAME, "beklenen")


def test_waiting_patient_is_taken_in(desk):
    desk.open("/ochered")
    take = desk.see(By.CLASS_NAME, "ticket__take")
    desk.click(By.ID, "refresh")
    desk.see(By.ID, "fresh")
    take.click()
    assert desk.notice()


def test_callback_is_taken(desk):
    desk.open("/zvonki")
    take = desk.see(By.CLASS_NAME, "call__take")
    desk.click(By.ID, "refresh")
    desk.see(By.ID, "fresh")
    take.click()
    assert desk.notice()


def test_sms_consent_is_remembered(desk):
    desk.open("/zgody")
    assert desk.see(By.CSS_SELECTOR, "#zgoda-sms:checked").is_enabled()


def test_vaccination_history_opens(desk):
    desk.open("/hasta/88")
    desk.click(By.CSS_SELECTOR, "a[href$='/asilar']")
    assert desk.see(By.ID, "record").text


def test_visit_history_opens(desk):
    desk.open("/profile/90")
    desk.click(By.LINK_TEXT, "Visit history")
    desk.see(By.ID, "record")
    assert desk.driver.title == "90 Visits"


def test_shift_starts_with_or_without_a_survey(desk):
    desk.open("/jiaoban")
    with suppress(TimeoutException):
        desk.click(By.ID, "skip-survey")
    desk.click(By.ID, "start-shift")
    assert desk.notice()
