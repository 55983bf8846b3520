"""A locator cut into the things that it asks of the page, so that each can be checked on its own."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ..page.elements import TEST_ID_ATTRIBUTES, Element
from ..page.locators import WORDED, Link, Locator
from ..page.selectors import from_selector
from ..page.syntax import attribute_of, is_position, path_of, satisfies, text_of
from .demands import NAMING_ATTRIBUTES, final_links, words_in
from .names import respells, state_in

# name: an id, class or the like, which may only point.  unread: only the driver can evaluate it.
Kind = Literal["name", "state", "address", "attribute", "words", "unread"]
# Of which element it is asked: the one found, one that holds it, one that either holds, or one that an axis starts at.
Where = Literal["self", "around", "inside", "beside"]

_NAMES = ("id", "class", "name", "for", "formcontrolname", *TEST_ID_ATTRIBUTES)
_ARIA_STATES = ("aria-selected", "aria-current", "aria-checked", "aria-pressed", "aria-expanded", "aria-invalid")
_IN_SNAPSHOT = re.compile(r"src|rel|download|action|contenteditable|disabled|readonly|open|data-.*|aria-(?!value).*")
_ONLY_POINTS = re.compile(r"type|role|:visible|:scope|:root")
_CLASS_IDIOM = re.compile(r"""contains\(\s*concat\(.*@class.*\)\s*,\s*['"] ?([\w-]+) ?['"]\s*\)""")
_STRUCTURE = ("nth", "frame", "shadow", "element")
_PLAIN_UNION = re.compile(r"[\w\s.#>,-]+")
_SIDEWAYS = re.compile(r"[+~]|\.\.|(?:sibling|following|preceding|parent|ancestor|ancestor-or-self)::")


class Part(NamedTuple):
    kind: Kind
    where: Where
    text: str  # as written
    attribute: str = ""
    value: str = ""
    qualifies: bool = False  # a class that narrows down another class or an id, as in `.row.overdue`

    def is_true_of(self, element: Element) -> bool:
        if self.attribute == "data-testid" and element.test_id == self.value:
            return True
        if self.attribute == "class" and self.text.startswith((".", "@class")):
            return self.value in element.classes
        return self.attribute in element.attrs and (not self.value or satisfies(element, self.text))

    @property
    def state(self) -> frozenset[str] | None:
        if self.attribute in _ARIA_STATES:
            return state_in(self.attribute) if self.value != "false" else None
        return state_in(self.value or self.attribute)

    def is_respelled_as(self, attribute: str, value: str) -> bool:
        """Whether an element that has this attribute says what the part asks for, in other markup."""
        if self.kind == "state":
            is_named = attribute in ("class", "id") or attribute.startswith("data-")
            shown = state_in(value) if is_named and value not in ("", "true") else None
            is_set = value != "false" and (attribute in (*_ARIA_STATES, "disabled", "open") or value in ("", "true"))
            return self.state == (shown or (state_in(attribute) if is_set else None))
        if self.kind == "address":
            return attribute == self.attribute and is_same_target(self.value, value)
        names = attribute in _NAMES or attribute.startswith("data-")
        return names and (value == self.value != "" or respells(self.value, value))


def is_same_target(old: str, new: str) -> bool:
    """Whether two addresses differ at most in the folders that lead to one file, record or fragment."""
    if old.startswith("#") and new.startswith("#"):
        return respells(old, new)

    def gist(address: str) -> tuple[object, ...]:
        host = re.match(r"(?:\w+:)?//[^/]*|", address)
        path = address[host.end() if host else 0 :]
        return (
            host and re.sub(r"^(?:\w+:)?//(?:www\.)?", "", host[0]),
            path.rstrip("/").rpartition("/")[2],
            re.findall(r"(?<!/v)\d+", path),
        )

    return gist(old) == gist(new)


def marks_of(element: Element) -> Iterator[tuple[str, str]]:
    """Its attributes, with each class on its own."""
    yield from (("class", name) for name in element.classes)
    yield from ((name, value) for name, value in element.attrs.items() if name != "class")


@lru_cache(maxsize=4096)
def parts_in(locator: Locator) -> tuple[Part, ...]:
    final = len(locator) - len(final_links(locator))
    sideways = [at for at, link in enumerate(locator.links) if _SIDEWAYS.match(link.xpath or "")]
    found: list[Part] = []
    for at, link in enumerate(locator.links):
        found += _of_link(
            link.plain(), "self" if at >= final else "beside" if at < max(sideways, default=0) else "around"
        )
    return tuple(found)


def _of_link(link: Link, where: Where) -> Iterator[Part]:
    if link.kind in WORDED or link.kind == "role":
        yield from (Part("words", where, words, value=words) for words in words_in(link))
        asked = (f"{key}={value}" for key, value in link.options if key not in ("level", "include_hidden"))
        yield from (Part("unread", where, text) for text in asked)
    elif link.kind == "test_id":
        yield Part("name", where, f"[data-testid={json.dumps(link.value)}]", "data-testid", link.value)
    elif link.kind == "selector" and link.value.startswith('internal:has="'):
        yield from _inside(from_selector(json.loads(link.value.partition("=")[2])), link.value, where)
    elif (path := path_of(link)) and not link.is_filter:
        turn = max((at for at, step in enumerate(path.steps) if _SIDEWAYS.search(step.joint + step.tag)), default=0)
        for at, step in enumerate(path.steps):
            own: Where = "beside" if at < turn else where if at == len(path.steps) - 1 or where != "self" else "around"
            parts = [part for text in step.parts for part in _of_condition(text, own)]
            named = [part for part in parts if part.attribute in ("id", "class") and part.where == own]
            yield from (part._replace(qualifies=part.attribute == "class" and part in named[1:]) for part in parts)
    elif link.kind not in _STRUCTURE and link.value != "visible=true" and not _PLAIN_UNION.fullmatch(link.css or ""):
        yield Part("unread", where, link.value)


def _inside(inner: Locator, text: str, where: Where) -> Iterator[Part]:
    """A condition on what an element holds can be followed through a rename only if it is one plain name."""
    parts = parts_in(inner)
    if len(parts) == 1 and parts[0].kind in ("name", "state"):
        yield parts[0]._replace(where="inside")
    else:
        yield Part("unread", where, text)


def _of_condition(text: str, where: Where) -> Iterator[Part]:
    if idiom := _CLASS_IDIOM.fullmatch(text):
        text = f".{idiom[1]}"
    name, value = attribute_of(text) or ("", "")
    if is_position(text) or _ONLY_POINTS.fullmatch(name or text):
        return
    if text.startswith(":has("):
        yield from _inside(Locator((Link("css selector", text[5:-1].lstrip("> ")),)), text, where)
    elif name in NAMING_ATTRIBUTES and value:
        yield Part("words", where, text, name, value)
    elif name in _NAMES and value:
        for single in value.split() if name == "class" else [value]:
            yield Part("state" if name == "class" and state_in(single) else "name", where, text, name, single)
    elif name == "href" and value:
        yield Part("address", where, text, name, value)
    elif name == "href" or _IN_SNAPSHOT.fullmatch(name):
        part = Part("attribute", where, text, name, value)
        is_state = part.state and (name in (*_ARIA_STATES, "data-state", "data-status") or not value)
        yield part._replace(kind="state") if is_state else part
    elif (words := text_of(text)) and not re.search(r"\bnot\s*\(|\sor\s|!=", text):
        yield Part("words", where, text, value=words)
    else:
        yield Part("unread", where, text)
