"""Every shape of Playwright call heals, and acts exactly once."""

import pytest
from harness import Story, check, check_strict_keeps, tell
from markup import WATER, button, field, later, menu, plots, veil

SEEDS = "<h1>Seeds</h1><h2>In stock</h2><ul>{}</ul><h2>Ordered</h2><ul><li>Kale<li>Okra</ul>".format(
    "".join(f"<li class=«seed¦packet»>{name}" for name in ("Leek", "Beet", "Chard"))
)
STORIES = {
    "locator": Story(WATER, 'page.locator("#pump").click()', "healed", "renamed", ["Start pump"], 'name="Start pump"'),
    "page_click": Story(WATER, 'page.click("#pump")', "healed", "renamed", ["Start pump"]),
    "wait_for": Story(
        WATER, 'page.locator("#pump").wait_for()\npage.locator("#pump").click()', "healed", touches=["Start pump"]
    ),
    "evaluate": Story(WATER, 'assert page.locator("#pump").evaluate("e => e.tagName") == "BUTTON"', "healed", touches=[]),
    "role_name": Story(
        "<h1>Account</h1>" + button("«Sign out¦Log out»", does="out") + button("Delete account"),
        'page.get_by_role("button", name="Sign out").click()',
        "healed",
        "reworded",
        ["out"],
    ),
    "link_to_button": Story(
        """<h1>Rota</h1>«<a href=# onclick="return did('swap')">Swap shift</a>¦""" + button("Swap shift", does="swap") + "»",
        'page.get_by_role("link", name="Swap shift").click()',
        "healed",
        "restructured",
        ["swap"],
    ),
    "label_and_placeholder": Story(
        "<h1>Join</h1>" + field("«Surname¦Last name»", "«a¦b»") + field("Town", "t", 'placeholder="«Your town¦Town or city»"'),
        """
        page.get_by_label("Surname").fill("Moss")
        page.get_by_placeholder("Your town").fill("Leeds")
        assert page.evaluate("[...document.querySelectorAll('input')].map(i => i.value)") == ["Moss", "Leeds"]
        """,
        "healed",
        "reworded",
    ),
    "test_id": Story(
        "<h1>Shed</h1>" + button("Borrow key", "data-testid=«btn-key¦action-key»"),
        'page.get_by_test_id("btn-key").click()',
        "healed",
        touches=["Borrow key"],
        new='get_by_test_id("action-key")',
    ),
    "chain_keeps_its_filter": Story(
        "<h1>Plots</h1>" + plots("North bed", "South bed", "East bed", attrs="class=«free¦let-go»"),
        'page.get_by_role("row").filter(has_text="South bed").locator(".free").click()',
        "healed",
        touches=["release South bed"],
        new='filter(has_text="South bed")',
    ),
    "row_by_its_record": Story(
        "<h1>Plots</h1>«" + plots("North bed", "South bed", attrs="id=free-{}") + "¦" + plots("South bed", "North bed") + "»",
        'page.locator("#free-South").click()',
        "healed",
        touches=["release South bed"],
    ),
    "first_row_stays_first": Story(
        "<h1>Plots</h1>«" + plots("North bed", "South bed", table="id=old") + "¦" + plots("West bed", "North bed") + "»",
        'page.locator("#old tbody tr").first.locator("button").click()',
        "healed",
        touches=["release West bed"],
    ),
    "list_texts": Story(SEEDS, 'expect(page.locator(".seed")).to_have_text(["Leek", "Beet", "Chard"])', "healed"),
    "list_count": Story(SEEDS, 'expect(page.locator(".seed")).to_have_count(3)', "healed"),
    "list_read": Story(SEEDS, 'assert page.locator(".seed").all_inner_texts() == ["Leek", "Beet", "Chard"]', "healed"),
    "list_all": Story(SEEDS, 'assert len(page.locator(".seed").all()) == 3', "healed"),
    "value_by_caption": Story(
        "<h1>Fees</h1><dl><dt>Rent<dd «id=rent¦»>£30<dt>Water<dd «id=water¦»>£8</dl>",
        'expect(page.locator("#water")).to_have_text("£8")',
        "healed",
    ),
    "moved_column": Story(
        "<h1>Yield</h1><table><thead><tr><th>Crop«¦<th>Rows»<th>Kilos</thead><tbody><tr><td>Leek«¦<td>4»<td>12</table>",
        'expect(page.get_by_role("row", name="Leek").get_by_role("cell").nth(1)).to_have_text("12")',
        "healed",
        "wrong-element",
    ),
    "inside_a_frame": Story(
        "<h1>Pay</h1><iframe id=pay src=/inside_a_frame/card></iframe>",
        'page.frame_locator("#pay").locator("#pump").click()',
        "healed",
        touches=["Start pump"],
        more={"/inside_a_frame/card": WATER},
    ),
    "renamed_frame": Story(
        "<h1>Pay</h1><iframe id=«pay¦payment» title=Card src=/renamed_frame/card></iframe>",
        'page.frame_locator("#pay").locator("#valves").click()',
        "healed",
        touches=["Test valves"],
        more={"/renamed_frame/card": WATER},
    ),
    "moved_into_a_frame": Story(
        "<h1>Tools</h1>«" + button("Book tiller", "id=tiller") + "¦<iframe title=Bookings src=/moved_into_a_frame/in></iframe>»",
        'page.locator("#tiller").click()',
        "healed",
        "restructured",
        ["Book tiller"],
        more={"/moved_into_a_frame/in": button("Book tiller", "id=tiller")},
    ),
    "popup": Story(
        "<h1>Home</h1><a href=/popup/window target=_blank>Open</a>",
        """
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Open").click()
        opened.value.locator("#pump").click(timeout=1500)
        """,
        "healed",
        touches=["Start pump"],
        more={"/popup/window": WATER},
    ),
    "shadow_root": Story(
        f"<pump-panel><template shadowrootmode=open>{WATER}</template></pump-panel>",
        'page.locator("#pump").click()',
        "healed",
        touches=["Start pump"],
    ),
    "drag": Story(
        "<h1>Plan</h1><p id=«bean¦crop-bean» draggable=true>Beans</p>"
        """<p id=bed ondragover="return false" ondrop="did('planted')">Bed</p>""",
        'page.locator("#bean").drag_to(page.locator("#bed"))',
        "healed",
        touches=["planted"],
    ),
    "hostile_words": Story(
        "<h1>Notes</h1>" + button("""O'Neil's "x" \\ >> {y} 豆""", "«id=note¦»", "note") + button("Other"),
        'page.locator("#note").click()',
        "healed",
        touches=["note"],
    ),
    "ambiguous": Story(
        "<h1>Edit</h1>«¦" + button("Save", does="page") + "»<div role=dialog aria-label=Plot>" + button("Save", does="dialog") + "</div>",
        'page.get_by_role("button", name="Save").click()',
        "healed",
        "ambiguous",
        ["dialog"],
    ),
    "closed_menu": Story(
        "<h1>Plot</h1>«" + button("Print map", "id=map") + "¦" + menu("More", button("Print map", "id=map")) + "»",
        'page.locator("#map").click()',
        "healed",
        "hidden",
        ["More", "Print map"],
    ),
    "lazy_menus": Story(
        "<h1>Plot</h1>«" + button("Print map", "id=map") + "¦" + menu("View", button("Zoom"), lazy=True)
        + menu("Tools", button("Print map"), lazy=True) + "»",
        'page.locator("#map").click()',
        "healed",
        "hidden",
        ["View", "View", "Tools", "Print map"],
    ),
    "hover": Story(
        "<h1>Plot</h1>«¦<style>li button{display:none} li:hover button{display:inline}</style>»"
        "<ul><li>North bed " + button("Rename", "id=rename") + "</ul>",
        'page.locator("#rename").click()',
        "healed",
        "hidden",
        ["Rename"],
    ),
    "scrolled_in": Story(
        "<h1>Log</h1>«" + button("Export log", "id=export") + "¦<div style='height:1500px'></div><template>"
        + button("Export log", "id=export") + "</template><script>onscroll = () => { if (scrollY > 600) {"
        "onscroll = null; document.body.append(document.querySelector('template').content) } }</script>»",
        'page.locator("#export").click()',
        "healed",
        "hidden",
        ["Export log"],
    ),
    "cookie_banner": Story(
        WATER + "«¦" + veil("We use cookies.", "Accept all", "Reject all") + "»",
        'page.locator("#valves").click()',
        "healed",
        "obstructed",
        ["Reject all", "Test valves"],
    ),
    "promotion": Story(
        WATER + "«¦" + veil("Get our newsletter!", "Subscribe", "No thanks") + "»",
        'page.locator("#pump").click()',
        "healed",
        "obstructed",
        ["No thanks", "Start pump"],
    ),
    "spinner": Story(
        WATER + "«¦<div class=veil id=v><p role=progressbar>Loading</div>" + later(3200, "v.remove()") + "»",
        'page.locator("#valves").click()',
        "healed",
        "not-ready",
        ["Test valves"],
    ),
    "styled_checkbox": Story(
        """<h1>Rules</h1><input type=checkbox id=hens onchange="did('hens')" «¦hidden»><label for=hens>Keep hens</label>""",
        'page.locator("#hens").check()',
        "healed",
        "obstructed",
        ["hens"],
    ),
    "option": Story(
        """<h1>Soil</h1><select id=soil onchange="did(this.value)"><option>-<option value=«c¦clay»>Clay<option>Sand</select>""",
        'page.locator("#soil").select_option("c")',
        "healed",
        "option-changed",
        ["clay"],
    ),
    "never_quiet": Story(
        WATER + "<p id=t></p><script>setInterval(() => t.textContent = Date.now() % 997, 30)</script>",
        'page.locator("#pump").click()',
        "healed",
        touches=["Start pump"],
    ),
    "reraising_handler": Story(
        WATER,
        """
        try:
            page.locator("#pump").click()
        except Exception:
            print("a screenshot would go here")
            raise
        """,
        "healed",
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def healed(shared_project):
    return tell(shared_project, STORIES)


@pytest.mark.parametrize("name", STORIES)
def test_heals(healed, name):
    check(healed, name, STORIES[name])


def test_strict_mode_keeps_every_promoted_heal(healed, shared_project):
    check_strict_keeps(shared_project, healed, lazy_menus=["Tools", "Print map"])
