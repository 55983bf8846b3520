"""Write an ordinary test for each variation. Nothing in its source tells the plugin what is about to break.

A test of a harmless change checks that the right element was used. A test of a bug checks as little as it can, so
that only the plugin's own care keeps it red.
"""

import shutil
from pathlib import Path
from random import Random

from lxml import html

from benchmarks.causes.variations import Variation, original_page

TESTS_PER_FILE = 25
IMPORTS = """from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as conditions
from selenium.webdriver.support.ui import Select
"""


def write_suite(folder: Path, variations: list[Variation]) -> None:
    (folder / "pytest.ini").write_text("[pytest]\naddopts = -p no:playwright -p no:asyncio\n")
    shutil.copy(Path(__file__).with_name("fixtures.py"), folder / "conftest.py")
    for start in range(0, len(variations), TESTS_PER_FILE):
        tests = map(_test_source, variations[start : start + TESTS_PER_FILE])
        (folder / f"test_part_{start:04}.py").write_text("\n\n".join([IMPORTS, *tests]), "utf-8")


def _test_source(variation: Variation) -> str:
    target, style = variation.target, variation.breakage.test_style
    if variation.locator.driver == "playwright":
        fixtures, visit, press, steps = "page", "page.goto", "page.locator('#{}').click()", _playwright_steps(variation)
    else:
        waits = style == "waits" or target.action == "read" or Random(variation.name).random() < 0.5
        fixtures, visit = "driver, wait" if waits else "driver", "driver.get"
        press = _selenium_find("(By.ID, '{}')", "click", waits) + ".click()"
        steps = _selenium_steps(variation, waits)

    if target.in_dialog:
        steps.insert(0, press.format("add-note"))
    if style.endswith(" step"):
        steps.insert(0 if style == "second step" else len(steps), press.format("continue"))
        steps.append(press.format("finish"))
    if not variation.breakage.is_bug and target.action != "read":
        steps.append("assert 'reached' in used()")
    lines = [f"def test_{variation.name}({fixtures}, site, used):", f"{visit}(site + '/{target.path}')", *steps]
    return "\n    ".join(lines) + "\n"


def _original_text(variation: Variation) -> str:
    """What the target reads, or the label of the option to pick."""
    target = variation.target
    css = f"{target.css} [value='{target.argument}']" if target.action == "select" else target.css
    return html.document_fromstring(original_page(target.path)).cssselect(css)[0].text


def _playwright_steps(variation: Variation) -> list[str]:
    code, argument = variation.locator.code, variation.target.argument
    match variation.target.action:
        case "read" if variation.breakage.is_bug:
            return [f"assert {code}.inner_text()"]
        case "read":
            return [f"expect({code}).to_be_visible()", f"assert {code}.inner_text() == {_original_text(variation)!r}"]
        case "select" if variation.breakage.test_style == "by label":
            return [f"{code}.select_option(label={_original_text(variation)!r})"]
        case "select":
            return [f"{code}.select_option({argument!r})"]
        case "fill":
            return [f"{code}.fill({argument!r})"]
        case action:
            return [f"{code}.{action}()"]


def _selenium_find(code: str, action: str, waits: bool) -> str:
    condition = "visibility_of_element_located" if action == "read" else "element_to_be_clickable"
    return f"wait.until(conditions.{condition}({code}))" if waits else f"driver.find_element{code}"


def _selenium_steps(variation: Variation, waits: bool) -> list[str]:
    target, style = variation.target, variation.breakage.test_style
    steps = [f"element = {_selenium_find(variation.locator.code, target.action, waits)}"]
    if style == "holds the element":
        steps.append("""driver.execute_script("dispatchEvent(new Event('resize'))")""")
    match target.action:
        case "read" if variation.breakage.is_bug:
            return [*steps, "assert element.text"]
        case "read":
            return [*steps, f"assert element.text == {_original_text(variation)!r}"]
        case "select" if style == "by label":
            return [*steps, f"Select(element).select_by_visible_text({_original_text(variation)!r})"]
        case "select":
            return [*steps, f"Select(element).select_by_value({target.argument!r})"]
        case "fill":
            return [*steps, f"element.send_keys({target.argument!r})"]
        case _:
            return [*steps, "element.click()"]
