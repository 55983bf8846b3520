"""A locator as data, and its spelling as the Python that a test would hold.

Stored locators are read back with `ast` and never evaluated: a skill is data.
"""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

import msgspec

Driver = Literal["playwright", "selenium"]

GET_BY = {
    "role": "get_by_role",
    "text": "get_by_text",
    "label": "get_by_label",
    "placeholder": "get_by_placeholder",
    "alt": "get_by_alt_text",
    "title": "get_by_title",
    "test_id": "get_by_test_id",
}
BY = {
    "id": "ID",
    "name": "NAME",
    "class name": "CLASS_NAME",
    "tag name": "TAG_NAME",
    "css selector": "CSS_SELECTOR",
    "xpath": "XPATH",
    "link text": "LINK_TEXT",
    "partial link text": "PARTIAL_LINK_TEXT",
}
WORDED = frozenset(["text", "label", "placeholder", "alt", "title", "has_text", "link text", "partial link text"])
_ENGINE = re.compile(r"([a-z][\w:-]*)\s*=(.*)", re.DOTALL)


class Link(msgspec.Struct, frozen=True):
    """One link of a chain.

    `kind` is a key of GET_BY or BY, or: `selector` (a string given to Playwright's `locator`), `has_text`,
    `nth`, `frame` (into the iframe just found), `shadow` (into its shadow root), `element` (of unknown origin).
    """

    kind: str
    value: str = ""
    name: str = ""  # for a role
    exact: bool = False
    options: tuple[tuple[str, bool | int], ...] = ()  # for a role: level, checked and so on

    @property
    def css(self) -> str | None:
        match self.kind:
            case "css selector" | "tag name":
                return self.value
            case "id" | "name":
                return f"[{self.kind}={css_string(self.value)}]"
            case "class name":
                return f".{self.value}"
            case "selector":
                engine, body = self._engine()
                if engine in ("id", "data-testid", "data-test-id", "data-test"):
                    return f"[{engine}={css_string(body)}]"
                return body if engine == "css" else None
        return None

    @property
    def xpath(self) -> str | None:
        engine, body = self._engine() if self.kind == "selector" else (self.kind, self.value)
        return body if engine == "xpath" else None

    @property
    def is_filter(self) -> bool:
        """Whether it narrows down what the link before it found, and searches no further."""
        narrows = self.kind == "selector" and self.value.startswith(("internal:has", "internal:and", "visible="))
        return narrows or self.kind in ("nth", "has_text")

    def plain(self) -> Link:
        """This link, with Playwright's `text=Save` turned into the `get_by_text` that it means."""
        engine, body = self._engine() if self.kind == "selector" else ("", "")
        if engine != "text" or body.startswith("/"):
            return self
        return Link("text", body[1:-1], exact=True) if body[:1] in "\"'" else Link("text", body)

    def _engine(self) -> tuple[str, str]:
        if self.value.lstrip("(").startswith(("//", "..")):
            return "xpath", self.value
        if self.value[:1] in "\"'":
            return "text", self.value
        found = _ENGINE.fullmatch(self.value)
        return (found[1], found[2].strip()) if found else ("css", self.value)

    def code(self) -> str:
        if self.kind in BY:
            return f"find_element(By.{BY[self.kind]}, {python_string(self.value)})"
        if self.kind in GET_BY:
            named = [f"name={python_string(self.name)}"] if self.name else []
            options = [f"{key}={value}" for key, value in (*[("exact", True)] * self.exact, *self.options)]
            return f"{GET_BY[self.kind]}({', '.join([python_string(self.value), *named, *options])})"
        if self.kind == "nth":
            return {"0": "first", "-1": "last"}.get(self.value, f"nth({self.value})")
        if self.kind == "has_text":
            return f"filter(has_text={python_string(self.value)})"
        if self.kind == "selector":
            return f"locator({python_string(self.value)})"
        return {"frame": "content_frame", "shadow": "shadow_root"}.get(self.kind, self.kind)


