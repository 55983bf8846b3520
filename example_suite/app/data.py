"""What the desk knows. Each sign-in starts from the same few orders, so tests do not affect one another."""

from dataclasses import dataclass, field

PRODUCTS = {"house": ("House blend", 18), "espresso": ("Espresso roast", 21), "decaf": ("Decaf", 24)}
DELIVERIES = {"standard": ("Standard", 12), "express": ("Express", 30), "pickup": ("Pick up", 0)}


@dataclass
class Order:
    customer: str
    product: str
    bags: int
    delivery: str
    status: str = "Open"
    ground: bool = False
    note: str = "None yet"

    @property
    def subtotal(self) -> int:
        return PRODUCTS[self.product][1] * self.bags

    @property
    def delivery_fee(self) -> int:
        return DELIVERIES[self.delivery][1]

    @property
    def total(self) -> int:
        return self.subtotal + self.delivery_fee


def _first_orders() -> dict[int, Order]:
    return {
        1041: Order("Lighthouse Cafe", "house", 12, "standard"),
        1042: Order("Northgate Bakery", "espresso", 8, "express"),
        1043: Order("Old Mill Hotel", "decaf", 5, "standard"),
        1044: Order("Tramline Diner", "house", 20, "pickup", status="Shipped"),
    }


@dataclass
class Desk:
    orders: dict[int, Order] = field(default_factory=_first_orders)
    company: str = "Quayside Roasters"
    terms: str = "30"
    digest: bool = False
    notice: str = ""
