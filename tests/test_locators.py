"""Locators as data: text from a page stays text, through every spelling."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_evoskill.page.locators import GET_BY, Link, Locator, chain, css_string, parse, xpath_string
from pytest_evoskill.page.query import find
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.selectors import from_selector, to_selector
from pytest_evoskill.page.snapshot import read_snapshot, snapshot_expression
from pytest_evoskill.page.templates import bind, fill, to_template

quick = settings(derandomize=True, max_examples=200, deadline=None)
texts = st.text(st.sampled_from("ab \"'\\>{}[]=)\n豆ع"), min_size=1, max_size=12)
worded = st.builds(Link, st.sampled_from([*set(GET_BY) - {"role", "test_id"}]), texts, exact=st.booleans())
links = worded | st.builds(Link, st.just("role"), st.just("button"), texts, st.booleans())
locators = st.lists(links, min_size=1, max_size=3).map(lambda found: Locator(tuple(found)))


@quick
@given(locators)
def test_code_and_selector_round_trip(locator):
    assert parse(str(locator)) == locator
    assert from_selector(to_selector(locator)) == locator


@quick
@given(locators, texts)
def test_a_template_gives_its_locator_back(locator, value):
    template = to_template(locator, {"value": value})
    values = bind(template, locator)
    assert values is not None and fill(template, values) == locator


def test_a_value_cannot_break_out_of_a_selector():
    template = chain(Link("selector", "[data-crop='{crop}']"))
    assert fill(template, {"crop": "x'], button, [y='"}) is None
    assert fill(chain(Link("selector", "#crop-{crop}")), {"crop": "x, button"}) is None


@pytest.mark.parametrize("code", ["__import__('os').system('true')", "locator(open('x'))", "locator('a').click()", "1"])
def test_a_stored_locator_is_never_run(code):
    with pytest.raises(ValueError, match="is not a locator"):
        parse(code)


AWKWARD = """<h2>Tools</h2><label>Depth <input type=number></label><label for=s>Soil</label><select id=s></select>
    <input placeholder="Find a plot" type=search><input type=submit value=Send><input type=checkbox aria-label=Hens>
    <button aria-labelledby=n>x</button><span id=n>Rake</span><a href=#><img alt=Map></a><div role=tab>Crops</div>
    <button title=Hoe></button><button><span aria-hidden=true>×</span> Close</button><textarea aria-label=Notes></textarea>
    <button data-x="a'b&quot;c">O'Neil "Jr"</button><x-y><template shadowrootmode=open><button>Inner</button></template></x-y>"""


def test_snapshots_agree_with_playwright(page):
    page.set_content(AWKWARD)
    seen, _ = read_snapshot(page.evaluate(snapshot_expression(), []), Redactor())
    named = [chain(Link("role", e.role, e.name, True)) for e in seen.elements if e.interactive and e.role]
    hostile = "a'b\"c"
    others = [f"[data-x={css_string(hostile)}]", f"//*[@data-x={xpath_string(hostile)}]", "text=Crops", "x-y button"]
    assert len(named) == 13
    for locator in named + [chain(Link("selector", selector)) for selector in others]:
        assert page.locator(to_selector(locator)).count() == len(find(seen, locator)) == 1, str(locator)
