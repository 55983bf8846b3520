"""Recognise the calls of Playwright and Selenium in source, and read the links that they make."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from ..page.locators import BY, GET_BY, Link
from ..page.selectors import from_selector
from .texts import slot
from .values import UNKNOWN, Items, Part, Scope, Slot, Text, Value

PROPERTIES = {
    "first": Link("nth", "0"),
    "last": Link("nth", "-1"),
    "content_frame": Link("frame"),
    "shadow_root": Link("shadow"),
}
FINDS = ("find_element", "find_elements")
_PAGE_ACTIONS = {"click", "dblclick", "tap", "hover", "focus", "fill", "type", "press", "check", "uncheck"}
_PAGE_ACTIONS |= {"set_checked", "select_option", "set_input_files", "dispatch_event"}
ACTIONS = _PAGE_ACTIONS | {"press_sequentially", "drag_to", "clear", "send_keys", "submit"}
ACTIONS |= {"select_by_value", "select_by_visible_text", "select_by_index"}
NAVIGATIONS = {"goto", "reload", "go_back", "go_forward", "set_content", "get", "refresh", "back", "forward", "perform"}
PROBES = {"is_visible", "is_hidden", "count", "query_selector", "to_be_hidden"}
# `page.fill("#a", text)` is `page.locator("#a").fill(text)`. The others that take a selector have no such twin.
SHORTCUTS = _PAGE_ACTIONS | {"text_content", "inner_text", "inner_html", "input_value", "get_attribute"}
SHORTCUTS |= {"is_visible", "is_hidden", "is_enabled", "is_disabled", "is_checked", "is_editable"}
TAKE_SELECTOR = SHORTCUTS | {"wait_for_selector", "query_selector", "query_selector_all", "drag_and_drop"}
TAKE_SELECTOR |= {"eval_on_selector", "eval_on_selector_all"}
_KINDS = {method: kind for kind, method in GET_BY.items()}
BUILDERS = frozenset([*_KINDS, "locator", "frame_locator", "filter", "nth", "or_", "and_"])
_UNREAD = Link("selector", UNKNOWN)  # such as a regular expression or `has=`, which only the driver spells out


@dataclass
class Call:
    scope: Scope
    node: ast.Call
    method: str
    positional: list[tuple[ast.expr, Value]]
    keywords: dict[str, tuple[ast.expr, Value]]

    @property
    def values(self) -> list[Value]:
        return [value for _, value in (*self.positional, *self.keywords.values())]

    def argument(self, position: int, *names: str) -> Slot | None:
        given = [*self.positional[position : position + 1], *(self.keywords[n] for n in names if n in self.keywords)]
        return slot(*given[0], self.scope) if given else None

    def says(self, keyword: str) -> object:
        return getattr(self.keywords[keyword][0], "value", None) if keyword in self.keywords else None

    @property
    def probes(self) -> bool:
        """Whether the call is content to find nothing."""
        first = self.argument(0)
        return (
            self.method in PROBES
            or self.method.startswith(("not_to_be_visible", "not_to_be_attached", "invisibility"))
            or self.says("state") in ("hidden", "detached")
            or (self.method == "to_have_count" and first is not None and first.text.value == "0")
        )


def playwright_part(call: Call) -> Part | None:
    """The part that a call such as `get_by_role(...)` adds to a chain."""
    first = call.argument(0, "selector", "selector_or_locator", "text", "role", "test_id", "index")
    links: list[Link] = []
    arguments: dict[tuple[int, str], Slot] = {}
    if call.method in ("or_", "and_"):
        links = [_UNREAD]
    elif call.method != "filter":
        if first is None:
            return None
        links, arguments = _first_links(call, first)
    if call.method in ("locator", "filter"):
        for keyword, given in call.keywords.items():
            if keyword == "has_text" and not _is_pattern(given[1]):
                arguments[len(links), "value"] = text = slot(*given, call.scope)
                links.append(Link("has_text", text.text.value))
            elif keyword.startswith(("has", "visible")):
                links.append(_UNREAD)
    if call.method == "frame_locator":
        links.append(Link("frame"))
    return Part(call.scope, call.node, tuple(links), arguments) if links else None


def shortcut_part(call: Call) -> Part | None:
    first = call.argument(0, "selector")
    if first is None or not (links := from_selector(first.text.value).links):
        return None
    return Part(call.scope, call.node, links, {(0, "value"): first}, "shortcut")


def selenium_part(scope: Scope, node: ast.expr, by: Slot | None, value: Slot | None, form: str) -> Part | None:
    if by is None or value is None or by.text.value not in BY:
        return None
    return Part(scope, node, (Link(by.text.value, value.text.value),), {(0, "kind"): by, (0, "value"): value}, form)


def pair_part(scope: Scope, node: ast.expr, pair: Value) -> Part | None:
    if not isinstance(pair, Items) or len(pair.values) != 2:
        return None
    by, value = (slot(node, item, scope) for item in pair.values)
    return selenium_part(scope, node, by, value, "pair")


def by_constant(scope: Scope, node: ast.Attribute) -> Text | None:
    """`By.ID`, as the text that it is."""
    return next((Text(kind, scope, node, (kind,)) for kind, name in BY.items() if name == node.attr), None)


def _first_links(call: Call, first: Slot) -> tuple[list[Link], dict[tuple[int, str], Slot]]:
    arguments = {(0, "value"): first}
    if call.method in ("locator", "frame_locator"):
        return list(from_selector(first.text.value).links), arguments
    if any(map(_is_pattern, call.values)):
        return [_UNREAD], {}
    name = ""
    if "name" in call.keywords:
        arguments[0, "name"] = slot(*call.keywords["name"], call.scope)
        name = arguments[0, "name"].text.value
    others = sorted(call.keywords.keys() - {"name", "exact"})
    options = tuple((key, value) for key in others if isinstance(value := call.says(key), int))
    return [
        Link(_KINDS.get(call.method, "nth"), first.text.value, name, call.says("exact") is True, options)
    ], arguments


def _is_pattern(value: Value) -> bool:
    return getattr(value, "name", "") == "compile()"
