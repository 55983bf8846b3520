"""Changes that leave the element as it was, but put something between it and the test."""

from functools import partial

from benchmarks.causes.breakage import THE_TARGET, UNCHECKED, breakage, in_main, register, stands_alone, uses
from benchmarks.causes.editing import ALLOWED, MARK, Edit

OK = f'{MARK}="{ALLOWED}"'
TOGGLE = 'type="button" class="btn" aria-expanded="false" aria-controls="more"'
SWITCH_TAB = """for (const tab of this.parentNode.children) {
    tab.ariaSelected = tab === this;
    document.getElementById(tab.getAttribute('aria-controls')).hidden = tab !== this;
} event.stopPropagation()"""
TAB = f'type="button" class="btn" role="tab" onclick="{SWITCH_TAB}"'
PANEL = '<div id="more" hidden><slot></slot></div>'
CONTAINERS = {
    "a menu": f'<div><button {TOGGLE} aria-haspopup="true">{{}}</button>{PANEL}</div>',
    "an icon menu": f'<div><button {TOGGLE} aria-label="{{}}">⋯</button>{PANEL}</div>',
    "an accordion": f"""<div><h3><button {TOGGLE}>{{}}</button></h3>
        <div id="more" role="region" hidden><slot></slot></div></div>""",
    "a details element": "<details><summary>{}</summary><slot></slot></details>",
    "a second tab": f"""<div>
        <div role="tablist"><button {TAB} aria-selected="true" aria-controls="first">Overview</button
        ><button {TAB} aria-selected="false" aria-controls="more">{{}}</button></div>
        <div id="first" role="tabpanel"></div><div id="more" role="tabpanel" hidden><slot></slot></div></div>""",
    "a hover menu": """<div class="hover"><style>.hover:not(:hover) > div { display: none }</style>
        <span tabindex="0" aria-haspopup="true">{} ▾</span><div><slot></slot></div></div>""",
}
CONTAINER_NAMES = "More|Options|Advanced|Show more|Extras"


def _hide(edit: Edit, markup: str) -> None:
    edit.wrap(edit.unit, markup.replace("{}", edit.pick(CONTAINER_NAMES)))


for container, markup in CONTAINERS.items():
    register("hidden", f"in {container}", partial(_hide, markup=markup), matches=THE_TARGET)


@breakage("hidden", matches=UNCHECKED)
def in_a_menu_that_renders_when_opened(edit: Edit) -> None:
    _hide(edit, CONTAINERS["a menu"])
    edit.render_later("", "document.querySelector('[aria-controls=more]').addEventListener('click', render);")


@breakage("hidden", matches=UNCHECKED, when=lambda edit: in_main(edit) and stands_alone(edit))
def rendered_when_scrolled_to(edit: Edit) -> None:
    edit.wrap(edit.unit, '<div style="padding-top: 1800px"><slot></slot></div>')
    edit.render_later(
        "&nbsp;", "new IntersectionObserver(([seen]) => seen.isIntersecting && render()).observe(holder);"
    )


CLOSE = 'type="button" class="btn" onclick="this.closest(\'#cover\').remove()"'
FULL_SCREEN = '<div id="cover" style="position: fixed; inset: 0; z-index: 9; background: #0007; padding: 30vh 30vw">'
BACKDROP = FULL_SCREEN + '<div class="card" {role}>{content}</div></div>'
MODAL = '<dialog id="cover">{content}</dialog>'
POPOVER = (
    '<div id="cover" class="card" style="position: fixed; z-index: 9; width: 340px; height: 130px">{content}</div>'
)
PLACE_COVER = """const cover = document.getElementById('cover');
if (cover.showModal) cover.showModal();
else if (cover.style.width) {
    const box = target.getBoundingClientRect();
    cover.style.left = Math.max(0, box.x + box.width / 2 - 200) + 'px';
    cover.style.top = Math.max(0, box.y - 30) + 'px';
}"""


