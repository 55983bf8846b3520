"""Other ways to reach a browser, and other releases of the drivers."""

import shutil

import pytest
from harness import ROOT
from markup import WATER, button, veil

OWN_FIXTURES = """
    import asyncio
    from playwright.async_api import async_playwright, expect as eventually
    from playwright.sync_api import sync_playwright
    from scripts import browser

    @pytest.fixture
    def tab(url):
        with sync_playwright() as playwright:
            tab = playwright.chromium.launch(**browser.launch_args()).new_page()
            tab.set_default_timeout(2000)
            tab.goto(url + "/sync")
            yield tab

    def test_sync(tab):
        tab.locator("#pump").click()
        expect(tab.locator("#level")).to_have_text("Full")
        tab.locator("#valves").click()
        with pytest.raises(PlaywrightTimeout, match="Timeout 700ms exceeded"):
            tab.locator("#nothing").click(timeout=700)

    @pytest.mark.asyncio
    async def test_async(url):
        async with async_playwright() as playwright:
            tab = await (await playwright.chromium.launch(**browser.launch_args())).new_page()
            await tab.goto(url + "/async")
            await asyncio.gather(tab.locator("#pump").click(), eventually(tab.locator("#level")).to_have_text("Full"))
            waiting = asyncio.ensure_future(tab.locator("#never").click())
            await asyncio.sleep(0.3)
            waiting.cancel()
            await tab.evaluate("valves.id = 'never'")
            await asyncio.sleep(0.5)

    def test_refused(tab):
        tab.locator("#mow").click()
"""
PAGE = WATER + "<p>Tank: <b «id=level¦»>Full</b></p>«" + button("Mow lawn", "id=mow") + "¦»"


@pytest.mark.parametrize("release", ["1.45", "1.55", "1.62", "installed"])
def test_each_kind_of_playwright_heals_sync_and_async(project, release):
    folder = ROOT / ".venv/playwright-releases" / release
    if release != "installed" and not folder.exists():
        pytest.skip("`make test` installs the older releases")
    project.site.pages.update({"/sync": PAGE + "«¦" + veil("We use cookies", "Decline") + "»", "/async": PAGE})
    project.use_plugins("asyncio")
    project.write_tests(OWN_FIXTURES)
    flags = ("--evoskill", "-p", "no:playwright")
    project.run(*flags, PYTHONPATH=str(folder)).assert_all("passed")

    result = project.run(*flags, release=1, PYTHONPATH=str(folder))

    assert result.outcomes == {"test_sync": "passed", "test_async": "passed", "test_refused": "failed"}, result.output
    assert result.touches == {"sync": ["Decline", "Start pump", "Test valves"], "async": ["Start pump"]}
    assert "Locator.click: Timeout 2000ms exceeded" in result.errors["test_refused"]
    assert "Internal fault" not in result.output


def test_an_unknown_playwright_is_named_and_left_alone(project):
    project.site.pages["/"] = WATER
    project.write_tests("""
        from playwright._impl.connection import Connection
        send = Connection.send_message_to_server
        Connection.send_message_to_server = lambda self, *anything: send(self, *anything)

        def test_pump(page, url):
            page.goto(url)
            page.locator("#pump").click()
    """)

    result = project.run("--evoskill")

    result.assert_all("passed")
    assert "is not a release that pytest-evoskill knows" in result.output
    assert not (project.root / "healing_rules").exists()


