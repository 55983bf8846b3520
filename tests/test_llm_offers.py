"""What the model is offered, on snapshots of real pages. `data-it` marks the element that the test used."""

import msgspec
import pytest
from msgspec.structs import replace

from pytest_evoskill.deciding.step import Memory, Step, View
from pytest_evoskill.healing.proposing.advice import offer_for
from pytest_evoskill.matching.context import remember
from pytest_evoskill.page.locators import parse
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.scenes import scene_of
from pytest_evoskill.page.snapshot import read_snapshot, snapshot_expression
from pytest_evoskill.skills.baseline import Key, Recording

BAR = "<button>Copy link</button> {} <button>Help</button>"
SNOOZE = BAR.format("<button data-it>Snooze</button>")
REMIND = BAR.format("<button>Remind me</button>")
FIGURES = "<p><b>Staff</b> <span>12</span><p><b>{}</b> <span {}>{}</span><p><b>Offices</b> <span>3</span>"
MENU = "<p><button aria-expanded=false aria-controls=m>Options</button><div id=m hidden>{}</div>"
RENAME = "<button>Rename</button>"


@pytest.fixture(scope="module")
def change(browser):
    tab = browser.new_page()

    def look(html):
        tab.set_content(f"<h1>Desk</h1>{html}")
        page, marked = read_snapshot(tab.locator("[data-it]").evaluate_all(snapshot_expression()), Redactor())
        for index in marked:
            page.elements[index].attrs.pop("data-it", None)
        return page, marked

    def change(old, new, purpose="click", locator='locator("#lost")'):
        page, (index,) = look(old)
        sighting, scene = remember(page, index), scene_of(page)
        recording = Recording(key=Key(*"     "), locator=locator, scene=scene, purpose=purpose, sighting=sighting)
        return Step(parse(locator), purpose), Memory(recording), View(look(new)[0])

    yield change
    tab.close()


def labels(*situation):
    offer = offer_for(*situation, lambda _: True)
    told = (offer.question.candidates | offer.question.openers).values() if offer else ()
    return [one.get("label") or one["caption"] for one in told]


OFFERS = {
    "new words in the old place": (SNOOZE, REMIND, ["Remind me"]),
    "new words somewhere else": (SNOOZE, BAR.format("") + "<p style='margin:400px'>Tips<p><button>Remind me", []),
    "a neighbour that moved up": (SNOOZE, BAR.format(""), []),
    "the opposite": (BAR.format("<button data-it>Mute</button>"), BAR.format("<button>Unmute</button>"), []),
    "disabled": (SNOOZE, BAR.format("<button disabled>Remind me</button>"), []),
    "hard to undo": (SNOOZE, BAR.format("<button>Purge</button>"), []),
    "a link to another page": (BAR.format("<a href=/a data-it>Rota</a>"), BAR.format("<a href=/b>Wages</a>"), []),
    "what was in a menu all along": (SNOOZE + MENU.format(RENAME), BAR.format(RENAME), []),
    "a menu with nothing new in it": (SNOOZE + MENU.format(RENAME), BAR.format("") + MENU.format(RENAME), []),
    "a menu that is drawn when opened": (SNOOZE + MENU.format(""), BAR.format("") + MENU.format(""), ["Options"]),
    "a menu that now holds its like": (
        SNOOZE + MENU.format(RENAME),
        BAR.format("") + MENU.format(RENAME + "<button>Snooze for an hour</button>"),
        ["Options"],
    ),
}


@pytest.mark.parametrize("name", OFFERS)
def test_only_what_could_be_it_is_offered(change, name):
    old, new, expected = OFFERS[name]
    assert labels(*change(old, new)) == expected


def test_a_pick_that_was_wrong_before_is_not_offered_again(change):
    step, memory, view = change(SNOOZE, REMIND)
    assert labels(step, replace(memory, avoid=["<button>Remind me</button>"]), view) == []


def test_words_that_the_test_checks_are_not_up_for_judgement(change):
    assert labels(*change(SNOOZE, REMIND, "see")) == []
    old, new = FIGURES.format("Standing", "data-it", "Paid"), FIGURES.format("Position", "", "Owing")
    assert labels(*change(old, new, "read")) == ["Position"]
    assert labels(*change(old, new, "read", 'get_by_text("Paid")')) == []


def test_the_question_about_a_value_is_the_same_whatever_it_holds(change):
    def asked(value):
        marks = f"class={value} id=is-{value} title={value}"
        old, new = FIGURES.format("Standing", "data-it", "Paid"), FIGURES.format("Position", marks, value)
        return msgspec.json.encode(offer_for(*change(old, new, "read"), lambda _: True).question)

    assert asked("Paid") == asked("Owing")
    assert b"Paid" not in asked("Paid")


def test_a_value_that_stands_beside_a_control_is_withheld(change):
    row = "<ul><li><b>Depot key</b> <code>walnut harbour tandem</code> {}<li><b>Gate key</b> <code>none</code></ul>"
    old, new = row.format(SNOOZE), row.format(REMIND)

    asked = msgspec.json.encode(offer_for(*change(old, new), lambda _: True).question).decode()

    assert "Remind me" in asked and "walnut" not in asked and "harbour" not in asked
