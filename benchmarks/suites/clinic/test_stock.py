from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as ec


def test_delivery_is_booked_in(desk):
    desk.open("/postavka/12")
    desk.click(By.XPATH, "//button[normalize-space()='Оприходовать товар']")
    assert desk.notice()


def test_stock_count_is_saved(desk):
    desk.open("/inventarizaciya")
    desk.click(By.XPATH, "//button[normalize-space()='Сохранить остатки']")
    assert desk.notice()


def test_controlled_drug_is_kept_locked(desk):
    desk.open("/dolap")
    assert desk.see(By.CSS_SELECTOR, "li.ilac:has(svg.kilit) .ad").text


def test_chilled_drug_is_marked(desk):
    desk.open("/raf")
    assert desk.see(By.CSS_SELECTOR, "li.ilac:has(svg.soguk) .ad").text == "İnsülin"


def test_wholesale_order_is_placed(desk):
    desk.open("/zamowienie")
    desk.click(By.ID, "wyslij")
    desk.click(By.ID, "sukces-ok")
    assert desk.see(By.TAG_NAME, "h1").text


def test_return_is_reported(desk):
    desk.open("/zwrot")
    desk.click(By.ID, "zglos")
    desk.click(By.ID, "sukces-ok")
    desk.until(ec.invisibility_of_element_located((By.TAG_NAME, "dialog")))


def test_supplier_is_paid(desk):
    desk.open("/fukuan")
    desk.click(By.ID, "pay")
    assert desk.notice()


def test_restock_is_requested(desk):
    desk.open("/buhuo")
    desk.click(By.ID, "restock")
    assert desk.notice()


def test_invoice_is_approved(desk):
    desk.open("/facturas")
    desk.click(By.ID, "aprobar-1047")
    assert desk.notice()


def test_delivery_note_is_signed(desk):
    desk.open("/albaranes")
    desk.click(By.ID, "firmar-503")
    assert desk.notice()


def test_price_list_is_exported(desk):
    desk.open("/jiamu")
    desk.click(By.LINK_TEXT, "导出价目表")
    assert desk.notice()


def test_branch_stock_is_shown(desk):
    desk.open("/ostatki")
    assert desk.see(By.ID, "qty-branch").text == "35 доз"
