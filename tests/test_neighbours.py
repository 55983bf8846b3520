"""Other plugins, and libraries that wrap the drivers."""

import zipfile

import pytest
from harness import OTHER_PLUGINS, ROOT
from markup import WATER, button, field, later, veil

APART = ROOT / ".venv/neighbours"
needs_neighbours = pytest.mark.skipif(not APART.exists(), reason="`make test` installs them")


def test_beside_other_plugins_and_with_tracing(project):
    project.site.pages["/"] = WATER + button("Crops", "id=«crops¦show-crops»")
    project.use_plugins(*OTHER_PLUGINS)
    project.write("pump.feature", "Feature: Water\n  Scenario: Pump\n    When I start the pump\n")
    project.write_tests("""
        from pytest_bdd import scenarios, when

        scenarios("pump.feature")

        @when("I start the pump")
        def start(page, url):
            page.goto(url)
            page.locator("#pump").click()

        def test_crops(page, url):
            page.goto(url)
            page.locator("#crops").click()
            assert page.locator("#out").inner_text() == "Crops"
    """)
    flags = ["--evoskill", "-x", "--reruns=1", "--timeout=120", "--html=report.html", "--tracing=on"]
    # Only warnings that could be ours are errors: the other plugins have deprecations of their own.
    flags += ["-W", "error", "-W", "ignore::pytest.PytestDeprecationWarning"]
    project.run(*flags).assert_all("passed")
    project.run(release=1).assert_all("failed")

    result = project.run(*flags, "--lf")

    result.assert_all("passed")
    assert "2 passed" in result.output and "rerun" not in result.output.splitlines()[-1]
    assert len(project.skills()) == 2
    trace = zipfile.ZipFile(next(project.root.glob("test-results/*pump*/trace.zip"))).read("trace.trace").decode()
    assert "pytest-evoskill" not in trace, "our probes stay out of the trace"


PAGES = {
    "/renamed": WATER + field("Litres", "«litres¦amount»") + "<p>Tank: <b id=«level¦fill-level»>Full</b></p>",
    "/late": "<h1>Shed</h1><div id=door></div>" + later(400, "door.innerHTML = `" + button("Open", "id=open") + "`"),
    "/covered": WATER + "«¦" + veil("We use cookies", "Decline") + "»",
    "/opposite": "<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦" + button("Stop pump", "id=stop") + "»",
    "/dead": "<h1>Watering</h1>«" + button("Start pump", "id=pump") + """¦<button id=go onclick="navigator.sendBeacon('/did/dead', 'x')">Start pump</button>»""",
    "/stays": """<h1>Notes</h1><button id=«hide¦hide-note» onclick="«this.remove()¦»; did('hide')">Hide note</button>""",
}  # fmt: skip
STEPS = """
    def test_renamed(ui, url):
        {open}(url + "/renamed")
        {type}
        {click_pump}
        {level_is_full}
        {no_nothing}

    def test_late(ui, url):
        {open}(url + "/late")
        {click_open}

    def test_opposite(ui, url):
        {open}(url + "/opposite")
        {click_pump}

    def test_dead(ui, url):
        {open}(url + "/dead")
        {click_pump}

    def test_stays(ui, url):
        {open}(url + "/stays")
        {click_hide}
        {no_hide}
"""


def check_library(project, setup, spell, *flags, **environment):
    """A library's own waits heal what moved, and keep a bug red, with nothing pressed twice."""
    clicks = {f"click_{id}": spell["click"].format(f'"#{id}"') for id in ("pump", "open", "hide")}
    absences = {f"no_{id}": spell["absent"].format(f'"#{id}"') for id in ("nothing", "hide")}
    project.site.pages.update(PAGES)
    project.write_tests(setup + STEPS.format(**spell, **clicks, **absences))
    project.run("--evoskill", *flags, **environment).assert_all("passed")

    result = project.run("--evoskill", *flags, release=1, **environment)

    assert "Internal fault" not in result.output
    red = {name for name, outcome in result.outcomes.items() if outcome != "passed"}
    assert red == {"test_opposite", "test_dead", "test_stays"}, result.output
    assert [finding["outcome"] for finding in result.of("test_renamed")] == ["healed"] * 3
    assert not result.of("test_late") and result.of("test_renamed")[0]["site"]["file"] == "test_ui.py"
    pressed = {name: result.touches.get(name) for name in ("renamed", "late", "opposite", "dead", "stays")}
    assert pressed == {"renamed": ["Start pump"], "late": ["Open"], "opposite": None, "dead": ["x"], "stays": ["hide"]}
    project.evoskill("promote", "--all")
    project.run("--evoskill-strict", "-k", "renamed", *flags, **environment).assert_all("passed")
    assert "Nothing changed" in project.evoskill("apply").stdout, "their spelling is left to a person"
    return result


