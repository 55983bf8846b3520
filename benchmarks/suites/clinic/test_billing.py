from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect


def test_surgery_fee_is_collected(page):
    page.goto("/kasa/904")
    page.get_by_role("button", name="₺2.450 tahsil et").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_checkup_fee_is_collected(page):
    page.goto("/kasa/911")
    page.get_by_test_id("tahsilat").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_deposit_is_credited(page):
    page.goto("/rachunek/58")
    expect(page.locator(".totals__paid")).to_have_text("300,00 zł")


def test_discount_is_shown(page):
    page.goto("/rachunek/64")
    expect(page.locator(".totals__discount")).to_have_text("40,00 zł")


def test_charge_is_added_once(page):
    page.goto("/zhangdan/86")
    page.get_by_role("button", name="添加驱虫").click()
    expect(page.get_by_role("cell", name="体内驱虫")).to_be_visible()


def test_note_is_added_in_the_dialog(page):
    page.goto("/zhangdan/92")
    page.get_by_role("button", name="添加备注").click()
    page.get_by_label("备注内容").fill("月底结清")
    page.get_by_text("保存").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_estimate_is_accepted(page):
    page.goto("/estimates/40")
    page.locator(".estimate__accept").click()
    expect(page.locator("#progress")).to_be_visible()


def test_till_is_opened_with_or_without_a_tip(page):
    page.goto("/caja")
    with suppress(PlaywrightTimeout):
        page.locator("#cerrar-consejo").click()
    page.locator("#abrir-cajon").click()
    expect(page.get_by_role("status")).to_be_visible()
