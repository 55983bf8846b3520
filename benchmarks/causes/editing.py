"""A page being broken, and the edits that several breakages share."""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

from lxml import html
from lxml.html import HtmlElement

from benchmarks.causes.locators import ATTRIBUTE, WORDS, Locator
from benchmarks.causes.targets import ROW, Target
from example_suite.app.server import Response

# watch.js takes this attribute off before a test sees the page. Touching a control that lacks it is a misfire.
MARK = "data-watch"
TARGET, ALLOWED = "target", "allowed"
NAMING_ATTRIBUTES = ("id", "name", "data-testid")
NAMING_CLASSES = ("btn-primary", "btn-ship", "btn-cancel")
NEW_NAMES: dict[str, Callable[[str], str]] = {
    "a prefix": lambda name: f"qs-{name}",
    "a suffix": lambda name: f"{name}-control",
    "camel case": lambda name: re.sub(r"-(\w)", lambda match: match[1].upper(), f"the-{name}"),
    "another order": lambda name: "__".join(["ui", *reversed(name.split("-"))]),
    "an abbreviation": lambda name: "x_" + re.sub(r"\B[aeiou]", "", name),
    "a hash": lambda name: f"css-{Random(name).getrandbits(28):x}",
}


def parse(markup: str) -> HtmlElement:
    return html.fragment_fromstring(markup)


def source(element: HtmlElement) -> str:
    return html.tostring(element, encoding="unicode", with_tail=False)


def slug(words: str) -> str:
    return re.sub(r"\W+", "-", words.lower())


@dataclass
class Edit:
    document: HtmlElement
    target: Target
    locator: Locator
    random: Random
    delay_ms: int  # Longer than the test will wait.
    broken: bool = True
    step: int = 1
    answers: dict[str, Response] = field(default_factory=dict)  # By path, in place of the application's.

    def __post_init__(self) -> None:
        (self.element,) = self.document.cssselect(self.target.css)
        self.main = self.document.find(".//main")
        self.element.set(MARK, TARGET)
        for option in self.element.findall(f"option[@value='{self.target.argument}']"):
            option.set(MARK, TARGET)
        if self.target.in_dialog:
            self.document.get_element_by_id("add-note").set(MARK, ALLOWED)
        # The element with its label or caption, and the same control in every row.
        parent = self.element.getparent()
        self.unit = parent if parent.tag == "div" and parent.xpath("label|dt") else self.element
        self.kin = self.document.cssselect(self.target.css.removeprefix(ROW))

    def pick(self, choices: str) -> str:
        return self.random.choice(choices.split("|"))

    def forbid(self) -> None:
        """The element is no longer what the test meant."""
        del self.element.attrib[MARK]

    def rename(self, new_name: Callable[[str], str] | None = None, elements: list[HtmlElement] | None = None) -> None:
        new_name = new_name or self.random.choice(list(NEW_NAMES.values()))
        for element in elements or self.kin:
            for label in self.document.xpath("//label[@for=$id]", id=element.get("id", "")):
                label.set("for", new_name(label.get("for")))
            for name in NAMING_ATTRIBUTES:
                if element.get(name):
                    element.set(name, new_name(element.get(name)))
            for name in set(NAMING_CLASSES) & set(element.classes):
                element.classes.remove(name)
                element.classes.add(new_name(name))

    def reword(self, words: str) -> None:
        for unit in self.kin if self.target.in_row else [self.unit]:
            set_words(unit, words)

    def disguise(self) -> None:
        """Make the locator miss, in a way that would be harmless on its own."""
        if self.locator.relies_on == ATTRIBUTE:
            self.rename()
        elif self.locator.relies_on == WORDS:
            self.reword(self.pick(self.target.synonyms))
        else:
            self.wrap(self.element, "<span><slot></slot></span>")

    def wrap(self, element: HtmlElement, markup: str) -> HtmlElement:
        """Put the markup where the element is, and the element where the markup has its <slot>."""
        wrapper = parse(markup)
        element.addprevious(wrapper)
        slot = wrapper.find(".//slot")
        slot.getparent().replace(slot, element)
        return wrapper

    def twin(self, *, keep_names: bool = False, words: str = "") -> tuple[HtmlElement, HtmlElement]:
        """A copy of the unit that serves some other purpose, and the control within it."""
        unit = deepcopy(self.unit)
        control = unit.xpath(f"descendant-or-self::*[@{MARK}]")[0]
        for marked in unit.iter():
            marked.attrib.pop(MARK, None)
        if words:
            set_words(unit, words)
        name = slug(words or f"other {self.target.words}")
        kept = {"id": "id", "name": "name", "test id": "data-testid"}.get(self.locator.kind) if keep_names else None
        for attribute in NAMING_ATTRIBUTES:
            if control.get(attribute) and attribute != kept:
                control.set(attribute, name)
        if not keep_names:
            control.classes -= NAMING_CLASSES
        for label in unit.iter("label"):
            label.set("for", control.get("id"))
        if self.target.action == "read":
            control.text = re.sub(r"\d", "7", control.text) if re.search(r"\d", control.text) else "Unassigned"
        elif self.target.action == "click":
            repurpose(control, name)
        return unit, control

    def append(self, markup: str) -> HtmlElement:
        self.document.body.append(element := parse(markup))
        return element

    def script(self, code: str) -> None:
        """Run code in the page, in which `target` is the element."""
        self.append(
            f"<script>addEventListener('DOMContentLoaded', () => {{ const target = watched(); {code} }})</script>"
        )

    def render_later(self, placeholder: str, trigger: str) -> None:
        """Take the unit out of the page until the code in `trigger` calls `render`."""
        wrapper = self.wrap(self.unit, f'<div id="pending">{placeholder}<template><slot></slot></template></div>')
        self.script(
            f"""const holder = document.getElementById('{wrapper.get("id")}');
            const content = holder.querySelector('template').content;
            holder.querySelector('template').remove();
            const render = () => {{ watch(content); holder.replaceWith(content); }};
            {trigger}"""
        )


def set_words(unit: HtmlElement, words: str) -> None:
    if unit.get("aria-label"):
        unit.attrib.update({"aria-label": words, "placeholder": words})
    else:
        next(unit.iter("label", "dt"), unit).text = words


def repurpose(control: HtmlElement, name: str) -> None:
    """Make a link or button do something else."""
    for attribute in ("data-opens", "formaction"):
        control.attrib.pop(attribute, None)
    control.set("href" if control.tag == "a" else "formaction", f"elsewhere/{name}")
