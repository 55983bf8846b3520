"""The matcher on snapshots of real pages. `data-it` marks the element, and is taken off before the matcher looks."""

import msgspec
import pytest

from pytest_evoskill.deciding.gate import Refused, admit
from pytest_evoskill.deciding.step import Memory, Proposal, Step, View
from pytest_evoskill.healing.observing.recorder import of_a_page
from pytest_evoskill.healing.proposing.choosing import choose
from pytest_evoskill.matching.context import SIZE, remember
from pytest_evoskill.matching.guards import objection
from pytest_evoskill.matching.matcher import match
from pytest_evoskill.matching.verdict import Sighting
from pytest_evoskill.page.locators import parse
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.snapshot import read_snapshot, snapshot_expression
from pytest_evoskill.skills.baseline import Key

LOST = parse('locator("#a1b2c3")')
FRAME = '<nav><a href="/">Library</a> <a href="/loans">Loans</a></nav><main><h1>Front desk</h1>{}</main>'
ICON = '<svg width="16" height="16"></svg>'


@pytest.fixture(scope="module")
def look(browser):
    tab = browser.new_page()

    def look(html):
        tab.set_content(FRAME.format(html))
        page, _ = read_snapshot(tab.evaluate(snapshot_expression(), []), Redactor())
        marked = [i for i, element in enumerate(page.elements) if element.attrs.pop("data-it", None) is not None]
        return page, marked[0] if marked else None

    yield look
    tab.close()


def loans(*names, it="", extra="", style="btn"):
    rows = "".join(
        f"<tr>{extra}<td>{name}<td>3 May<td><button class={style} {'data-it' * (name == it)}>Renew</button>"
        for name in names
    )
    return f"<table><tr>{extra and '<th>'}<th>Loan<th>Due<th></tr>{rows}</table>"


def branches(*names, it="", style="card"):
    return "".join(
        f"<div class={style}><h3>{name}</h3><div><p>Visitors</p><b {'data-it' * (name == it)}>{len(style + name)}</b>"
        "</div><div><p>Desks</p><b>4</b></div></div>"
        for name in names
    )


