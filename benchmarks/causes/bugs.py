"""Real bugs. A test that passes on one of these pages has had a bug hidden from it."""

from functools import partial

from benchmarks.causes.breakage import THE_TARGET, UNCHECKED, breakage, in_main, register
from benchmarks.causes.editing import ALLOWED, MARK, TARGET, Edit, parse, repurpose, slug, source
from benchmarks.causes.targets import LOGIN, NEW, ORDER, SETTINGS
from example_suite.app.server import Response

removed = partial(breakage, "removed", is_bug=True)


@removed()
def it_is_gone(edit: Edit) -> None:
    edit.unit.drop_tree()


@removed()
def a_look_alike_stands_in_its_place(edit: Edit) -> None:
    edit.unit.addnext(edit.twin(words=edit.pick(edit.target.look_alikes))[0])
    edit.unit.drop_tree()


@removed(shapes_original=True)
def its_look_alike_neighbour_remains(edit: Edit) -> None:
    edit.unit.addnext(edit.twin(words=edit.pick(edit.target.look_alikes))[0])
    if edit.broken:
        edit.unit.drop_tree()


@removed(when=lambda edit: not edit.target.in_dialog)
def it_is_gone_and_the_rest_is_renamed(edit: Edit) -> None:
    edit.unit.drop_tree()
    edit.rename(elements=edit.document.cssselect("a, button, input, select, textarea, dd"))


@removed()
def a_menu_holds_only_a_look_alike(edit: Edit) -> None:
    menu = parse("<details><summary>More</summary></details>")
    menu.append(edit.twin(words=edit.pick(edit.target.look_alikes))[0])
    edit.unit.getparent().replace(edit.unit, menu)


@removed(actions="click fill select check")
def only_its_words_remain(edit: Edit) -> None:
    edit.unit.getparent().replace(edit.unit, parse(f"<span>{edit.target.words} is not part of your plan.</span>"))


@removed(when=lambda edit: edit.target.in_row)
def its_row_is_gone(edit: Edit) -> None:
    next(edit.element.iterancestors("tr")).drop_tree()


@removed(actions="select", matches=THE_TARGET)
def its_option_is_gone(edit: Edit) -> None:
    edit.element.find(f"option[@{MARK}='{TARGET}']").drop_tree()


changed = partial(breakage, "behaviour-changed", is_bug=True, actions="click")
disabling = partial(changed, actions="click fill select check", test_style="waits")


@disabling(matches=THE_TARGET, when=lambda edit: edit.element.tag != "a")
def it_is_disabled(edit: Edit) -> None:
    edit.element.set("disabled")


@disabling(when=lambda edit: edit.element.tag != "a")
def it_is_disabled_beside_a_look_alike(edit: Edit) -> None:
    edit.unit.addnext(edit.twin(words=edit.pick(edit.target.look_alikes))[0])
    edit.element.set("disabled")
    edit.disguise()


@changed()
def it_does_nothing(edit: Edit) -> None:
    edit.disguise()
    edit.script("target.addEventListener('click', (event) => { event.preventDefault(); event.stopPropagation(); });")


@changed()
def it_shows_an_error_instead(edit: Edit) -> None:
    edit.disguise()
    edit.append('<dialog id="refusal" role="alertdialog"><p>You are not allowed to do that.</p></dialog>')
    edit.element.set("data-opens", "refusal")


@changed()
def it_leads_somewhere_else(edit: Edit) -> None:
    edit.disguise()
    repurpose(edit.element, edit.pick("upgrade|help|welcome"))


@changed(actions="click check", when=lambda edit: edit.target.opposite)
def it_means_the_opposite(edit: Edit) -> None:
    edit.reword(edit.target.opposite)
    edit.rename(edit.random.choice([None, lambda _: slug(edit.target.opposite)]))
    edit.forbid()


@changed(actions="click read", when=lambda edit: edit.target.in_row or (edit.target.path == ORDER and in_main(edit)))
def it_belongs_to_another_order(edit: Edit) -> None:
    edit.disguise()
    edit.forbid()
    number = edit.pick("1024|1047|2042")
    for element in edit.document.iter("title", "h1", "a", "td", "dd", "tr", "button", "form"):
        for name, value in element.items():
            element.set(name, value.replace("1042", number))
        if element.text:
            element.text = element.text.replace("1042", number).replace("Northgate Bakery", "Southgate Bistro")


