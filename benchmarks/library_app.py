"""A made-up back office, and the seeded changes of its ten releases. The tests are never edited."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from html import escape

PAGES = [
    "orders",
    "invoices",
    "customers",
    "products",
    "shipments",
    "returns",
    "suppliers",
    "coupons",
    "reviews",
    "staff",
]
# What a control is called, in the order in which rewording takes it further from its first name.
BUTTONS = {
    "save": ["Save {}", "Save {} changes", "Save changes", "Apply changes"],
    "export": ["Export {}", "Export {} list", "Download {} list", "Download list"],
    "print": ["Print {}", "Print {} summary", "Print summary", "Print view"],
    "copy": ["Duplicate {}", "Copy {}", "Make a copy", "Copy as new"],
    "refresh": ["Refresh {}", "Reload {}", "Reload data", "Update data"],
    "share": ["Share {}", "Share {} link", "Share link", "Send link"],
    "add": ["Add {}", "New {}", "Create {}", "Create new"],
}
FIELDS = {
    "owner": ["Owner", "Owner name", "Assigned owner", "Assigned to"],
    "notes": ["Notes", "Internal notes", "Internal comments", "Comments"],
    "phone": ["Phone", "Phone number", "Contact number", "Contact"],
    "postcode": ["Postcode", "Postal code", "ZIP or postal code", "ZIP"],
    "reference": ["Reference", "Reference number", "Ref. number", "Ref."],
}
LINKS = {
    "history": ["Account history", "Account history log", "Account activity log", "Account activity"],
    "settings": ["Account settings", "Account preferences", "My account preferences", "My account"],
    "guide": ["User guide", "User guide and help", "Help guide", "Help"],
}
VALUES = {
    "total": ["Total", "Total amount", "Amount", "Amount due"],
    "waiting": ["Waiting", "Waiting items", "Items pending", "Pending"],
    "overdue": ["Overdue", "Overdue items", "Late items", "Late"],
    "average": ["Average", "Average value", "Mean value", "Mean"],
    "yearly": ["This year", "Total this year", "Year total", "Year to date"],
}
KINDS = {"button": BUTTONS, "field": FIELDS, "link": LINKS, "value": VALUES}
SECTIONS = ["Overview", "Details", "Tools", "More"]
# One change to the whole application in every other release. It reaches half the pages a release late.
SWEEPS = {1: "button", 3: "field", 5: "value", 7: "link", 9: "theme"}
REWORDED, MOVED, RENAMED, REMOVED = 0.12, 0.08, 0.02, 0.01  # each control's chances in each release


@dataclass(frozen=True)
class Control:
    page: str
    kind: str
    key: str
    section: int
    place: float
    wording: int = 0
    own_name: str = ""  # a name that follows no rule
    removed: bool = False

    @property
    def name(self) -> str:
        return f"{self.page}_{self.key}"

    @property
    def label(self) -> str:
        return KINDS[self.kind][self.key][self.wording].format(self.page.removesuffix("s"))

    def call(self) -> tuple[str, str]:
        """The locator that the test has, and what it does with it."""
        return {
            "button": (f'get_by_test_id("btn-{self.page}-{self.key}")', "click"),
            "field": (f'locator("#id_{self.page}_{self.key}")', "enter"),
            "link": (f'get_by_role("link", name="{self.label}", exact=True)', "click"),
            "value": (f'locator(".stat-{self.page}-{self.key}")', "read"),
        }[self.kind]

    def html(self, swept: set[str], rng: random.Random) -> str:
        new, label, style = self.kind in swept, escape(self.label), "ui-" * ("theme" in swept)
        mark, both = f"data-is={self.name}", f"{self.page}-{self.key}"
        if self.kind == "button":
            name = self.own_name or f"{'action' if new else 'btn'}-{both}"
            return f"<button {mark} type=button class={style}button data-testid={name}>{label}</button>"
        if self.kind == "field":
            name = self.own_name or f"{'field' if new else 'id'}_{self.name}"
            return f"<div class={style}row><label for={name}>{label}</label> <input {mark} id={name}></div>"
        if self.kind == "value":
            name = self.own_name or f"{'metric' if new else 'stat'}-{both}"
            return (
                f"<div class={style}tile><span>{label}</span> <b {mark} class={name}>{rng.randrange(10, 900)}</b></div>"
            )
        return f"<button {mark} type=button>{label}</button>" if new else f"<a {mark} href=/{self.key}>{label}</a>"


def first_release(rng: random.Random) -> list[Control]:
    homes = {"value": 0, "field": 1, "button": 2, "link": 3}
    return [Control(p, kind, key, homes[kind], rng.random()) for p in PAGES for kind in KINDS for key in KINDS[kind]]


def next_release(controls: list[Control], rng: random.Random) -> list[Control]:
    def changed(control: Control) -> Control:
        if rng.random() < REWORDED:
            control = replace(control, wording=min(control.wording + 1, 3))
        if rng.random() < MOVED:
            control = replace(control, section=rng.randrange(len(SECTIONS)), place=rng.random())
        if rng.random() < RENAMED:
            control = replace(
                control, own_name=f"{rng.choice(['main', 'side', 'top'])}-{rng.choice('abcdefgh')}{control.key[:2]}"
            )
        return replace(control, removed=True) if rng.random() < REMOVED else control

    return [changed(control) for control in controls]


def html_of(page: str, controls: list[Control], release: int, rng: random.Random) -> str:
    late = PAGES.index(page) % 2
    swept = {kind for at, kind in SWEEPS.items() if at + late <= release}
    own = sorted((control for control in controls if control.page == page), key=lambda control: control.place)
    # Where a control was removed, something else of its kind stands.
    decoys = {
        "button": "<button type=button class=button>Archive all</button>",
        "field": "<div class=row><label>Discount <input></label></div>",
        "link": "<a href=/upgrade>Upgrade plan</a>",
        "value": "<div class=tile><span>Visitors</span> <b>7</b></div>",
    }
    tag = "article" if "theme" in swept else "section"
    parts = (
        f"<{tag}><h2>{title}</h2>"
        + " ".join(decoys[c.kind] if c.removed else c.html(swept, rng) for c in own if c.section == at)
        + f"</{tag}>"
        for at, title in enumerate(SECTIONS)
    )
    menu = " ".join(f"<a href=/{other}>{other.title()}</a>" for other in PAGES)
    return f"<title>{page.title()}</title><nav>{menu}</nav><main><h1>{page.title()}</h1>{''.join(parts)}</main>"
