"""Real bugs stay red, however weak the test's own assertions, and nothing is pressed on a guess."""

import pytest
from harness import Story, check, tell
from markup import WATER, button, field, menu, plots, veil

PUMP = 'page.locator("#pump").click()'
BANNER = "<h1>Notices</h1><aside class=«frost¦frost-note»>Frost tonight <button onclick='«this.parentNode.remove()¦did(1)»'>Close</button></aside>"
STORIES = {
    "removed": Story("<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦»" + button("Start mower"), PUMP, "red", "removed", []),
    "opposite": Story(
        "<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦" + button("Stop pump") + "»", PUMP, "red", "behaviour-changed", []
    ),
    "disabled": Story("<h1>Watering</h1>" + button("Start pump", "«id=pump¦disabled»"), PUMP, "red", "behaviour-changed", []),
    "dead": Story(
        "<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦<button id=go>Start pump</button>»", PUMP, "red", "behaviour-changed"
    ),
    "dead_under_selenium": Story(
        "<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦<button id=go>Start pump</button>»",
        'driver.find_element(By.ID, "pump").click()',
        "red",
        "behaviour-changed",
    ),
    "dead_in_a_retry_loop": Story(
        "<h1>Watering</h1>«" + button("Start pump", "id=pump") + """¦<button id=go onclick="navigator.sendBeacon('/did' + location.pathname, 'x')">Start pump</button>»""",
        """
        pump = driver.find_element(By.ID, "pump")
        for _ in range(3):
            with contextlib.suppress(Exception):
                pump.click()
                break
        """,
        "red",
        "behaviour-changed",
        touches=["x"],
    ),
    "leaves_the_page": Story(
        "<h1>Watering</h1><p id=more hidden>Details</p>«<a href=# id=pump onclick='more.hidden = false'>¦<a href=/dead>»Pump details</a>",
        PUMP,
        "red",
        "behaviour-changed",
    ),
    "other_row": Story(
        "<h1>Plots</h1>«" + plots("Bed 41", "Bed 42", "Bed 43") + "¦" + plots("Bed 41", "Bed 43") + "»",
        'page.get_by_role("row", name="Bed 42").get_by_role("button").click()',
        "red",
        "removed",
        [],
    ),
    "other_amount": Story("<h1>Rent</h1>" + button("Pay £«30¦300»", "id=«pump¦pay»", "pay"), PUMP, "red", "behaviour-changed", []),
    "other_record": Story("<h1>Plot «17¦18»</h1>" + button("Release plot", "id=«pump¦go»"), PUMP, "red", "behaviour-changed", []),
    "server_error": Story("«¦500 »" + WATER, PUMP, "red", "environment", []),
    "failed_call": Story(
        "<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦<script>fetch('/api/pump')</script>»",
        PUMP,
        "red",
        "environment",
        more={"/api/pump": "503 down"},
    ),
    "signed_out": Story(
        "«<h1>Profile</h1>" + field("Email", "pump") + "¦302 /login»",
        PUMP,
        "red",
        "environment",
        more={"/login": "<h1>Sign in</h1>" + field("Email", "user")},
    ),
    "other_step": Story(
        "<h1>Apply</h1><div class=step>" + field("Name", "name") + "«" + field("Town", "pump") + "¦»</div>"
        "<div class=step hidden><h2>Address</h2>«¦" + field("Town", "pump") + "»</div>",
        'page.locator("#pump").fill("Leeds")',
        "red",
        "reordered",
    ),
    "terms": Story(WATER + "«¦" + veil("New terms: a £5 fee applies. We also use cookies.", "Accept") + "»", PUMP, "red", "obstructed", []),
    "error_dialog": Story(WATER + "«¦" + veil("The offer could not be saved.", "Close") + "»", PUMP, "red", "obstructed", []),
    "wrong_value": Story(
        "<h1>Fees</h1><dl><dt>Water<dd «id=water>£8¦>£9»<dt>Water last year<dd>£8</dl>",
        'expect(page.locator("#water")).to_have_text("£8")',
        "red",
    ),
    "shorter_list": Story(
        "<h1>Seeds</h1><h2>In stock</h2><ul>«<li class=seed>Leek<li class=seed>Beet¦<li>Leek»</ul><h2>Ordered</h2><ul><li>Kale<li>Okra</ul>",
        'expect(page.locator(".seed")).to_have_count(2)',
        "red",
    ),
    "asserted_words": Story("<h1>Rent</h1><p><b>«Paid¦Settled»</b>", 'expect(page.get_by_text("Paid")).to_be_visible()', "red"),
    "asserted_state": Story(
        "<h1>Plot</h1><a href=# class='tab «active¦»'>Soil</a><a href=# class=tab>Crops</a>",
        'expect(page.locator(".tab.active")).to_have_text("Soil")',
        "red",
    ),
    "asserted_visibility": Story(
        "<h1>Plot</h1>«<p id=note>Flooded</p>¦" + menu("More", "<p id=note>Flooded</p>") + "»",
        'expect(page.locator("#note")).to_be_visible()',
        "red",
        "hidden",
        [],
    ),
    "added_twice": Story(
        "<h1>Seeds</h1><ul><li>Leek«¦<li>Leek»</ul>", 'expect(page.get_by_text("Leek")).to_be_visible()', "red", "ambiguous"
    ),
    "wrong_order": Story(
        "<h1>Plots</h1>«" + plots("East bed", "West bed", table="id=old") + "¦" + plots("West bed", "East bed") + "»",
        'expect(page.locator("#old tbody td").first).to_have_text("East bed")',
        "red",
    ),
    "menu_that_no_longer_opens": Story(
        "<h1>Plot</h1><div><button id=more aria-expanded=false onclick=\"did('More')«; this.nextSibling.hidden = false¦»\">More</button>"
        "<div hidden>" + button("Print map", "id=map") + "</div></div>",
        'page.locator("#more").click()\npage.locator("#map").click()',
        "red",
        touches=["More"],
    ),
    "absence_after_a_heal": Story(
        BANNER,
        """
        expect(page.locator(".frost")).to_be_visible()
        page.get_by_role("button", name="Close").click()
        expect(page.locator(".frost")).not_to_be_visible()
        """,
        "red",
    ),
    "absence_of_a_healed_scope": Story(
        BANNER,
        'page.locator(".frost").get_by_role("button").click()\nexpect(page.locator(".frost")).to_have_count(0)',
        "red",
    ),
    "absence_after_a_heal_under_selenium": Story(
        BANNER,
        """
        driver.find_element(By.CLASS_NAME, "frost").find_element(By.TAG_NAME, "button").click()
        assert driver.find_elements(By.CLASS_NAME, "frost") == []
        """,
        "red",
    ),
    "absence_in_a_wait_that_may_fail": Story(
        BANNER,
        """
        driver.find_element(By.CLASS_NAME, "frost").find_element(By.TAG_NAME, "button").click()
        with pytest.raises(TimeoutException):
            WebDriverWait(driver, 0.3).until(EC.visibility_of_element_located((By.CLASS_NAME, "frost")))
        """,
        "red",
    ),
    "option_gone": Story(
        """<h1>Size</h1><select id=size onchange="did(this.value)"><option>-<option value=2>«XL¦XXL»</select>""",
        'page.locator("#size").select_option(label="XL")',
        "red",
        "removed",
        [],
    ),
    "row_lost_its_words": Story(
        "<h1>Rent</h1><table><tr><th>Plot<th>State<th><tr><td>North<td>«Paid¦Due»<td>" + button("Receipt") + "</table>",
        'page.get_by_role("row").filter(has_text="Paid").get_by_role("button").click()',
        "red",
        "behaviour-changed",
        [],
    ),
    "asserted_pattern": Story(
        "<h1>Rent</h1><p>State: <b>«Paid¦Not yet» today</b>",
        'expect(page.get_by_text(re.compile("^Paid"))).to_contain_text("today")',
        "red",
    ),
    "now_asks_first": Story(
        "<h1>Watering</h1>«" + button("Start pump", "id=pump") + """¦<button onclick="confirm('Pay £5?')">Start pump</button>»""",
        'driver.find_element(By.ID, "pump").click()',
        "red",
        "behaviour-changed",
    ),
    "ends_in_an_error": Story(
        "<h1>Watering</h1><button id=«pump¦go» onclick=\"did('x'); out.className = '«ok¦error»'\">Start pump</button>",
        PUMP,
        "red",
        "behaviour-changed",
    ),
    "leads_elsewhere": Story(
        "<h1>Watering</h1><a «id=pump href=/tanks¦href=/bills»>Continue</a>",
        PUMP,
        "red",
        "behaviour-changed",
        more={"/tanks": "<h1>Tanks</h1>", "/bills": "<h1>Bills</h1>"},
    ),
    "script_crashed": Story(
        "<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦<script>drawPump()</script>»",
        'with contextlib.ExitStack() as stack:\n    stack.callback(lambda: print(driver.get_log("browser")))\n    driver.find_element(By.ID, "pump").click()',
        "red",
        "environment",
    ),
    "another_figure": Story(
        "<h1>Fees</h1><dl><dt>Rent<dd>£30<dt>Total«¦ this year»<dd «id=total¦»>£38</dl>",
        'expect(page.locator("#total")).to_have_text("£38")',
        "red",
    ),
    "qualified_field": Story(
        "<h1>Shed</h1>" + field("«Key¦Spare key»", "«pump¦other»"), 'page.locator("#pump").fill("12")', "red", "removed"
    ),
    "count_is_a_probe": Story(WATER, 'assert page.locator("#pump").count() == 1', "red"),
    "paused": Story(WATER, f"with pytest_evoskill.paused():\n    {PUMP}", "red", touches=[]),
}  # fmt: skip


@pytest.fixture(scope="module")
def broken(shared_project):
    return tell(shared_project, STORIES)


@pytest.mark.parametrize("name", STORIES)
def test_stays_red(broken, name):
    check(broken, name, STORIES[name])


def test_a_pick_with_the_wrong_effect_is_not_pressed_again(broken, shared_project):
    assert any(finding.get("wrong_effect") for finding in broken.of("test_dead"))

    again = shared_project.run("--evoskill", "-k", "test_dead and not selenium")

    again.assert_all("failed")
    assert "Timeout 1500ms exceeded" in again.errors["test_dead"]


def test_the_browser_log_is_still_there_for_the_test(broken):
    assert "drawPump is not defined', 'source'" in broken.output


def test_no_skill_comes_of_a_real_bug(broken, shared_project):
    routes = {skill["route"] for skill in shared_project.skills()}
    assert not {route for route in routes if not route.startswith("/absence")}