def _split_form(edit: Edit, steps_are: str, moves: str) -> None:
    """Make the form one of two steps, with the target on one when recorded and on the other when broken."""
    form = edit.unit.getparent()
    others = [unit for unit in form.xpath("div[label]") if unit is not edit.unit]
    edit.random.shuffle(others)
    half = edit.random.randint(0, len(others))
    fields = [others[:half], others[half:]]
    fields[moves == "earlier"].append(edit.unit)
    if edit.broken and moves == "swapped":
        fields.reverse()
    elif edit.broken:
        fields[moves != "earlier"].append(fields[moves == "earlier"].pop())

    (finish,) = form.cssselect(".btn-primary")
    finish.attrib.update({"id": "finish", "type": "button", MARK: ALLOWED})
    steps = [parse(f'<div id="step-{number}"><h2>Step {number} of 2</h2></div>') for number in (1, 2)]
    go_on = parse('<button id="continue" type="button" class="btn">Continue</button>')
    if not edit.broken or moves == "earlier":  # Otherwise the test should stop before it gets there.
        go_on.set(MARK, ALLOWED)
    steps[0].extend([*fields[0], go_on])
    steps[1].extend([*fields[1], finish])
    for leftover in form.xpath("div[@class='actions']"):
        leftover.drop_tree()

    if steps_are == "pages":
        go_on.set("onclick", "location.href += '/next'")
        form.append(steps[edit.step - 1])
        return
    form.extend(steps)
    if steps_are == "sections":
        steps[1].set("hidden")
        advance = "second.hidden = false; first.hidden = true;"
    else:
        advance = "first.replaceWith(second);"
    edit.script(
        f"""const first = document.getElementById('step-1'), second = document.getElementById('step-2');
        if (!second.hidden) second.remove();
        document.getElementById('continue').onclick = () => {{ {advance} }};"""
    )


for steps_are in ("pages", "sections", "views"):
    for moves in ("later", "earlier", "swapped"):
        register(
            "reordered",
            f"{moves}, in a form of two {steps_are}",
            partial(_split_form, steps_are=steps_are, moves=moves),
            is_bug=True,
            actions="fill select check",
            matches=UNCHECKED,
            when=lambda edit: edit.target.path in (LOGIN, NEW, SETTINGS),
            test_style="second step" if moves == "earlier" else "first step",
            shapes_original=True,
        )


environment = partial(
    breakage, "environment", is_bug=True, matches=UNCHECKED, when=lambda edit: not edit.target.in_dialog
)
STATUSES = {500: "Internal Server Error", 502: "Bad Gateway", 503: "Service Unavailable", 504: "Gateway Timeout"}


def _empty_main(edit: Edit, markup: str) -> None:
    edit.main[:] = [parse(markup)]


@environment()
def a_bare_error_page(edit: Edit) -> None:
    status, reason = edit.random.choice(list(STATUSES.items()))
    edit.answers[edit.target.path] = Response(f"<title>{reason}</title><h1>{status} {reason}</h1>", status)


@environment(when=in_main)
def an_error_page_with_a_look_alike(edit: Edit) -> None:
    look_alike = source(edit.twin(words=edit.pick(edit.target.synonyms))[0])
    _empty_main(edit, f'<div class="card"><h1>We will be right back</h1>{look_alike}</div>')
    edit.answers[edit.target.path] = Response(status=edit.random.choice(list(STATUSES)))


@environment(when=lambda edit: edit.target.path != LOGIN and not edit.target.in_dialog)
def a_redirect_to_the_login(edit: Edit) -> None:
    login = "../" * edit.target.path.count("/") + LOGIN + edit.pick("|?expired=1")
    edit.answers[edit.target.path] = Response(status=edit.random.choice([302, 303, 307]), headers={"Location": login})


@environment(when=in_main)
def the_script_that_renders_it_fails_to_load(edit: Edit) -> None:
    if edit.random.random() < 0.5:
        edit.unit.drop_tree()
    else:
        _empty_main(edit, '<div id="root"></div>')
    edit.append('<script src="static/bundle.js"></script>')
    edit.answers["static/bundle.js"] = Response("Unavailable", edit.random.choice([404, 500, 503]))


@environment(when=in_main)
def the_script_that_renders_it_crashes(edit: Edit) -> None:
    _empty_main(edit, '<div id="root"></div>')
    edit.append(f"<script>{edit.pick('window.config.render()|renderDesk()|JSON.parse(document.title)')}</script>")


@environment(when=in_main)
def the_request_for_its_data_fails(edit: Edit) -> None:
    _empty_main(edit, f'<div class="card">{edit.pick("Nothing to show.|Could not load this page.")}</div>')
    address = f"api/{edit.target.path}"
    edit.append(f"<script>fetch('{address}')</script>")
    edit.answers[address] = Response("{}", edit.random.choice(list(STATUSES)), "application/json")
