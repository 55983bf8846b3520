"""Room bookings on Quasar 0.17, moved to 2 as the upgrade guides say."""

from benchmarks.corpus.application import Application, Release, Screen, Target

BUILD = "cp $VERSION.html index.html"


def bookings(tab, version):
    tab.goto("/")
    tab.get_by_text("BK-705").wait_for()
    tab.wait_for_timeout(300)


def menu(tab, version):
    bookings(tab, version)
    tab.get_by_text("Send reminders").click()
    tab.get_by_text("Front desk").click()
    tab.get_by_text("Sign out").wait_for()
    tab.wait_for_timeout(500)


def options(tab, version):
    bookings(tab, version)
    tab.locator(".q-select:visible").first.click()
    tab.locator(".q-item", has_text="Dome").wait_for()
    tab.wait_for_timeout(400)


def dialog(tab, version):
    bookings(tab, version)
    tab.get_by_text("Book a room").click()
    tab.get_by_text("New booking").wait_for()
    tab.wait_for_timeout(500)


def supplies(tab, version):
    tab.goto("/?ja")
    tab.get_by_text("トナー").wait_for()


def same(use, selector, **more):
    return Target(use, selector, selector, **more)


def button(words):
    return f"button:has-text('{words}')"


APPLICATION = Application(
    Release("0.17.20", npm=["quasar-framework@0.17.20", "vue@2.5.22", "material-icons@1.13.12"], build=BUILD),
    Release("2.17.4", npm=["quasar@2.17.4", "vue@3.5.13", "material-icons@1.13.12"], build=BUILD),
    [
        Screen(
            "bookings",
            bookings,
            [
                same("click", "header button", each=2),
                Target("read", "header .q-chip", "header .q-badge"),
                Target("see", ".q-toolbar-title", ".q-toolbar__title"),
                same("click", button("Front desk")),
                same("click", "aside .q-item >> nth=1"),
                same("list", "aside .q-item"),
                Target("read", ".q-alert-content > div >> nth=0", ".q-banner__content"),
                same("click", button("Dismiss")),
                same("click", ".q-tab >> nth=1"),
                same("click", ".q-tab >> nth=2"),
                same("enter", "input[type=search]"),
                same("click", ".q-select:visible >> nth=0"),
                same("click", ".q-toggle:visible"),
                same("click", button("Book a room")),
                same("click", "thead .q-checkbox"),
                same("click", "tbody .q-checkbox >> nth=2"),
                same("click", "th:has-text('Seats')"),
                same("list", "tbody tr"),
                same("read", "tbody tr >> nth=1 >> td >> nth=2"),
                same("read", "tbody tr >> nth=3 >> td >> nth=4"),
                same("click", button("edit") + " >> nth=1"),
                same("click", button("delete") + " >> nth=4"),
                Target("click", ".q-table-bottom .q-select", ".q-table__bottom .q-select"),
                Target("read", ".q-table-bottom-item >> nth=-1", ".q-table__bottom-item >> nth=-1"),
                same("click", button("chevron_right")),
            ],
        ),
        Screen(
            "menu",
            menu,
            [
                same("click", ".q-item:has-text('Preferences')"),
                same("click", ".q-item:has-text('Sign out')"),
                same("read", ":text-is('5 reminders were sent')"),
                same("click", button("Undo")),
            ],
        ),
        Screen(
            "options",
            options,
            [
                Target("click", ".q-popover .q-item >> nth=1", "[role=option] >> nth=1"),
                Target("click", ".q-popover .q-item >> nth=3", "[role=option] >> nth=3"),
                Target("list", ".q-popover .q-item", "[role=option]"),
            ],
        ),
        Screen(
            "dialog",
            dialog,
            [
                same("see", ":text-is('New booking')"),
                Target("click", ".modal " + button("close"), ".q-dialog " + button("close")),
                Target("enter", ".modal .q-input input >> nth=0", "input[aria-label=Title]"),
                same("read", ":text-is('A title is required')"),
                same("enter", "input[type=number]"),
                same("see", ":text-is('At most 40')"),
                Target("click", ".modal .q-select", ".q-dialog .q-select"),
                same("click", ".q-radio >> nth=1"),
                Target("click", ".modal .q-checkbox", ".q-dialog .q-checkbox"),
                Target("click", ".modal .q-toggle", ".q-dialog .q-toggle"),
                Target("enter", "textarea.q-input-area", "textarea"),
                Target("click", ".modal " + button("Cancel"), ".q-dialog " + button("Cancel")),
                same("click", button("Confirm")),
            ],
        ),
        Screen(
            "supplies",
            supplies,
            [
                same("see", ":text-is('備品一覧')"),
                same("enter", "input[type=search]"),
                same("click", "th:has-text('在庫数')"),
                same("read", "tbody tr >> nth=2 >> td >> nth=1"),
                same("click", button("発注") + " >> nth=3"),
                Target("read", ".q-table-bottom-item >> nth=-1", ".q-table__bottom-item >> nth=-1"),
                Target("click", ".q-table-bottom button >> nth=-1", ".q-table__bottom button >> nth=-1"),
                same("enter", ".q-card .q-input input"),
                same("click", ".q-card .q-select"),
                Target("click", ".q-datetime-arrow >> nth=0", ".q-date__arrow button >> nth=0"),
                Target("click", ".q-datetime-arrow >> nth=1", ".q-date__arrow button >> nth=1"),
                Target(
                    "click", ".q-datetime-days > div:has-text('22')", ".q-date__calendar-days button:has-text('22')"
                ),
                same("click", ".q-toggle"),
                same("click", ".q-checkbox"),
                same("click", ".q-card " + button("申請する")),
                same("click", button("下書き保存")),
            ],
            language="ja",
        ),
    ],
)
