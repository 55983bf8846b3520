"""Other plugins, and libraries that wrap the drivers."""

import zipfile

from harness import OTHER_PLUGINS
from markup import WATER, button


def test_beside_other_plugins_and_with_tracing(project):
    project.site.pages["/"] = WATER + "<div id=tabs>«¦" + button("Pests") + "»" + button("Crops") + "</div>"
    project.use_plugins(*OTHER_PLUGINS)
    project.write("pump.feature", "Feature: Water\n  Scenario: Pump\n    When I start the pump\n")
    project.write_tests("""
        from pytest_bdd import scenarios, when

        scenarios("pump.feature")

        @when("I start the pump")
        def start(page, url):
            page.goto(url)
            page.locator("#pump").click()

        def test_second_attempt(page, url, tmp_path):
            page.goto(url)
            page.locator("#tabs button").first.click()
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


def test_a_library_with_its_own_retries_runs_as_written(project):
    project.site.pages["/"] = WATER
    project.write_tests("""
        from selene import Browser, Config, be, have

        def test_selene(driver, url):
            browser = Browser(Config(driver=driver, timeout=1, hold_driver_at_exit=True))
            browser.open(url)
            browser.element("#valves").click()
            browser.element("#out").should(have.text("Test valves"))
            browser.element("#nothing").should(be.not_.present)
    """)
    for release in (0, 1):
        result = project.run("--evoskill", release=release)
        result.assert_all("passed")
        assert result.touches == {"": ["Test valves"]} and result.findings == []
