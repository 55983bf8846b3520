"""`apply` leaves the source alone, and says why, when an edit could break a test or hide a bug."""

import pytest
from rewrite_projects import SAVE, TEST, project_fixture  # noqa: F401

from pytest_evoskill.healing.findings import Shape
from pytest_evoskill.page.elements import Element

OLD, NEW = 'locator("#save")', 'locator("#store")'
OTHER = "test_it.py::test_other"
SHARED = """
    def save(page):
        page.locator("#save").click()

    def test_it(page):
        save(page)

    def test_other(page):
        page.click("#open")
        save(page)
"""


def refusal(project):
    before = project.sources()
    said = project.apply().stderr
    assert project.sources() == before
    return said


@pytest.mark.parametrize(
    ("body", "old", "new", "reason"),
    [
        ('page.locator(load("save")).click()', OLD, NEW, "built at run time"),
        ('page.locator(load("save")).click()', OLD, 'get_by_label("Save")', "built at run time"),
        ('page.click(f"#size-{size}")', 'locator("#size-m")', 'get_by_text("Medium")', "would ignore `size`"),
        ('page.locator("li").nth(size).click()', 'locator("li").nth(2)', NEW, "would ignore `size`"),
        ('page.click("#save")', OLD, 'get_by_text("‹0a1b2›")', "redacted"),
    ],
)
def test_what_cannot_be_written_comes_with_the_text_to_paste(project, body, old, new, reason):
    project.write(test_it=f"def test_it(page, size):\n    {body}\n")
    project.heal(old, new, at=[body])
    said = refusal(project)
    assert "test_it.py:2" in said
    assert reason in said
    assert f"paste   {new}" in said


def test_an_expected_value_is_never_edited(project):
    source = 'NAME = "Store"\ndef test_it(page):\n page.get_by_text(NAME).click()\n assert page.title() == NAME\n'
    project.write(test_it=source)
    project.heal('get_by_text("Store")', 'get_by_text("Save")')
    project.apply()
    assert project.read() == source.replace("get_by_text(NAME)", 'get_by_text("Save")')


@pytest.mark.parametrize(
    ("now", "reason"), [(SHARED.replace("#save", "#mine"), "changed since the heal"), ("def (", "not valid Python")]
)
def test_a_changed_definition_is_left(project, now, reason):
    project.write(test_it=SHARED)
    project.heal(OLD, NEW)
    project.write(test_it=now)
    assert reason in refusal(project)


def test_a_file_outside_the_project_is_left(project):
    outside = project.root.parent / "outside.py"
    outside.write_text('def test_it(page):\n    page.click("#save")\n')
    (project.root / "test_it.py").symlink_to(outside)
    project.heal(OLD, NEW)
    assert "outside the project" in refusal(project)


def test_a_read_only_file_stops_every_edit(project):
    project.write(test_it=SHARED, test_z='def test_z(page):\n    page.click("#z")\n')
    project.heal(OLD, NEW)
    project.heal('locator("#z")', NEW, tests=["test_z.py::test_z"])
    (project.root / "test_z.py").chmod(0o444)
    result = project.run("apply")
    assert (result.exit_code, OLD in project.read()) == (1, True)
    assert "test_z.py is read-only" in result.stderr


def test_a_use_that_still_works_on_another_page_is_not_broken(project):
    project.write(test_it=SHARED)
    project.heal(OLD, NEW)
    project.record(OLD, OTHER, "/other", Element("a", "link", "Keep", attrs={"id": "save"}))
    assert f'{OTHER} shares it, and on /other the old locator finds link "Keep"' in refusal(project)


def test_a_use_that_has_to_stay_red_is_not_misdirected(project):
    project.write(test_it=SHARED)
    project.heal(OLD, NEW)
    project.found(OTHER, OLD, route="/other")
    assert "has to stay red on /other" in refusal(project)


@pytest.mark.parametrize(("label", "is_edited"), [("Close branch", True), ("Save", False)])
def test_a_use_that_has_to_stay_red_may_get_words_that_its_page_lacks(project, label, is_edited):
    project.write(test_it=SHARED)
    project.heal(OLD, NEW, now=SAVE)
    project.found(OTHER, OLD, around_after=[Shape((0, 0, 9, 9), "button", label)])
    project.apply()
    assert ('get_by_role("button", name="Save", exact=True)' if is_edited else OLD) in project.read()


