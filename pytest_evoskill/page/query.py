"""Evaluate a locator on a snapshot, as the driver would on the live page.

It is close, not exact: texts are cut short and redacted. So it proposes, and the driver confirms.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from cssselect import HTMLTranslator, SelectorError
from cssselect.parser import Function
from cssselect.xpath import XPathExpr
from lxml import etree

from .elements import Element, Page
from .locators import Link, Locator, xpath_string
from .selectors import from_selector

_XML_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_HAS = re.compile(r'internal:has(-not)?=(".*")')
_FIELDS = ("input", "select", "textarea")


class Unsupported(ValueError):
    """The locator uses something that only the driver can evaluate."""


def find(page: Page, locator: Locator, root: int | None = None) -> list[int]:
    """The indexes that the locator finds, in document order, starting from the document or from `root`."""
    key = f"find {root} {locator}"
    if key not in page.memo:
        if not locator.links:
            return [] if root is None else [root]
        *before, last = locator.links
        scope: list[int | None] = list(find(page, locator[:-1], root)) if before else [root]
        entered = before[-1].kind if before and before[-1].kind in ("frame", "shadow") else ""
        page.memo[key] = _follow(page, last.plain(), scope, entered)
    return list(page.memo[key])


def try_find(page: Page, locator: Locator, root: int | None = None) -> list[int]:
    """As `find`, with nothing found for a locator that cannot be evaluated here."""
    try:
        return find(page, locator, root)
    except Unsupported:
        return []


def realm(path: str, *, shadows: bool = True) -> str:
    """The path up to the frame, or also the shadow root, that holds the element."""
    end = max(path.rfind("/#frame/"), path.rfind("/#shadow/") if shadows else -1)
    return path[: path.index("/", end + 1)] if end >= 0 else ""


def _follow(page: Page, link: Link, scope: list[int | None], entered: str) -> list[int]:
    found = [index for index in scope if index is not None]
    if link.kind in ("frame", "shadow", "element"):
        return found
    if link.kind == "nth":
        at = int(link.value)
        return found[at : at + 1 or None]
    if link.kind == "has_text":
        holds = _text_test(link)
        return [i for i in found if any(holds(page.elements[j].text) for j in (i, *page.descendants(i)))]
    if link.kind == "selector" and link.value in ("visible=true", "visible=false"):
        return [index for index in found if page.elements[index].visible == link.value.endswith("true")]
    if link.kind == "selector" and (holding := _HAS.fullmatch(link.value)):
        inner = from_selector(json.loads(holding[2]))
        return [index for index in found if bool(find(page, inner, index)) != bool(holding[1])]
    # Playwright looks through open shadow roots, except with XPath. Selenium never does.
    shadows = link.xpath is not None or Locator((link,)).driver == "selenium"
    hits: set[int] = set()
    for start in scope:
        path = "" if start is None else page.elements[start].path + (f"/#{entered}/" if entered else "/")
        home = realm(path, shadows=shadows)
        hits.update(i for i in _search(page, link, start) if realm(page.elements[i].path, shadows=shadows) == home)
    return sorted(hits)


def _search(page: Page, link: Link, start: int | None) -> Iterable[int]:
    if (xpath := link.xpath) is not None:
        relative = start is not None and link.kind == "selector" and xpath.startswith("/")
        return _evaluate(page, "." * relative + xpath, start)
    key = f"search {link.code()}"
    if key not in page.memo:
        css = link.css
        page.memo[key] = _evaluate(page, _css_to_xpath(css), None) if css is not None else _by_words(page, link)
    everywhere: list[int] = page.memo[key]
    return everywhere if start is None else (i for i in everywhere if i != start and page.contains(start, i))


def _by_words(page: Page, link: Link) -> list[int]:
    holds = _text_test(link)
    tests: dict[str, Callable[[Element], bool]] = {
        "role": lambda e: e.role == link.value and e.visible and holds(e.name) and _has_options(e, link),
        "label": lambda e: _is_labelled(e) and holds(e.name),
        "test_id": lambda e: e.test_id == link.value,
        "text": lambda e: holds(e.text or (e.attrs.get("value", "") if e.role == "button" else "")),
        "link text": lambda e: e.tag == "a" and e.visible and e.text == link.value,
        "partial link text": lambda e: e.tag == "a" and e.visible and link.value in e.text,
    }
    if link.kind in ("placeholder", "alt", "title"):
        return [i for i, e in enumerate(page.elements) if link.kind in e.attrs and holds(e.attrs[link.kind])]
    if link.kind not in tests:
        raise Unsupported(link.code())
    test = tests[link.kind]
    hits = [index for index, element in enumerate(page.elements) if test(element)]
    if link.kind != "text":
        return hits
    return [i for i, after in zip(hits, [*hits[1:], -1], strict=False) if not page.contains(i, after)]


def _is_labelled(element: Element) -> bool:
    if "aria-label" in element.attrs or "aria-labelledby" in element.attrs:
        return True
    others = (element.attrs.get(name) for name in ("placeholder", "title", "value"))
    return element.tag in _FIELDS and element.name not in ("", *others)


def _has_options(element: Element, link: Link) -> bool:
    for key, value in link.options:
        if key == "level" and str(value) not in (element.tag[1:], element.attrs.get("aria-level")):
            return False
        if key in ("expanded", "pressed", "selected") and (element.attrs.get(f"aria-{key}") == "true") != value:
            return False
    return True


def _text_test(link: Link) -> Callable[[str], bool]:
    wanted = " ".join((link.name if link.kind == "role" else link.value).split())
    lowered = wanted.lower()
    return (lambda text: text == wanted) if link.exact and wanted else (lambda text: lowered in text.lower())


class _Translator(HTMLTranslator):
    """CSS with Playwright's commonest additions."""

    def xpath_visible_pseudo(self, xpath: XPathExpr) -> XPathExpr:
        return xpath.add_condition("not(@_hidden)")

    def xpath_has_text_function(self, xpath: XPathExpr, function: Function) -> XPathExpr:
        return xpath.add_condition(f"contains(normalize-space(.), {xpath_string(function.arguments[0].value or '')})")

    def xpath_text_is_function(self, xpath: XPathExpr, function: Function) -> XPathExpr:
        return xpath.add_condition(f"normalize-space(text()) = {xpath_string(function.arguments[0].value or '')}")