class Locator(msgspec.Struct, frozen=True):
    links: tuple[Link, ...] = ()

    def __str__(self) -> str:
        return _code(self)

    def __len__(self) -> int:
        return len(self.links)

    def __add__(self, other: Locator) -> Locator:
        return Locator(self.links + other.links)

    def __getitem__(self, part: slice) -> Locator:
        return Locator(self.links[part])

    @property
    def driver(self) -> Driver:
        return "selenium" if any(link.kind in BY for link in self.links) else "playwright"

    def map_text(self, change: Callable[[str], str]) -> Locator:
        """The same chain with every text in it changed, as redaction and templates do."""
        return Locator(
            tuple(
                Link(link.kind, change(link.value), link.name and change(link.name), link.exact, link.options)
                for link in self.links
            )
        )


def chain(*links: Link) -> Locator:
    return Locator(links)


@lru_cache(maxsize=4096)
def _code(locator: Locator) -> str:
    parts: list[str] = []
    for link in locator.links:
        if link.kind == "frame" and parts and parts[-1].startswith("locator("):
            parts[-1] = f"frame_{parts[-1]}"
        else:
            parts.append(link.code())
    return ".".join(parts)


def python_string(text: str) -> str:
    """A literal with double quotes, unless single ones need fewer escapes. Control characters are escaped."""
    literal = repr(text)
    return f'"{literal[1:-1]}"' if literal[0] == "'" and '"' not in text else literal


def css_string(text: str) -> str:
    quote = "'" if "'" not in text else '"'
    escaped = re.sub(r"[\x00-\x1f]", lambda found: f"\\{ord(found[0]):x} ", re.sub(rf"([\\{quote}])", r"\\\1", text))
    return f"{quote}{escaped}{quote}"


def xpath_string(text: str) -> str:
    if "'" not in text or '"' not in text:
        return f"'{text}'" if "'" not in text else f'"{text}"'
    return "concat(" + ', "\'", '.join(f"'{part}'" for part in text.split("'")) + ")"


@lru_cache(maxsize=4096)
def parse(code: str) -> Locator:
    """The inverse of `str(locator)`. Raises ValueError, saying what is wrong."""
    try:
        return Locator(tuple(_links(ast.parse(code.strip(), mode="eval").body)))
    except (SyntaxError, TypeError, KeyError, IndexError, AttributeError, RecursionError, MemoryError):
        example = 'get_by_role("button", name="Save") or find_element(By.ID, "save")'
        raise ValueError(f"{json.dumps(code[:80], ensure_ascii=False)} is not a locator such as {example}") from None


_PROPERTIES = {
    "first": Link("nth", "0"),
    "last": Link("nth", "-1"),
    "content_frame": Link("frame"),
    "shadow_root": Link("shadow"),
    "element": Link("element"),
}
_ROLE_OPTIONS = frozenset(["checked", "disabled", "expanded", "include_hidden", "level", "pressed", "selected"])


def _links(node: ast.expr) -> list[Link]:
    target: Any = node.func if isinstance(node, ast.Call) else node
    before = _links(target.value) if isinstance(target, ast.Attribute) else []
    method = target.attr if isinstance(target, ast.Attribute) else target.id
    if not isinstance(node, ast.Call):
        return [*before, _PROPERTIES[method]]
    if method == "find_element":
        by: Any = node.args[0]
        return [*before, Link({code: kind for kind, code in BY.items()}[by.attr], _constant(node.args[1], str))]
    if method == "nth":
        return [*before, Link("nth", str(_constant(node.args[0], int)))]
    keywords = {keyword.arg or "": keyword.value for keyword in node.keywords}
    own: list[Link] = []
    if method in ("locator", "frame_locator"):
        own = [Link("selector", _constant(node.args[0], str)), *[Link("frame")] * (method == "frame_locator")]
    if method in ("locator", "filter") and "has_text" in keywords:
        own.append(Link("has_text", _constant(keywords.pop("has_text"), str)))
    if not own:
        kind = {name: kind for kind, name in GET_BY.items()}[method]
        name = _constant(keywords.pop("name"), str) if kind == "role" and "name" in keywords else ""
        exact = "exact" in keywords and _constant(keywords.pop("exact"), bool)
        options = tuple((key, _constant(keywords.pop(key), int)) for key in list(keywords) if key in _ROLE_OPTIONS)
        own = [Link(kind, _constant(node.args[0], str), name, exact, options)]
    if keywords or len(node.args) > 1:
        raise TypeError(method)
    return before + own


def _constant(node: ast.expr, kind: type) -> Any:
    value = ast.literal_eval(node) if isinstance(node, ast.Constant | ast.UnaryOp) else None
    if not isinstance(value, kind):
        raise TypeError(node)
    return value
