"""A test that passes without the plugin passes with it, and does the same things to the application."""

import pytest
from harness import Story, check, tell
from markup import WATER, button, later

LATE = (
    "<h1>Tanks</h1><section><h2>North</h2>" + button("Drain", "id=north", "north") + "</section><section><h2>South</h2>"
    "<template>" + button("Drain", "id=south", "south") + "</template></section>"
    + later("«0¦2000»", "const t = document.querySelector('template'); t.replaceWith(t.content)")
)  # fmt: skip
WAIT = "WebDriverWait(driver, 0.5, 0.1)"
STORIES = {
    "late_beats_a_look_alike": Story(LATE, 'page.locator("#south").click(timeout=9000)', "green", touches=["south"]),
    "late_under_selenium": Story(
        LATE, 'driver.implicitly_wait(9)\ndriver.find_element(By.ID, "south").click()', "green", touches=["south"]
    ),
    "class_comes_late": Story(
        "<h1>Tank</h1>" + button("Drain", "id=drain") + later("«0¦2000»", "did('wired'); drain.className = 'wired'"),
        'page.locator("#drain.wired").click(timeout=9000)',
        "green",
        touches=["wired", "Drain"],
    ),
    "slow_handler": Story(
        """<button id=dig onclick="did('dig'); for (const t = Date.now(); Date.now() - t < 900;);">Dig</button>""",
        'page.locator("#dig").click(timeout=9000)',
        "green",
        touches=["dig"],
    ),
    "probe": Story(WATER, 'if page.locator("#pump").is_visible():\n    page.locator("#pump").click()', "green", touches=[]),
    "caught": Story(
        WATER, 'try:\n    page.locator("#pump").click(timeout=700)\nexcept PlaywrightTimeout:\n    pass', "green", touches=[]
    ),
    "suppressed": Story(
        WATER,
        'with contextlib.suppress(NoSuchElementException):\n    driver.find_element(By.ID, "pump").click()',
        "green",
        touches=[],
    ),
    "caught_further_out": Story(
        WATER,
        """
        def start():
            driver.find_element(By.ID, "pump").click()
        try:
            start()
        except NoSuchElementException:
            pass
        """,
        "green",
        touches=[],
    ),
    "optional_list": Story(WATER, 'for each in driver.find_elements(By.ID, "pump"):\n    each.click()', "green", touches=[]),
    "negative_waits": Story(
        "<h1>Tank</h1><p id=«busy¦working»>Filling</p>" + later("«300¦9000»", "document.querySelector('main p').remove()"),
        """
        WebDriverWait(driver, 5, 0.1).until(lambda d: not d.find_elements(By.ID, "busy"))
        WebDriverWait(driver, 5, 0.1).until(EC.invisibility_of_element_located((By.ID, "busy")))
        WebDriverWait(driver, 5, 0.1).until_not(EC.presence_of_element_located((By.ID, "busy")))
        """,
        "green",
    ),
    "other_element_but_passing": Story(
        "<h1>Plot</h1><div id=tabs>«¦" + button("Pests") + "»" + button("Crops") + "</div>",
        'page.locator("#tabs button").first.click()',
        "green",
        "wrong-element",
        ["Pests"],
    ),
    "exact_errors": Story(
        WATER,
        f"""
        with pytest.raises(NoSuchElementException, match="no such element"):
            driver.find_element(By.ID, "nothing")
        with pytest.raises(TimeoutException, match="^Message: my words"):
            {WAIT}.until(EC.presence_of_element_located((By.ID, "nothing")), "my words")
        """,
        "green",
    ),
    "locator_handler": Story(
        "<h1>Tank</h1><p id=tip>Tip <button onclick=\"tip.replaceWith(document.querySelector('template').content)\">Hide</button></p>"
        "<template>" + button("Drain", "id=drain") + "</template>",
        'page.add_locator_handler(page.locator("#tip"), lambda: page.get_by_text("Hide").click())\npage.locator("#drain").click(timeout=9000)',
        "green",
        touches=["Drain"],
    ),
    "native_dialog": Story(
        """<button id=«ask¦ask» onclick="did(confirm('Sure?'))">Ask</button>""",
        'page.on("dialog", lambda dialog: dialog.accept())\npage.locator("#ask").click()\nexpect(page.locator("#out")).to_have_text("true")',
        "green",
        touches=["true"],
    ),
    "hostile_page": Story(
        WATER + "<script>Array.prototype.toJSON = () => 'x'; Object.prototype.extra = 1</script>",
        'page.locator("#valves").click()',
        "green",
        touches=["Test valves"],
    ),
    "too_many": Story(f"{WATER}<p hidden>{'<i></i>' * 100_001}", 'page.locator("#valves").click()', "green", touches=["Test valves"]),
    "too_deep": Story("<div>" * 300 + WATER, 'page.locator("#valves").click()', "green", touches=["Test valves"]),
}  # fmt: skip


@pytest.fixture(scope="module")
def unharmed(shared_project):
    return tell(shared_project, STORIES)


@pytest.mark.parametrize("name", STORIES)
def test_passes_as_written(unharmed, name):
    check(unharmed, name, STORIES[name])


def test_a_page_past_the_limits_is_named(unharmed):
    assert "has more than 100000 elements" in unharmed.output
    assert "nested more than 250 deep" in unharmed.output


def test_a_refusal_is_the_drivers_own_error(project):
    project.site.pages["/"] = "<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦»"
    project.write_tests("""
        def test_click(page, url):
            page.goto(url)
            page.locator("#pump").click()

        def test_expect(page, url):
            page.goto(url)
            expect(page.locator("#pump")).to_be_visible()

        def test_find(driver, url):
            driver.get(url)
            driver.implicitly_wait(0.5)
            driver.find_element(By.ID, "pump").click()
    """)
    project.run("--evoskill").assert_all("passed")

    plain, refused = project.run(release=1), project.run("--evoskill")

    refused.assert_all("failed")
    for name, error in plain.errors.items():
        assert refused.errors[name].partition("Stacktrace")[0] == error.partition("Stacktrace")[0]
    assert "last seen" in refused.output


def test_a_fault_in_the_plugin_is_one_warning(project):
    project.site.pages["/"] = WATER
    project.write_tests("""
        from pytest_evoskill.healing import loop
        loop.look_up = lambda *_, **__: 1 / 0

        def test_both(page, driver, url):
            page.goto(url)
            page.locator("#valves").click()
            driver.get(url)
            driver.find_element(By.ID, "valves").click()
    """)

    result = project.run("--evoskill")

    result.assert_all("passed")
    assert result.touches == {"": ["Test valves"] * 2}
    assert result.output.count("ZeroDivisionError") == 1
