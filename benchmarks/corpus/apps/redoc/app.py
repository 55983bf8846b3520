"""The reference of a parcel locker API on ReDoc 1 (Angular), moved to Redoc 2 (React)."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def reference(tab, version):
    tab.goto("/")
    tab.get_by_text("PL-20417").first.wait_for()
    tab.wait_for_timeout(500)


def booking(tab, version):
    reference(tab, version)
    menu = tab.locator("side-menu" if version == "old" else ".menu-content")
    menu.get_by_text("Parcels", exact=True).click()
    menu.get_by_text("Book a parcel").click()
    tab.get_by_text("No door is free").first.click()
    tab.wait_for_timeout(600)


def search(tab, version):
    reference(tab, version)
    tab.locator("input").first.press_sequentially("retire")
    tab.locator(".search-results li" if version == "old" else "[data-role='search:results'] li").first.wait_for()
    tab.wait_for_timeout(500)


APPLICATION = Application(
    Release("1.22.3", npm=["redoc@1.22.3"], build="cp $VERSION.html index.html"),
    Release("2.5.1", npm=["redoc@2.5.1"], build="cp $VERSION.html index.html"),
    [
        Screen(
            "reference",
            reference,
            [
                Target("enter", ".search-input-wrap input", ".search-input"),
                Target("click", "label:has-text('Rate limits')", "label:has-text('Rate limits')"),
                Target("click", "label:has-text('Authentication')", None),
                Target("click", "label:has-text('Lockers')", "label:has-text('Lockers')"),
                Target("list", ".menu-item-depth-1 > label", "label.-depth1"),
                Target("read", ".api-info-version", "h1 > span"),
                Target("click", ".openapi-button", "a:text-is('Download')"),
                Target("click", "a[href='https://lockers.example/help']", "a[href='https://lockers.example/help']"),
                Target("click", "a[href^=mailto]", "a[href^=mailto]"),
                Target("click", "a[href='/licence']", "a[href='/licence']"),
                Target("click", "a[href='/status']", "a[href='/status']"),
                Target(
                    "see",
                    "p:text-is('Book lockers and follow parcels.')",
                    "p:text-is('Book lockers and follow parcels.')",
                ),
                Target("see", "h1:has-text('Rate limits')", "h2:has-text('Rate limits')"),
                Target("see", "h1:has-text('Authentication')", None),
                Target("read", "td:has-text('X-Depot-Key')", None),
                Target("see", ".tag-info h1 >> nth=1", "[id='tag/Lockers'] h2"),
                Target("see", ".operation-header >> nth=0", "[id='operation/listParcels'] h2"),
                Target("list", ".operation-header", "[id^='operation/'] h2"),
                Target("click", "a[href='#operation/listParcels']", "a[href$='operation/listParcels']"),
                Target("see", ".param-name-wrap:text-is('limit')", ".property-name:text-is('limit')"),
                Target(
                    "list", ".param-enum-value", "td[title=state] + td span:text-matches('booked|stored|collected')"
                ),
                Target("read", ".param-range", "span:text-is('[ 1 .. 100 ]')"),
                Target("read", ".param-default-value", "td[title=limit] + td span:text-is('20')"),
                Target("read", ".param-type.integer >> nth=0", "td[title=limit] + td span:text-is('integer')"),
                Target("click", ".paramType span >> nth=0", None),
                Target("click", ".zippy-title:has-text('A page of parcels')", "button:has-text('A page of parcels')"),
                Target("click", ".zippy-title:has-text('The key is missing')", "button:has-text('The key is missing')"),
                Target("click", ".operation-endpoint", "button:has(.http-verb)", each=2),
                Target("read", ".operation-api-url-path >> nth=2", ".http-verb.delete + span"),
                Target("click", "li:text-is('Python')", "li:text-is('Python')"),
                Target("read", ".code-sample pre >> nth=0", "pre >> nth=0"),
                Target("click", ".code-sample a >> nth=0", "button:has-text('Copy') >> nth=0"),
                Target("click", "li.tab-error >> nth=0", "li.tab-error >> nth=0"),
                Target("click", ".snippet a:text-is('Copy') >> nth=0", "button:has-text('Copy') >> nth=1"),
                Target("click", "a:text-is('Expand all') >> nth=0", "button:text-is('Expand all') >> nth=0"),
                Target("click", "a:text-is('Collapse all') >> nth=0", "button:text-is('Collapse all') >> nth=0"),
                Target("click", ".powered-by-badge a", "a:has-text('API docs by Redocly')"),
            ],
        ),
        Screen(
            "booking",
            booking,
            [
                Target("click", "label:has-text('List parcels')", "label:has-text('List parcels')"),
                Target("read", ".menu-item-depth-2.active .menu-item-title", "label.-depth2.active span >> nth=-1"),
                Target("click", ".param.complex .param-name-wrap:visible", "button[aria-label='expand destination']"),
                Target("read", ".param-required:visible >> nth=0", "td[title=barcode] div"),
                Target(
                    "see", "p:text-is('Printed on the label.'):visible", "p:text-is('Printed on the label.'):visible"
                ),
                Target(
                    "list",
                    ".operation:has-text('Book a parcel') .zippy-title",
                    "[id='operation/bookParcel'] button:has(strong)",
                ),
                Target("see", ".param-name-content:text-is('reason'):visible", ".property-name:text-is('reason')"),
                Target(
                    "click",
                    "request-samples .snippet a:text-is('Copy')",
                    "[id='operation/bookParcel'] button:has-text('Copy') >> nth=0",
                ),
                Target(
                    "click",
                    "request-samples a:text-is('Collapse all')",
                    "[id='operation/bookParcel'] button:text-is('Collapse all') >> nth=0",
                ),
                Target(
                    "read",
                    "request-samples .type-number >> nth=0",
                    "[id='operation/bookParcel'] .token.number >> nth=0",
                ),
                Target(
                    "click",
                    "request-samples .obj .collapser:visible",
                    "[id='operation/bookParcel'] .obj .collapser:visible",
                ),
            ],
        ),
        Screen(
            "search",
            search,
            [
                Target("enter", ".search-input-wrap input", ".search-input"),
                Target("click", ".clear-button", "[role=search] > i"),
                Target("click", ".search-results li", "[data-role='search:results'] li"),
            ],
        ),
    ],
)
