"""A van fleet's desk on Ant Design 3, moved to 5 as the migration guides say: new forms, icons and menus."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def fleet(tab, version):
    tab.goto("/")
    tab.get_by_text("VN-213").wait_for()


def row_menu(tab, version):
    fleet(tab, version)
    tab.get_by_role("button", name="Sync").click()
    tab.get_by_role("button", name="More").nth(1).click()
    tab.get_by_text("Service history").wait_for()
    tab.wait_for_timeout(500)


def booking(tab, version):
    fleet(tab, version)
    tab.get_by_role("button", name="Book a service").click()
    tab.locator(".ant-modal-footer .ant-btn-primary").click()
    tab.get_by_text("Enter the number plate").wait_for()
    tab.locator(".ant-modal .ant-select").click()
    tab.wait_for_timeout(500)


def booking_ja(tab, version):
    tab.goto("/?ja")
    tab.locator(".ant-modal-footer .ant-btn-primary").click()
    tab.get_by_text("車両番号を入力してください").wait_for()
    tab.wait_for_timeout(500)


APPLICATION = Application(
    Release(
        "3.26.20",
        npm=["antd@3.26.20", "moment@2.29.4", "react@16.14.0", "react-dom@16.14.0", "htm@3.1.1"],
        build="cp $VERSION.html index.html",
    ),
    Release(
        "5.21.6",
        npm=[
            "antd@5.21.6",
            "dayjs@1.11.13",
            "@ant-design/icons@5.5.1",
            "react@18.3.1",
            "react-dom@18.3.1",
            "htm@3.1.1",
        ],
        build="cp $VERSION.html index.html",
    ),
    [
        Screen(
            "fleet",
            fleet,
            [
                Target("click", ".ant-menu-item:has-text('Routes')", ".ant-menu-item:has-text('Routes')"),
                Target("click", ".ant-page-header-back-button", "button:has(.anticon-arrow-left)"),
                Target("see", ".ant-page-header-heading-title", "h4"),
                Target("click", "button:has-text('Sync')", "button:has-text('Sync')"),
                Target("click", "button:has-text('Book a service')", "button:has-text('Book a service')"),
                Target("read", ".ant-alert-message", ".ant-alert-message"),
                Target("click", ".ant-alert-close-icon", ".ant-alert-close-icon"),
                Target("read", ".ant-statistic-content-value", ".ant-statistic-content-value"),
                Target("enter", ".ant-input-search input", ".ant-input-search input"),
                Target("click", ".ant-input-search-button", ".ant-input-search-button"),
                Target(
                    "click",
                    ".ant-select-selection >> nth=0",
                    ".ant-select-selector >> nth=0",
                    also="input[role=combobox]",
                ),
                Target(
                    "click",
                    ".ant-checkbox-wrapper:has-text('Electric only') input",
                    ".ant-checkbox-wrapper:has-text('Electric only') input",
                ),
                Target("click", "[role=tab]:has-text('Trailers')", "[role=tab]:has-text('Trailers')"),
                Target("list", "[role=tab]", "[role=tab]"),
                Target("click", "thead input[type=checkbox]", "thead input[type=checkbox]"),
                Target(
                    "click",
                    ".ant-table-row input[type=checkbox] >> nth=2",
                    ".ant-table-row input[type=checkbox] >> nth=2",
                ),
                Target(
                    "click",
                    "th:has-text('Mileage') .ant-table-column-sorters",
                    "th:has-text('Mileage') .ant-table-column-sorters",
                ),
                Target("click", "th .anticon-filter", ".ant-table-filter-trigger"),
                Target("click", "a:text-is('VN-212')", "a:text-is('VN-212')"),
                Target("read", ".ant-tag >> nth=1", ".ant-tag >> nth=1"),
                Target("read", ".ant-table-row >> nth=2 >> td >> nth=3", ".ant-table-row >> nth=2 >> td >> nth=3"),
                Target("click", ".ant-table-row .ant-switch", ".ant-table-row .ant-switch", each=2),
                Target("click", "button:has(.anticon-edit) >> nth=1", "button:has(.anticon-edit) >> nth=1"),
                Target("click", "button:has(.anticon-delete)", "button:has(.anticon-delete)", each=2),
                Target("click", "button:has-text('More') >> nth=3", "button:has-text('More') >> nth=3"),
                Target("list", ".ant-table-row", ".ant-table-row"),
                Target("read", ".ant-pagination-total-text", ".ant-pagination-total-text"),
                Target("click", ".ant-pagination-item-3", ".ant-pagination-item-3"),
                Target("click", ".ant-pagination-next a", ".ant-pagination-next button"),
                Target(
                    "enter", ".ant-pagination-options-quick-jumper input", ".ant-pagination-options-quick-jumper input"
                ),
            ],
        ),
        Screen(
            "row_menu",
            row_menu,
            [
                Target("click", ".ant-dropdown-menu-item:visible", ".ant-dropdown-menu-item:visible", each=2),
                Target("list", ".ant-dropdown-menu-item:visible", ".ant-dropdown-menu-item:visible"),
                Target("see", ".ant-notification-notice-message", ".ant-notification-notice-message"),
                Target("read", ".ant-notification-notice-description", ".ant-notification-notice-description"),
                Target("click", ".ant-notification-notice-close", ".ant-notification-notice-close"),
            ],
        ),
        Screen(
            "booking",
            booking,
            [
                Target("see", ".ant-modal-title", ".ant-modal-title"),
                Target("click", ".ant-modal-close", ".ant-modal-close"),
                Target("enter", "#plate", "#plate"),
                Target("read", ".ant-form-explain", ".ant-form-item-explain-error"),
                Target("click", ".ant-select-dropdown-menu-item", ".ant-select-item-option", each=2),
                Target("list", ".ant-select-dropdown-menu-item", ".ant-select-item-option"),
                Target("enter", ".ant-input-number-input", ".ant-input-number-input"),
                Target("enter", ".ant-modal textarea", ".ant-modal textarea"),
                Target("click", ".ant-modal-footer button", ".ant-modal-footer button", each=2),
            ],
        ),
        Screen(
            "booking_ja",
            booking_ja,
            [
                Target("see", ".ant-modal-title", ".ant-modal-title"),
                Target("click", ".ant-modal-close", ".ant-modal-close"),
                Target("enter", "#plate", "#plate"),
                Target("read", ".ant-form-explain", ".ant-form-item-explain-error"),
                Target("click", ".ant-modal .ant-select-selection", ".ant-modal .ant-select-selector", also="#depot"),
                Target("click", ".ant-calendar-picker-input", ".ant-picker input"),
                Target("enter", ".ant-input-number-input", ".ant-input-number-input"),
                Target("click", ".ant-radio-input", ".ant-radio-input", each=2),
                Target("click", ".ant-modal .ant-switch", ".ant-modal .ant-switch"),
                Target("enter", ".ant-modal textarea", ".ant-modal textarea"),
                Target("click", ".ant-modal-footer button", ".ant-modal-footer button", each=2),
            ],
            language="ja",
        ),
    ],
)
