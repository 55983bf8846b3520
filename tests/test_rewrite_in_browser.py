"""The code that `apply` writes runs in a real browser, with no plugin, and presses only what it should."""

from urllib.parse import quote

import pytest
from rewrite_projects import project_fixture  # noqa: F401

SAVE = "<button id=save onclick='document.title += \"saved\"'>Save now</button>"
BANNER = "<div style='position:fixed;inset:0'><button id=step onclick='this.parentNode.remove()'>Decline</button></div>"
LATE = "setTimeout(() => document.body.insertAdjacentHTML('beforeend', late.innerHTML), 50)"
PAGES = {
    "reveal": f"<details><summary id=step>More</summary>{SAVE}</details>",
    "hover": f"<style>p:not(:hover) button {{display:none}}</style><br><br><p id=step>More {SAVE}</p>",
    "dismiss": SAVE + BANNER,
    "wait": f"{SAVE}<p id=step style='position:fixed;inset:-9em'><script>setTimeout(() => step.remove(), 300)</script>",
    "scroll": f'<body onscroll="if (scrollY > 900) {{ onscroll = null; {LATE} }}"><template id=late>{SAVE}</template>'
    "<p style='height:4000px'>",
}
SOURCE = """
    from selenium.webdriver.common.by import By

    def save(driver, url):
        driver.{go}(url)
        driver.{locator}.click()

    def test_it(driver, url):
        save(driver, url)  # here

    def test_other(driver, url):
        save(driver, url)
"""


def run_applied(project, browser, html):
    project.apply()
    module = {}
    exec(project.read(), module)
    module["test_it"](browser, f"data:text/html,{quote(html)}")
    return browser.title() if callable(browser.title) else browser.title


@pytest.mark.parametrize("do", PAGES)
@pytest.mark.parametrize("browser_fixture", ["page", "driver"])
def test_a_step_in_a_shared_helper_serves_both_pages(project, request, browser_name, browser_fixture, do):
    go, find = ("goto", 'locator("#{}")') if browser_fixture == "page" else ("get", 'find_element(By.ID, "{}")')
    project.write(test_it=SOURCE.format(go=go, locator=find.format("save")))
    project.heal(find.format("save"), steps=[(do, find.format("step") * (do != "scroll"))], at=["click", "# here"])
    browser = request.getfixturevalue(browser_fixture)
    assert run_applied(project, browser, PAGES[do]) == "saved"
    assert run_applied(project, browser, SAVE) == "saved"


@pytest.mark.parametrize(
    "new",
    [
        'get_by_role("button", name="save")',
        'get_by_role("button", name="Save now", exact=True)',
        'locator("p").filter(has_text="Ada\'s").get_by_text("Save")',
        'get_by_title("it\'s \\"here\\"").get_by_role("button")',
    ],
)
def test_a_selector_string_means_what_its_locator_did(project, page, new):
    project.write(test_it='SAVE = "#old"\ndef test_it(page, url):\n page.goto(url)\n page.click(SAVE)\n')
    project.heal('locator("#old")', new)
    html = f"<button>Other</button><p title='it&#39;s \"here\"'>Ada's {SAVE}</p>"
    assert run_applied(project, page, html) == "saved"
    assert "page.click(SAVE)" in project.read()
