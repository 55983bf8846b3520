import pytest
from playwright.sync_api import expect
from report_samples import NEW, add_skill, evoskill, heal, hostile_run, refusal, store_run

from pytest_evoskill.healing.findings import Run, Shape
from pytest_evoskill.page.elements import Element
from pytest_evoskill.report.drawing import drawings
from pytest_evoskill.report.html import html_report

RUN = Run(
    mode="heal",
    tests=4,
    findings=[
        heal(),
        heal(cause="reworded", summary="Basket is now Cart", locator='get_by_text("Basket")', test="test_checkout"),
        heal(summary="the search box has a new id", locator='locator("#q")'),
        refusal(),
    ],
)


@pytest.fixture
def show(browser, tmp_path):
    """Open a report. The test fails if it logs an error or asks for anything but itself."""
    complaints, pages = [], []

    def show(report, fragment="", **options):
        path = tmp_path / "report.html"
        path.write_text(html_report(report, {}, "shop") if isinstance(report, Run) else report, "utf-8")
        pages.append(page := browser.new_page(**options))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("request", lambda request: request.is_navigation_request() or complaints.append(request.url))
        page.goto(path.as_uri() + fragment)
        return page

    yield show
    for page in pages:
        page.close()
    assert complaints == []


def rows(page):
    return page.locator(".row:visible > span")


def title(page):
    return page.get_by_role("main").get_by_role("heading", level=2)


def test_bugs_come_first_and_heals_stand_with_their_cause(show):
    page = show(RUN)
    expect(rows(page)).to_contain_text(["is gone", '"Save" has a new id', "search box", "Basket"])
    expect(title(page)).to_contain_text("is gone")


def test_a_heal_shows_pictures_evidence_verification_and_lineage(show, tmp_path, monkeypatch):
    add_skill(tmp_path, "save-0", status="retired")
    add_skill(tmp_path, version=2, parents=["save-0"])
    store_run(tmp_path, heal(effects=["request"]))
    monkeypatch.chdir(tmp_path)
    main = show(evoskill("report", "--format", "html").stdout).get_by_role("main")
    expect(main.get_by_role("img")).to_contain_text(["CancelSave", "CancelSave"])
    expect(main.locator("mark")).to_have_text(["save", "store"])
    for words in (NEW, "0.97", 'name="Cancel"', "0 of 3 verified passes", "from version 1, save-0", "promote save-1"):
        expect(main).to_contain_text(words)


def test_search_and_filters_narrow_the_list_together(show):
    page = show(RUN)
    page.get_by_role("button", name="Healed").click()
    expect(rows(page)).to_have_count(3)
    page.get_by_label("Filter by cause").select_option("renamed")
    expect(rows(page)).to_have_count(2)
    page.get_by_role("searchbox").fill("PROFILE.py #q")
    expect(title(page)).to_contain_text("search box")
    expect(page.get_by_role("status")).to_have_text("1 of 4")
    page.get_by_role("searchbox").fill("test_checkout")
    expect(page.get_by_role("main")).to_contain_text("Nothing matches")
    page.keyboard.press("Escape")
    expect(rows(page)).to_have_count(4)


def test_the_keyboard_is_enough(show):
    page = show(RUN)
    for key, words in [("j", "Save"), ("ArrowDown", "search"), ("End", "Basket"), ("j", "Basket"), ("k", "search")]:
        page.keyboard.press(key)
        expect(title(page)).to_contain_text(words)
    page.keyboard.type("/basket")
    expect(page.get_by_role("searchbox")).to_have_value("basket")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Basket")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name=f"Copy {NEW}")).to_be_focused()


def test_an_entry_has_an_address(show):
    page = show(RUN)
    page.get_by_role("link", name="Basket").click()
    expect(title(show(RUN, "#" + page.url.partition("#")[2]))).to_contain_text("Basket")


def test_the_theme_follows_the_system_until_it_is_switched(show):
    page = show(RUN, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
    page.get_by_role("button", name="Switch theme").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_without_scripts_every_entry_can_be_read(show):
    assert show(RUN, java_script_enabled=False).locator("article:visible").count() == 4


def test_a_run_with_no_findings_says_so(show):
    expect(show(Run(mode="heal", tests=3)).get_by_role("main")).to_have_text("Nothing needed healing.")


def test_page_text_stays_text_even_without_the_content_policy(show):
    page = show(hostile_run(), bypass_csp=True, viewport={"width": 400, "height": 800})
    for _ in range(3):
        expect(title(page)).to_contain_text("</noscript></script></svg>\"'><img src=x")
        expect(title(page)).to_contain_text(r"\u202e")
        assert page.evaluate("[window.ran, document.images.length, document.scripts.length]") == [None, 0, 1]
        assert page.evaluate("document.documentElement.scrollWidth") == 400
        page.keyboard.press("j")


def test_of_a_thousand_heals_only_one_is_built(show):
    page = show(Run(mode="heal", findings=[heal(locator=f'locator("#n{n}")') for n in range(1000)]))
    assert page.locator("svg").count() == 2
    page.get_by_role("searchbox").fill("#n999")
    expect(page.get_by_role("main")).to_contain_text("#n999")


@pytest.mark.parametrize("box", [(0, 0, 20, 20), (1200, 9000, 60, 30), (-500, -40, 90, 30), (0, 200, 1280, 400)])
def test_the_element_is_inside_its_drawing(box):
    around = [Shape((0, 0, 1280, 60), "banner", ""), Shape((0, 9100, 200, 20), "link", "Imprint")]
    before, after = drawings(heal(after=Element("a", box=box), around_after=around))
    x, y, width, height = after.mark
    assert 0 <= x <= after.width - width and 0 <= y <= after.height - height
    assert before.width == after.width


def test_a_drawing_writes_no_words_over_others():
    around = [
        Shape((410, 250, 90, 20), "link", "Behind"),
        Shape((300, 200, 300, 160), "dialog", "Edit"),
        Shape((310, 210, 200, 30), "row", "Ada 12"),
        Shape((310, 210, 100, 30), "cell", "Ada"),
    ]
    _, after = drawings(heal(around_after=around))
    assert [label.text for label in after.labels] == ["Ada", "Save"]
