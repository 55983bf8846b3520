"""`audit` ranks recorded locators, and offers only equivalents that mean the same."""

import json

import pytest
from rewrite_projects import project_fixture  # noqa: F401

COPIED = "locator(\"//*[@id='app']/div[2]/div/form/button[1]\")"
ROLE = 'get_by_role("button", name="Save")'
SOURCE = f"def test_it(page):\n    page.{COPIED}.click()\n\ndef test_other(page):\n    page.{COPIED}.click()\n"


def test_the_fragile_come_first(project):
    ranked = [
        COPIED,
        'locator(".css-8hq3ve1")',
        'locator("li").nth(3)',
        ROLE,
        'locator("#save")',
        'get_by_test_id("a")',
    ]
    for locator in sorted(ranked):
        project.record(locator)
    rows = json.loads(project.run("audit", "--json").stdout)
    assert [row["locator"] for row in rows] == ranked
    assert [row["reasons"][0] for row in rows[:3]] == ["copied path", "generated id or class", "position"]


def test_the_list_names_the_line_and_the_patch_edits_every_copy(project):
    project.write(test_it=SOURCE)
    project.record(COPIED, sturdy=ROLE)
    listed = project.run("audit").stdout
    assert "test_it.py:2  (copied path" in listed
    assert f"-> {ROLE}" in listed
    assert project.run("audit", "--diff").stdout.count(f"+    page.{ROLE}.click()") == 2
    assert project.read() == SOURCE


@pytest.mark.parametrize("reason", ["asserted", "pages disagree", "broken since"])
def test_no_equivalent_is_written_where_it_could_mean_something_else(project, reason):
    project.write(test_it=SOURCE)
    project.record(COPIED, sturdy=ROLE, purpose="see" if reason == "asserted" else "click")
    if reason == "pages disagree":
        project.record(COPIED, route="/other", sturdy='get_by_text("Delete")')
    if reason == "broken since":
        project.found("test_it.py::test_it", COPIED)
    assert project.run("audit", "--diff").stdout == ""


@pytest.mark.parametrize(
    ("locator", "purpose", "sturdy"),
    [
        ('locator("tbody tr").first.locator("td")', "read", 'get_by_role("row", name="A-130")'),
        ('locator(".bar .save:enabled")', "click", ROLE),
        (COPIED, "click", 'locator("button.primary")'),
    ],
    ids=["position is the point", "state is the point", "no sturdier"],
)
def test_an_equivalent_that_loses_something_is_not_offered(project, locator, purpose, sturdy):
    project.record(locator, purpose=purpose, sturdy=sturdy)
    assert json.loads(project.run("audit", "--json").stdout)[0]["sturdy"] == ""


def test_with_no_recordings_it_says_how_to_get_some(project):
    assert "pytest --evoskill" in project.run("audit").stdout
