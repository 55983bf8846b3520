"""A suite does with the plugin what it does without it, in the corners where the plugin speaks to the driver."""

import subprocess
import sys

from harness import ROOT
from markup import button

from pytest_evoskill.drivers.selenium_layers import has_no_dom

LATE_ALERT = """<h1>Rota</h1><button id=swap onclick="setTimeout(work, 0, location.hash.slice(1))">Swap</button><script>
    function work(left) { for (const end = Date.now() + 15; Date.now() < end;); left > 0 ? setTimeout(work, 0, left - 1) : alert("Done") }
    </script>"""  # noqa: E501
ROWS = "".join(f"<tr><td>Bed {n}<td><a href=#>Map</a>" for n in range(400))


def test_random_sequences_do_not_differ():
    command = [sys.executable, "-m", "benchmarks.differential", "--sequences", "15", "--modes", "record"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)

    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("5 sequences") == 3


def test_the_corners(project):
    project.site.pages |= {
        "/alert": LATE_ALERT,
        "/noisy": "<h1>Shed</h1>" + button("Lock", "id=lock") + "<script>console.error('no key')</script>",
        "/leave": """<h1>Notes</h1><button id=leave onclick="setTimeout(confirm, 200, 'Leave?')">Leave</button>""",
        "/outer": "<h1>Map</h1><iframe name=legend src=/noisy></iframe>",
        "/renamed": "<h1>Gate</h1>" + button("Open gate", "id=«gate¦open-gate»"),
    }
    project.write("site-packages/wrapper.py", """
        def find(driver, id):
            try:
                return driver.find_element("id", id)
            except Exception:
                return None
    """)  # fmt: skip
    project.write_tests("""
        import os
        import wrapper
        from scripts import browser

        early = browser.new_chrome()
        early.implicitly_wait(3)

        def test_listener_error(page, url):
            page.on("console", lambda message: 1 / 0)
            page.goto(url + "/noisy")
            page.locator("#lock").click()

        def test_open_dialog(page, url):
            page.set_default_timeout(60000)
            page.on("dialog", lambda dialog: None)
            page.goto(url + "/leave")
            with page.expect_event("dialog"):
                page.locator("#leave").click()
            page.close()

        @pytest.fixture
        def answered(driver):
            yield
            WebDriverWait(driver, 5, 0.02).until(EC.alert_is_present()).accept()

        @pytest.mark.parametrize("slices", range(6))
        def test_alert_for_a_fixture(driver, answered, url, slices):
            driver.get(f"{url}/alert?{slices}#{slices}")
            driver.find_element(By.ID, "swap").click()

        def test_frame_by_name(driver, url):
            driver.get(url + "/outer")
            driver.switch_to.frame("legend")
            wrapper.find(driver, "lock").click()

        @pytest.mark.xfail(os.environ["RELEASE"] == "1", reason="the id is public", strict=True)
        def test_known_failure(page, url):
            page.goto(url + "/renamed")
            page.locator("#gate").click()

        def test_own_driver(url):
            early.get(url + "/noisy")
            early.execute_script("setTimeout(() => document.body.id = 'late', 2300)")
            early.find_element(By.ID, "late")
            assert early.timeouts.implicit_wait == 3
            early.find_element(By.ID, "lock").click()
            early.quit()
    """)
    paths = str(project.root / "site-packages")

    first = project.run("--evoskill", RELEASE="0", PYTHONPATH=paths)
    second = project.run("--evoskill", "-k", "known_failure or own_driver", release=1, RELEASE="1", PYTHONPATH=paths)

    assert {name for name, end in first.outcomes.items() if end != "passed"} == {"test_listener_error"}, first.output
    assert "ZeroDivisionError" in first.errors["test_listener_error"]
    assert first.touches == {"outer": ["Lock"], "renamed": ["Open gate"], "noisy": ["Lock"]}
    assert first.output.count("Finds that go through wrapper are not healed") == 1
    assert second.outcomes == {"test_known_failure": "skipped", "test_own_driver": "passed"}
    assert "Internal fault" not in first.output + second.output and project.skills() == []


def test_a_step_beside_a_long_table_is_recorded_without_its_far_rows_and_heals(project):
    project.site.pages["/"] = f"<h1>Beds</h1>{button('Refresh', 'id=«refresh¦reload»')}<table>{ROWS}</table>"
    project.write_tests("""
        def test_both(page, url):
            page.goto(url)
            page.locator("#refresh").click()
            page.locator("tr:nth-child(300) a").click()
    """)
    project.run("--evoskill").assert_all("passed")

    project.run("--evoskill", release=1).assert_all("passed")

    in_the_table = next(one for one in project.recordings() if "300" in one.locator)
    assert (in_the_table.sighting.key, in_the_table.sighting.twins) == (["Bed 299"], 399)


def test_only_the_native_context_of_appium_has_no_dom():
    class Driver:
        def __init__(self, context=None, **caps):
            self.caps = caps
            vars(self).update({"_evoskill_context": context} if context else {})

    assert has_no_dom(Driver(automationName="XCUITest"))
    assert has_no_dom(Driver("NATIVE_APP", automationName="UiAutomator2", browserName="chrome"))
    assert not has_no_dom(Driver("WEBVIEW_1", automationName="XCUITest"))
    assert not has_no_dom(Driver(browserName="firefox"))


def test_the_next_test_in_a_shared_tab_finds_its_storage_empty(project):
    project.site.pages |= {"/shed": "<h1>Shed</h1>" + button("Lock", "id=lock"), "/yard": "<h1>Yard</h1>"}
    project.write_tests("""
        @pytest.fixture(scope="module")
        def tab(browser):
            return browser.new_page()

        def test_ends_on_a_click(tab, url):
            tab.goto(url + "/shed")
            tab.locator("#lock").click()

        def test_reads_storage(tab, url):
            tab.evaluate("location.href = '/yard'")
            tab.wait_for_url("**/yard")
            assert tab.evaluate("Object.keys(sessionStorage)") == []
    """)

    project.run("--evoskill").assert_all("passed")
