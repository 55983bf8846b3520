"""`apply` changes a locator where it is defined, and nothing else."""

import ast
import subprocess
from textwrap import dedent, indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rewrite_projects import TEST, Project, project_fixture  # noqa: F401

from pytest_evoskill.page.locators import Link, chain
from pytest_evoskill.skills.baseline import Baseline
from pytest_evoskill.skills.library import Library

OLD, ROLE = 'locator("#save")', 'get_by_role("button", name="Save")'
BY_ID, BY_XPATH = 'find_element(By.ID, "save")', "find_element(By.XPATH, \"//button[.='Save']\")"
BY = "from selenium.webdriver.common.by import By\n"


def as_test(body):
    return f"{BY}def test_it(page, driver, wait, title):\n{indent(dedent(body).strip(), '    ')}\n"


ROW = 'locator("tr").filter(has_text="Ferry")'
IN_ONE_TEST = {
    "inline": ('page.locator("#save").click()  # keep', OLD, ROLE, f"page.{ROLE}.click()  # keep"),
    "single quotes": ("page.locator( '#save' ).click()", OLD, 'locator("#store")', "page.locator( '#store' ).click()"),
    "page shortcut": ('page.fill("#save", "x", timeout=1)', OLD, ROLE, f'page.{ROLE}.fill("x", timeout=1)'),
    "page shortcut alone": ('page.click("#save")', OLD, ROLE, f"page.{ROLE}.click()"),
    "selector only": (
        'page.wait_for_selector("#save")',
        OLD,
        ROLE,
        "page.wait_for_selector(\"role=button[name*='Save' i]\")",
    ),
    "one keyword": (
        'page.get_by_role("link",   name=title).click()',
        'get_by_role("link", name="Ferry")',
        'get_by_role("tab", name="Ferry")',
        'page.get_by_role("tab",   name=title).click()',
    ),
    "f-string": (
        'page.locator(f"#row-{title}").click()',
        'locator("#row-Ferry")',
        "get_by_label(\"Edit 'Ferry' {1}\")",
        "page.get_by_label(f\"Edit '{title}' {{1}}\").click()",
    ),
    "another case": (
        'page.locator(f"#row-{title}").click()',
        'locator("#row-ferry")',
        'get_by_role("tab", name="Ferry", exact=True)',
        'page.get_by_role("tab", name=title.capitalize(), exact=True).click()',
    ),
    "format": (
        'page.locator("#row-{}".format(title)).click()',
        'locator("#row-Ferry")',
        'locator("#line-Ferry a")',
        'page.locator(f"#line-{title} a").click()',
    ),
    "sum": ('page.click("#row-" + title)', 'locator("#row-Ferry")', 'locator("#a-Ferry")', 'page.click(f"#a-{title}")'),
    "last link": (
        'row = page.locator("tr", has_text=title)\nrow.hover()\nrow.locator(".x").click()',
        f'{ROW}.locator(".x")',
        f"{ROW}.{ROLE}",
        f'row = page.locator("tr", has_text=title)\nrow.hover()\nrow.{ROLE}.click()',
    ),
    "first link": (
        'row = page.locator("tr", has_text=title)\nrow.locator(".x").click()\nexpect(row).to_have_count(0)',
        f'{ROW}.locator(".x")',
        'locator("li").filter(has_text="Ferry").locator(".x")',
        'row = page.locator("li", has_text=title)\nrow.locator(".x").click()\nexpect(row).to_have_count(0)',
    ),
    "a start that others still use": (
        'menu = page.locator("nav")\nmenu.locator("a").click()\nmenu.locator(".x").click()',
        'locator("nav").locator(".x")',
        'locator("aside").locator(".x")',
        'menu = page.locator("nav")\nmenu.locator("a").click()\npage.locator("aside").locator(".x").click()',
    ),
    "a start that is no longer needed": (
        'menu = page.locator("nav")\nmenu.locator(".x").click()',
        'locator("nav").locator(".x")',
        ROLE,
        f"page.{ROLE}.click()",
    ),
    "dropped link": (
        '(\n    page.locator("main")  # all\n    .locator(".old")\n    .locator("a")\n    .locator("b")\n).click()',
        'locator("main").locator(".old").locator("a").locator("b")',
        'locator("main").locator("a").locator("b")',
        None,
    ),
    "narrowed": (
        f"page.{ROLE}.click()",
        ROLE,
        f'get_by_role("dialog").{ROLE}',
        f'page.get_by_role("dialog").{ROLE}.click()',
    ),
    "position": (
        'page.locator("li").nth(5).locator("a").click()',
        'locator("li").nth(5).locator("a")',
        ROLE,
        f"page.{ROLE}.click()",
    ),
    "frame": (
        'card = page.frame_locator("#pay")\ncard.locator("#save").click()',
        f'frame_locator("#pay").{OLD}',
        f'frame_locator("#pay").{ROLE}',
        f'card = page.frame_locator("#pay")\ncard.{ROLE}.click()',
    ),
    "redacted": (
        'page.locator("tr", has_text="ada@shop.example").locator(".x").click()',
        'locator("tr").filter(has_text="‹0a1b2›").locator(".x")',
        'get_by_label("Edit ‹0a1b2›")',
        'page.get_by_label("Edit ada@shop.example").click()',
    ),
    "selenium": (f"driver.{BY_ID}.click()", BY_ID, BY_XPATH, f"driver.{BY_XPATH}.click()"),
    "selenium wait": (
        'wait.until(EC.element_to_be_clickable((By.ID, "save"))).click()',
        BY_ID,
        'find_element(By.NAME, "go")',
        'wait.until(EC.element_to_be_clickable((By.NAME, "go"))).click()',
    ),
    "selenium first": (f"driver.{BY_ID}.click()", BY_ID, f"{BY_XPATH}.first", f"driver.{BY_XPATH}.click()"),
    "selenium third": (
        f"driver.{BY_ID}.click()",
        BY_ID,
        'find_element(By.XPATH, "//a").nth(2)',
        'driver.find_element(By.XPATH, "(//a)[3]").click()',
    ),
    "child of a list's item": (
        f'for row in driver.find_elements(By.TAG_NAME, "tr"):\n    row.{BY_ID}.click()',
        f'find_element(By.TAG_NAME, "tr").first.{BY_ID}',
        'find_element(By.TAG_NAME, "tr").first.find_element(By.NAME, "go")',
        'for row in driver.find_elements(By.TAG_NAME, "tr"):\n    row.find_element(By.NAME, "go").click()',
    ),
    "selenium list": (
        'names = [e.text for e in driver.find_elements("id", "save")]',
        BY_ID,
        'find_element(By.CSS_SELECTOR, "li.a")',
        'names = [e.text for e in driver.find_elements("css selector", "li.a")]',
    ),
    "selenium child": (
        f'driver.find_element(By.ID, "a").{BY_ID}.click()\ndriver.find_element(By.ID, "b").{BY_ID}.click()',
        f'find_element(By.ID, "b").{BY_ID}',
        'find_element(By.ID, "b").find_element(By.NAME, "go")',
        f'driver.find_element(By.ID, "a").{BY_ID}.click()\n'
        'driver.find_element(By.ID, "b").find_element(By.NAME, "go").click()',
    ),
    "shadow root": (
        f"driver.{BY_ID}.click()",
        BY_ID,
        f'find_element(By.TAG_NAME, "x-bar").shadow_root.{BY_ID}',
        f'driver.find_element(By.TAG_NAME, "x-bar").shadow_root.{BY_ID}.click()',
    ),
    "into a frame": (
        f"driver.{BY_ID}.click()",
        BY_ID,
        f'find_element(By.ID, "pay").content_frame.{BY_ID}',
        f'driver.switch_to.frame(driver.find_element(By.ID, "pay"))\ndriver.{BY_ID}.click()\n'
        "driver.switch_to.parent_frame()",
    ),
}


