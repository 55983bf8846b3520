"""The words and the position that a locator asks for."""

from __future__ import annotations

import re

from ..page.elements import Element
from ..page.locators import WORDED, Link, Locator
from ..page.syntax import attribute_of, is_position, path_of, text_of
from .vocabulary import tokens

NAMING_ATTRIBUTES = ("aria-label", "title", "alt", "placeholder", "value")
_RECORD_ROLES = ("row", "listitem", "article")
_NAVIGATION = frozenset(["nav", "navbar", "menu", "tabs", "tab", "toolbar", "pagination", "breadcrumb", "footer"])


def parts_of(link: Link, *, last_only: bool = False) -> list[str]:
    path = path_of(link)
    return [part for step in (path.steps[-1:] if last_only else path.steps) for part in step.parts] if path else []


def words_in(link: Link, *, last_only: bool = False) -> list[str]:
    """The page's own words that the link asks for."""
    link = link.plain()
    if link.kind in WORDED or link.kind == "role":
        return [words] if (words := link.name if link.kind == "role" else link.value) else []
    found = []
    for part in parts_of(link, last_only=last_only):
        name, value = attribute_of(part) or ("", "")
        found.append(value if name in NAMING_ATTRIBUTES else text_of(part))
    return [words for words in found if words]


def final_links(locator: Locator) -> tuple[Link, ...]:
    """The link that finds the element itself, with its filters."""
    starts = [at for at, link in enumerate(locator.links) if not link.is_filter]
    return locator.links[starts[-1] if starts else 0 :]


def final_words(locator: Locator) -> list[str]:
    return [words for link in final_links(locator) for words in words_in(link, last_only=True)]


def record_words(locator: Locator) -> list[str]:
    """The words by which the locator picks a row or card, such as `has_text="Paid"`. A caption's are not among them."""
    final, found = final_links(locator), []
    for link in locator.links[: -len(final)]:
        if link.kind == "has_text" or (link.kind == "role" and link.value in _RECORD_ROLES):
            found += words_in(link)
    for link in locator.links:
        path = path_of(link)
        steps = path.steps[: -1 if link is final[0] else None] if path else ()
        if not any(re.search(r"::|\.\.|[+~]", step.joint + step.tag) for step in (path.steps if path else ())):
            found += [text_of(part) for step in steps if step.tag != "label" for part in step.parts]
    return [words for words in found if words]


def says(element: Element, words: str) -> bool:
    wanted = " ".join(words.split()).casefold()
    texts = (element.text, element.name, *(element.attrs.get(name, "") for name in NAMING_ATTRIBUTES))
    return any(wanted in text.casefold() for text in texts)


def is_positional(locator: Locator) -> bool:
    def counts(link: Link) -> bool:
        path = path_of(link)
        return link.kind == "nth" or bool(path and path.position) or any(map(is_position, parts_of(link)))

    return any(map(counts, locator.links))


def is_data_item(element: Element) -> bool:
    """Whether it lies in a row or list of data, where "the first one" is a meaning of its own."""
    in_item = bool(re.search(r"/(?:tbody\[\d+\]/tr|li|article)\[", element.path)) or bool(element.record)
    is_field = element.takes_text or element.tag == "select"
    navigates = element.role in ("tab", "menuitem") or not _NAVIGATION.isdisjoint(tokens(element.scope)[:8])
    return in_item and not (is_field or navigates or "/nav[" in element.path)
