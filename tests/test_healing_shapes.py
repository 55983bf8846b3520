"""The shapes that real suites have: questions, handles, retry helpers and rebuilt widgets. Each has a bug beside it."""

import pytest
from harness import CONFTEST, ONE_TAB, Story, check, tell
from markup import WATER, button, later, plots

GONE = "<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦" + button("Drain tank", "id=drain") + "»"
DEAD = "<h1>Watering</h1>«" + button("Start pump", "id=pump") + "¦<button id=start-pump>Start pump</button>»"
SEEDS = "<h1>Saatgut</h1><ul>«<li class=saat>Lauch<li class=saat>Rübe¦<li class=tüte>Lauch<li class=tüte>Rübe{}»</ul>"
RETRY = """
    for attempt in range(4):
        try:
            {}
            break
        except Exception:
            time.sleep(0.2)
    else:
        raise AssertionError("never pressed")
"""
IS_THERE = """
    def is_there(id):
        try:
            driver.find_element(By.ID, id)
        except NoSuchElementException:
            return False
        return True
    assert is_there("pump")
"""
NAMED = "name = 'Bed ' + url[-5:] + str(time.time_ns())[-9:-5]\n{}(url + '/{}?' + name)\n"
BEDS = (
    "<h1>Beds</h1><table><thead><tr><th>Bed<th></thead><tbody></tbody></table><script>"
    "for (const name of ['Old bed', decodeURI(location.search.slice(1))]) document.querySelector('tbody').innerHTML += "
    '`<tr><td>${name}<td><a href=# class=«dig¦turn» onclick="return did(${name.length > 7})">⛏</a>`</script>'
)


def listbox(label, before, after):
    """A native select, and then a button that opens a list."""
    native = "".join(f"<option value={at}>{name}" for at, name in enumerate(before))
    items = "".join(f"""<li role=option onclick="list.hidden = true; did('{name}')">{name}""" for name in after)
    return (
        f"<h1>Order</h1><label for=box>{label}</label>«<select id=box onchange='did(this.selectedOptions[0].text)'>{native}</select>¦"
        f"<button id=box role=combobox aria-controls=list aria-expanded=false onclick='list.hidden = !list.hidden'>{after[0]}</button>"
        f"<ul id=list role=listbox hidden>{items}</ul>»"
    )


def segments(kind, value, *parts):
    """A date input, and then segments in this order. `value` is how they fill the input that they keep."""
    spans = "".join(f"<span role=spinbutton tabindex=0 data-type={part} id={part}>__</span> " for part in parts)
    return f"""<h1>Sowing</h1><p><label for=date>Sow on</label> <span>«<input id=date type={kind}>¦{spans}
        <input id=date style="position:absolute;width:1px;height:1px;padding:0;border:0;opacity:0" tabindex=-1><script>
        onkeydown = ({{ target, key }}) => {{
          target.textContent = target.textContent.replace("__", "") + key;
          if (target.textContent.length == (target == year ? 4 : 2)) target.nextElementSibling.focus();
          date.value = `{value}`;
          return false;
        }}</script>»</span></p><button onclick="did(date.value)">Plan</button>"""


