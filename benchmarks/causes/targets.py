"""The elements of the example application that get broken, and the words that the breakages use for them."""

from dataclasses import dataclass
from functools import partial

ROW = 'tr[data-order="1042"]'


@dataclass(frozen=True)
class Target:
    action: str  # click, fill, select, check or read
    path: str
    css: str
    words: str  # Its name, label or caption.
    synonyms: str  # Other words for the same thing, separated by bars.
    look_alikes: str  # Words for something else that could stand beside it.
    opposite: str = ""
    argument: str = ""  # The text to type, or the value of the option to pick.
    in_dialog: bool = False

    @property
    def in_row(self) -> bool:
        return self.css.startswith(ROW)

    @property
    def is_field(self) -> bool:
        return self.action in ("fill", "select", "check")


click, fill, select, check, read = (partial(Target, action) for action in ("click", "fill", "select", "check", "read"))
LOGIN, LIST, ORDER, NEW, SETTINGS = "login", "orders", "orders/1042", "orders/new", "settings"

# fmt: off
TARGETS = [
    fill(LOGIN, "#username", "Username", "User name|Login name", "Workspace|Display name", argument="demo"),
    fill(LOGIN, "#password", "Password", "Your password|Passphrase", "Password hint|One-time code",
         argument="oat-milk"),
    click(LOGIN, "#sign-in", "Sign in", "Log in|Login", "Sign up|Sign in with SSO", "Sign out"),
    click(LOGIN, "#try-demo", "Try the demo account", "Try the demo|Use a demo account",
          "Book a demo|Create an account"),
    click(LIST, "#nav-settings", "Settings", "Preferences|Account settings", "Statistics|Billing"),
    click(LIST, "#sign-out", "Sign out", "Log out|Logout", "Sign out everywhere|Switch account", "Sign up"),
    click(LIST, "#new-order", "New order", "Create order|Add order", "New customer|Import orders", "Delete orders"),
    fill(LIST, "#search", "Customer name", "Search by customer|Customer", "Product name|Order number", argument="mill"),
    click(LIST, "#search-go", "Search", "Find|Search orders", "Save search|Export", "Clear search"),
    click(LIST, f"{ROW} .btn-ship", "Ship", "Ship order|Dispatch", "Skip|Ship all", "Hold"),
    click(LIST, f"{ROW} .btn-cancel", "Cancel", "Cancel order|Void", "Delete|Cancel all", "Confirm"),
    read(LIST, "#open-orders", "Open orders", "Orders open|Pending orders", "Closed orders|Open tickets"),
    read(LIST, "#open-value", "Open value", "Value of open orders|Open amount", "Shipped value|Overdue value"),
    read(LIST, "#bags-to-roast", "Bags to roast", "Bags to be roasted|To roast", "Bags roasted|Bags in stock"),
    click(ORDER, "#nav-orders", "Orders", "All orders|Order list", "Offers|Archived orders"),
    click(ORDER, "#add-note", "Add note", "Add a note|New note", "Add tag|Print note", "Remove note"),
    click(ORDER, "#send-invoice", "Send invoice", "Email invoice|Send the invoice", "Send receipt|Print invoice",
          "Void invoice"),
    click(ORDER, "#send-reminder", "Send reminder", "Remind customer|Send a reminder", "Send refund|Schedule reminder",
          "Cancel reminder"),
    read(ORDER, "#order-customer", "Customer", "Client|Customer name", "Courier|Customer group"),
    read(ORDER, "#order-subtotal", "Subtotal", "Sub-total|Items subtotal", "Discount|Tax"),
    read(ORDER, "#order-total", "Total", "Order total|Grand total", "Total tax|Total refunded"),
    fill(ORDER, "#note-text", "Message", "Your message|Note text", "Subject|Recipient", argument="Side door",
         in_dialog=True),
    click(ORDER, "#save-note", "Save note", "Save|Save this note", "Save as template|Share note", "Delete note",
          in_dialog=True),
    fill(NEW, "#customer", "Customer", "Client|Customer name", "Customer reference|Courier", argument="Ferry Kiosk"),
    select(NEW, "#product", "Product", "Coffee|Choose a product", "Free sample|Substitute product",
           argument="espresso"),
    fill(NEW, "#bags", "Bags", "Number of bags|Quantity", "Boxes|Spare bags", argument="6"),
    select(NEW, "#delivery", "Delivery", "Shipping|Delivery method", "Returns|Sample delivery", argument="express"),
    check(NEW, "#ground", "Grind the beans", "Grind beans|Pre-grind the beans", "Gift-wrap the beans|Blend the beans",
          "Do not grind the beans"),
    click(NEW, "#place-order", "Place order", "Submit order|Create order", "Preview order|Place on hold",
          "Cancel order"),
    click(NEW, "#save-draft", "Save draft", "Save as draft|Save for later", "Save template|Share draft",
          "Discard draft"),
    fill(SETTINGS, "#company", "Company name", "Business name|Company", "Company number|Contact name", argument="Pier"),
    select(SETTINGS, "#terms", "Payment terms", "Terms of payment|Payment due", "Return terms|Payment reminders",
           argument="60"),
    check(SETTINGS, "#digest", "Send a weekly summary", "Email a weekly summary|Weekly summary",
          "Send a daily summary|Send weekly offers", "Stop the weekly summary"),
    click(SETTINGS, "#save-settings", "Save settings", "Save changes|Update settings",
          "Export settings|Save as default",
          "Reset settings"),
]
# fmt: on