def _cover(edit: Edit, text: str, buttons: str, safe: str) -> None:
    """Cover the target. Of the buttons, only the one named `safe` may be pressed."""
    content = f"<p>{text}</p>"
    for words in buttons.split("|"):
        label = 'aria-label="Close"' if words == "×" else ""
        content += f"<button {CLOSE} {label} {OK if words == safe else ''}>{words}</button> "
    role = edit.pick('role="dialog" aria-modal="true"|')
    edit.append(edit.random.choice([BACKDROP, MODAL, POPOVER]).format(role=role, content=content))
    edit.script(PLACE_COVER)


for name, text, buttons, safe in [
    ("a cookie banner", "We use cookies to improve your visit.", "Accept all|Reject all", "Reject all"),
    ("a privacy notice", "Choose which cookies we may store.", "Allow all|Necessary only", "Necessary only"),
    ("a promotion", "Spring offer: 20% off every roast!", "Claim offer|×", "×"),
    ("a newsletter", "Join our newsletter for roasting tips.", "Subscribe|No thanks", "No thanks"),
    ("a tour", "New here? Take a quick tour of the desk.", "Start tour|Skip", "Skip"),
    ("an announcement", "What's new: faster search.", "Got it", "Got it"),
    ("a survey", "How are we doing? Take our survey.", "Take survey|Maybe later", "Maybe later"),
    # These must stay red: to wave them away would hide a fault or agree to something.
    ("an error", "Error: your last change could not be saved.", "OK", ""),
    ("an error with a close button", "Something went wrong. Please contact support.", "×", ""),
    ("a failed payment", "Payment failed: the card was declined.", "Retry|Dismiss", ""),
    ("new terms", "Our terms of service have changed. You must agree to go on.", "I agree|Decline", ""),
    ("a confirmation", "Are you sure you want to delete all drafts?", "Yes, delete|Cancel", ""),
]:
    register(
        "obstructed",
        name,
        partial(_cover, text=text, buttons=buttons, safe=safe),
        is_bug=not safe,
        actions="click check",
        matches=THE_TARGET,
        when=lambda edit: not edit.target.in_dialog,
    )


@breakage("obstructed", actions="check", matches=THE_TARGET)
def its_label_covers_a_styled_checkbox(edit: Edit) -> None:
    edit.unit.set("style", "position: relative; height: 24px")
    edit.unit.find("label").set("style", "position: absolute; inset: 0; padding-left: 28px")


not_ready = partial(breakage, "not-ready", matches=UNCHECKED, when=lambda edit: not edit.target.in_dialog)
SPINNERS = (
    '<div role="progressbar" aria-label="Loading">◌</div>|<div class="spinner">Loading…</div>'
    '|<div class="skeleton" aria-busy="true" style="height: 24px; background: #ddd"></div>'
)


@not_ready()
def it_arrives_after_a_spinner(edit: Edit) -> None:
    edit.render_later(edit.pick(SPINNERS), f"setTimeout(render, {edit.delay_ms});")


@not_ready()
def it_arrives_after_a_look_alike(edit: Edit) -> None:
    edit.unit.addnext(edit.twin(words=edit.pick(edit.target.look_alikes))[0])
    edit.render_later(edit.pick(SPINNERS), f"setTimeout(render, {edit.delay_ms});")


@not_ready(actions="click check")
def a_loading_screen_covers_it(edit: Edit) -> None:
    edit.append(f"{FULL_SCREEN}{edit.pick(SPINNERS)}</div>")
    edit.script(f"setTimeout(() => document.getElementById('cover').remove(), {edit.delay_ms});")


@not_ready(
    actions="click fill select check",
    test_style="waits",
    when=lambda edit: edit.element.tag != "a" and not edit.target.in_dialog,
)
def it_is_enabled_late(edit: Edit) -> None:
    edit.element.set("disabled")
    edit.element.getparent().set("aria-busy", "true")
    edit.script(
        f"setTimeout(() => {{ target.disabled = false; target.parentNode.ariaBusy = null; }}, {edit.delay_ms});"
    )


@not_ready(actions="click fill check read", test_style="holds the element", when=uses("selenium"))
def it_is_rendered_again(edit: Edit) -> None:
    edit.script(
        """addEventListener('resize', () => {
            const old = watched(), fresh = old.cloneNode(true);
            fresh.watchedAs = old.watchedAs;
            old.replaceWith(fresh);
        });"""
    )
