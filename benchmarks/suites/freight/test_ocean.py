"""Ocean and air desks, with Playwright."""

import re
from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

# isort: split
from screens import Arrivals, DeliveryAddress


def test_release_container_ams(page):
    page.goto("/ams/vrijgave")
    page.get_by_role("button", name="Container vrijgeven").click()
    expect(page.locator("#toast")).to_be_visible()


def test_release_container_rtm(page):
    page.goto("/rtm/vrijgave")
    page.get_by_role("button", name="Container vrijgeven").click()
    expect(page.locator("#toast")).to_be_visible()


def test_pay_duty_invoice_lis(page):
    page.goto("/lis/faturas")
    page.get_by_test_id("pay-duty").click()
    expect(page.locator("#toast")).to_be_visible()


def test_pay_duty_invoice_opo(page):
    page.goto("/opo/faturas")
    page.get_by_test_id("pay-duty").click()
    expect(page.locator("#toast")).to_be_visible()


def test_book_delivery_once_cleared_fxt(page):
    Arrivals(page, "fxt").book_delivery("SH-8814")
    expect(page.locator("#toast")).to_be_visible()


def test_book_delivery_once_cleared_sou(page):
    Arrivals(page, "sou").book_delivery("SH-8814")
    expect(page.locator("#toast")).to_be_visible()


def test_gross_weight_is_shown_icn(page):
    page.goto("/icn/cargo")
    weight = page.locator("#gross-weight")
    expect(weight).to_contain_text("kg")


def test_gross_weight_is_shown_pus(page):
    page.goto("/pus/cargo")
    weight = page.locator("#gross-weight")
    expect(weight).to_contain_text("kg")


def test_print_waybill_dxb(page):
    page.goto("/dxb/waybill")
    page.locator("button.tool-print").click()
    expect(page.locator("#toast")).to_be_visible()


def test_print_waybill_jed(page):
    page.goto("/jed/waybill")
    page.locator("button.tool-print").click()
    expect(page.locator("#toast")).to_be_visible()


def test_frozen_goods_travel_cold_hel(page):
    page.goto("/hel/palvelut")
    expect(page.get_by_role("button", name="Kylmäkuljetus", exact=True, pressed=True)).to_be_visible()


def test_frozen_goods_travel_cold_tku(page):
    page.goto("/tku/palvelut")
    expect(page.get_by_role("button", name="Kylmäkuljetus", exact=True, pressed=True)).to_be_visible()


def test_original_bill_is_offered_fxt(page):
    page.goto("/fxt/documents")
    expect(page.locator("a.doc-link[href$='bl-original.pdf']")).to_be_visible()


def test_original_bill_is_offered_sou(page):
    page.goto("/sou/documents")
    expect(page.locator("a.doc-link[href$='bl-original.pdf']")).to_be_visible()


def test_postcode_is_accepted_anr(page):
    address = DeliveryAddress(page, "anr")
    address.change_postcode("3089 JH")
    expect(address.errors).to_have_count(0)


def test_postcode_is_accepted_rtm(page):
    address = DeliveryAddress(page, "rtm")
    address.change_postcode("3089 JH")
    expect(address.errors).to_have_count(0)


def test_quote_to_santos_gru(page):
    page.goto("/gru/cotacao")
    page.get_by_label("Destino").select_option(label="Santos (BRSSZ)")
    page.get_by_role("button", name="Pedir cotação").click()
    expect(page.locator("#toast")).to_be_visible()


def test_quote_to_santos_lis(page):
    page.goto("/lis/cotacao")
    page.get_by_label("Destino").select_option(label="Santos (BRSSZ)")
    page.get_by_role("button", name="Pedir cotação").click()
    expect(page.locator("#toast")).to_be_visible()


def test_transmit_vgm_and_finish_lgp(page):
    page.goto("/lgp/vgm")
    page.get_by_role("button", name="Transmit VGM").click()
    page.get_by_role("button", name="Mark file complete").click()
    expect(page.locator("#toast")).to_be_visible()


def test_transmit_vgm_and_finish_sou(page):
    page.goto("/sou/vgm")
    page.get_by_role("button", name="Transmit VGM").click()
    page.get_by_role("button", name="Mark file complete").click()
    expect(page.locator("#toast")).to_be_visible()


def test_send_arrival_notice_icn(page):
    page.goto("/icn/notice")
    page.locator("#btnSendNotice").click()
    expect(page.locator("#toast")).to_be_visible()


def test_send_arrival_notice_pus(page):
    page.goto("/pus/notice")
    page.locator("#btnSendNotice").click()
    expect(page.locator("#toast")).to_be_visible()


def test_enter_parcel_weight_oul(page):
    page.goto("/oul/kolli")
    page.get_by_label("Paino (kg)").fill("340")
    page.get_by_role("button", name="Tallenna").click()
    expect(page.locator("#toast")).to_be_visible()


def test_enter_parcel_weight_tku(page):
    page.goto("/tku/kolli")
    page.get_by_label("Paino (kg)").fill("340")
    page.get_by_role("button", name="Tallenna").click()
    expect(page.locator("#toast")).to_be_visible()


def test_send_manifest_to_customs_doh(page):
    page.goto("/doh/manifest")
    page.get_by_role("button", name="إرسال البيان إلى الجمارك").click()
    expect(page.locator("#toast")).to_be_visible()


def test_send_manifest_to_customs_jed(page):
    page.goto("/jed/manifest")
    page.get_by_role("button", name="إرسال البيان إلى الجمارك").click()
    expect(page.locator("#toast")).to_be_visible()


def test_cif_quote_includes_insurance_lgp(page):
    page.goto("/lgp/quote")
    insurance = page.get_by_role("checkbox", name=re.compile(r"insurance$"))
    expect(insurance.and_(page.locator(".extra:checked"))).to_be_visible()


def test_terminal_fee_is_charged_opo(page):
    page.goto("/opo/encargos")
    expect(page.get_by_role("cell", name="Taxa de terminal")).to_be_visible()


def test_loading_list_warns_of_batteries_ams(page):
    page.goto("/ams/laadlijst")
    expect(page.locator(".adr-melding")).to_be_visible()


def test_book_live_sailing_fxt(page):
    page.goto("/fxt/sailings")
    page.locator("#book-sailing").click()
    expect(page.locator("#toast")).to_be_visible()


def test_refresh_dashboard_gru(page):
    page.goto("/gru/painel")
    with suppress(PlaywrightTimeout):
        page.locator("#aceitar-cookies").click()
    page.get_by_role("button", name="Atualizar embarques").click()
    expect(page.locator("#toast")).to_be_visible()


def test_write_customer_memo_pus(page):
    page.goto("/pus/shipments")
    page.get_by_role("link", name="고객 메모").click()
    page.get_by_label("고객용 메모").fill("금요일 도착 예정")
    page.get_by_role("button", name="저장").click()
    expect(page.locator("#toast")).to_be_visible()
