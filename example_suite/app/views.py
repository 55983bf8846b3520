"""The pages and what their forms do. The releases differ in their templates; `buggy` also has two faults here."""

import secrets
from html import escape
from pathlib import Path
from string import Template

from example_suite.app.data import DELIVERIES, PRODUCTS, Desk, Order
from example_suite.app.server import Request, Response

HERE = Path(__file__).parent
USERNAME, PASSWORD = "demo", "flat-white"
# Each release's template folders, searched in order.
RELEASES = {"original": ["original"], "redesign": ["redesign"], "buggy": ["buggy", "redesign"]}
STATIC_TYPES = {".css": "text/css", ".js": "text/javascript"}
TERMS = {"14": "14 days", "30": "30 days", "60": "60 days"}


class Markup(str):
    """Text that is already HTML."""


def money(amount: int) -> str:
    return f"${amount:,.2f}"


def options(labels: dict[str, str], chosen: str = "") -> Markup:
    return Markup(
        "".join(f'<option value="{key}"{" selected" * (key == chosen)}>{text}</option>' for key, text in labels.items())
    )


class Application:
    def __init__(self, release: str, root: str = "") -> None:
        self.release = release
        self.root = root
        self.desks: dict[str, Desk] = {}

    def respond(self, request: Request) -> Response:
        desk = self.desks.get(request.session)
        match request.method, request.path.removeprefix(self.root).strip("/").split("/"):
            case "GET", ["static", name] if (file := HERE / "static" / name) in (HERE / "static").iterdir():
                return Response(file.read_text("utf-8"), content_type=STATIC_TYPES[file.suffix])
            case "GET", ["login"]:
                return self.login_page()
            case "POST", ["login"]:
                if (request.fields.get("username"), request.fields.get("password")) == (USERNAME, PASSWORD):
                    return self.sign_in()
                return self.login_page("That username and password do not match.")
            case "GET", ["demo"]:
                return self.sign_in()
            case _ if desk is None:
                return self.redirect("login")
            case _, ["logout"]:
                del self.desks[request.session]
                return self.redirect("login")
            case "GET", ["orders" | ""]:
                return self.orders_page(desk, request.fields.get("q", ""))
            case "GET", ["orders", "new"]:
                return self.new_order_page(desk)
            case "POST", ["orders", "new"]:
                return self.place_order(desk, request.fields)
            case "GET", ["orders", number] if number.isdecimal() and int(number) in desk.orders:
                return self.order_page(desk, int(number))
            case "POST", ["orders", number, action] if number.isdecimal() and int(number) in desk.orders:
                return self.change_order(desk, int(number), action, request.fields)
            case "GET", ["settings"]:
                return self.settings_page(desk)
            case "POST", ["settings"]:
                return self.save_settings(desk, request.fields)
        return self.error(404, "There is no such page.")

    def sign_in(self) -> Response:
        session = secrets.token_hex(16)
        self.desks[session] = Desk()
        response = self.redirect("orders")
        response.headers["Set-Cookie"] = f"session={session}; Path=/; HttpOnly; SameSite=Lax"
        return response

    def login_page(self, problem: str = "") -> Response:
        return self.document("Welcome", self.render("login", problem=problem))

    def orders_page(self, desk: Desk, query: str) -> Response:
        rows = [
            self.render("order_row", **self.describe(number, order))
            for number, order in desk.orders.items()
            if query.casefold() in order.customer.casefold()
        ]
        waiting = [order for order in desk.orders.values() if order.status == "Open"]
        content = self.render(
            "orders",
            query=query,
            rows=Markup("".join(rows)),
            open_orders=len(waiting),
            open_value=money(sum(order.total for order in waiting)),
            bags=sum(order.bags for order in waiting),
        )
        return self.page(desk, "Orders", content)

    def order_page(self, desk: Desk, number: int) -> Response:
        actions = self.render("invoice_actions", number=number)
        content = self.render("order", invoice_actions=actions, **self.describe(number, desk.orders[number]))
        return self.page(desk, f"Order {number}", content)

    def describe(self, number: int, order: Order) -> dict[str, object]:
        # A bug on purpose: the total leaves out the delivery.
        total = order.subtotal if self.release == "buggy" else order.total
        return {
            "number": number,
            "customer": order.customer,
            "product": PRODUCTS[order.product][0] + ", ground" * order.ground,
            "bags": order.bags,
            "delivery": DELIVERIES[order.delivery][0],
            "status": order.status,
            "note": order.note,
            "subtotal": money(order.subtotal),
            "delivery_fee": money(order.delivery_fee),
            "total": money(total),
        }

    def change_order(self, desk: Desk, number: int, action: str, fields: dict[str, str]) -> Response:
        order = desk.orders[number]
        match action:
            case "ship" | "cancel":
                order.status = "Shipped" if action == "ship" else "Cancelled"
                desk.notice = f"Order {number} {order.status.lower()}."
                return self.redirect("orders")
            case "invoice" | "reminder":
                desk.notice = f"{action.capitalize()} sent to {order.customer}."
            case "note":
                order.note = fields.get("note", order.note)
                desk.notice = "Note saved."
        return self.redirect(f"orders/{number}")

    def new_order_page(self, desk: Desk) -> Response:
        products = options({key: name for key, (name, _) in PRODUCTS.items()})
        deliveries = options({key: name for key, (name, _) in DELIVERIES.items()})
        return self.page(desk, "New order", self.render("new_order", products=products, deliveries=deliveries))

    def place_order(self, desk: Desk, fields: dict[str, str]) -> Response:
        product, bags, delivery = (fields.get(name, "") for name in ("product", "bags", "delivery"))
        if product not in PRODUCTS or delivery not in DELIVERIES or not bags.isdecimal():
            return self.error(400, "An order needs a product, a number of bags and a delivery.")
        number = max(desk.orders) + 1
        status = "Draft" if "draft" in fields else "Open"
        customer = fields.get("customer", "Walk-in")
        desk.orders[number] = Order(customer, product, int(bags), delivery, status, "ground" in fields)
        desk.notice = "Draft saved." if status == "Draft" else f"Order {number} placed."
        return self.redirect(f"orders/{number}")

    def settings_page(self, desk: Desk) -> Response:
        if self.release == "buggy":  # A bug on purpose.
            return self.error(500, "Something went wrong on our side.")
        checked = "checked" * desk.digest
        content = self.render("settings", company=desk.company, terms=options(TERMS, desk.terms), digest=checked)
        return self.page(desk, "Settings", content)

    def save_settings(self, desk: Desk, fields: dict[str, str]) -> Response:
        desk.company = fields.get("company", desk.company)
        desk.terms = fields.get("terms", desk.terms)
        desk.digest = "digest" in fields
        desk.notice = "Settings saved."
        return self.redirect("settings")

    def page(self, desk: Desk, title: str, content: Markup) -> Response:
        notice, desk.notice = desk.notice, ""
        return self.document(title, self.render("frame", company=desk.company, notice=notice, content=content))

    def document(self, title: str, body: Markup) -> Response:
        return Response(self.render("document", root=self.root, title=title, body=body))

    def error(self, status: int, message: str) -> Response:
        return Response(f"<!doctype html><title>Error {status}</title><h1>Error {status}</h1><p>{message}</p>", status)

    def redirect(self, path: str) -> Response:
        return Response(status=303, headers={"Location": f"{self.root}/{path}"})

    def render(self, name: str, /, **values: object) -> Markup:
        files = (HERE / "templates" / folder / f"{name}.html" for folder in RELEASES[self.release])
        template = Template(next(filter(Path.exists, files)).read_text("utf-8"))
        safe = {key: value if isinstance(value, Markup) else escape(str(value)) for key, value in values.items()}
        return Markup(template.substitute(safe))