@lru_cache(maxsize=4096)
def _css_to_xpath(css: str) -> str:
    try:
        xpath = _Translator().css_to_xpath(css, prefix="descendant-or-self::")
    except (SelectorError, IndexError) as error:
        raise Unsupported(css) from error
    # The same nodes, without libxml2's quadratic merge of one set for each ancestor.
    return xpath.replace("/descendant-or-self::*/", "/descendant::")


def _evaluate(page: Page, xpath: str, start: int | None) -> list[int]:
    nodes, indexes = _tree(page)
    try:
        result = nodes[start or 0].xpath(xpath)
    except (etree.XPathError, ValueError) as error:
        raise Unsupported(xpath) from error
    return [indexes[node] for node in result if node in indexes] if isinstance(result, list) else []


def _tree(page: Page) -> tuple[list[etree._Element], dict[object, int]]:
    if "tree" not in page.memo:
        nodes: list[etree._Element] = []
        for index, (element, parent) in enumerate(zip(page.elements, page.parents, strict=True)):
            tag = element.tag if _XML_NAME.fullmatch(element.tag) else "unknown"
            attrs = {key: _NOT_XML.sub("", text) for key, text in element.attrs.items() if _XML_NAME.fullmatch(key)}
            if not element.visible:
                attrs["_hidden"] = ""
            node = etree.SubElement(nodes[parent], tag, attrs) if parent >= 0 else etree.Element(tag, attrs)
            nodes.append(node)
            if element.own_text and (element.text.startswith(element.own_text) or not page.children[index]):
                node.text = _NOT_XML.sub("", element.own_text) + " " * (element.text != element.own_text)
            above = page.elements[parent]
            if parent >= 0 and above.own_text and nodes[parent].text is None and page.children[parent][-1] == index:
                node.tail = " " * (above.text != above.own_text) + _NOT_XML.sub("", above.own_text)
        page.memo["tree"] = nodes, {node: index for index, node in enumerate(nodes)}
    tree: tuple[list[etree._Element], dict[object, int]] = page.memo["tree"]
    return tree
