"""A fleet list on AG Grid Community, moved from 22 to 33 as the upgrade guides say."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def release(number):
    return Release(number, npm=[f"ag-grid-community@{number}"], build="cp $VERSION.html index.html")


def cell(row, column):
    return f'.ag-row[row-index="{row}"] [col-id="{column}"]'


def head(column):
    return f'.ag-header-cell[col-id="{column}"]'


def floating(nth):
    return f".ag-floating-filter-body input:visible >> nth={nth}"


def funnel(nth):
    return f".ag-floating-filter-button button:visible >> nth={nth}"


def fleet(tab, version):
    tab.goto("/")
    tab.get_by_text("FL-225").wait_for()
    tab.wait_for_timeout(200)


def paged(tab, version):
    fleet(tab, version)
    tab.get_by_role("button", name="Next").click()
    tab.get_by_text("FL-243").wait_for()
    tab.locator(cell(7, "depot")).dblclick()
    tab.locator(cell(7, "depot") + " input").wait_for()
    tab.wait_for_timeout(400)


def filtering(tab, version):
    fleet(tab, version)
    tab.locator(funnel(2)).click()
    tab.locator(".ag-filter input:visible").first.fill("Leeds")
    tab.locator(".ag-filter").get_by_text("OR", exact=True).wait_for()


def status(tab, version):
    fleet(tab, version)
    tab.locator(cell(1, "state")).dblclick()
    tab.wait_for_timeout(300)


def same(use, selector, **more):
    return Target(use, selector, selector, **more)


APPLICATION = Application(
    release("22.1.1"),
    release("33.0.4"),
    [
        Screen(
            "fleet",
            fleet,
            [
                same("enter", "input[type=search]"),
                same("click", "button:text-is('Export CSV')"),
                Target(
                    "click", ".ag-header-select-all:visible .ag-icon:visible", ".ag-header-select-all:visible input"
                ),
                Target(
                    "click",
                    cell(1, "code") + " .ag-selection-checkbox",
                    '.ag-row[row-index="1"] .ag-selection-checkbox input',
                ),
                Target(
                    "click",
                    cell(4, "code") + " .ag-selection-checkbox",
                    '.ag-row[row-index="4"] .ag-selection-checkbox input',
                ),
                same("click", head("kind") + " .ag-header-cell-text"),
                same("click", head("miles") + " .ag-header-cell-text"),
                Target("click", head("depot") + " .ag-header-cell-menu-button", funnel(2)),
                Target("click", head("state") + " .ag-header-cell-menu-button", funnel(4)),
                same("click", ".ag-header-expand-icon:visible"),
                same("see", ".ag-header-group-text:text-is('Usage')"),
                same("see", head("actions") + " .ag-header-cell-text"),
                same("list", ".ag-header-cell-text:visible"),
                same("enter", floating(0)),
                same("enter", floating(2)),
                same("enter", floating(3)),
                same("click", funnel(1)),
                same("click", funnel(3)),
                same("click", cell(2, "code") + " a"),
                same("read", cell(0, "depot")),
                same("read", cell(3, "miles")),
                same("read", cell(4, "state")),
                same("click", cell(2, "insured") + " input"),
                same("click", cell(5, "insured") + " input"),
                same("click", cell(1, "actions") + " button >> nth=0"),
                same("click", cell(3, "actions") + " button >> nth=1"),
                same("list", ".ag-center-cols-container .ag-row"),
                same("list", '.ag-center-cols-container [col-id="depot"]'),
                same("read", '.ag-floating-bottom [col-id="miles"]'),
                same("see", '.ag-floating-bottom [col-id="kind"]'),
                same("read", ".ag-paging-row-summary-panel"),
                Target("click", ".ag-paging-button button >> nth=2", ".ag-paging-button >> nth=2"),
            ],
        ),
        Screen(
            "paged",
            paged,
            [
                Target("click", ".ag-paging-button button", ".ag-paging-button", each=2),
                Target("click", ".ag-paging-button button >> nth=3", ".ag-paging-button >> nth=3"),
                Target("read", "[ref=lbCurrent]", "[data-ref=lbCurrent]"),
                Target("read", "[ref=lbTotal]", "[data-ref=lbTotal]"),
                Target("read", "[ref=lbRecordCount]", "[data-ref=lbRecordCount]"),
                same("enter", cell(7, "depot") + " input"),
                same("read", cell(9, "kind")),
                same("click", cell(10, "code") + " a"),
                same("click", cell(11, "actions") + " button >> nth=0"),
            ],
        ),
        Screen(
            "filter",
            filtering,
            [
                Target("enter", ".ag-filter select", ".ag-filter [role=combobox]", each=2),
                Target("enter", ".ag-filter input[type=text]:visible", ".ag-filter input[type=text]:visible", each=2),
                same("click", ".ag-filter input[type=radio]", each=2),
                same("click", ".ag-filter-apply-panel button:has-text('Reset')"),
                same("click", ".ag-filter-apply-panel button:has-text('Apply')"),
                same("click", "button:text-is('Clear filters')"),
            ],
        ),
        Screen(
            "status",
            status,
            [
                Target("enter", cell(1, "state") + " select", cell(1, "state") + " [role=combobox]"),
                same("read", cell(1, "miles")),
                same("enter", floating(4)),
            ],
        ),
    ],
)
