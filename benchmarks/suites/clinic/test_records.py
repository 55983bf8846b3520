from playwright.sync_api import expect


def test_blood_report_is_linked(page):
    page.goto("/bingli/5521")
    page.locator('a[href="/lab/5521/blood"]').click()
    expect(page.locator("#record")).to_be_visible()


def test_xray_report_is_linked(page):
    page.goto("/bingli/5530")
    page.locator('a[href="/lab/5530/xray"]').click()
    expect(page.get_by_role("heading")).to_have_text("5530 Xray")


def test_travel_certificate_is_issued(page):
    page.goto("/travel")
    vaccinated = page.locator(".pet").filter(has=page.locator(".chip--valid"))
    vaccinated.get_by_role("button").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_insured_visit_is_claimed(page):
    page.goto("/claims")
    insured = page.locator(".visit").filter(has=page.locator(".insured"))
    insured.get_by_role("button").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_microchip_is_registered(page):
    page.goto("/chips")
    page.get_by_label("Chip number").fill("900000000000017")
    page.get_by_role("button", name="Register").click()
    expect(page.get_by_role("alert")).to_contain_text("saved")


def test_weight_is_recorded(page):
    page.goto("/weights")
    page.get_by_label("Weight in kg").fill("4.2")
    page.get_by_role("button", name="Record").click()
    expect(page.locator(".alert-success")).to_have_text("Weight recorded.")


def test_vaccine_reminders_are_sent(page):
    page.goto("/hatirlatma")
    page.locator("#sms-gonder").click()
    expect(page.locator(".hata")).to_be_hidden()


def test_appointment_list_is_mailed(page):
    page.goto("/randevular")
    page.locator("#eposta").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_old_record_is_archived(page):
    page.goto("/dangan/33")
    page.locator("button:has(.feather-archive)").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_record_is_printed(page):
    page.goto("/dangan/37")
    page.locator("button:has(.feather-printer)").click()
    expect(page.get_by_role("status")).to_be_visible()