def test_a_test_that_stops_earlier_does_not_stand_in_the_way(project):
    project.write(test_it=SHARED)
    project.heal(OLD, NEW)
    project.record(OLD, OTHER, "/other")
    project.found(OTHER, 'locator("#open")')
    project.apply()
    assert NEW in project.read()


def test_two_skills_that_want_different_edits_get_none(project):
    project.write(test_it=SHARED)
    project.heal(OLD, NEW)
    project.heal(OLD, 'locator("#keep")', tests=[OTHER], route="/other")
    assert refusal(project).count("needs another locator") == 2


def test_two_skills_share_the_locator_that_serves_both(project):
    project.write(test_it=SHARED)
    project.heal(OLD, NEW, now=SAVE)
    project.heal(OLD, 'locator("#keep")', tests=[OTHER], route="/other", now=Element("button", "button", "Save"))
    assert project.apply().stderr == ""
    assert 'get_by_role("button", name="Save", exact=True)' in project.read()


def test_a_rejected_skill_does_not_come_in_through_a_shared_definition(project):
    project.write(test_it=SHARED)
    project.heal(OLD, NEW)
    project.heal(OLD, NEW, tests=[OTHER], route="/other", status="rejected")
    assert "is not trusted" in refusal(project)


def test_a_helper_keeps_its_meaning_for_other_values(project):
    source = 'def go(page, name):\n page.get_by_role("link", name=name).click()\n'
    project.write(
        test_it=source + 'def test_it(page):\n go(page, "Log out")\ndef test_other(page):\n go(page, "Home")\n'
    )
    project.heal('get_by_role("link", name="Log out")', 'get_by_role("button", name="Log out")')
    assert "not known to need the change" in refusal(project)


@pytest.mark.parametrize(("healed", "is_edited"), [("ab", True), ("a", False), ("", True)])
def test_a_parametrized_locator_changes_unless_it_still_works_for_a_value(project, healed, is_edited):
    project.write(test_it='@pytest.mark.parametrize("n", ["a", "b"])\ndef test_it(page, n):\n page.click(f"#x-{n}")\n')
    skill = project.heal('locator("#x-a")', 'locator("#y-a")', values={"n": "a"})
    for value in healed:
        project.found(f"{TEST}[{value}]", f'locator("#x-{value}")', "reused", skill=skill)
    project.apply()
    assert ('f"#y-{n}"' in project.read()) == is_edited


@pytest.mark.parametrize(("new", "is_edited"), [('locator(".line").locator("a")', True), (NEW, False)])
def test_a_check_of_absence_is_never_left_blind(project, new, is_edited):
    source = (
        'def test_it(page):\n page.locator(".row").locator("a").click()\n expect(page.locator(".row")).to_be_hidden()\n'
    )
    project.write(test_it=source)
    project.heal('locator(".row").locator("a")', new, dead=[1])
    said = project.apply().stderr
    assert project.read() == (source.replace(".row", ".line") if is_edited else source)
    assert ("would always pass" in said) != is_edited


def test_the_same_locator_in_a_test_that_was_not_healed_stays(project):
    line = ' page.click("#save")\n'
    project.write(test_it=f"def test_it(page):\n{line}def test_other(page):\n{line}")
    project.heal(OLD, NEW)
    project.apply()
    assert project.read() == f'def test_it(page):\n page.click("#store")\ndef test_other(page):\n{line}'


@pytest.mark.parametrize(
    ("new", "is_edited"), [("locator(\"[data-size='m']\")", True), ('get_by_role("button", name="m")', False)]
)
def test_a_value_that_is_gone_must_not_match_its_neighbour(project, new, is_edited):
    helper = 'def pick(page, size):\n page.click(f"#size-{size}")\n'
    project.write(test_it=helper + 'def test_it(page):\n pick(page, "m")\ndef test_other(page):\n pick(page, "xl")\n')
    project.heal('locator("#size-m")', new, values={"size": "m"})
    project.found(OTHER, 'locator("#size-xl")', around_after=[Shape((0, 0, 9, 9), "button", "XXL")])
    project.apply()
    assert ("[data-size='{size}']" in project.read()) == is_edited
    assert "get_by_role" not in project.read()
