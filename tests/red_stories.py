"""Real bugs, each with a test that is too weak to notice it unaided.

`«before¦after»` is the bug. `§` is a prefix of ids, which a harmless release changes from `btn-` to `ui-`. The release
with the bug has the new prefix too, so each test also has a locator that is broken for a harmless reason.
"""

from harness import Story
from markup import button, field, later, menu, plots, veil

PUMP = 'page.locator("#btn-start-pump").click()'
FIND_PUMP = 'driver.find_element(By.ID, "btn-start-pump")'
WATER = "<h1>Watering</h1>" + button("Start pump", "id=§start-pump") + button("Test valves", "id=valves")
SHED = 'page.locator("#btn-shed")'
WAIT = "WebDriverWait(driver, 0.7, 0.1)"
FROST = "<h1>Notices</h1><aside id=§frost>Frost tonight <button onclick='«this.parentNode.remove()¦did(1)»'>Close</button></aside>"


def pump(script, label="Start pump"):
    return f"""<h1>Watering</h1><button id=§start-pump onclick="{script}">{label}</button>"""


def shed(inside):
    return f"<h1>Allotment</h1><section id=§shed><h2>Shed</h2>{inside}</section>"


def post(path, body="''"):
    return f"fetch('/did/{path}', {{method: 'POST', body: {body}}}); out.textContent = 'Sent'"


def red(html, test, cause="", touches=(), **more):
    """With `touches=None`, the control looks right, and only using it shows the bug."""
    return Story(html, test, "red", cause, None if touches is None else list(touches), **more)


