"""Real bugs stay red, however weak the test's own assertions, and by whichever way a repair is proposed."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from harness import CONFTEST, ONE_TAB, Project, Site, check, write_stories
from red_stories import NEED_A_RECORDING, STORIES

HARMLESS, BUG = 1, 2
WAYS = {
    "first heal": "--evoskill",
    "no recording": "--evoskill",
    "promoted skill": "--evoskill-strict",
    "domain rule": "--evoskill-strict",
}
# Most of these runs is spent waiting for what will never come.
IMPATIENT = """
from pytest_evoskill.healing import loop
from pytest_evoskill.healing.verifying import watching
TIMEOUT, loop.PATIENCE, watching._EFFECT_WAIT = 700, 0.6, 0.6
"""
RULE = """
format: 2
id: new-prefix-{driver}
version: 1
status: promoted
score: 1
scope: domain
intent: Ids have a new prefix
trigger: {{route: "*", locator: '{old}'}}
steps: [{{do: use, locator: '{new}'}}]
reflection: {{cause: renamed, evidence: [a new prefix], repair: use it}}
tests: [{tests}]
"""


def in_three_releases(html):
    def release(side, prefix):
        return re.sub("«(.*?)»", lambda found: found[1].split("¦")[side], html, flags=re.DOTALL).replace("§", prefix)

    return f"«{release(0, 'btn-')}¦{release(0, 'ui-')}¦{release(-1, 'ui-')}»"


def add_rules(project):
    tests = ", ".join(f"test_ui.py::test_{name}" for name in STORIES)
    for driver, spelling in (("playwright", 'locator("#%s{x}")'), ("selenium", 'find_element(By.ID, "%s{x}")')):
        text = RULE.format(driver=driver, old=spelling % "btn-", new=spelling % "ui-", tests=tests)
        project.write(f"healing_rules/skills/{driver}.yaml", text)


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    stories = {
        name: replace(
            story, html=in_three_releases(story.html), more={k: in_three_releases(v) for k, v in story.more.items()}
        )
        for name, story in STORIES.items()
    }
    projects = {way: Project(tmp_path_factory.mktemp("way"), Site()) for way in WAYS}
    for project in projects.values():
        write_stories(project, stories)
        project.write("conftest.py", CONFTEST + ONE_TAB)
    first = projects["first heal"]
    first.run("--evoskill", release=0).assert_all("passed")
    for way in ("promoted skill", "domain rule"):
        shutil.copytree(first.root / "healing_rules", projects[way].root / "healing_rules")
    add_rules(projects["domain rule"])
    yield projects
    for project in projects.values():
        project.site.close()


@pytest.fixture(scope="module")
def runs(projects):
    def run(way):
        project, harmless = projects[way], None
        if way == "promoted skill":
            harmless = project.run("--evoskill", release=HARMLESS)
            project.evoskill("promote", "--all")
        project.write("conftest.py", CONFTEST + ONE_TAB + IMPATIENT)
        return harmless, project.run(WAYS[way], release=BUG)

    order = ["promoted skill", "first heal", "no recording", "domain rule"]
    with ThreadPoolExecutor(2) as pool:  # they mostly wait
        return dict(zip(order, pool.map(run, order), strict=True))


@pytest.mark.parametrize("name", STORIES)
def test_the_harmless_change_alone_heals(runs, name):
    check(runs["promoted skill"][0], name, replace(STORIES[name], ends="healed", cause="", touches=None))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", STORIES)
def test_stays_red(runs, name, way, request):
    if way == "no recording" and name in NEED_A_RECORDING:
        request.applymarker(pytest.mark.xfail(reason="only a recording can show this bug", strict=True))
    story = STORIES[name]
    check(runs[way][1], name, story if way == "first heal" else replace(story, cause=""))


def test_the_stored_repairs_were_tried(runs):
    """Or strict mode would keep every story red by doing nothing."""
    for way in ("promoted skill", "domain rule"):
        assert any(finding.get("wrong_effect") and finding["skill"] for finding in runs[way][1].of("test_dead"))


def test_a_pick_with_the_wrong_effect_is_not_pressed_again(runs, projects):
    again = projects["first heal"].run("--evoskill", "-k", "sent_twice")

    again.assert_all("failed")
    assert "Timeout 700ms exceeded" in again.errors["test_sent_twice"] and again.touches == {}


def test_no_skill_comes_of_a_wrong_pick(runs, projects):
    """A harmless rename on the way to the bug may be kept."""
    routes = {skill["route"][1:] for skill in projects["first heal"].skills()}
    assert not {name for name in routes if STORIES[name].touches is None and not name.startswith("absence")}
