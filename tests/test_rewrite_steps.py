"""Steps become ordinary driver code, placed where only the action that needs them passes."""

from textwrap import dedent

import pytest
from rewrite_projects import project_fixture  # noqa: F401

from pytest_evoskill.skills.schema import SkillStep

OLD, MORE = 'locator("#save")', 'get_by_role("button", name="More")'
BY_ID, BY_MORE = 'find_element(By.ID, "save")', 'find_element(By.ID, "more")'
SHARED = """
    def save(page):
        {first}
        page.locator("#save").click()

    def test_it(page):
        save(page)  # here

    def test_other(page):
        save(page)
"""


@pytest.mark.parametrize(
    ("do", "code"), [("reveal", "click()"), ("hover", "hover()"), ("wait", 'wait_for(state="hidden")')]
)
@pytest.mark.parametrize("prefix", ["", "await "])
def test_a_step_goes_before_its_action(project, do, code, prefix):
    head, action = f"{'async ' * bool(prefix)}def test_it(page):\r\n", f'\t{prefix}page.click("#save")\r\n'
    project.write(test_it=(head + action).encode())
    project.heal(OLD, steps=[(do, MORE)], at=["#save"])
    project.apply()
    assert (project.root / "test_it.py").read_bytes().decode() == f"{head}\t{prefix}page.{MORE}.{code}\r\n{action}"


def test_a_step_goes_to_the_caller_of_a_shared_helper(project):
    project.write(test_it=SHARED.format(first="pass"))
    before = project.read()
    project.heal(OLD, steps=[("dismiss", MORE)], at=["#save", "# here"])
    project.apply()
    assert project.read() == before.replace("save(page)  #", f"page.{MORE}.click()\n    save(page)  #")


def test_a_step_in_the_middle_of_a_shared_helper_is_guarded(project):
    project.write(test_it=SHARED.format(first='page.goto("/")'))
    project.heal(OLD, steps=[("reveal", MORE)], at=["#save", "# here"])
    project.apply()
    assert f"    if not page.{OLD}.is_visible():\n        page.{MORE}.click()\n" in project.read()


def test_a_step_stays_out_of_a_use_that_has_to_stay_red(project):
    project.write(test_it=SHARED.format(first='page.goto("/")'))
    project.heal(OLD, steps=[("dismiss", MORE)], at=["#save", "# here"])
    project.found("test_it.py::test_other", OLD, cause="obstructed")
    assert f"dismiss {MORE}" in project.apply().stderr
    assert MORE not in project.read()


def test_a_statement_that_opens_the_page_is_split(project):
    pages = 'class Form:\n def __init__(self, page):\n  page.goto("/")\n  self.save = page.locator("#save")\n'
    project.write(pages=pages, test_it="from pages import *\ndef test_it(admin):\n    Form(admin).save.click()\n")
    project.heal(OLD, 'locator("#store")', steps=[("reveal", MORE)], at=["save.click"])
    project.apply()
    assert project.read().endswith(f"    save = Form(admin).save\n    admin.{MORE}.click()\n    save.click()\n")
    assert project.read("pages") == pages.replace("#save", "#store")


def test_a_step_keeps_the_parameter_of_its_row(project):
    source = "def delete(page, name):\n    page.get_by_label(f'Delete {name}').click()\n"
    project.write(test_it=source + "def test_it(page):\n    delete(page, 'Culture')\n")
    project.heal('get_by_label("Delete Culture")', steps=[("reveal", 'get_by_label("More on Culture")')], at=["f'Del"])
    project.apply()
    assert "    page.get_by_label(f'More on {name}').click()\n    page.get_by_label(f'Delete" in project.read()


