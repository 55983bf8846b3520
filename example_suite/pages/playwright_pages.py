"""Page objects for the Playwright tests."""


class LoginPage:
    def __init__(self, page, site):
        page.goto(f"{site}/login")
        self.username = page.locator("#username")
        self.password = page.get_by_label("Password")
        self.submit = page.get_by_role("button", name="Sign in")

    def sign_in(self, username, password):
        self.username.fill(username)
        self.password.fill(password)
        self.submit.click()


class OrdersPage:
    def __init__(self, page, site):
        page.goto(f"{site}/orders")
        self.page = page
        self.notice = page.get_by_role("status")
        self.open_orders = page.locator("#open-orders")

    def ship(self, number):
        self.page.locator(f'tr[data-order="{number}"]').locator(".btn-ship").click()

    def sign_out(self):
        self.page.locator("#sign-out").click()


class OrderPage:
    def __init__(self, page, site, number):
        page.goto(f"{site}/orders/{number}")
        self.notice = page.get_by_role("status")
        self.total = page.locator("#order-total")
        self.send_invoice = page.get_by_test_id("send-invoice")


class NewOrderPage:
    def __init__(self, page, site):
        page.goto(f"{site}/orders/new")
        self.customer = page.get_by_label("Customer")
        self.product = page.get_by_label("Product")
        self.ground = page.locator("#ground")
        self.submit = page.get_by_role("button", name="Place order")

    def order_ground_coffee(self, customer, product):
        self.customer.fill(customer)
        self.product.select_option(label=product)
        self.ground.check()
        self.submit.click()
