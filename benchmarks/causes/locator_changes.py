"""Harmless changes that a new locator or argument mends."""

from copy import deepcopy
from functools import partial

from benchmarks.causes.breakage import (
    ANOTHER,
    SEVERAL,
    THE_TARGET,
    UNCHECKED,
    breakage,
    is_plain_link,
    register,
    stands_alone,
    uses,
)
from benchmarks.causes.editing import ALLOWED, MARK, NAMING_ATTRIBUTES, NEW_NAMES, TARGET, Edit, parse, slug, source
from benchmarks.causes.locators import ATTRIBUTE, STRUCTURE, WORDS

for style, new_name in NEW_NAMES.items():
    register("renamed", f"names get {style}", partial(Edit.rename, new_name=new_name), relies_on=(ATTRIBUTE,))
renamed = partial(breakage, "renamed", relies_on=(ATTRIBUTE,))


@renamed(when=stands_alone)
def names_take_other_words(edit: Edit) -> None:
    name = slug(edit.pick(edit.target.synonyms))
    edit.rename(lambda _: name)


@renamed(actions="click read")
def names_are_dropped(edit: Edit) -> None:
    for name in NAMING_ATTRIBUTES:
        edit.element.attrib.pop(name, None)


@renamed(when=lambda edit: not edit.target.in_dialog)
def every_control_is_renamed(edit: Edit) -> None:
    edit.rename(elements=edit.document.cssselect("a, button, input, select, textarea, dd"))


reworded = partial(breakage, "reworded", relies_on=(WORDS,))


@reworded()
def a_synonym(edit: Edit) -> None:
    edit.reword(edit.target.synonyms.split("|")[0])


@reworded()
def a_synonym_with_new_names(edit: Edit) -> None:
    edit.reword(edit.target.synonyms.split("|")[1])
    edit.rename()


@reworded()
def other_capitals(edit: Edit) -> None:
    edit.reword(edit.target.words.title() if " " in edit.target.words else edit.target.words.upper())


@reworded()
def a_decoration(edit: Edit) -> None:
    endings = {"click": " →|…| now", "read": ":| (live)"}.get(edit.target.action, " *|:| (required)")
    edit.reword(edit.target.words + edit.pick(endings))


@reworded(actions="click")
def an_icon_with_other_words(edit: Edit) -> None:
    attribute, words = edit.pick("aria-label|title"), edit.pick(edit.target.synonyms)
    for element in edit.kin:
        element.text = None
        element.set(attribute, words)
        element.append(parse('<svg width="16" height="16" aria-hidden="true"><circle cx="8" cy="8" r="7"/></svg>'))


restructured = partial(breakage, "restructured", relies_on=(STRUCTURE,))


@restructured()
def a_wrapper_is_added(edit: Edit) -> None:
    edit.wrap(edit.unit, '<div class="stack"><div class="stack-item"><slot></slot></div></div>')


@restructured()
def the_parent_is_wrapped(edit: Edit) -> None:
    if (parent := edit.unit.getparent()).tag != "td":
        edit.wrap(parent, '<div class="layout"><slot></slot></div>')


@restructured(relies_on=(STRUCTURE, WORDS), when=lambda edit: edit.element.tag == "a")
def a_link_becomes_a_button(edit: Edit) -> None:
    address = edit.element.attrib.pop("href")
    edit.element.tag = "button"
    edit.element.set("type", "button")
    if not edit.element.get("data-opens"):
        edit.element.set("onclick", f"location.href = new window.URL('{address}', document.baseURI)")


@restructured(when=lambda edit: edit.element.tag == "button")
def a_button_becomes_an_input(edit: Edit) -> None:
    for element in edit.kin:
        element.attrib.update({"type": "submit", "value": element.text, "style": "width: auto"})
        element.tag, element.text = "input", None


@restructured(actions="fill select check", when=lambda edit: edit.unit is not edit.element)
def the_label_wraps_its_field(edit: Edit) -> None:
    edit.unit.find("label").append(edit.element)


@restructured(when=lambda edit: is_plain_link(edit) or edit.target.action == "read")
def it_moves_to_a_side_panel(edit: Edit) -> None:
    panel = edit.append('<aside style="position: fixed; top: 70px; right: 8px; width: 140px"></aside>')
    panel.append(edit.unit)


def _can_leave_the_document(edit: Edit) -> bool:
    return is_plain_link(edit) or edit.target.action == "read"


@restructured(
    relies_on=(ATTRIBUTE,),
    matches=UNCHECKED,
    when=lambda edit: _can_leave_the_document(edit) and edit.locator.driver == "selenium",
)
def it_moves_into_a_shadow_root(edit: Edit) -> None:
    edit.wrap(edit.unit, '<desk-widget><template shadowrootmode="open"><slot></slot></template></desk-widget>')