ISO = "${year.textContent}-${month.textContent}-${day.textContent}"
BRITISH = "${day.textContent}/${month.textContent}/${year.textContent}"
SELENIUM_DATE = (
    'driver.find_element(By.ID, "date").send_keys("03/04/2031")\ndriver.find_element(By.XPATH, "//button").click()'
)
SELENIUM_SELECT = 'Select(driver.find_element(By.ID, "box")).select_by_visible_text("{}")'
STORIES = {
    "is_visible": Story(WATER, 'assert page.locator("#pump").is_visible()', "healed", touches=[]),
    "is_hidden": Story(WATER, 'assert not page.is_hidden("#pump")', "healed"),
    "is_visible_but_gone": Story(GONE, 'assert page.locator("#pump").is_visible()', "red"),
    "is_visible_but_late": Story(
        "<h1>Tank</h1>«<p id=full>Full</p>¦" + later(300, "out.insertAdjacentHTML('afterend', '<p id=full>Full</p>')") + "»",
        'assert page.locator("#full").is_visible()',
        "red",
    ),
    "count": Story(SEEDS.format(""), 'assert page.locator(".saat").count() == 2', "healed"),
    "count_grew": Story(SEEDS.format("<li class=tüte>Rübe"), 'assert page.locator(".saat").count() == 2', "red"),
    "polled": Story(
        WATER,
        'deadline = time.time() + 3\nwhile not page.locator("#pump").count():\n    assert time.time() < deadline\n    time.sleep(0.1)',
        "healed",
    ),
    "list_of_one": Story(WATER, 'driver.find_elements(By.ID, "pump")[0].click()', "healed", touches=["Start pump"]),
    "list_of_one_is_now_two": Story(
        WATER + "«¦" + button("Start pump", "id=start-pump-2") + "»", 'assert page.locator("#pump").count() == 1', "red"
    ),
    "handle": Story(WATER, 'page.query_selector("#pump").click()', "healed", touches=["Start pump"]),
    "handle_is_read": Story(
        "<h1>Tank</h1><p>Level: <b «id=level¦»>Full</b><p>Pump: <b>Off</b>",
        'level = page.query_selector("#level")\nassert level.inner_text() == "Full"',
        "healed",
    ),
    "handles": Story(
        "<h1>Plots</h1>" + plots("North bed", "South bed", attrs="class=«free¦let-go»"),
        'page.query_selector_all(".free")[1].click()',
        "healed",
        touches=["release South bed"],
    ),
    "handle_is_dead": Story(DEAD, 'page.query_selector("#pump").click()', "red"),
    "awaited_handle_is_dead": Story(DEAD, 'page.wait_for_selector("#pump").click()', "red"),
    "retried_find": Story(WATER, RETRY.format('driver.find_element(By.ID, "pump").click()'), "healed", touches=["Start pump"]),
    "retried_click": Story(WATER, RETRY.format('page.click("#pump", timeout=400)'), "healed", touches=["Start pump"]),
    "retried_but_gone": Story(GONE, RETRY.format('driver.find_element(By.ID, "pump").click()'), "red", touches=[]),
    "asserted_helper": Story(WATER, IS_THERE, "healed"),
    "asserted_helper_but_gone": Story(GONE, IS_THERE, "red"),
    "listbox": Story(
        listbox("Soil", ["Sand", "Clay"], ["Sand", "Loam", "Clay"]), 'page.get_by_label("Soil").select_option("1")', "healed", touches=["Clay"]
    ),
    "listbox_in_selenium": Story(
        listbox("土", ["砂", "粘土"], ["砂", "粘土"]), SELENIUM_SELECT.format("粘土"), "healed", touches=["粘土"]
    ),
    "listbox_lost_the_option": Story(
        listbox("Water", ["Never", "Every 2 days"], ["Never", "Every 12 days"]), SELENIUM_SELECT.format("Every 2 days"), "red", touches=[]
    ),
    "segments": Story(
        segments("date", ISO, "month", "day", "year"),
        'page.locator("#date").fill("2031-04-03")\npage.get_by_text("Plan").click()',
        "green",  # Playwright fills the hidden input as it is
        touches=["2031-04-03"],
    ),
    "segments_for_a_renamed_date": Story(
        segments("date name=sown", ISO, "month", "day", "year"),
        'page.locator("[name=sown]").fill("2031-04-03")\npage.get_by_text("Plan").click()',
        "healed",
        touches=["2031-04-03"],
    ),
    "segments_in_selenium": Story(
        segments("text", BRITISH, "day", "month", "year").replace('style="', 'hidden style="'), SELENIUM_DATE, "healed", touches=["03/04/2031"]
    ),
    "segments_in_another_order": Story(
        segments("text", BRITISH, "month", "day", "year").replace('style="', 'hidden style="'), SELENIUM_DATE, "red", touches=[]
    ),
    "smooth_scrolling": Story(
        "<style>html{scroll-behavior:«auto¦smooth»}</style><h1>Rota</h1><div style=height:6000px></div>" + button("Sign", "id=sign"),
        'driver.find_element(By.ID, "sign").click()',
        "healed",
        touches=["Sign"],
    ),
    "web_component": Story(
        """<h1>Shed</h1>«<button id=lock onclick="did('lock')">Lock shed</button>¦<x-button onclick="did('lock')">
        <template shadowrootmode=open><button><slot></slot></button></template><b>Lock shed</b></x-button>»""",
        'page.locator("#lock").click()',
        "healed",
        touches=["lock"],
    ),
    "text_in_a_shadow_root": Story(
        "<h1>Tank</h1>«<div class='x note'>Half full</div>¦<div class=note><template shadowrootmode=open><div><p>Half full</p> </div></template></div>»",
        'assert page.text_content(".x.note") == "Half full"',
        "healed",
    ),
    "wrapped_text_in_a_shadow_root": Story(
        "<h1>Silo</h1>«<div class='x memo'><div><p>Fast leer</p></div></div>¦<div class=memo><template shadowrootmode=open><div><p>Fast leer</p> </div></template></div>»",
        'assert page.text_content(".x.memo") == "Fast leer"',
        "healed",
    ),
    "figure_in_nested_shadow_roots": Story(
        "<h1>Well</h1><h2>Depth</h2>«<span class='x depth'><b>14 m</b></span>¦<span class=depth><template shadowrootmode=open><span><template shadowrootmode=open><b>14 m</b></template></span></template></span>»",
        'assert page.locator(".x.depth").text_content() == "14 m"',
        "healed",
    ),
    "row_with_new_data": Story(
        BEDS, NAMED.format("page.goto", "row_with_new_data") + 'page.locator("tr", has_text=name).locator(".dig").click()', "healed", touches=["true"]
    ),
    "row_with_new_data_in_selenium": Story(
        BEDS,
        NAMED.format("driver.get", "row_with_new_data_in_selenium") + """driver.find_element(By.XPATH, f"//tr[td='{name}']//a[@class='dig']").click()""",
        "healed",
        touches=["true"],
    ),
    "first_row_lost_its_button": Story(
        "<h1>Plots</h1>«" + plots("North bed", "South bed", table="id=plots") + "¦"
        + plots("North bed", "South bed").replace(button("Release", does="release North bed"), "") + "»",
        'page.click("#plots tr:nth-child(1) button")',
        "red",
        touches=[],
    ),
    "row_that_a_path_names_is_gone": Story(
        "<h1>Jobs</h1><ul>«<li id=job-17><b>Weed</b> " + button("Abschließen", does="weed") + "¦»<li id=job-18><b>Sow</b> " + button("Abschließen", does="sow") + "</ul>",
        """driver.find_element(By.XPATH, "//*[@id='job-17']/button[1]").click()""",
        "red",
        touches=[],
    ),
    "row_by_what_it_has": Story(
        "<h1>Plots</h1>" + plots("North bed", "South bed", attrs="class=«free¦let-go»"),
        'page.get_by_role("row").filter(has=page.get_by_text("South bed")).locator(".free").click()',
        "healed",
        touches=["release South bed"],
    ),
    "every_step_breaks": Story(
        "<h1>Shed</h1>" + "".join(button(f"Lend {tool}", f"id=«a¦b»{tool}") for tool in ["hoe", "rake", "fork", "saw", "axe", "pick", "adze", "awl"]),
        "\n".join(f'page.click("#a{tool}")' for tool in ["hoe", "rake", "fork", "saw", "axe", "pick", "adze", "awl"]),
        "healed",
    ),
    "unrelated_script_error": Story(
        "<h1>Shed</h1>«" + button("Lock", "id=lock") + "¦" + "".join(f"<input aria-label={name}>" for name in ("Hire", "Repair", "Count", "Order")) + "<script>x.y</script>»",
        'page.click("#lock")',
        "red",
        "removed",
    ),
    "always_busy": Story(
        "<h1>Shed</h1><i class=busy-hours>9 to 5</i>«" + button("Lock", "id=lock") + "¦»", 'page.click("#lock")', "red", "removed"
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def result(shared_project):
    shared_project.write("conftest.py", CONFTEST + ONE_TAB)
    return tell(shared_project, STORIES)


@pytest.mark.parametrize("name", STORIES)
def test_ends_as_it_should(result, name):
    check(result, name, STORIES[name])


def test_strict_mode_keeps_the_heals_and_the_bugs(result, shared_project):
    shared_project.evoskill("promote", "--all")

    strict = shared_project.run("--evoskill-strict")

    assert (strict.outcomes, strict.touches) == (result.outcomes, result.touches)
