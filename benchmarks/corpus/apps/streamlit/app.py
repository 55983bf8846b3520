"""A bakery planner with many kinds of widget, from Streamlit 1.12 to 1.50."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def same(use, selector, **more):
    return Target(use, selector, selector, **more)


def overview(tab, version):
    tab.goto("/")
    tab.get_by_text("Download plan").wait_for(timeout=90_000)
    tab.get_by_text("Import", exact=True).wait_for(state="attached")
    tab.get_by_text("Baguette").wait_for()
    tab.hover("[data-testid=stSidebar] h2")  # the new release shows the collapse button only under the pointer
    tab.locator("[data-testid=stStatusWidget]").wait_for(state="hidden")
    tab.wait_for_timeout(500)


def order(tab, version):
    overview(tab, version)
    tab.get_by_role("tab", name="Order").click()
    tab.get_by_role("button", name="Place order").click()
    tab.get_by_text("was placed").wait_for()
    tab.locator("[data-testid=stStatusWidget]").wait_for(state="hidden")
    tab.wait_for_timeout(500)


def files(tab, version):
    overview(tab, version)
    tab.get_by_role("tab", name="Files").click()
    tab.get_by_text("Browse files").wait_for()
    tab.wait_for_timeout(500)


def menu(tab, version):
    overview(tab, version)
    tab.click("#MainMenu button")
    tab.get_by_text("Record a screencast").wait_for()
    tab.wait_for_timeout(500)


# With an address given, Streamlit does not look up a public one.
SERVE = (
    "streamlit run bakery.py --server.address 127.0.0.1 --server.port $PORT --server.headless true"
    " --browser.serverAddress 127.0.0.1 --server.fileWatcherType none --browser.gatherUsageStats false"
)
OLD = ["streamlit==1.12.2", "altair==4.2.2", "pandas==1.5.3", "numpy==1.26.4", "pyarrow==14.0.2", "setuptools==69.5.1"]
APPLICATION = Application(
    Release("1.12.2", pip=OLD, serve=SERVE),
    Release("1.50.0", pip=["streamlit==1.50.0", "pandas==2.2.3", "numpy==1.26.4", "pyarrow==17.0.0"], serve=SERVE),
    [
        Screen(
            "overview",
            overview,
            [
                same("see", "h1"),
                same("see", "[data-testid=stSidebar] h2"),
                same("click", "#MainMenu button"),
                Target(
                    "click", "[data-testid=stSidebar] button >> nth=0", "[data-testid=stSidebarCollapseButton] button"
                ),
                same("enter", ".stSelectbox input"),
                same("read", ".stSelectbox div:text-is('Harbour')"),
                same("click", "[role=radiogroup] label >> nth=1"),
                same("click", "[data-testid=stSidebar] .stCheckbox label"),
                same("click", "[data-testid=stSidebar] .stButton button"),
                same("click", "[role=tab] >> nth=1"),
                same("list", "[role=tab]"),
                same("read", "[data-testid=stMetricValue]", each=2),
                same("read", "[data-testid=stMetricDelta] >> nth=2"),
                same("see", "[data-testid=stMetricLabel] >> nth=1"),
                same("read", "[role=alert] p"),
                same("read", "tbody tr:nth-child(2) td >> nth=1"),
                same("list", "tbody tr"),
                Target("click", ".streamlit-expanderHeader", ".stExpander summary"),
                same("click", ".stDownloadButton button"),
                Target("click", "footer a", None),
            ],
        ),
        Screen(
            "order",
            order,
            [
                same("enter", ".stTextInput input", each=2),
                same("click", "button[title='Show password text']"),
                same("click", ".stTooltipIcon svg"),
                same("enter", ".stNumberInput input", each=2),
                Target("click", ".step-up >> nth=1", "[data-testid=stNumberInputStepUp] >> nth=1"),
                Target("click", ".step-down >> nth=0", "[data-testid=stNumberInputStepDown] >> nth=0"),
                same("enter", ".stDateInput input"),
                same("enter", ".stTimeInput input"),
                same("enter", ".stMultiSelect input"),
                same("click", ".stMultiSelect span[role=presentation] >> nth=1"),
                same("click", ".stMultiSelect [aria-label='Clear all']"),
                same("list", ".stMultiSelect span[role=button]"),
                same("click", "[role=slider]"),
                Target("read", "[data-testid=stThumbValue]", "[data-testid=stSliderThumbValue]"),
                same("enter", "textarea"),
                same("click", "[data-testid=stForm] .stCheckbox label"),
                same("click", "[data-testid=stFormSubmitButton] button"),
                same("read", "[data-testid=stForm] [role=alert]"),
            ],
        ),
        Screen(
            "files",
            files,
            [
                same("see", "#recipes"),
                same("click", "[data-testid=stFileUploader] button"),
                same("see", ":text-is('Drag and drop file here')"),
                Target("read", "[data-testid=stFileUploader] small", "[data-testid=stFileUploader] span:text('Limit')"),
                Target("click", "[data-testid=stColorPicker] .e1xf8znw1", "[data-testid=stColorPicker] .e16b190t2"),
                same("read", "code.language-python"),
                same("click", "button:has-text('Import')"),
                same("click", "[role=tab] >> nth=0"),
                Target("see", "footer", None),
            ],
        ),
        Screen(
            "menu",
            menu,
            [
                same("click", "[role=option]:has-text('Rerun')"),
                same("click", "[role=option]:has-text('Settings')"),
                same("click", "[role=option]:has-text('Record a screencast')"),
                Target("click", "[role=option]:has-text('Report a bug')", None),
                Target("click", "[role=option]:has-text('Get help')", None),
                Target("click", "[role=option]:has-text('About')", None),
                same("see", "span:text-is('Developer options')"),
                same("click", "[role=option]:has-text('Clear cache')"),
                Target("click", "[role=option]:has-text('Deploy this app')", ".stAppDeployButton button"),
                Target("click", "[role=option]:has-text('Visit Streamlit docs')", None),
            ],
        ),
    ],
)