@pytest.mark.parametrize(("before", "old", "new", "after"), IN_ONE_TEST.values(), ids=IN_ONE_TEST)
def test_the_least_edit_is_made(project, before, old, new, after):
    project.write(test_it=as_test(before))
    project.heal(old, new, values={"title": "Ferry"} if "Ferry" in old else {})
    assert project.apply().stderr == ""
    assert project.read() == as_test(after or before.replace('    .locator(".old")\n', ""))


PAGE_OBJECTS = {
    "attribute": (
        'class Form:\n def __init__(self, page):\n  self.save = page.locator("#save")',
        "Form(page).save.click()",
        (OLD, ROLE),
        (OLD, ROLE),
    ),
    "inherited property": (
        "class Base:\n def __init__(self, page):\n  self._page = page\n"
        "class Form(Base):\n def __init__(self, page):\n  super().__init__(page)\n"
        ' @property\n def save(self):\n  return self._page.locator("#save")',
        "Form(page).save.click()",
        (OLD, ROLE),
        (OLD, ROLE),
    ),
    "selector constant": (
        'class Form:\n SAVE = "#save"\n def press(self, page, selector):\n  page.click(selector)',
        "Form().press(page, Form.SAVE)",
        (OLD, 'get_by_role("button", name="Save", exact=True)'),
        ('"#save"', "\"role=button[name='Save']\""),
    ),
    "pair among twins": (
        f'{BY}class Other:\n SAVE = (By.ID, "save")\nclass Form:\n SAVE = By.ID, "save"\n'
        " def press(self, wait, locator):\n  wait.until(EC.element_to_be_clickable(locator)).click()",
        "Form().press(wait, Form.SAVE)",
        (BY_ID, 'find_element(By.NAME, "go")'),
        ('= By.ID, "save"', '= By.NAME, "go"'),
    ),
    "descriptor": (
        f"{BY}class Field:\n def __init__(self, *pair):\n  self.pair = pair\n"
        " def __get__(self, owner, kind):\n  return owner.driver.find_element(*self.pair)\n"
        'class Form:\n save = Field(By.ID, "save")\n def __init__(self, driver):\n  self.driver = driver',
        "Form(driver).save.click()",
        (BY_ID, 'find_element(By.NAME, "go")'),
        ('By.ID, "save"', 'By.NAME, "go"'),
    ),
    "template constant": (
        'class Form:\n ROW = "#row-{name}"\n def open(self, page, name):\n  page.click(self.ROW.format(name=name))',
        'Form().open(page, "Ferry")',
        ('locator("#row-Ferry")', "locator(\"[data-row='Ferry']\")"),
        ("#row-{name}", "[data-row='{name}']"),
    ),
    "table that only a run can read": (
        f'{BY}class Form:\n ALL = {{"save": (By.ID, "save")}}',
        "driver.find_element(*Form.ALL[title.lower()]).click()",
        (BY_ID, 'find_element(By.NAME, "go")'),
        ('By.ID, "save"', 'By.NAME, "go"'),
    ),
}