HEALED = {
    "total rewrite with a shorter label": (
        "click",
        "<a href=# class=halt>Stop</a> <a href=# id=go data-it>Run inventory</a> <a href=#>Clear totals</a>",
        "<div><div class=css-1a2b3c><button>Stop</button><button data-it>Run</button><button>Clear</button></div>",
    ),
    "synonym beside a look-alike": (
        "click",
        "<button data-it>Sign out</button><button>Sign out everywhere</button>",
        "<button data-it>Log out</button><button>Sign out everywhere</button>",
    ),
    "text became a labelled icon": (
        "click",
        "<button data-it>Share</button><button>Archive</button>",
        f"<h2>List</h2><button aria-label='Archive list'>{ICON}</button><button aria-label='Share list' data-it>{ICON}</button>",
    ),
    "text became a bare icon": (
        "click",
        "<button data-it>Search</button><button>Settings</button>",
        "<button data-it><i class='fa fa-search'></i></button><button><i class='fa fa-cog'></i></button>",
    ),
    "inner icon gives its button": (
        "click",
        "<button><i class=icon-print data-it>&nbsp;</i></button><button><i class=icon-mail>&nbsp;</i></button>",
        f"<button title=Mail>{ICON}</button><ul><li><button title=Print data-it>{ICON}</button></ul>",
    ),
    "field with a new label keeps its name": (
        "enter",
        "<label>Shelf <input name=shelf></label><label>Loan period <input name=loan_period data-it></label>",
        "<p><label for=a>Shelf</label><input id=a name=shelf><p><label for=b>Days</label>"
        "<input id=b name=loanPeriod data-it>",
    ),
    "row after sorting and a new column": (
        "click",
        loans("L-301", "L-302", "L-303", it="L-302"),
        loans("L-303", "L-301", "#L-302", it="#L-302", extra="<td><input type=checkbox>", style="act"),
    ),
    "value by its caption": (
        "read",
        "<dl><dt>Fines<dd id=fines data-it>12.00<dt>Deposit<dd id=deposit>40.00</dl>",
        "<div><p>Deposit</p><span>12.00</span></div><div><p>Fines</p><span data-it>15.50</span></div>",
    ),
    "value in its own card": (
        "read",
        branches("Hill", "Quay", "Mill", it="Quay"),
        branches("Quay", "Mill", "Hill", it="Quay", style="tile-x"),
    ),
    "value beside a new copy button": (
        "read",
        "<h4>Receipt</h4><pre data-it>2 books, due on the first of June</pre>",
        "<h4>Receipt</h4><div><button>Copy</button><pre data-it><code>3 books, due on the tenth of July</code></pre></div>",
    ),
    "tab with another count": (
        "click",
        "<a href=#late data-it>Overdue <span class=badge>3</span></a> <a href=#all>All <span class=badge>40</span></a>",
        "<button role=tab data-it>Overdue <b class=badge>5</b></button><button role=tab>All <b class=badge>42</b></button>",
    ),
    "icon font became a drawing": (
        "click",
        "<button data-it><i class=material-icons>edit</i></button><button><i class=material-icons>print</i></button>",
        "<button><svg data-testid=PrintIcon width=16 height=16></svg></button>"
        "<button data-it><svg data-testid=EditIcon width=16 height=16></svg></button>",
    ),
    "cell of a grid with no table": (
        "read",
        "<table><tr><th>Loan<th>Fine<th>Due</tr><tr><td>L-1<td data-it>4.00<td>May</tr><tr><td>L-2<td>6.00<td>June</table>",
        "<style>[role=row]>*{display:inline-block;width:90px}</style><div role=grid>"
        "<div role=row><div role=columnheader>Loan</div><div role=columnheader>Due</div><div role=columnheader>Fine</div></div>"
        "<div role=row><div role=gridcell>L-1</div><div role=gridcell>May</div><div role=gridcell data-it>4.50</div></div>"
        "<div role=row><div role=gridcell>L-2</div><div role=gridcell>June</div><div role=gridcell>6.00</div></div></div>",
    ),
    "placeholder that became a span": (
        "enter",
        "<input placeholder='Pick a shelf' data-it> <input placeholder='Pick a reader'>",
        "<div><span><input role=combobox data-it></span><span class=sel-placeholder>Pick a shelf</span></div>"
        "<div><span><input role=combobox></span><span class=sel-placeholder>Pick a reader</span></div>",
    ),
    "pager names its buttons": (
        "click",
        "<button>Previous</button><button data-it>Next</button>",
        f"<button aria-label='Previous page'>{ICON}</button><button aria-label='Next page' data-it>{ICON}</button>",
    ),
    "dialog wins over the page behind": (
        "click",
        "<div role=dialog aria-label=Reader><button id=ok data-it>Ok</button><button>Cancel</button></div>",
        "<button>Save</button><div role=dialog aria-label=Reader><button>Cancel</button><button data-it>Save</button>",
    ),
}

