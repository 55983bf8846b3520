"""A roastery's wholesale orders on an early beta of Shoelace 2, moved to 2.20 as the changelog says."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def orders(tab, version):
    tab.goto("/")
    tab.locator("tbody sl-button button").last.wait_for()
    tab.wait_for_timeout(500)


def dialog(tab, version):
    orders(tab, version)
    tab.locator("header sl-button").first.click()
    tab.locator("sl-textarea textarea").wait_for()
    tab.wait_for_timeout(500)


def menu(tab, version):
    orders(tab, version)
    tab.locator("tbody sl-button").first.click()
    tab.locator("header sl-dropdown > sl-button").click()
    tab.get_by_text("Green stock").wait_for()
    tab.wait_for_timeout(500)


def route_select(tab, version):
    orders(tab, version)
    tab.locator(".filters sl-select").click()
    tab.get_by_text("Coast round").wait_for()
    tab.wait_for_timeout(500)


APPLICATION = Application(
    Release("2.0.0-beta.25", npm=["@shoelace-style/shoelace@2.0.0-beta.25"], build="cp $VERSION.html index.html"),
    Release("2.20.1", npm=["@shoelace-style/shoelace@2.20.1"], build="cp $VERSION.html index.html"),
    [
        Screen(
            "orders",
            orders,
            [
                Target("see", "h1", "h1"),
                Target("click", "header > sl-button button", "header > sl-button button"),
                Target("click", "header sl-dropdown > sl-button button", "header sl-dropdown > sl-button button"),
                Target("click", "header sl-button a", "header sl-button a"),
                Target("click", "header > sl-icon-button button", "header > sl-icon-button button"),
                Target("read", "sl-alert strong", "sl-alert strong"),
                Target("click", "sl-alert[open] button", "sl-alert[open] button"),
                Target("enter", ".filters > sl-input input", ".filters > sl-input input"),
                Target("click", ".filters > sl-input .input__clear", ".filters > sl-input .input__clear"),
                Target("click", ".filters sl-select", ".filters sl-select"),
                Target("click", "sl-switch label", "sl-switch label"),
                Target("click", ".filters > sl-tag button", ".filters > sl-tag button"),
                Target("click", "sl-button-group button", "sl-button-group button", each=2),
                Target("click", "sl-tab[panel=roasted]", "sl-tab[panel=roasted]"),
                Target("click", "sl-tab[panel=drafts] button", "sl-tab[panel=drafts] button"),
                Target("list", "sl-tab", "sl-tab"),
                Target("click", "tbody sl-checkbox label", "tbody sl-checkbox label", each=2),
                Target("read", "tbody tr >> nth=1 >> td >> nth=2", "tbody tr >> nth=1 >> td >> nth=2"),
                Target("read", "sl-badge >> nth=2", "sl-badge >> nth=2"),
                Target("click", "sl-icon-button[name=pencil] button", "sl-icon-button[name=pencil] button", each=2),
                Target("click", "sl-icon-button[name=trash] button", "sl-icon-button[name=trash] button", each=2),
                Target("click", "tbody sl-button button >> nth=1", "tbody sl-button button >> nth=1"),
                Target("list", "tbody tr", "tbody tr"),
                Target("see", "sl-card div[slot=header]", "sl-card div[slot=header]"),
                Target("read", "sl-card b", "sl-card b"),
                Target("click", "sl-card button", "sl-card button"),
                Target("click", "sl-details [part=header]", "sl-details [part=header]"),
                Target("click", "sl-rating [part=base] >> nth=0", "sl-rating [part=base] >> nth=0"),
            ],
        ),
        Screen(
            "dialog",
            dialog,
            [
                Target("see", "sl-dialog [part=title]", "sl-dialog [part=title]"),
                Target("click", "sl-dialog .dialog__close button", "sl-dialog .dialog__close button"),
                Target("enter", "sl-input[name=account] input", "sl-input[name=account] input"),
                Target("see", "sl-input [slot=help-text]", "sl-input[name=account] [part=form-control-help-text]"),
                Target("enter", "sl-input[name=kilos] input", "sl-input[name=kilos] input"),
                Target("enter", "sl-input[name=pin] input", "sl-input[name=pin] input"),
                Target("click", ".input__password-toggle", ".input__password-toggle"),
                Target("click", "sl-dialog sl-select", "sl-dialog sl-select"),
                Target("click", "sl-radio", "sl-radio", each=2),
                Target("click", "sl-dialog sl-checkbox label", "sl-dialog sl-checkbox label"),
                Target("enter", "sl-textarea textarea", "sl-textarea textarea"),
                Target("click", "sl-button[slot=footer] button", "sl-button[slot=footer] button", each=2),
            ],
        ),
        Screen(
            "menu",
            menu,
            [
                Target("click", "header sl-menu-item", "header sl-menu-item", each=3),
                Target("list", "header sl-menu-item", "header sl-menu-item"),
                Target("read", ".packed > span", ".packed > span"),
                Target("click", ".packed > sl-button button", ".packed > sl-button button"),
                Target("click", ".packed sl-icon-button button", ".packed sl-icon-button button"),
            ],
        ),
        Screen(
            "route_select",
            route_select,
            [
                Target("click", ".filters sl-menu-item", ".filters sl-option", each=3),
                Target("list", ".filters sl-menu-item", ".filters sl-option"),
            ],
        ),
    ],
)