@pytest.mark.parametrize(("pages", "body", "locators", "change"), PAGE_OBJECTS.values(), ids=PAGE_OBJECTS)
def test_the_definition_in_another_module_is_edited(project, pages, body, locators, change):
    test = f"from ui.pages import Form\n{as_test(body)}"
    project.write(ui__pages=pages, test_it=test)
    project.heal(*locators)
    assert project.apply().stderr == ""
    assert (project.read("ui__pages"), project.read()) == (pages.replace(*change), test)


def test_a_fixture_and_an_async_method_are_followed(project):
    pages = "class Form:\n def __init__(self, page):\n  self.page = page\n"
    pages += ' async def save(self):\n  await self.page.click("#save")'
    project.write(
        pages=pages,
        conftest="import pages\n@pytest.fixture\ndef form(page):\n yield pages.Form(page)",
        test_it="class TestIt:\n async def test_it(self, form):\n  await form.save()",
    )
    project.heal(OLD, ROLE, tests=["test_it.py::TestIt::test_it"])
    project.apply()
    assert project.read("pages") == pages.replace('click("#save")', f"{ROLE}.click()")


def test_words_are_changed_where_the_test_passes_them(project):
    source = 'def press(page, name):\n page.get_by_role("button", name=name).click()\n'
    source += 'def test_it(page):\n press(page, "Edit")\n press(page, "Store")\n'
    project.write(test_it=source)
    project.heal('get_by_role("button", name="Store")', ROLE)
    project.apply()
    assert project.read() == source.replace("Store", "Save")


