"""What a locator itself insists on: words, a state, a position. A repair must honour each, or it hides a bug."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..page.elements import Element, Page
from ..page.locators import WORDED, Link, Locator, css_string
from ..page.syntax import attribute_of, is_position, path_of, text_of
from .vocabulary import tokens

# Words that say how an element is, not which it is. Each set is one state.
_STATES = [
    frozenset(words.split())
    for words in (
        "active selected current checked pressed on",
        "open opened expanded show shown visible",
        "closed collapsed hidden",
        "disabled locked readonly",
        "loaded ready",
        "done complete completed finished",
        "unread",
        "success valid passed",
        "error invalid danger failed failure",
        "warning",
    )
]
_TONES = _STATES[-3:]
_ARIA_STATES = ("aria-selected", "aria-current", "aria-checked", "aria-pressed", "aria-expanded", "aria-invalid")
_NAMING_ATTRIBUTES = ("aria-label", "title", "alt", "placeholder", "value")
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
        found.append(value if name in _NAMING_ATTRIBUTES else text_of(part))
    return [words for words in found if words]


def final_links(locator: Locator) -> tuple[Link, ...]:
    """The link that finds the element itself, with its filters."""
    starts = [at for at, link in enumerate(locator.links) if link.kind not in ("nth", "has_text")]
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


def opaque_links(locator: Locator) -> set[Link]:
    """Those that only the driver understands: regular expressions, `has=` and the like."""
    unread = (link for link in locator.links if link.kind == "selector" and link.plain() == link)
    return {link for link in unread if link.css is None and link.xpath is None and not link.value.startswith("visible")}


def says(element: Element, words: str) -> bool:
    wanted = " ".join(words.split()).casefold()
    texts = (element.text, element.name, *(element.attrs.get(name, "") for name in _NAMING_ATTRIBUTES))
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
    return in_item and not is_field and not navigates


def states_in(locator: Locator, *, acting: bool) -> list[frozenset[str]]:
    """The states that the locator's classes and attributes ask for. On a button, a tone is only its colour."""
    asked: set[str] = set()
    for link in locator.links:
        asked.update(key for key, value in link.options if value is True)
        for name, value in filter(None, map(attribute_of, parts_of(link))):
            if name == "class":
                # In `open-menu` the word is a verb. A state stands last.
                asked.update(word for single in value.split() for word in tokens(single)[-1:])
            elif name in _ARIA_STATES and value != "false":
                asked.add(name[5:])
            elif name in ("data-state", "data-status") or (name == "id" and not acting):
                asked.update(set(tokens(value)) & frozenset().union(*(_TONES if name == "id" else _STATES)))
        if link.kind == "test_id" and not acting:
            asked.update(set(tokens(link.value)) & frozenset().union(*_TONES))
    return [state for state in _STATES if state & asked and not (acting and state in _TONES)]


def state_mark(page: Page, index: int, state: frozenset[str]) -> tuple[int, str] | None:
    """The element or ancestor that shows this state, and the CSS that tests it there."""
    for at in (index, *page.ancestors(index)):
        for css, words in _marks(page.elements[at]):
            if state.intersection(words):
                return at, css
    return None


def _marks(element: Element) -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, value in element.attrs.items():
        if name in _ARIA_STATES and value != "false":
            yield f"[{name}={css_string(value)}]", (name[5:],)
        elif name == "id" or (name.startswith("data-") and re.fullmatch(r"[\w-]+", name)):
            yield f"[{name}={css_string(value)}]", tokens(value)
        elif name in ("disabled", "readonly", "open"):
            yield f"[{name}]", (name,)
    yield from ((f".{name}", tokens(name)) for name in element.classes if re.fullmatch(r"[A-Za-z][\w-]*", name))


def conditions_in(locator: Locator) -> list[str]:
    """Conditions that only the driver can test, such as `:checked`. A new locator must repeat them as they are."""
    found = []
    for link in locator.links:
        found += [f"{key}={value}" for key, value in link.options if key == "checked" or value is False]
        found += re.findall(r":(?:checked|disabled|invalid|valid|focus|empty|not\()", link.css or "")
        found += re.findall(
            r"not\(|^internal:has-not", link.value if link.css is None and link.kind not in WORDED else ""
        )
    return found