@restructured(relies_on=(ATTRIBUTE, WORDS), when=_can_leave_the_document)
def it_moves_into_a_frame(edit: Edit) -> None:
    frame = parse('<iframe title="Widget" width="220" height="54" style="border: 0"></iframe>')
    watching = "<script>parent.watchFrame(window)</script>"
    frame.set("srcdoc", f'<base target="_top"><body style="color: #777">{source(edit.unit)}{watching}')
    edit.unit.getparent().replace(edit.unit, frame)


# Only Playwright complains of several matches. Selenium takes the first, which is a wrong element.
def ambiguous(when, **details):
    return breakage("ambiguous", matches=SEVERAL, when=lambda edit: uses("playwright")(edit) and when(edit), **details)


@ambiguous(lambda edit: edit.locator.kind != "role" and not edit.target.in_row)
def a_hidden_copy_for_small_screens(edit: Edit) -> None:
    edit.unit.addprevious(holder := parse('<div class="small-screens" style="display: none"></div>'))
    holder.append(edit.twin(keep_names=True)[0])


@ambiguous(is_plain_link)
def the_link_is_repeated_in_a_footer(edit: Edit) -> None:
    edit.append('<footer style="padding: 0 180px"></footer>').append(deepcopy(edit.element))


@ambiguous(stands_alone)
def another_section_has_one_too(edit: Edit) -> None:
    title = edit.pick("Partner account|Last year|Sample requests")
    section = parse(f'<section class="card" aria-label="{title}"><h2>{title}</h2><form></form></section>')
    section.find("form").append(edit.twin(keep_names=True)[0])
    edit.main.insert(edit.random.choice([0, len(edit.main)]), section)


@ambiguous(lambda edit: edit.target.in_dialog)
def the_page_behind_the_dialog_has_one_too(edit: Edit) -> None:
    edit.main.insert(0, form := parse('<form class="card" aria-label="Note for the courier"></form>'))
    form.append(edit.twin(keep_names=True)[0])


wrong_element = partial(breakage, "wrong-element", matches=ANOTHER)


def _insert_look_alike(edit: Edit, *, keep_names: bool) -> None:
    unit, control = edit.twin(keep_names=keep_names, words=edit.pick(edit.target.look_alikes))
    control.set(MARK, ALLOWED)  # The test reaches it as written.
    edit.unit.addprevious(unit)


@wrong_element(relies_on=(STRUCTURE,))
def a_new_control_takes_its_place(edit: Edit) -> None:
    _insert_look_alike(edit, keep_names=False)


@wrong_element(relies_on=(ATTRIBUTE,))
def a_new_control_takes_its_name(edit: Edit) -> None:
    unit, control = edit.twin(keep_names=True, words=edit.pick(edit.target.look_alikes))
    control.set(MARK, ALLOWED)
    edit.rename()
    edit.unit.addnext(unit)


@wrong_element(relies_on=(ATTRIBUTE,), when=lambda edit: uses("selenium")(edit) and edit.locator.kind != "id")
def a_new_control_matches_first(edit: Edit) -> None:
    _insert_look_alike(edit, keep_names=True)


@wrong_element(relies_on=(STRUCTURE,), actions="click read")
def it_swaps_places_with_a_neighbour(edit: Edit) -> None:
    before, after = (next(edit.unit.itersiblings(edit.unit.tag, preceding=way), None) for way in (True, False))
    if (neighbour := after if before is None else before) is not None:
        neighbour.set(MARK, ALLOWED)
        (neighbour.addnext if before is None else neighbour.addprevious)(edit.unit)


def _change_options(edit: Edit, part: str, change) -> None:
    for place, option in enumerate(edit.element):
        if part == "value":
            option.set("value", change(option.get("value"), place))
        else:
            option.text = change(option.text, place)
    if edit.random.random() < 0.5:
        edit.element.insert(1, edit.element.find(f"option[@{MARK}='{TARGET}']"))


for part, style, change in [
    ("value", "become codes", lambda value, place: f"OPT_{value.upper()}"),
    ("value", "become numbers", lambda value, place: str(701 + place)),
    ("value", "get a version", lambda value, place: f"{value}-v2"),
    ("label", "change case", lambda label, place: label.upper()),
    ("label", "get a remark", lambda label, place: f"{label} ({('basic', 'popular', 'new')[place]})"),
    ("label", "get a bullet", lambda label, place: f"• {label.replace(' ', '-')}"),
]:
    register(
        "option-changed",
        f"{part}s {style}",
        partial(_change_options, part=part, change=change),
        actions="select",
        matches=THE_TARGET,
        test_style=f"by {part}",
    )