def test_selene_heals(project):
    setup = """
    from selene import Browser, Config, be, have

    @pytest.fixture
    def ui(driver):
        return Browser(Config(driver=driver, timeout=1.5, hold_driver_at_exit=True))

    def test_covered(ui, url):
        ui.open(url + "/covered").element("#valves").click()
    """
    spell = {
        "open": "ui.open",
        "click": "ui.element({}).click()",
        "type": 'ui.element("#litres").type("12")',
        "level_is_full": 'ui.element("#level").should(have.text("Full"))',
        "absent": "ui.element({}).should(be.not_.present)",
    }
    result = check_library(project, setup, spell)
    assert result.touches["covered"] == ["Decline", "Test valves"]
    assert "Timed out after 1.5s" in result.errors["test_opposite"]


@needs_neighbours
def test_seleniumbase_heals(project):
    setup = """
    from seleniumbase import BaseCase
    from seleniumbase.config import settings

    @pytest.fixture
    def ui(sb):
        settings.SMALL_TIMEOUT = settings.LARGE_TIMEOUT = 2
        return sb
    """
    # Its documented way to bring one's own browser, so that it downloads no driver.
    project.write(
        "conftest.py",
        """
        import os, pytest
        from scripts import browser
        from seleniumbase import BaseCase

        BaseCase.get_new_driver = lambda self, *args, **named: browser.new_chrome()

        @pytest.fixture
        def url():
            return os.environ["SITE"]
        """,
    )
    spell = {
        "open": "ui.open",
        "click": "ui.click({})",
        "type": 'ui.type("#litres", "12")',
        "level_is_full": 'ui.assert_text("Full", "#level")',
        "absent": "ui.assert_element_absent({})",
    }
    project.use_plugins("html", "html_fixtures", "rerunfailures")
    flags = [
        word for name in ("playwright", "selenium", "selenium_safety", "variables") for word in ("-p", f"no:{name}")
    ]
    result = check_library(project, setup, spell, "--reuse-session", *flags, PYTHONPATH=str(APART))
    assert "Element {#pump} was not present after 2 seconds" in result.errors["test_opposite"]


@needs_neighbours
def test_pytest_selenium_heals_and_keeps_its_own_report(project):
    project.site.pages["/"] = WATER + "«" + button("Mow lawn", "id=mow") + "¦»"
    project.use_plugins("html", "html_fixtures")
    project.write(
        "conftest.py",
        """
        import pytest, shutil
        from scripts import browser
        from selenium.webdriver import ChromeService

        @pytest.fixture
        def chrome_options():
            return browser.chrome_options()

        @pytest.fixture
        def chrome_service():
            return ChromeService(shutil.which("chromedriver"))
        """,
    )
    project.write_tests("""
        @pytest.mark.nondestructive
        @pytest.mark.parametrize("id", ["pump", "mow"])
        def test_click(selenium, base_url, id):
            selenium.get(base_url)
            selenium.find_element(By.ID, id).click()
    """)
    flags = ["--evoskill", "--driver=Chrome", f"--base-url={project.site.url}", "--html=report.html"]
    flags += ["--self-contained-html", "-p", "no:playwright", "-p", "no:seleniumbase"]
    project.run(*flags, PYTHONPATH=str(APART)).assert_all("passed")

    result = project.run(*flags, release=1, PYTHONPATH=str(APART))

    assert result.outcomes == {"test_click[pump]": "passed", "test_click[mow]": "failed"}, result.output
    assert result.touches == {"": ["Start pump"]} and "Internal fault" not in result.output
    assert "data:image/png" in (project.root / "report.html").read_text("utf-8")
