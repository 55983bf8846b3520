"""A campsite's bookings on Vuetify 1.5, moved to 3 as the upgrade guides say, with the new default icons."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def arrivals(tab, version):
    tab.goto("/")
    tab.get_by_text("B-513").wait_for()
    tab.wait_for_timeout(500)


def dialog(tab, version):
    arrivals(tab, version)
    tab.get_by_role("button", name="New booking").click()
    tab.get_by_role("button", name="Book", exact=True).click()
    tab.get_by_text("The plate is required").wait_for()
    tab.wait_for_timeout(500)


def menu(tab, version):
    arrivals(tab, version)
    tab.get_by_role("button", name="Check in").nth(1).click()
    tab.locator(".v-toolbar button").last.click()
    tab.get_by_text("Close season").wait_for()
    tab.wait_for_timeout(500)


def arrivals_de(tab, version):
    tab.goto("/?de")
    tab.get_by_text("B-513").wait_for()
    tab.wait_for_timeout(500)


APPLICATION = Application(
    Release(
        "1.5.24", npm=["vuetify@1.5.24", "vue@2.6.14", "material-icons@1.13.12"], build="cp $VERSION.html index.html"
    ),
    Release("3.7.4", npm=["vuetify@3.7.4", "vue@3.5.12", "@mdi/font@7.4.47"], build="cp $VERSION.html index.html"),
    [
        Screen(
            "arrivals",
            arrivals,
            [
                Target("click", ".v-toolbar__side-icon", ".v-app-bar-nav-icon"),
                Target("see", ".v-toolbar__title", ".v-toolbar-title__placeholder"),
                Target("click", "a[href='/map']", "a[href='/map']"),
                Target("click", ".v-toolbar button >> nth=-1", ".v-toolbar button >> nth=-1"),
                Target("read", ".v-alert > div", ".v-alert__content"),
                Target("click", ".v-alert__dismissible", ".v-alert__close button"),
                Target("click", ".v-tabs__item >> nth=1", ".v-tab >> nth=1"),
                Target("list", ".v-tabs__item", ".v-tab"),
                Target("enter", "main .bar .v-text-field input >> nth=0", "main .bar .v-text-field input >> nth=0"),
                Target("click", "main .bar .v-select .v-input__slot >> nth=0", "main .bar .v-select .v-field"),
                Target("click", ".v-input--switch input", ".v-switch input"),
                Target("click", ".v-chip__close", ".v-chip__close"),
                Target("click", "button:has-text('New booking')", "button:has-text('New booking')"),
                Target("click", "thead input", "thead input"),
                Target("click", "main tbody input >> nth=2", "main tbody input >> nth=2"),
                Target("click", "th:has-text('Nights')", "th:has-text('Nights')"),
                Target("read", "main tbody tr >> nth=1 >> td >> nth=4", "main tbody tr >> nth=1 >> td >> nth=4"),
                Target("click", "main tbody .v-icon:text-is('edit')", "main tbody .mdi-pencil", each=2),
                Target("click", "main tbody .v-icon:text-is('delete') >> nth=2", "main tbody .mdi-delete >> nth=2"),
                Target("click", "main tbody button >> nth=3", "main tbody button >> nth=3"),
                Target("list", "main tbody tr", "main tbody tr"),
                Target("click", ".v-datatable__actions .v-input__slot", ".v-data-table-footer .v-field"),
                Target("read", ".v-datatable__actions__pagination", ".v-data-table-footer__info > div"),
                Target("click", ".v-datatable__actions button >> nth=-1", ".v-pagination__next button"),
            ],
        ),
        Screen(
            "dialog",
            dialog,
            [
                Target("see", ".v-card__title", ".v-card-title"),
                Target("enter", ".v-dialog .v-text-field input >> nth=0", ".v-dialog .v-text-field input >> nth=0"),
                Target("read", ".v-dialog .v-messages__message", ".v-dialog .v-messages__message"),
                Target("enter", ".v-autocomplete input", ".v-autocomplete input"),
                Target("click", "input[type=radio]", "input[type=radio]", each=2),
                Target("click", ".v-dialog input[type=checkbox]", ".v-dialog input[type=checkbox]"),
                Target("enter", "textarea", "textarea"),
                Target("click", ".v-date-picker-header > button", ".v-date-picker-controls__month button", each=2),
                Target("click", ".v-date-picker-title__year", ".v-date-picker-controls__mode-btn"),
                Target("click", ".v-date-picker-header__value button", ".v-date-picker-controls__month-btn"),
                Target("read", ".v-date-picker-title__date > div", ".v-date-picker-header__content"),
                Target(
                    "click", ".v-date-picker-table button:has-text('21')", ".v-date-picker-month button:has-text('21')"
                ),
                Target("click", ".v-card__actions button", ".v-card-actions button", each=2),
            ],
        ),
        Screen(
            "menu",
            menu,
            [
                Target("click", ".menuable__content__active .v-list__tile", ".v-menu .v-list-item", each=2),
                Target("list", ".menuable__content__active .v-list__tile", ".v-menu .v-list-item"),
                Target("read", ".v-snack__content", ".v-snackbar__content"),
                Target("click", "button:has-text('Undo')", "button:has-text('Undo')"),
            ],
        ),
        Screen(
            "arrivals_de",
            arrivals_de,
            [
                Target("click", "a[href='/map']", "a[href='/map']"),
                Target("click", ".v-alert__dismissible", ".v-alert__close button"),
                Target("click", ".v-tabs__item >> nth=2", ".v-tab >> nth=2"),
                Target("enter", "main .bar .v-text-field input >> nth=0", "main .bar .v-text-field input >> nth=0"),
                Target("click", "main .bar .v-select .v-input__slot >> nth=0", "main .bar .v-select .v-field"),
                Target("click", ".v-input--switch input", ".v-switch input"),
                Target("click", "button:has-text('Neue Buchung')", "button:has-text('Neue Buchung')"),
                Target("click", "th:has-text('Nächte')", "th:has-text('Nächte')"),
                Target("click", "main tbody button >> nth=1", "main tbody button >> nth=1"),
                Target("click", "main tbody .v-icon:text-is('delete') >> nth=0", "main tbody .mdi-delete >> nth=0"),
                Target("click", ".v-datatable__actions .v-input__slot", ".v-data-table-footer .v-field"),
                Target("read", ".v-datatable__actions__pagination", ".v-data-table-footer__info > div"),
                Target("click", ".v-datatable__actions button >> nth=-1", ".v-pagination__next button"),
            ],
            language="de",
        ),
    ],
)
