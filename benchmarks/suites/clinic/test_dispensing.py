import re

from playwright.sync_api import expect


def test_prescription_is_dispensed(page):
    page.goto("/recetas/318")
    page.get_by_role("button", name="Dispensar receta").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_repeat_prescription_is_renewed(page):
    page.goto("/recetas/322")
    page.get_by_role("button", name="Renovar receta").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_assembled_order_is_ready_for_pickup(page):
    page.goto("/zakazy")
    page.get_by_role("button", name="Собран").click()
    expect(page.locator("#ready").get_by_text("Заказ 207")).to_be_visible()


def test_sample_goes_to_the_laboratory(page):
    page.goto("/proby")
    page.get_by_role("button", name="Передать").click()
    expect(page.locator("#in-lab").get_by_text("Проба 44")).to_be_visible()


def test_dose_is_calculated(page):
    page.goto("/dosis")
    page.get_by_label("Peso (kg)").fill("8")
    page.get_by_role("button", name="Calcular").click()
    expect(page.get_by_text(re.compile(r"Dosis: \d+ mg"))).to_be_visible()


def test_fluid_rate_is_calculated(page):
    page.goto("/fluidos")
    page.get_by_label("Peso (kg)").fill("9")
    page.get_by_role("button", name="Calcular").click()
    expect(page.get_by_text(re.compile(r"Ritmo: 18 ml"))).to_be_visible()


def test_low_strength_is_prescribed(page):
    page.goto("/naznachenie")
    page.get_by_label("Препарат").select_option(label="Преднизолон 2,5 мг")
    page.get_by_role("button", name="Назначить").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_route_of_injection_is_chosen(page):
    page.goto("/inekciya")
    page.get_by_label("Путь введения").select_option(label="Подкожно")
    page.get_by_role("button", name="Записать").click()
    expect(page.get_by_role("status")).to_be_visible()


def test_recalled_lot_leaves_the_shelf(page):
    page.goto("/lotes")
    page.locator("#bloquear").click()
    expect(page.get_by_role("status")).to_be_visible()
    expect(page.locator(".aviso-lote")).to_have_count(0)


def test_fridge_alarm_is_cleared(page):
    page.goto("/nevera")
    page.locator("#revisado").click()
    expect(page.get_by_role("status")).to_be_visible()
    expect(page.locator(".aviso-frio")).to_have_count(0)


def test_searched_drug_is_reserved(page):
    page.goto("/leki")
    page.get_by_role("listitem").filter(has_text="Furosemid 10 mg").get_by_role("button").click()
    expect(page.get_by_role("status")).to_be_visible()
