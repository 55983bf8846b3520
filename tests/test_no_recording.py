"""The plugin is added after the break: strong evidence heals, and anything less is a suggestion."""

import pytest
from harness import Story, check, tell
from markup import WATER, button, field, plots

RECORD = False
STORIES = {
    "misspelt_id": Story(WATER, 'page.locator("#vavles").click()', "healed", touches=["Test valves"]),
    "misspelt_name": Story(WATER, 'page.get_by_role("button", name="Test vlaves").click()', "healed", touches=["Test valves"]),
    "other_case_style": Story(
        field("Plots wanted", "plotCount") + field("Years", "yearCount"),
        'driver.find_element(By.ID, "plot_count").send_keys("2")\nassert driver.find_element(By.ID, "plotCount").get_attribute("value")',
        "healed",
    ),
    "other_role": Story(WATER, 'page.get_by_role("link", name="Start pump").click()', "healed", touches=["Start pump"]),
    "synonym": Story(button("Log out"), 'page.get_by_role("button", name="Sign out").click()', "healed", touches=["Log out"]),
    "lost_wrapper": Story(WATER, 'page.locator(".toolbar > #valves").click()', "healed", touches=["Test valves"]),
    "name_in_the_source": Story(
        WATER, 'start_pump = page.locator("//main/div[2]/button[1]")\nstart_pump.click()', "healed", touches=["Start pump"]
    ),
    "opposite": Story(button("Stop pump"), 'page.get_by_role("button", name="Start pump").click()', "red", touches=[]),
    "wider": Story(button("Delete all"), 'page.locator("#delete").click()', "red", touches=[]),
    "other_row": Story(plots("Bed 41"), """driver.find_element(By.XPATH, "//tr[td='Bed 42']//button").click()""", "red", touches=[]),
    "other_section": Story(
        "<section id=compost>" + button("Order") + "</section>",
        'page.locator("#manure").get_by_role("button", name="Order").click()',
        "red",
        touches=[],
    ),
    "two_fit": Story(button("Save", does="one") + button("Save", does="two"), 'page.locator("#save").click()', "red", touches=[]),
    "dead": Story("<button>Start pump</button>", 'page.locator("#start-pump").click()', "red", "behaviour-changed"),
}  # fmt: skip


@pytest.fixture(scope="module")
def cold(shared_project):
    return tell(shared_project, STORIES, record=RECORD)


@pytest.mark.parametrize("name", STORIES)
def test_with_nothing_recorded(cold, name):
    check(cold, name, STORIES[name])


def test_a_refusal_suggests_locators(cold):
    (finding,) = cold.of("test_wider")
    assert finding["near_misses"][0]["locator"] == 'get_by_role("button", name="Delete all")'
