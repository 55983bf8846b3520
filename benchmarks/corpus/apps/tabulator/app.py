"""A cold store's stock on Tabulator 4, moved to 6 as the upgrade guides say: events, and the list editor."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def stock(tab, version):
    tab.goto("/")
    tab.get_by_text("South hall").wait_for()
    tab.get_by_text("L-405").wait_for()


def row_menu(tab, version):
    stock(tab, version)
    tab.get_by_text("Cod fillets").click(button="right")
    tab.get_by_text("Quarantine").wait_for()


def zone_editor(tab, version):
    stock(tab, version)
    tab.locator(".tabulator-cell[tabulator-field=zone]").nth(2).click()
    tab.locator(".tabulator-edit-select-list-item, .tabulator-edit-list-item").first.wait_for()


def second_page(tab, version):
    stock(tab, version)
    tab.locator("[data-page='2']").click()
    tab.locator(".tabulator-data-tree-control").first.click()
    tab.locator(".tabulator-header-menu-button, .tabulator-header-popup-button").first.click()
    tab.get_by_text("Hide column").wait_for()


APPLICATION = Application(
    Release("4.6.3", npm=["tabulator-tables@4.6.3"], build="cp $VERSION.html index.html"),
    Release("6.3.1", npm=["tabulator-tables@6.3.1"], build="cp $VERSION.html index.html"),
    [
        Screen(
            "stock",
            stock,
            [
                Target("click", "button:text-is('Add pallet')", "button:text-is('Add pallet')"),
                Target("click", ".pallets .tabulator-col-title input", ".pallets .tabulator-col-title input"),
                Target("click", ".pallets .tabulator-cell input >> nth=1", ".pallets .tabulator-cell input >> nth=1"),
                Target("click", ".pallets .tabulator-cell input >> nth=3", ".pallets .tabulator-cell input >> nth=3"),
                Target(
                    "click",
                    ".tabulator-col[tabulator-field=lot] .tabulator-col-title",
                    ".tabulator-col[tabulator-field=lot] .tabulator-col-title",
                ),
                Target(
                    "click",
                    ".tabulator-col[tabulator-field=cases] .tabulator-col-title",
                    ".tabulator-col[tabulator-field=cases] .tabulator-col-title",
                ),
                Target(
                    "click",
                    ".tabulator-col[tabulator-field=value] .tabulator-arrow",
                    ".tabulator-col[tabulator-field=value] .tabulator-arrow",
                ),
                Target("click", ".tabulator-header-menu-button", ".tabulator-header-popup-button", each=2),
                Target(
                    "enter", ".tabulator-col[tabulator-field=lot] input", ".tabulator-col[tabulator-field=lot] input"
                ),
                Target(
                    "enter",
                    ".tabulator-col[tabulator-field=product] input",
                    ".tabulator-col[tabulator-field=product] input",
                ),
                Target(
                    "click", ".tabulator-col[tabulator-field=zone] input", ".tabulator-col[tabulator-field=zone] input"
                ),
                Target(
                    "enter",
                    ".tabulator-col[tabulator-field=cases] input",
                    ".tabulator-col[tabulator-field=cases] input",
                ),
                Target(
                    "click",
                    ".tabulator-col[tabulator-field=checked] input",
                    ".tabulator-col[tabulator-field=checked] input",
                ),
                Target("click", "a:text-is('L-403')", "a:text-is('L-403')"),
                Target("click", ".tabulator-cell:text-is('Butter')", ".tabulator-cell:text-is('Butter')"),
                Target(
                    "click",
                    ".tabulator-cell[tabulator-field=zone] >> nth=4",
                    ".tabulator-cell[tabulator-field=zone] >> nth=4",
                ),
                Target(
                    "click",
                    ".pallets .tabulator-table .tabulator-cell:last-of-type >> nth=0",
                    ".pallets .tabulator-table .tabulator-cell:last-of-type >> nth=0",
                ),
                Target(
                    "click",
                    ".pallets .tabulator-table .tabulator-cell:last-of-type >> nth=2",
                    ".pallets .tabulator-table .tabulator-cell:last-of-type >> nth=2",
                ),
                Target(
                    "read",
                    ".tabulator-table [tabulator-field=cases] >> nth=1",
                    ".tabulator-table [tabulator-field=cases] >> nth=1",
                ),
                Target(
                    "read", ".tabulator-footer [tabulator-field=cases]", ".tabulator-footer [tabulator-field=cases]"
                ),
                Target("list", ".pallets .tabulator-table .tabulator-row", ".pallets .tabulator-table .tabulator-row"),
                Target(
                    "list", ".tabulator-table [tabulator-field=product]", ".tabulator-table [tabulator-field=product]"
                ),
                Target("list", ".dispatches .tabulator-col", ".dispatches .tabulator-col"),
                Target("enter", ".tabulator-page-size", ".tabulator-page-size"),
                Target("click", "[data-page=next]", "[data-page=next]"),
                Target("click", "[data-page=last]", "[data-page=last]"),
                Target("click", "[data-page='2']", "[data-page='2']"),
                Target("click", ".tabulator-group-toggle", ".tabulator-group-toggle", each=2),
                Target("read", ".tabulator-group > span >> nth=0", ".tabulator-group > span >> nth=0"),
                Target(
                    "read",
                    ".tabulator-cell[tabulator-field=value] >> nth=2",
                    ".tabulator-cell[tabulator-field=value] >> nth=2",
                ),
                Target("click", ".tabulator-data-tree-control >> nth=1", ".tabulator-data-tree-control >> nth=1"),
                Target(
                    "see",
                    ".tabulator-col[tabulator-field=degrees] .tabulator-col-title",
                    ".tabulator-col[tabulator-field=degrees] .tabulator-col-title",
                ),
            ],
        ),
        Screen(
            "row_menu",
            row_menu,
            [
                Target("click", ".tabulator-menu-item", ".tabulator-menu-item", each=3),
                Target("list", ".tabulator-menu-item", ".tabulator-menu-item"),
            ],
        ),
        Screen(
            "zone_editor",
            zone_editor,
            [
                Target("click", ".tabulator-edit-select-list-item", ".tabulator-edit-list-item", each=2),
                Target("read", ".tabulator-edit-select-list-item.active", ".tabulator-edit-list-item.active"),
                Target("list", ".tabulator-edit-select-list-item", ".tabulator-edit-list-item"),
            ],
        ),
        Screen(
            "second_page",
            second_page,
            [
                Target("click", ".tabulator-menu-item", ".tabulator-menu-item", each=2),
                Target("click", "[data-page=prev]", "[data-page=prev]"),
                Target("click", "[data-page=first]", "[data-page=first]"),
                Target("read", ".tabulator-page.active", ".tabulator-page.active"),
                Target("see", ".tabulator-cell:text-is('Aisle N1')", ".tabulator-cell:text-is('Aisle N1')"),
                Target(
                    "read",
                    ".tabulator-cell[tabulator-field=degrees] >> nth=1",
                    ".tabulator-cell[tabulator-field=degrees] >> nth=1",
                ),
                Target("click", ".tabulator-data-tree-control >> nth=0", ".tabulator-data-tree-control >> nth=0"),
                Target("list", ".tabulator-cell a", ".tabulator-cell a"),
            ],
        ),
    ],
)