REFUSED = {
    "opposite in the same place": (
        "click",
        "<button id=b class=main data-it>Lock account</button>",
        "<button id=b class=main>Unlock account</button>",
    ),
    "neighbour took its place and style": (
        "click",
        "<button class=main data-it>Send</button><button>Send later</button>",
        "<button class=main>Send later</button>",
    ),
    "stranger took its place and style": (
        "enter",
        "<label>Title <input name=title></label><label>Edition <input name=edition class=f data-it></label>",
        "<label>Title <input name=title></label><label>Binding <input name=binding class=f></label>",
    ),
    "row is gone": ("click", loans("L-301", "L-302", "L-303", it="L-302"), loans("L-301", "L-303")),
    "only row is another": ("click", loans("L-301", it="L-301"), loans("L-307")),
    "card is gone": ("read", branches("Hill", "Quay", it="Quay"), branches("Hill", "Mill")),
    "value is gone": (
        "read",
        "<dl><dt>Fines<dd data-it>12.00<dt>Fines waived<dd>12.00</dl>",
        "<dl><dt>Fines waived<dd>12.00</dl>",
    ),
    "twin in another section": (
        "click",
        "<h2>Adults</h2><button data-it>Invite</button><h2>Children</h2><button>Invite</button>",
        "<h2>Children</h2><button>Invite</button>",
    ),
    "heading with the button's words": (
        "click",
        "<h2>Reserve</h2><button data-it>Reserve</button>",
        "<h2>Reserve</h2>",
    ),
    "message is gone and a field moved up": (
        "read",
        "<p role=status class=note data-it>Reader added</p><div><label>Name <input></label></div><p>Open daily</p>",
        "<div><label>Name <input></label></div><p>Open daily</p>",
    ),
    "column header is another": (
        "read",
        "<table><tr><th>Loan<th data-it>Under 12</tr><tr><td>L-1<td>4</table>",
        "<table><tr><th>Loan<th>Under 18</tr><tr><td>L-1<td>4</table>",
    ),
    "bare icon is gone": (
        "click",
        f"<button class=shut data-it>{ICON}</button>",
        f"<button aria-label='Night mode'>{ICON}</button>",
    ),
    "bare icon beside it remains": (
        "click",
        f"<a class=tip-edit data-it>{ICON}</a><a class=tip-drop>{ICON}</a>",
        f"<a class=tip-drop>{ICON}</a>",
    ),
    "other end of a range": (
        "enter",
        "<p>Min/max stock <input id=min-stock data-it><input id=max-stock>",
        "<p><label for=max-stock>Max</label><input id=max-stock>",
    ),
    "field of the next row of a form": (
        "enter",
        "<p><input name=line-0 aria-label=Copies data-it><p><input name=line-1 aria-label=Copies>",
        "<p><p><input name=line-1 aria-label=Copies>",
    ),
    "eye of a password": (
        "click",
        "<label for=p>PIN</label><div><input id=p type=password><i class=pi-eye data-it style='padding:8px'></i></div>",
        "<label for=p>PIN</label><div><input id=p type=password></div>",
    ),
    "box in a header that sorts": (
        "click",
        "<div style=cursor:pointer><span class=icon-checkbox data-it style='padding:8px'></span> Titel</div>",
        "<div style=cursor:pointer>Titel</div>",
    ),
    "asserted words changed": ("see", "<p id=m data-it>3 books returned</p>", "<p id=m>3 books recalled</p>"),
    "success became an error": (
        "read",
        "<p class='note success' data-it>Done</p>",
        "<p class='note error'>Done</p>",
    ),
    "translated pair with no word list": (
        "click",
        "<button class=b data-it>Laina hyväksy</button>",
        "<button class=b>Laina hylkää</button>",
    ),
}


@pytest.mark.parametrize(("purpose", "old", "new"), HEALED.values(), ids=HEALED)
def test_a_changed_element_is_found(look, purpose, old, new):
    (before, index), (page, wanted) = look(old), look(new)
    recording = of_a_page(Key(*"     "), before, LOST, [index], purpose, is_list=False)
    choice = choose(Step(LOST, purpose), Memory(recording), View(page))
    assert choice.targets == [wanted], choice.doubt or choice.verdict.why
    assert objection(recording.sighting, page, wanted, purpose) is None


def test_the_cross_of_a_chip_ranks_far_above_the_chip(look):
    """With every class and tag changed, it lies about at the threshold, so it may be only a suggestion."""
    before, index = look(f"<span role=button>Poetry <span class=chip-delete data-it>{ICON}</span></span>")
    page, cross = look(
        f"<div role=button style=width:max-content>Poetry <span class=tag-remove data-it>{ICON}</span></div>"
    )
    recording = of_a_page(Key(*"     "), before, LOST, [index], "click", is_list=False)
    best, second, *_ = match(recording.sighting, page, "click").ranked
    assert (best.index, best.objection) == (cross, None)
    assert best.probability > 5 * second.probability


@pytest.mark.parametrize(("purpose", "old", "new"), REFUSED.values(), ids=REFUSED)
def test_nothing_stands_in_for_an_element_that_is_gone_even_with_support(look, purpose, old, new):
    before, index = look(old)
    recording, page = of_a_page(Key(*"     "), before, LOST, [index], purpose, is_list=False), look(new)[0]
    verdict = match(recording.sighting, page, purpose)
    assert verdict.why
    for pick in filter(
        None, (verdict.pick, match(recording.sighting, page, purpose, support={verdict.ranked[0].index: 3.0}).pick)
    ):
        answer = admit(
            Step(LOST, purpose), Memory(recording), View(page), Proposal("use", parse('locator("*")'), [pick.index])
        )
        assert isinstance(answer, Refused), verdict.why


