"""Every shape of Selenium call heals, and acts exactly once."""

import pytest
from harness import Story, check, check_strict_keeps, tell
from markup import WATER, button, field, later, menu, plots, veil

WAIT = "WebDriverWait(driver, 1.5, 0.1)"
SEEDS = "<h1>Seeds</h1><ul>" + "".join(f"<li class=«seed¦packet»>{name}" for name in ("Leek", "Beet")) + "</ul>"
STORIES = {
    "no_wait": Story(WATER, 'driver.find_element(By.ID, "pump").click()', "healed", "renamed", ["Start pump"], "By.ID"),
    "implicit_wait": Story(
        WATER,
        'driver.implicitly_wait(20)\ndriver.find_element(By.CSS_SELECTOR, "#pump").click()\nassert driver.timeouts.implicit_wait == 20',
        "healed",
        touches=["Start pump"],
    ),
    "condition": Story(
        WATER, f'{WAIT}.until(EC.element_to_be_clickable((By.ID, "pump"))).click()', "healed", touches=["Start pump"]
    ),
    "lambda_wait": Story(
        WATER, f'{WAIT}.until(lambda d: d.find_element(By.ID, "pump")).click()', "healed", touches=["Start pump"]
    ),
    "text_condition": Story(
        "<h1>Tank</h1><p>Level: <b «id=level¦»>Full</b><p>Pump: <b>Off</b>",
        f'{WAIT}.until(EC.text_to_be_present_in_element((By.ID, "level"), "Full"))',
        "healed",
    ),
    "link_text": Story(
        """<h1>Rota</h1>«<a href=# onclick="return did('swap')">Swap shift</a>¦""" + button("Swap shift", does="swap") + "»",
        'driver.find_element(By.LINK_TEXT, "Swap shift").click()',
        "healed",
        touches=["swap"],
    ),
    "child": Story(
        "<h1>Plots</h1>" + plots("North bed", "South bed", attrs="class=«free¦let-go»"),
        """driver.find_element(By.XPATH, "//tr[td='South bed']").find_element(By.CLASS_NAME, "free").click()""",
        "healed",
        touches=["release South bed"],
    ),
    "shadow_root": Story(
        f"<pump-panel><template shadowrootmode=open>{WATER}</template></pump-panel>",
        'driver.find_element(By.TAG_NAME, "pump-panel").shadow_root.find_element(By.ID, "pump").click()',
        "healed",
        touches=["Start pump"],
    ),
    "frame": Story(
        "<h1>Pay</h1><iframe id=«pay¦payment» title=Card src=/frame/card></iframe>",
        f'{WAIT}.until(EC.frame_to_be_available_and_switch_to_it((By.ID, "pay")))\ndriver.find_element(By.ID, "pump").click()',
        "healed",
        touches=["Start pump"],
        more={"/frame/card": WATER},
    ),
    "moved_into_a_frame": Story(
        "<h1>Tools</h1>«" + button("Book tiller", "id=tiller") + "¦<iframe title=Bookings src=/moved_into_a_frame/in></iframe>»",
        'driver.find_element(By.ID, "tiller").click()\nassert driver.find_element(By.ID, "out").text == "Book tiller"',
        "healed",
        touches=["Book tiller"],
        more={"/moved_into_a_frame/in": button("Book tiller", "id=tiller")},
    ),
    "window": Story(
        "<h1>Home</h1>",
        """
        home = driver.current_window_handle
        driver.switch_to.new_window()
        driver.get(url + "/window/other")
        driver.find_element(By.ID, "pump").click()
        driver.close()
        driver.switch_to.window(home)
        """,
        "healed",
        touches=["Start pump"],
        more={"/window/other": WATER},
    ),
    "bare_list": Story(
        SEEDS, 'assert [item.text for item in driver.find_elements(By.CLASS_NAME, "seed")] == ["Leek", "Beet"]', "healed"
    ),
    "awaited_list": Story(SEEDS, f'{WAIT}.until(lambda d: len(d.find_elements(By.CLASS_NAME, "seed")) == 2)', "healed"),
    "field": Story(
        "<h1>Join</h1>" + field("Surname", "«surname¦f:9»") + field("Town", "«town¦f:8»"),
        'driver.find_element(By.ID, "town").send_keys("Leeds")\n'
        'assert driver.find_elements(By.TAG_NAME, "input")[1].get_attribute("value") == "Leeds"',
        "healed",
    ),
    "alert_after_a_healed_click": Story(
        """<h1>Gate</h1><button id=«lock¦gate-lock» onclick="alert('Locked')">Lock gate</button>""",
        'driver.find_element(By.ID, "lock").click()\nassert driver.switch_to.alert.text == "Locked"\ndriver.switch_to.alert.accept()',
        "healed",
    ),
    "item_of_a_list": Story(
        "<h1>Plots</h1>" + plots("North bed", "South bed", attrs="class=«free¦let-go»"),
        'driver.find_elements(By.CLASS_NAME, "free")[1].click()',
        "healed",
        touches=["release South bed"],
    ),
    "closed_menu": Story(
        "<h1>Plot</h1>«" + button("Print map", "id=map") + "¦" + menu("More", button("Print map", "id=map")) + "»",
        f'{WAIT}.until(EC.element_to_be_clickable((By.ID, "map"))).click()',
        "healed",
        "hidden",
        ["More", "Print map"],
    ),
    "cookie_banner": Story(
        WATER + "«¦" + veil("This site uses cookies.", "OK") + "»",
        'driver.find_element(By.ID, "valves").click()',
        "healed",
        "obstructed",
        ["OK", "Test valves"],
    ),
    "stale": Story(
        f"<div id=box>{WATER}</div><button id=redraw onclick='«¦box.innerHTML += ``»'>Refresh</button>",
        'valves = driver.find_element(By.ID, "valves")\ndriver.find_element(By.ID, "redraw").click()\nvalves.click()',
        "healed",
        "not-ready",
        ["Test valves"],
    ),
    "comes_late": Story(
        "<h1>Tank</h1>«" + button("Drain", "id=drain") + "¦<template>" + button("Drain", "id=drain") + "</template>"
        + later(1200, "document.body.append(document.querySelector('template').content)") + "»",
        'driver.find_element(By.ID, "drain").click()',
        "healed",
        "not-ready",
        ["Drain"],
    ),
    "enabled_late": Story(
        "<h1>Tank</h1>" + button("Drain", "id=drain «¦disabled»") + later(1500, "drain.disabled = false"),
        'driver.find_element(By.ID, "drain").click()\nassert driver.find_element(By.ID, "out").text',
        "healed",
        "not-ready",
        ["Drain"],
    ),
    "styled_checkbox": Story(
        """<h1>Rules</h1><input type=checkbox id=hens onchange="did('hens')">"""
        "<label for=hens «¦style='position:relative;left:-30px;padding:12px'»>Keep hens</label>",
        'box = driver.find_element(By.ID, "hens")\nbox.click()\nassert box.is_selected()',
        "healed",
        "obstructed",
        ["hens"],
    ),
    "option": Story(
        """<h1>Soil</h1><select id=soil onchange="did(this.value)"><option>-<option value=c>«Heavy clay¦Clay (heavy)»</select>""",
        'Select(driver.find_element(By.ID, "soil")).select_by_visible_text("Heavy clay")',
        "healed",
        "option-changed",
        ["c"],
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def healed(shared_project):
    return tell(shared_project, STORIES)


@pytest.mark.parametrize("name", STORIES)
def test_heals(healed, name):
    check(healed, name, STORIES[name])


def test_strict_mode_keeps_every_promoted_heal(healed, shared_project):
    check_strict_keeps(shared_project, healed)