@pytest.mark.parametrize(
    "raw",
    [
        b'\xef\xbb\xbfdef test_it(page):\r\n\t"\xc3\xa9"; page.click("#save")',
        b'# coding: latin-1\ndef test_it(page):\n    page.fill("#a", "\xe9\x85"); page.click("#save")\n\x0c\n',
    ],
    ids=["BOM, CRLF and no last line end", "latin-1"],
)
def test_all_other_bytes_stay_and_git_takes_the_patch(project, raw):
    project.write(test_it=raw)
    path = project.root / "test_it.py"
    path.chmod(0o750)
    project.heal(OLD, 'locator("#é夏")')
    patch = project.run("diff").stdout_bytes
    assert path.read_bytes() == raw
    project.apply()
    expected = raw.replace(b"save", b"\xe9\\u590f" if b"latin" in raw else "é夏".encode())
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (expected, 0o750)
    path.write_bytes(raw)
    subprocess.run(["git", "init", "-q", ".."], check=True)
    subprocess.run(["git", "apply"], input=patch, check=True, capture_output=True)
    assert path.read_bytes() == expected


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("\"'\\{}\n\r\x1b\u202e#)( é+f%", min_size=1, max_size=8), st.booleans())
def test_text_from_a_page_stays_text(tmp_path_factory, words, with_parameter):
    project = Project(tmp_path_factory.mktemp("suite"))
    project.write(test_it=as_test('page.locator(f"#row-{title}").click()' if with_parameter else f"page.{OLD}.click()"))
    label = f"{words} Ferry"
    project.heal('locator("#row-Ferry")' if with_parameter else OLD, str(chain(Link("label", label))))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project.root)
        assert "\x1b" not in project.apply().output
    call = ast.parse(project.read()).body[1].body[0].value.func.value
    assert (call.func.attr, eval(ast.unparse(call.args[0]), {"title": "Ferry"})) == ("get_by_label", label)


def test_skills_are_applied_one_day_after_another(project):
    body = 'box = page.locator(".a")\nbox.locator(".b").click()\nbox.locator(".c").click()'
    project.write(test_it=as_test(body))
    first = project.heal('locator(".a").locator(".b")', 'locator(".x").locator(".b")')
    project.heal('locator(".a").locator(".c")', 'locator(".x").locator(".z")')
    project.run("apply", first)
    project.write(test_it="# a new comment\n" + project.read())
    assert project.apply().stderr == ""
    assert project.read() == "# a new comment\n" + as_test(body.replace(".a", ".x").replace('.c"', '.z"'))


def test_a_locator_that_takes_the_place_of_another_is_not_edited_again(project):
    project.write(test_it=as_test('page.click("#tab-1")\npage.click("#tab-2")'))
    project.heal('locator("#tab-1")', 'locator("#tab-2")', at=["#tab-1"])
    project.heal('locator("#tab-2")', 'locator("#tab-3")', at=["#tab-2"])
    project.apply()
    assert project.read() == as_test('page.click("#tab-2")\npage.click("#tab-3")')


def test_candidates_need_all_and_the_recording_follows(project):
    project.write(test_it=as_test(f"page.{OLD}.click()"))
    skill = project.heal(OLD, ROLE, status="candidate")
    assert "`--all` adds 1 candidate" in project.run("apply").stderr
    assert OLD in project.read()
    assert f"test_it.py:3: {OLD} -> {ROLE}" in project.run("apply", "--all").stdout
    assert [recording.locator for recording in Baseline(project.folders).every()] == [ROLE]
    assert Library(project.folders).skills[skill].tests == [TEST]