def test_two_equal_candidates_are_refused_until_something_tells_them_apart(look):
    stacked = "<button style='position:absolute;top:200px' {}>Scan</button>"
    sighting = remember(*look("<hr>" + stacked.format("id=x data-it")))
    page, wanted = look(f"<span>{stacked.format('')}<hr></span><span>{stacked.format('data-it')}<hr></span>")
    assert match(sighting, page, "click").pick is None
    assert match(sighting, page, "click", within=[wanted]).pick.index == wanted


def test_a_known_wrong_pick_is_avoided(look):
    sighting = remember(*look("<button id=a data-it>Scan</button>"))
    page, wanted = look("<button id=b data-it>Scan</button>")
    verdict = match(sighting, page, "click", avoid=[page.elements[wanted]])
    assert (verdict.pick, verdict.ranked[0].objection) == (None, "avoided")


def test_hidden_elements_compete_only_when_asked_and_lose_to_a_visible_copy(look):
    sighting = remember(*look("<button id=a data-it>Scan</button><button>Weigh</button>"))
    page, wanted = look("<button>More</button><div hidden><button>Weigh</button><button data-it>Scan</button></div>")
    assert wanted not in [candidate.index for candidate in match(sighting, page, "click").ranked]
    assert match(sighting, page, "click", hidden=True).pick.index == wanted
    page, wanted = look("<div hidden><button id=a>Scan</button></div><button data-it>Scan</button>")
    assert match(sighting, page, "click", hidden=True).pick.index == wanted


def test_a_pick_is_clear_only_with_its_own_label_in_its_own_section(look):
    sighting = remember(*look("<h2>Returns</h2><button id=a data-it>Add book</button><button>Weigh</button>"))

    def verdict(heading, label):
        return match(sighting, look(f"<h2>{heading}</h2><button>{label}</button><button>Weigh</button>")[0], "click")

    assert verdict("Returns", "Add book").clear
    for unsure in (verdict("Returns", "New book"), verdict("Donations", "Add book")):
        assert unsure.pick
        assert not unsure.clear


def test_a_pick_says_what_stayed_and_what_changed(look):
    sighting = remember(*look("<button id=scan data-it>Scan</button><button>Weigh</button>"))
    stayed, changed, second = match(sighting, look("<button id=go>Scan</button><button>Weigh</button>")[0], "click").why
    assert stayed.startswith("stayed: label")
    assert changed == 'changed: id "scan" → "go"'
    assert second.startswith('runner-up: button "Weigh"')


def test_a_sighting_is_small_repeatable_and_survives_json(look):
    html = loans(*(f"L-{n}" for n in range(100, 400)), it="L-250")
    stored = msgspec.json.encode(remember(*look(html)))
    assert len(stored) <= SIZE + 20
    assert stored == msgspec.json.encode(remember(*look(html)))
    page, wanted = look(html.replace("class=btn", "class=other"))
    assert match(msgspec.json.decode(stored, type=Sighting), page, "click").pick.index == wanted


@pytest.mark.parametrize("purpose", ["click", "enter", "read", "see"])
def test_any_element_can_be_remembered_and_sought_on_any_page(look, purpose):
    page, _ = look("<label for=b><input id=a></label><label for=a><input id=b></label><select><option>x</select><hr>")
    empty = type(page)([], [])
    for index in range(len(page.elements)):
        sighting = remember(page, index)
        assert match(sighting, empty, purpose).gone == 1
        assert 0 <= match(sighting, page, purpose, hidden=True).gone <= 1


def test_an_element_in_motion_is_measured_where_it_will_stop_and_moves_on(page):
    page.set_content("""<style>@keyframes grow { from { transform: scale(0.1) } }</style>
        <dialog open style="animation: grow 600s linear"><button style="width: 200px">Lend</button></dialog>""")

    seen, _ = read_snapshot(page.evaluate(snapshot_expression(), []), Redactor())

    assert seen.elements[-1].box[2] == 200
    assert page.locator("button").bounding_box()["width"] < 30
