"""Wholesale orders on an early PrimeVue 3, moved to 4 as the migration guide says."""

from benchmarks.corpus.application import Application, Release, Screen, Target

BUILD = "cp $VERSION.html index.html"


def orders(tab, version):
    tab.goto("/")
    tab.get_by_text("SO-3105").wait_for()


def menu(tab, version):
    orders(tab, version)
    tab.get_by_role("button", name="Send picking list").click()
    tab.locator("tbody button:has(.pi-ellipsis-v)").nth(1).click()
    tab.get_by_text("Print label").wait_for()
    tab.wait_for_timeout(400)


def options(tab, version):
    orders(tab, version)
    tab.locator(".p-toolbar").get_by_text("Any status").click()
    tab.get_by_role("option", name="Packed").wait_for()
    tab.wait_for_timeout(300)


def dialog(tab, version):
    orders(tab, version)
    tab.get_by_role("button", name="New order").click()
    tab.locator("#reference").wait_for()
    tab.wait_for_timeout(400)


def delivery(tab, version):
    tab.goto("/?de")
    tab.get_by_text("Übernehmen").wait_for()


def same(use, selector, **more):
    return Target(use, selector, selector, **more)


def button(words):
    return f"button:has-text('{words}')"


def row(label):
    return f".row:has(> label:text-is('{label}')) "


APPLICATION = Application(
    Release("3.9.1", npm=["primevue@3.9.1", "vue@3.2.26", "primeicons@5.0.0"], build=BUILD),
    Release("4.2.5", npm=["primevue@4.2.5", "@primevue/themes@4.2.5", "vue@3.5.13", "primeicons@7.0.0"], build=BUILD),
    [
        Screen(
            "orders",
            orders,
            [
                Target("click", ".p-menubar a:has-text('Stock')", ".p-menubar a:has-text('Stock')"),
                same("enter", ".p-menubar-end input"),
                same("read", ".p-message-text"),
                Target("click", ".p-message-close", ".p-message-close-button"),
                same("click", button("New order")),
                Target("click", ".p-splitbutton-menubutton", ".p-splitbutton-dropdown"),
                Target("click", ".p-toolbar .p-dropdown", ".p-toolbar .p-select"),
                Target("click", ".p-inputswitch", ".p-toggleswitch input"),
                same("click", "[role=tab] >> nth=1"),
                Target("click", "thead .p-checkbox-box", "thead .p-checkbox-input"),
                Target("click", "tbody .p-checkbox-box >> nth=2", "tbody .p-checkbox-input >> nth=2"),
                same("click", "th:has-text('Total')"),
                same("list", "tbody tr"),
                same("read", "tbody tr >> nth=3 >> td >> nth=4"),
                Target("read", ".p-tag-value >> nth=1", ".p-tag-label >> nth=1"),
                same("click", "button:has(.pi-pencil) >> nth=1"),
                same("click", "button:has(.pi-trash) >> nth=3"),
                same("click", "button:has(.pi-ellipsis-v) >> nth=4"),
                same("read", ".p-paginator-current"),
                same("click", ".p-paginator-page >> nth=2"),
                same("click", ".p-paginator-next"),
                same("click", ".p-paginator-last"),
                Target("click", ".p-paginator .p-dropdown", ".p-paginator .p-select"),
            ],
        ),
        Screen(
            "menu",
            menu,
            [
                same("click", ".p-menu a", each=2),
                same("list", ".p-menu a"),
                same("see", ".p-toast-summary"),
                same("read", ".p-toast-detail"),
                Target("click", ".p-toast-icon-close", ".p-toast-close-button"),
            ],
        ),
        Screen(
            "options",
            options,
            [
                same("click", "[role=option] >> nth=1"),
                same("click", "[role=option] >> nth=2"),
                same("list", "[role=option]"),
            ],
        ),
        Screen(
            "dialog",
            dialog,
            [
                same("see", ".p-dialog-title"),
                Target("click", ".p-dialog-header-maximize", ".p-dialog-maximize-button"),
                Target("click", ".p-dialog-header-close", ".p-dialog-close-button"),
                Target("click", ".p-dialog .p-dropdown", ".p-dialog .p-select"),
                same("enter", "#reference"),
                same("enter", row("Cases") + "input"),
                Target("click", ".p-inputnumber-button-up", ".p-inputnumber-increment-button"),
                same("enter", row("Due") + "input"),
                Target("click", ".p-datepicker-trigger", ".p-datepicker-dropdown"),
                Target("click", ".p-radiobutton-box >> nth=1", ".p-radiobutton-input >> nth=1"),
                Target("click", ".p-dialog .p-inputswitch", ".p-dialog .p-toggleswitch input"),
                same("enter", "textarea"),
                Target("click", ".p-dialog .p-checkbox-box", ".p-dialog .p-checkbox-input"),
                same("click", ".p-dialog-footer button", each=2),
            ],
        ),
        Screen(
            "delivery",
            delivery,
            [
                same("click", ".p-breadcrumb a", each=2),
                Target("click", ".p-panel-toggler", ".p-panel-header-actions button"),
                same("enter", row("Anschrift") + "input"),
                same("click", ".p-multiselect"),
                Target("click", ".p-selectbutton [role=button] >> nth=1", ".p-selectbutton button >> nth=1"),
                Target("click", ".p-inputswitch", ".p-toggleswitch input"),
                Target("click", ".p-rating-cancel", None),
                Target("click", ".p-rating-icon >> nth=4", ".p-rating-option >> nth=3"),
                same("enter", ".p-password input"),
                Target("click", ".p-password .pi-eye", ".p-password svg"),
                Target("click", ".p-datepicker-next", ".p-datepicker-next-button"),
                Target("read", ".p-datepicker-month", ".p-datepicker-select-month"),
                same("click", "td > span:text-is('22')"),
                same("click", button("Löschen")),
                same("click", button("Übernehmen")),
            ],
            language="de",
        ),
    ],
)
