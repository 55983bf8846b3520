"""The locators that a person might have written for an element. They owe nothing to the plugin's own writer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from pytest_evoskill.page.elements import Element, Page
from pytest_evoskill.page.locators import Link, Locator, chain, css_string, xpath_string

_NAME = re.compile(r"[A-Za-z_][\w-]*")
Written = Iterator[tuple[str, Locator]]  # each with its kind


def _css(kind: str, css: str) -> Written:
    yield kind, chain(Link("selector", css))
    yield kind, chain(Link("css selector", css))


def _xpath(kind: str, xpath: str) -> Written:
    yield kind, chain(Link("selector", f"xpath={xpath}"))
    yield kind, chain(Link("xpath", xpath))


def _names(element: Element) -> list[str]:
    """Its id and its first classes, as CSS."""
    ids = [f"#{name}" for name in [element.attrs.get("id", "")] if _NAME.fullmatch(name)]
    return ids + [f".{name}" for name in element.classes[:4] if _NAME.fullmatch(name)]


def _by_markup(page: Page, index: int) -> Written:
    element = page.elements[index]
    for name in ("name", "data-testid", "title", "aria-label", "href"):
        if "‹" not in element.attrs.get(name, "‹"):
            yield from _css("attribute", f"{element.tag}[{name}={css_string(element.attrs[name])}]")
    for own in _names(element):
        yield from _css("id" if own[0] == "#" else "class", own)
    named = (page.elements[at] for at in page.ancestors(index) if _names(page.elements[at]))
    for holder in islice(named, 3):
        for own in [*_names(element)[:2], element.tag]:
            yield from _css("scoped", f"{_names(holder)[0]} {own}")


def _by_words(element: Element, use: str) -> Written:
    is_field = element.tag in ("input", "select", "textarea")
    if is_field and element.name:
        yield "words", chain(Link("label", element.name))
    if placeholder := element.attrs.get("placeholder"):
        yield "words", chain(Link("placeholder", placeholder))
    if use in ("read", "list"):
        return
    if element.role and element.name:
        yield "words", chain(Link("role", element.role, element.name))
        yield "words", chain(Link("role", element.role, element.name, exact=True))
    if 0 < len(element.text) < 60:
        yield "words", chain(Link("text", element.text, exact=True))
        yield "words", chain(Link("link text", element.text))
        yield from _xpath("words", f"//{element.tag}[normalize-space()={xpath_string(element.text)}]")
        for own in _names(element)[:2]:
            yield "class and words", chain(Link("selector", own), Link("has_text", element.text))


def _by_record(page: Page, index: int) -> Written:
    element = page.elements[index]
    key = element.record.partition(" | ")[0]
    rows = (page.elements[at] for at in page.ancestors(index) if page.elements[at].role in ("row", "listitem"))
    if (row := next(rows, None)) and key and key != element.text:
        for outer in [row.tag, *_names(row)[:1]]:
            for own in [*_names(element)[:3], element.tag]:
                yield "record", chain(Link("selector", outer), Link("has_text", key), Link("selector", own))


def _by_path(page: Page, index: int) -> Written:
    """As a browser's tools copy it: from the nearest id."""
    path = page.elements[index].path
    holder = next((page.elements[at] for at in page.ancestors(index) if "id" in page.elements[at].attrs), None)
    start = f"//*[@id={xpath_string(holder.attrs['id'])}]" if holder else ""
    yield from _xpath("path", start + path.removeprefix(holder.path if holder else "")) if "#" not in path else ()


def locators_for(page: Page, index: int, use: str) -> Written:
    yield from _by_markup(page, index)
    yield from _by_words(page.elements[index], use)
    if use != "list":
        yield from _by_record(page, index)
        yield from _by_path(page, index)
