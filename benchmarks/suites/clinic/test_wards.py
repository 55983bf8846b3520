from playwright.sync_api import expect


def test_inpatient_is_discharged(page):
    page.goto("/oddzial")
    page.locator("tbody tr", has_text="Pusia").get_by_role("button", name="Wypisz").click()
    expect(page.locator("#notice")).to_be_visible()


def test_boarder_is_marked_as_fed(page):
    page.goto("/hotel")
    page.locator("tbody tr", has_text="Łatka").get_by_role("button", name="Nakarm").click()
    expect(page.locator("#notice")).to_be_visible()


def test_isolation_is_lifted(page):
    page.goto("/kennels/4")
    page.get_by_role("button", name="Isolation", pressed=True).click()
    expect(page.get_by_role("status")).to_be_visible()


def test_heat_lamp_is_switched_off(page):
    page.goto("/kennels/7")
    page.get_by_role("button", name="Heat lamp", pressed=True).click()
    expect(page.get_by_role("status")).to_be_visible()


def test_operation_with_consent_is_started(page):
    page.goto("/ameliyat/77")
    start = page.get_by_role("button", name="Ameliyatı başlat")
    start.and_(page.get_by_title("Onam alındı")).click()
    expect(page.get_by_role("status")).to_be_visible()


def test_allergy_is_shown_on_the_chart(page):
    page.goto("/karta/15")
    expect(page.locator(".chart__allergy")).to_be_visible()


def test_cage_card_is_printed(page):
    page.goto("/karta/19")
    page.get_by_role("button", name="Печать таблички").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_evening_round_is_signed(page):
    page.goto("/rounds")
    page.locator("#sign-evening").click()
    expect(page.get_by_role("status")).to_be_visible()