def test_selenium_steps_bring_their_imports(project):
    project.write(
        test_it=f'''
        """Saving."""
        from selenium.webdriver.common.by import By

        def test_it(driver):
            driver.{BY_ID}.click()
        '''
    )
    project.heal(BY_ID, steps=[("reveal", BY_MORE)], at=["click"])
    project.apply()
    assert project.read() == dedent(f'''\
        """Saving."""
        from selenium.webdriver.common.by import By
        from selenium.webdriver.support import expected_conditions as EC
        from selenium.webdriver.support.ui import WebDriverWait

        def test_it(driver):
            wait = WebDriverWait(driver, 10)
            wait.until(EC.element_to_be_clickable((By.ID, "more"))).click()
            wait.until(EC.visibility_of_element_located((By.ID, "save")))
            driver.{BY_ID}.click()
        ''')


def test_a_selenium_step_stays_out_of_the_helper_that_clicks_everything(project):
    source = dedent("""\
        from selenium.webdriver.common.by import By
        from selenium.webdriver.support import expected_conditions as conditions
        class Form:
            SAVE = (By.ID, "save")
            def __init__(self, wait):
                self.wait = wait
            def click(self, locator):
                element = self.wait.until(conditions.element_to_be_clickable(locator))
                element.click()
            def save(self):
                self.click(self.SAVE)
        def test_it(wait):
            Form(wait).save()
        """)
    project.write(test_it=source)
    project.heal(BY_ID, steps=[("wait", BY_MORE)], at=["element.click", "self.SAVE", "Form(wait)"])
    project.apply()
    step = 'self.wait.until(conditions.invisibility_of_element_located((By.ID, "more")))'
    assert project.read() == source.replace("self.click(self", f"{step}\n        self.click(self")


def test_a_stale_element_is_found_where_it_is_used(project):
    head, other = "from x import By\ndef test_it(driver):\n", f"    driver.{BY_MORE}.click()\n"
    project.write(test_it=f"{head}    save = driver.{BY_ID}\n{other}    save.click()\n")
    project.heal(BY_ID, steps=[("refind", "")], at=["save.click"])
    project.apply()
    assert project.read() == f"{head}{other}    driver.{BY_ID}.click()\n"


@pytest.mark.parametrize("check", ["", "    assert page.title() == size\n"])
def test_an_option_changes_unless_it_is_also_an_expected_value(project, check):
    project.write(test_it=f'def test_it(page):\n    size = "XL"\n    page.select_option("#save", label=size)\n{check}')
    project.heal(OLD, steps=[SkillStep(do="option", was="XL", value="X-Large")], at=["#save"])
    project.apply()
    assert ('size = "X-Large"' in project.read()) == (not check)


def test_a_label_takes_the_click_and_the_box_keeps_the_assertion(project):
    source = 'def test_it(page):\n box = page.locator("#save")\n box.check()\n expect(box).to_be_checked()\n'
    project.write(test_it=source)
    project.heal(OLD, steps=[("label", 'get_by_text("Save")')], at=["box.check"])
    project.apply()
    assert project.read() == source.replace("box.check", 'page.get_by_text("Save").check')


def test_an_element_kept_by_a_page_object_is_found_again(project):
    source = f"from x import By\nclass Form:\n def __init__(self, driver):\n  self.save = driver.{BY_ID}\n"
    source += f"def test_it(driver):\n form = Form(driver)\n driver.{BY_MORE}.click()\n form.save.click()\n"
    project.write(test_it=source)
    project.heal(BY_ID, steps=[("refind", "")], at=["save.click", "self.save"])
    project.apply()
    assert project.read() == source.replace("form.save", f"driver.{BY_ID}")


def test_a_later_action_opens_the_menu_again_if_it_has_closed(project):
    project.write(test_it=f"def test_it(page):\n    page.{OLD}.click()  # here\n    page.{OLD}.click()\n")
    project.heal(OLD, steps=[("reveal", MORE)], at=["# here"])
    project.apply()
    lines = project.read().splitlines()
    assert lines[1] == f"    page.{MORE}.click()"
    assert lines[-3:-1] == [f"    if not page.{OLD}.is_visible():", f"        page.{MORE}.click()"]