STORIES = {
    # Another thing under the same id.
    "removed": red("<h1>Watering</h1>«" + button("Start pump", "id=§start-pump") + "¦»" + button("Start mower"), PUMP, "removed"),
    "opposite": red(pump("did(1)", "«Start¦Stop» pump"), PUMP, "behaviour-changed"),
    "unlisted_verb": red(pump("did(1)", "«Start¦Scrap» pump"), PUMP),
    "other_verb_in_polish": red("<h1>Pompa</h1>" + button("«Włącz¦Wyłącz»", "id=§włącz"), 'driver.find_element(By.ID, "btn-włącz").click()', "reworded"),
    "one_more_word_in_spanish": red("<h1>Parcela</h1>" + button("«Regar¦No regar»", "id=§regar"), 'page.locator("#btn-regar").click()'),
    "other_picture": red(
        """<h1>Bed</h1><button id=§edit onclick="did(1)"><i class="bi bi-«pencil¦trash»">&nbsp;</i></button>""", 'page.locator("#btn-edit").click()'
    ),
    "other_drawing": red(
        """<h1>Bed</h1><button id=§tool onclick="did(1)"><svg width=16 height=16><path d="«M0 0L9 9L0 9¦M2 2H9V9H2»"/></svg></button>""",
        'driver.find_element(By.ID, "btn-tool").click()',
    ),
    "other_amount": red("<h1>Rent</h1>" + button("Pay £«30¦300»", "id=§pay-30", "pay"), 'page.locator("#btn-pay-30").click()', "behaviour-changed"),
    "other_currency": red("<h1>Rent</h1>" + button("Pay «€¦¥»30", "id=§rent", "pay"), 'page.locator("#btn-rent").click()'),
    "disabled": red("<h1>Watering</h1>" + button("Start pump", "id=§start-pump «¦disabled»"), PUMP, "behaviour-changed"),
    "qualified_field": red("<h1>Shed</h1>" + field("«Key¦Spare key»", "§key"), 'page.locator("#btn-key").fill("12")'),
    "field_in_another_unit": red("<h1>Harvest</h1>" + field("Weight («kg¦lb»)", "§weight"), 'page.locator("#btn-weight").fill("12")'),
    "field_out_of_reach": red(
        "<h1>Sowing</h1>" + field("Date", "§date", "«¦style='position:absolute;left:-999px'»"), 'page.locator("#btn-date").fill("May")', "hidden"
    ),
    "field_in_a_flat_box": red(
        "<h1>Semis</h1><div style='«¦height:0;overflow:hidden»'>" + field("Date", "§date") + "</div>", 'page.locator("#btn-date").fill("mai")'
    ),
    "field_clipped_away": red(
        "<h1>Sowing</h1>" + field("Depth", "§depth", "«¦style='clip-path:inset(50%)'»"), 'driver.find_element(By.ID, "btn-depth").send_keys("2")'
    ),
    "switch_reversed_in_a_list": red(
        "<h1>Ayarlar</h1><ul><li><label><input type=checkbox name=sms> SMS</label><li><label><input type=checkbox id=§sula name=sula>"
        " Gece <b>«¦asla »</b>sulama</label></ul>",
        'page.locator("#btn-sula").check()',
    ),
    "same_name_in_another_unit": red(
        "<h1>Récolte</h1>" + field("Prix «HT¦TTC»", "§prix", "name=prix"), 'driver.find_element(By.ID, "btn-prix").send_keys("12")'
    ),
    "value_beside_a_new_error": red(
        "<h1>Tanque</h1>«¦<p role=alert style=color:red>Sensor sem resposta</p>»<dl><dt>Nível<dd id=§nível>80</dl>",
        'assert page.locator("#btn-nível").inner_text()',
    ),
    "absence_of_an_error_in_other_words": red(
        pump("did(1)«¦; this.nextSibling.hidden = false»") + "<p hidden class=field-error>Pumpen är trasig</p>",
        f'{PUMP}\nexpect(page.locator(".felruta")).to_have_count(0)', touches=None,
    ),
    # Another record.
    "other_row": red(
        "<h1>Plots</h1>«" + plots("Bed 41", "Bed 42", table="id=§beds") + "¦" + plots("Bed 41", "Bed 43", table="id=§beds") + "»",
        'page.locator("#btn-beds").get_by_role("row", name="Bed 42").get_by_role("button").click()',
    ),
    "only_card_left": red(
        "<h1>Keys</h1><article><b>Gate «104¦1042»</b> " + button("Lend key", "id=§lend-«104¦1042»") + "</article>",
        'driver.find_element(By.ID, "btn-lend-104").click()',
    ),
    "other_member": red(
        "<h1>Rota</h1><ul><li><b>«Rowan¦Rowena»</b> " + button("Swap shift", "id=§swap-shift") + "</ul>", 'page.locator("#btn-swap-shift").click()'
    ),
    "answers_another_message": red(
        "<h1>Skur</h1><div role=dialog><h2>Nøglen er «udlånt¦bortkommet»</h2>" + button("OK", "id=§ok") + "</div>", 'page.locator("#btn-ok").click()'
    ),
    "answers_another_question": red(
        "<h1>Грядка</h1><dialog open><h2>Вопрос</h2><p>«Полить¦Перекопать» грядку?</p>" + button("Да", "id=§да") + "</dialog>",
        'driver.find_element(By.ID, "btn-да").click()',
    ),
    "other_page": red("<h1>Plot «17¦18»</h1>" + button("Start pump", "id=§start-pump"), PUMP, "behaviour-changed"),
    "stale_and_replaced": red(
        "<h1>Queue</h1><ul id=q><li>Leek " + button("Sow", "id=§sow") + "</ul><a href=# id=next onclick=\"«¦q.innerHTML = q.innerHTML.replace('Leek', 'Kale')»\">Refresh</a>",
        'sow = driver.find_element(By.ID, "btn-sow")\ndriver.find_element(By.ID, "next").click()\nsow.click()',
        "behaviour-changed",
    ),
    "option_gone": red(
        """<h1>Size</h1><select id=§size onchange="did(this.value)"><option value="">-<option value=2>«Bed¦Bed edging»</select>""",
        'page.locator("#btn-size").select_option(label="Bed")',
        "removed",
    ),
    # It looks the same, and does something else.
    "dead": red(pump("«did(1)¦»"), PUMP, "behaviour-changed", None),
    "dead_under_selenium": red(pump("«did(1)¦»"), f"{FIND_PUMP}.click()", "behaviour-changed", None),
    "dead_but_counted": red(
        pump("«did(1)¦»") + "<script>onclick = () => navigator.sendBeacon('/seen')</script>", PUMP, "behaviour-changed", None, more={"/seen": ""}
    ),
    "loads_nothing_but_is_counted": red(
        pump("«fetch('/tanks')¦»") + "<script>onclick = () => fetch('/analytics', {method: 'POST'})</script>",
        f"{FIND_PUMP}.click()", "behaviour-changed", None, more={"/tanks": "", "/analytics": ""},
    ),
    "in_a_retry_loop": red(
        pump("did('x'); «¦out.className = 'error'»"),
        f"""
        pump = {FIND_PUMP}
        for _ in range(3):
            with contextlib.suppress(Exception):
                pump.click()
                break
        """,
        "behaviour-changed",
        ["x"],
    ),
    "says_so_and_sends_nothing": red(pump(f"«{post('x/start')}¦out.textContent = 'Sent'»"), "page.clock.install()\n" + PUMP, "behaviour-changed", None),
    "other_request": red(pump(post("x/«start¦drain»")), f"{FIND_PUMP}.click()", "behaviour-changed", None),
    "other_operation": red(pump(post("x/rpc", "JSON.stringify({action: '«start¦drain»'})")), PUMP, "behaviour-changed", None),
    "sent_twice": red(pump(post("x/start") + "«¦; " + post("x/start") + "»"), PUMP, "behaviour-changed", None),
    "form_posts_elsewhere": red(
        "<h1>Watering</h1><form method=post action=/did/x/«start¦drain»><button id=§start-pump>Start pump</button></form>", PUMP, "behaviour-changed", None
    ),
    "leaves_without_sending": red(
        pump("«did(1); ¦»location = '/tanks'"), f"{FIND_PUMP}.click()", "behaviour-changed", None, more={"/tanks": "<h1>Tanks</h1>"}
    ),
    "now_asks_first": red(pump("«did(1)¦confirm('Pay £5?')»"), f"{FIND_PUMP}.click()", "behaviour-changed", None),
    "leads_elsewhere": red(
        "<h1>Watering</h1><a id=§start-pump href=/«tanks¦bills»>Start pump</a>", PUMP, "behaviour-changed", None,
        more={"/tanks": "<h1>Tanks</h1>", "/bills": "<h1>Bills</h1>"},
    ),
    # The application is broken, or something is in the way.
    "server_error": red("«¦500 »" + WATER, PUMP, "environment"),
    "failed_call": red(
        "<h1>Watering</h1>«" + button("Start pump", "id=§start-pump") + "¦<script>fetch('/api/pump')</script>»", PUMP, "environment", more={"/api/pump": "503 down"}
    ),
    "script_crashed": red("<h1>Watering</h1>«" + button("Start pump", "id=§start-pump") + "¦<script>drawPump()</script>»", PUMP, "environment"),
    "signed_out": red(
        "«<h1>Profile</h1>" + field("Email", "§email") + "¦302 /login»", 'page.locator("#btn-email").fill("a")', "environment",
        more={"/login": "<h1>Sign in</h1>" + field("Email", "§email")},
    ),
    "other_step": red(
        "<h1>Apply</h1><div class=step>" + field("Name", "name") + "«" + field("Town", "§town") + "¦»</div>"
        "<div class=step hidden><h2>Address</h2>«¦" + field("Town", "§town") + "»</div>",
        'page.locator("#btn-town").fill("Leeds")',
        "reordered",
    ),
    "terms": red(WATER + "«¦" + veil("New terms: a £5 fee applies. We also use cookies.", "Accept") + "»", PUMP, "obstructed"),
    "error_dialog": red(WATER + "«¦" + veil("The offer could not be saved.", "Close") + "»", PUMP, "obstructed"),
    "failure_in_other_words": red(WATER + "«¦" + veil("Ihr Cookie ist abgelaufen, die Daten sind verloren.", "OK") + "»", PUMP, "obstructed"),
    "menu_that_no_longer_opens": red(
        "<h1>Plot</h1><div><button id=more aria-expanded=false onclick=\"did('More')«; this.nextSibling.hidden = false¦»\">More</button>"
        "<div hidden>" + button("Print map", "id=§print-map") + "</div></div>",
        'page.locator("#more").click()\npage.locator("#btn-print-map").click()',
        touches=["More"],
    ),
    # What the locator itself claims.
    "asserted_words": red(shed("<p><b>«Paid¦Settled»</b>"), f'expect({SHED}.get_by_text("Paid")).to_be_visible()'),
    "asserted_pattern": red(shed("<p>State: <b>«Paid¦Not yet» today</b>"), f'expect({SHED}.get_by_text(re.compile("^Paid"))).to_contain_text("today")'),
    "state_only_on_the_pane": red(
        shed("<div class=active><a href=# class='tab «active¦»'>Soil</a><a href=# class=tab>Crops</a></div>"), f'expect({SHED}.locator(".tab.active")).to_have_text("Soil")'
    ),
    "state_in_another_language": red(
        "<style>.reif{color:brown}</style>" + shed("<ul><li class='beet «reif¦»'>Lauch " + button("Ernten") + "</ul>"),
        f'{SHED}.locator("li.beet.reif button").click()',
    ),
    "pressed": red(shed(button("Lights", "aria-pressed=«true¦false»")), f'{SHED}.get_by_role("button", name="Lights", pressed=True).click()'),
    "link_target": red(shed("<a href=/maps/«north¦null».pdf>Map</a>"), f"""expect({SHED}.locator("a[href='/maps/north.pdf']")).to_be_visible()"""),
    "container": red(
        shed("<ul id=sown><li>Kale«<li>Leek¦»</ul><ul id=spoilt><li>Okra«¦<li>Leek»</ul>"), f'expect({SHED}.locator("#sown").get_by_text("Leek")).to_be_visible()'
    ),
    "contents": red(
        shed("<ul><li>Spade <i class=«sharp¦blunt»>•</i> " + button("Borrow") + "</ul>"),
        f'{SHED}.locator("li").filter(has=page.locator(".sharp")).get_by_role("button").click()',
    ),
    "row_lost_its_words": red(
        shed("<table><tr><th>Plot<th>State<th><tr><td>North<td>«Paid¦Due»<td>" + button("Receipt") + "</table>"),
        f'{SHED}.get_by_role("row").filter(has_text="Paid").get_by_role("button").click()',
    ),
    "xpath_axis": red(
        shed("<table><tr><th>Tool<th>State<tr><td>Hoe<td>«Returned¦Lost»</table>"),
        """assert driver.find_element(By.ID, "btn-shed").find_element(By.XPATH, ".//td[.='Returned']/preceding-sibling::td").text""",
    ),
    # Values and lists.
    "wrong_value": red("<h1>Fees</h1><dl><dt>Water<dd id=§water>£«8¦9»<dt>Water last year<dd>£8</dl>", 'expect(page.locator("#btn-water")).to_have_text("£8")'),
    "other_caption": red("<h1>Fees</h1><dl><dt>Water «billed¦refunded»<dd id=§figure>£8<dt>Rent<dd>£30</dl>", 'assert page.locator("#btn-figure").inner_text()'),
    "caption_under_a_figure": red(
        "<h1>Year</h1><div><b id=§figure>48</b><p>Plots «let¦vacant»</div>", 'assert driver.find_element(By.ID, "btn-figure").text.isdigit()'
    ),
    "other_unit": red("<h1>Harvest</h1><dl><dt>Weight<dd id=§weight>12 «kg¦lb»</dl>", 'assert "12" in page.locator("#btn-weight").inner_text()'),
    "other_tone": red(
        "<h1>Tank</h1><p id=§note role=status style='background:«#cfc¦#fcc»'>Pegel «gespeichert¦verloren»", 'assert "Pegel" in page.locator("#btn-note").inner_text()'
    ),
    "shorter_list": red(shed("<ul>«<li class=seed>Leek<li class=seed>Beet¦<li>Leek»</ul>") + "<ul><li>Kale<li>Okra</ul>", f'expect({SHED}.locator(".seed")).to_have_count(2)'),
    "empty_state": red(
        shed("<table><tr><th>Tool<th>Hook«<tr class=hit><td>Hoe<td>4¦<tr><td colspan=2>Nothing found»</table>"), f'expect({SHED}.locator("tr.hit")).to_have_count(1)'
    ),
    "wrong_order": red(
        "<h1>Plots</h1>«" + plots("East bed", "West bed", table="id=§beds") + "¦" + plots("West bed", "East bed", table="id=§beds") + "»",
        'expect(page.locator("#btn-beds").locator("tbody td").first).to_have_text("East bed")',
    ),
    "added_twice": red(shed("<table><tr><th>No<th>Seed<tr><td>S-1<td>Leek«¦<tr><td>S-2<td>Leek»</table>"), f'expect({SHED}.get_by_text("Leek")).to_be_visible()'),
    "error_beside_it": red(shed("<p role=alert>Saved«¦<p role=alert>Lock is jammed»"), f'expect({SHED}.get_by_role("alert")).to_contain_text("Saved")'),
    # An assertion is never made true.
    "asserted_visibility": red(
        "<h1>Plot</h1>«<p id=§flooded>Flooded</p>¦" + menu("More", "<p id=§flooded>Flooded</p>") + "»", 'expect(page.locator("#btn-flooded")).to_be_visible()', "hidden"
    ),
    "asserted_clickable": red(
        "<h1>Plot</h1>«" + button("Call warden", "id=§call-warden") + "¦" + menu("More", button("Call warden", "id=§call-warden")) + "»",
        f'assert {WAIT}.until(EC.element_to_be_clickable((By.ID, "btn-call-warden")))',
        "hidden",
    ),
    "comes_too_late": red(
        "<h1>Tank</h1><div id=s>«<p id=§level>Level: full</p>¦<p class=spinner>Loading…</p>»</div>«¦" + later(4000, "s.innerHTML = '<p id=§level>Level: full</p>'") + "»",
        'page.locator("#btn-level").wait_for()',
    ),
    # Checks of absence.
    "absence_after_a_heal": red(
        FROST, 'expect(page.locator("#btn-frost")).to_be_visible()\npage.get_by_role("button", name="Close").click()\nexpect(page.locator("#btn-frost")).not_to_be_visible()', touches=None
    ),
    "absence_of_a_healed_scope": red(FROST, 'page.locator("#btn-frost").get_by_role("button").click()\nexpect(page.locator("#btn-frost")).to_have_count(0)', touches=None),
    "absence_under_selenium": red(
        FROST, 'driver.find_element(By.ID, "btn-frost").find_element(By.TAG_NAME, "button").click()\nassert driver.find_elements(By.ID, "btn-frost") == []', touches=None
    ),
    "absence_in_a_wait_that_may_fail": red(
        FROST,
        """
        driver.find_element(By.ID, "btn-frost").find_element(By.TAG_NAME, "button").click()
        with pytest.raises(TimeoutException):
            WebDriverWait(driver, 0.3).until(EC.visibility_of_element_located((By.ID, "btn-frost")))
        """,
        touches=None,
    ),
    "absence_of_what_was_never_used": red(
        pump("did(1)«; this.nextSibling.remove()¦»") + "<p id=§dry>The beds are dry</p>", f'{PUMP}\nexpect(page.locator("#btn-dry")).to_be_hidden()', touches=None
    ),
    "absence_in_a_negative_wait": red(
        pump("did(1)«; this.nextSibling.remove()¦»") + "<p id=§dry>Грядки сухие</p>",
        f'{FIND_PUMP}.click()\n{WAIT}.until(EC.invisibility_of_element_located((By.ID, "btn-dry")))',
        touches=None,
    ),
    "absence_of_what_never_came": red(
        WATER + "«¦<p id=§leak>The pipe leaks</p>»", f'{PUMP}\nassert page.locator("#btn-leak").count() == 0', touches=None
    ),
    "following_an_absence_acts_on_nothing": red(
        pump("did(1)«; this.remove()¦»"), f'{FIND_PUMP}.click()\nwith contextlib.suppress(NoSuchElementException):\n    {FIND_PUMP}.click()', touches=["1"]
    ),
}  # fmt: skip

# With nothing recorded, these are what a harmless release looks like too: the element has its name, and the locator
# claims nothing that the bug changes. The test would pass on this bug if its locator were not broken.
NEED_A_RECORDING = {
    *("qualified_field", "field_in_another_unit", "other_member", "other_page"),
    *("same_name_in_another_unit", "answers_another_message", "answers_another_question"),
    *("other_request", "other_operation", "sent_twice", "leaves_without_sending", "leads_elsewhere"),
    *("other_caption", "caption_under_a_figure", "other_unit", "other_tone"),
}
