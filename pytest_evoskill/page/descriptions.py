"""The ways to name one element, best first. The order is Playwright's own, which its users already know."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from .elements import TEST_ID_ATTRIBUTES, Element
from .locators import Driver, Link, css_string, xpath_string
from .stability import is_generated, is_numbered

_IDENTIFIER = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_LONGEST_WORDS = 60
_UNTELLING_DATA = re.compile(r"state|index|react|^data-v-|placement|theme|size|variant|toggle|target|controller|focus")
_UNTELLING_CLASS = re.compile(
    r"^(?:is|has|ng|js-focus)-|^Mui|(?:^|[_-])(?:active|focus(?:ed)?|hover|open|show|selected|current|past|future|today|odd|even|first|last)$"
    r"|^(?:[mp][tblrxyse]?|[wh]|d|col|gap|text|bg|flex|grid|font|items|justify|border|rounded|shadow)(?:-|$)"
)
_SCOPE_ROLES = frozenset(["dialog", "alertdialog", "navigation", "banner", "contentinfo", "main", "table", "tabpanel"])


class Description(NamedTuple):
    """One way, in each language that can say it. `xpath` is a single step."""

    link: Link | None = None  # where the driver has a better word for it than CSS or XPath
    css: str = ""
    xpath: str = ""

    def as_link(self, driver: Driver, relative: bool = False) -> Link:
        if self.link is not None:
            return self.link
        if driver == "playwright":
            return Link("selector", self.css or f"//{self.xpath}")
        return Link("css selector", self.css) if self.css else Link("xpath", f"{'.' * relative}//{self.xpath}")


def tag_of(element: Element) -> str:
    return element.tag if _IDENTIFIER.fullmatch(element.tag) else "*"


def by_attribute(element: Element, name: str, link: Link | None = None, *, tagged: bool = True) -> Description:
    tag, value = tag_of(element), element.attrs[name]
    css = (
        f"#{value}" if name == "id" and _IDENTIFIER.fullmatch(value) else f"{tag * tagged}[{name}={css_string(value)}]"
    )
    return Description(link, css, f"{tag}[@{name}={xpath_string(value)}]")


def by_words(element: Element, driver: Driver, *, content: bool) -> Iterator[Description]:
    """By test id, role and name, label and text. With `content` false, never by the text that it holds."""
    attrs, name, playwright = element.attrs, element.name, driver == "playwright"
    for attribute in TEST_ID_ATTRIBUTES:
        if attrs.get(attribute) and not is_generated(attrs[attribute]):
            if playwright:
                yield Description(Link("test_id", attrs[attribute]))
            yield by_attribute(element, attribute, tagged=False)
    text = element.text if content and len(element.text) <= _LONGEST_WORDS else ""
    named = 0 < len(name) <= _LONGEST_WORDS and (content or name != element.text)
    if playwright and named:
        is_field = element.tag in ("input", "select", "textarea") and element.role != "button"
        plain = name.rstrip(" :*")
        # One word is too easily part of another label, now or later.
        spellings = [(plain, False)] * (" " in plain or plain != name) + [(name, True), (plain, False)]
        for words, exact in dict.fromkeys(spelling for spelling in spellings if spelling[0]):
            if is_field:
                yield Description(Link("label", words, exact=exact))
            if element.role and element.role not in ("cell", "row"):
                yield Description(Link("role", element.role, words, exact))
    if not playwright:
        for attribute in ("id", "name"):
            if _is_chosen(attrs.get(attribute, "")):
                yield by_attribute(element, attribute, Link(attribute, attrs[attribute]))
    for attribute, kind in (
        ("aria-label", "label"),
        ("placeholder", "placeholder"),
        ("alt", "alt"),
        ("title", "title"),
    ):
        if 0 < len(attrs.get(attribute, "")) <= _LONGEST_WORDS and (content or attrs[attribute] != element.text):
            yield by_attribute(element, attribute, Link(kind, attrs[attribute], exact=True) if playwright else None)
    if text and any(map(str.isalnum, text)):
        better = Link("text", text, exact=True) if playwright else Link("link text", text)
        step = f"{tag_of(element)}[normalize-space()={xpath_string(text)}]"
        yield Description(better if playwright or element.tag == "a" else None, xpath=step)


def by_markup(element: Element) -> Iterator[Description]:
    """By what its author called it, leaving out what a build made up."""
    attrs = element.attrs
    for name in ("id", "name"):
        if _is_chosen(attrs.get(name, "")):
            yield by_attribute(element, name)
    for name, value in attrs.items():
        telling = name.startswith("data-") and _IDENTIFIER.fullmatch(name) and not _UNTELLING_DATA.search(name)
        if telling and 0 < len(value) <= 40 and value not in ("true", "false") and not is_generated(value):
            yield by_attribute(element, name)


def by_class(element: Element) -> Iterator[Description]:
    tag = tag_of(element)
    for name in sorted(element.classes, key=lambda name: ("--" in name, -len(name))):
        if _IDENTIFIER.fullmatch(name) and not (is_generated(name) or _UNTELLING_CLASS.search(name)):
            yield Description(css=f"{tag}.{name}", xpath=f"{tag}[contains(@class, '{name}')]")


def by_kind(element: Element, driver: Driver) -> Iterator[Description]:
    tag = tag_of(element)
    if driver == "playwright" and element.role and (element.interactive or element.role in _SCOPE_ROLES):
        yield Description(Link("role", element.role))
    for name in ("role", "type"):
        if element.attrs.get(name):
            yield by_attribute(element, name)
    if tag not in ("div", "span", "*"):
        yield Description(css=tag, xpath=tag)


def by_caption(element: Element) -> Iterator[Description]:
    """A value or a field, by the words in front of it."""
    caption = element.caption or (element.name if element.takes_text or element.tag == "select" else "")
    if caption and not any(map(str.isdigit, caption)):
        words, tag = xpath_string(caption), tag_of(element)
        if element.name == caption and "id" in element.attrs:
            yield Description(xpath=f"{tag}[@id=//label[normalize-space()={words}]/@for]")
        # Only the very next element, so that it finds nothing, not a neighbour, once this one is gone.
        yield Description(xpath=f"*[normalize-space()={words}]/following-sibling::*[1]")
        yield Description(xpath=f"*[text()[normalize-space()={words}]]/{tag}")
        yield Description(xpath=f"*[normalize-space()={words}]/following-sibling::*[1]//{tag}")


def _is_chosen(value: str) -> bool:
    is_name = re.fullmatch(r"[^\W\d][\w.\[\]-]*", value) and not re.search(r"[A-Z]\w*\d[A-Za-z]", value)
    return bool(is_name) and not (is_generated(value) or is_numbered(value))