def test_remote_browsers_and_devices_keep_their_own_recordings(project):
    project.site.pages["/"] = WATER
    project.write_tests("""
        import shutil, subprocess, sys
        from selenium import webdriver
        from scripts import browser

        def test_remote(url, chrome):
            with webdriver.Remote(chrome.service.service_url, options=browser.chrome_options()) as driver:
                driver.get(url)
                driver.find_element(By.ID, "pump").click()

        @pytest.mark.parametrize("width", [400, 1200])
        def test_connect(playwright, url, width, tmp_path):
            import json
            from playwright._impl._driver import compute_driver_executable
            launch = browser.launch_args()
            options = {"executablePath": launch["executable_path"], "args": launch["args"], "host": "127.0.0.1"}
            (tmp_path / "launch.json").write_text(json.dumps(options))
            command = [*compute_driver_executable(), "launch-server", "--browser=chromium", f"--config={tmp_path}/launch.json"]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
                try:
                    remote = playwright.chromium.connect(server.stdout.readline().strip())
                    tab = remote.new_page(viewport={"width": width, "height": 700})
                    tab.goto(url)
                    tab.locator("#pump").click()
                    remote.close()
                finally:
                    server.terminate()
    """)
    project.run("--evoskill").assert_all("passed")
    assert len(project.recordings()) == 3

    result = project.run("--evoskill", release=1)

    result.assert_all("passed")
    assert result.touches == {"": ["Start pump"] * 3}


@pytest.mark.skipif(not shutil.which("geckodriver"), reason="needs Firefox and geckodriver")
def test_selenium_heals_in_firefox(project):
    project.site.pages["/"] = WATER
    project.write_tests("""
        import shutil
        from selenium import webdriver

        def test_pump(url):
            options = webdriver.FirefoxOptions()
            options.add_argument("-headless")
            options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
            with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
                driver.get(url)
                driver.find_element(By.ID, "pump").click()
    """)
    project.run("--evoskill").assert_all("passed")

    result = project.run("--evoskill", release=1)

    result.assert_all("passed")
    assert result.touches == {"": ["Start pump"]} and "Internal fault" not in result.output


@pytest.mark.parametrize("absent", ["playwright", "selenium"])
def test_one_driver_is_enough(project, absent):
    project.site.pages["/"] = WATER
    project.write(f"without/{absent}.py", "raise ModuleNotFoundError")
    steps = {
        "playwright": 'driver, url):\n    driver.get(url)\n    driver.find_element("id", "pump").click()',
        "selenium": 'page, url):\n    page.goto(url)\n    page.locator("#pump").click()',
    }
    project.write("test_ui.py", "def test_pump(" + steps[absent])
    flags = ["--evoskill", *["-p", "no:playwright"] * (absent == "playwright")]
    project.run(*flags, PYTHONPATH="without").assert_all("passed")

    project.run(*flags, release=1, PYTHONPATH="without").assert_all("passed")

    assert len(project.skills()) == 1


def test_the_oldest_selenium_heals(project):
    folder = ROOT / ".venv/oldest-selenium"
    if not folder.exists():
        pytest.skip("`make test` installs it")
    project.site.pages["/"] = PAGE + "<label>Litres <input «id=litres¦»></label>"
    project.write_tests("""
        def test_heals(driver, url):
            import selenium
            assert selenium.__version__.startswith("4.2.")
            driver.get(url)
            driver.find_element_by_id("litres").send_keys("40")
            box = driver.find_element(By.CSS_SELECTOR, "input#litres")
            assert box.get_attribute("value") == "40"
            WebDriverWait(driver, 1).until(EC.element_to_be_clickable((By.ID, "pump"))).click()

        def test_refused(driver, url):
            driver.get(url)
            driver.find_element(By.ID, "mow").click()
    """)
    project.run("--evoskill", PYTHONPATH=str(folder)).assert_all("passed")

    result = project.run("--evoskill", release=1, PYTHONPATH=str(folder))

    assert result.outcomes == {"test_heals": "passed", "test_refused": "failed"}, result.output


def test_the_summary_says_once_that_splinter_does_not_heal(project):
    project.site.pages["/"] = PAGE
    project.write_tests("""
        from splinter.driver.webdriver import BaseWebDriver

        @pytest.mark.parametrize("id", ["pump", "valves"])
        def test_presses(driver, url, id):
            browser = BaseWebDriver(driver, wait_time=1)
            browser.visit(url)
            browser.find_by_id(id).click()
    """)

    result = project.run("--evoskill")

    result.assert_all("passed")
    assert result.output.count("Finds that go through splinter are not healed") == 1
