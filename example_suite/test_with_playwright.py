from playwright.sync_api import expect

from example_suite.pages.playwright_pages import LoginPage, NewOrderPage, OrderPage, OrdersPage


def test_signing_in_opens_the_orders(page, site):
    LoginPage(page, site).sign_in("demo", "flat-white")
    expect(page).to_have_url(f"{site}/orders")


def test_signing_out_returns_to_the_login(signed_in_page, site):
    OrdersPage(signed_in_page, site).sign_out()
    expect(signed_in_page).to_have_url(f"{site}/login")


def test_shipping_closes_the_order(signed_in_page, site):
    orders = OrdersPage(signed_in_page, site)
    orders.ship(1042)
    expect(orders.notice).to_have_text("Order 1042 shipped.")
    expect(orders.open_orders).to_have_text("2")


def test_placing_an_order(signed_in_page, site):
    NewOrderPage(signed_in_page, site).order_ground_coffee("Ferry Kiosk", "Espresso roast")
    expect(signed_in_page.get_by_role("status")).to_have_text("Order 1045 placed.")
    expect(signed_in_page.locator("#order-product")).to_have_text("Espresso roast, ground")


def test_the_total_includes_delivery(signed_in_page, site):
    expect(OrderPage(signed_in_page, site, 1042).total).to_have_text("$198.00")


def test_sending_the_invoice(signed_in_page, site):
    order = OrderPage(signed_in_page, site, 1042)
    order.send_invoice.click()
    # As weak as many real assertions: pressing "Send reminder" would satisfy it too.
    expect(order.notice).to_contain_text("sent")
