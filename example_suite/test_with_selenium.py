from example_suite.pages.selenium_pages import LoginPage, OrderPage, OrdersPage, SettingsPage


def test_a_wrong_password_is_refused(driver, site):
    login = LoginPage(driver, f"{site}/login")
    login.sign_in("demo", "not-the-password")
    assert login.problem() == "That username and password do not match."


def test_searching_narrows_the_orders(signed_in_driver, site):
    orders = OrdersPage(signed_in_driver, f"{site}/orders")
    orders.search("bakery")
    assert orders.customers() == ["Northgate Bakery"]


def test_adding_a_note(signed_in_driver, site):
    order = OrderPage(signed_in_driver, f"{site}/orders/1041")
    order.add_note("Use the side door")
    assert order.notice() == "Note saved."
    assert order.note() == "Use the side door"


def test_changing_the_payment_terms(signed_in_driver, site):
    settings = SettingsPage(signed_in_driver, f"{site}/settings")
    settings.change_terms("60 days")
    assert settings.notice() == "Settings saved."
    assert settings.terms() == "60 days"
