"""A cheap test that a locator still finds what it used to: one XPath condition, run with the lookup itself.

When it fails, nothing is decided yet: the page is then looked at properly.
"""

from __future__ import annotations

import re

from .elements import Element
from .locators import xpath_string

_NAMING = ("aria-label", "name", "title", "placeholder")


def witness_of(element: Element, key: str = "", *, enabled: bool = False) -> str:
    """Its words and its row. `key` is the text that tells that row from the others."""
    conditions = _containing(".", element.text)
    if element.text.isdigit() and element.text == element.own_text:
        conditions = [f"normalize-space() = '{element.text}'"]
    for name in _NAMING:
        conditions = conditions or _containing(f"@{name}", element.attrs.get(name, ""))
    if enabled:
        conditions.append("not(@disabled)")
    return " and ".join([*conditions, *_in_record(element, key)])


def tells_its_record(element: Element, key: str) -> bool:
    return bool(re.search(r"/(?:tr|li)\[", element.path) and "‹" not in key and key.split())


def _in_record(element: Element, key: str) -> list[str]:
    holds = " and ".join(f"contains(., {xpath_string(word)})" for word in key.split()[:2])
    return [f"ancestor::*[self::tr or self::li][1][{holds}]"] if tells_its_record(element, key) else []


def strict_witness_of(element: Element, key: str, heading: str, *, by_words: bool) -> str:
    """The same for a stored repair, which gets no benefit of the doubt: its very words, on a page headed as then."""
    conditions = [f"local-name() = {xpath_string(element.tag)}"]
    if by_words:
        conditions += [f"@{name} = {xpath_string(element.attrs[name])}" for name in _NAMING if name in element.attrs]
        conditions += [f"translate(normalize-space(), ' ', '') = {xpath_string(element.text.replace(' ', ''))}"] * bool(
            element.text
        )
        conditions += filter(None, [witness_of(element, enabled=not element.disabled)])
    conditions += _in_record(element, key)
    if words := _containing(".", heading):
        conditions.append(f"//h1[{' and '.join(words)}]")
    return " and ".join(conditions)


def _containing(subject: str, text: str) -> list[str]:
    steady = [word for word in text.split() if not re.search(r"[\d‹]", word)]
    return [f"contains({subject}, {xpath_string(word)})" for word in steady[:3]]
