"""Playwright's selector strings, read into locators and written back. What is not understood stays as it is."""

from __future__ import annotations

import json
import re
from functools import lru_cache

from .locators import Link, Locator

_STRING = r'"(?:[^"\\]|\\.)*"'
# As in Playwright, a quote inside unquoted `text=` opens no string.
_PART = re.compile(
    rf"""\s*(text\s*=\s*[^\s"'](?:(?!>>).)*|(?:\\.|{_STRING}|'(?:[^'\\]|\\.)*'|(?!>>).)+)(?:>>|$)""", re.DOTALL
)
_TEXT = re.compile(rf"internal:(text|label|has-text)=({_STRING})([is])", re.DOTALL)
_ATTRIBUTE = re.compile(rf"internal:(attr|testid)=\[([\w,\"-]+)=({_STRING})([is])\]", re.DOTALL)
_OPTIONS = r"(?:\[[a-z-]+=(?:true|false|\d+)\])*"
_ROLE = re.compile(rf"internal:role=(\w+)({_OPTIONS})(?:\[name=({_STRING})([is])\])?({_OPTIONS})", re.DOTALL)
_ENTER_FRAME = "internal:control=enter-frame"


@lru_cache(maxsize=4096)
def from_selector(selector: str) -> Locator:
    return Locator(tuple(_link(part.strip()) for part in _PART.findall(selector)))


def to_selector(locator: Locator, test_id_attribute: str = "data-testid") -> str:
    return " >> ".join(_part(link, test_id_attribute) for link in locator.links)


def _link(part: str) -> Link:
    if part == _ENTER_FRAME:
        return Link("frame")
    if re.fullmatch(r"nth=-?\d+", part):
        return Link("nth", part[4:])
    if (found := _TEXT.fullmatch(part)) and (found[1], found[3]) != ("has-text", "s"):
        return Link(found[1].replace("-", "_"), json.loads(found[2]), exact=found[3] == "s")
    if found := _ATTRIBUTE.fullmatch(part):
        if found[1] == "testid":
            return Link("test_id", _unquote(found[3]))
        return Link(found[2], _unquote(found[3]), exact=found[4] == "s")
    if found := _ROLE.fullmatch(part):
        options = re.findall(r"\[([a-z-]+)=(\w+)\]", found[2] + found[5])
        typed = tuple((key.replace("-", "_"), json.loads(value)) for key, value in options)
        return Link("role", found[1], _unquote(found[3] or '""'), found[4] == "s", typed)
    return Link("selector", part)


def _part(link: Link, test_id_attribute: str) -> str:
    case = "s" if link.exact else "i"
    match link.kind:
        case "frame":
            return _ENTER_FRAME
        case "nth":
            return f"nth={link.value}"
        case "text" | "label" | "has_text":
            return f"internal:{link.kind.replace('_', '-')}={json.dumps(link.value)}{case}"
        case "placeholder" | "alt" | "title":
            return f"internal:attr=[{link.kind}={_quote(link.value)}{case}]"
        case "test_id":
            return f"internal:testid=[{test_id_attribute}={_quote(link.value)}s]"
        case "role":
            options = "".join(f"[{key.replace('_', '-')}={json.dumps(value)}]" for key, value in link.options)
            return f"internal:role={link.value}{options}" + (f"[name={_quote(link.name)}{case}]" if link.name else "")
    return link.value


def _quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _unquote(literal: str) -> str:
    return re.sub(r"\\(.)", r"\1", literal[1:-1], flags=re.DOTALL)
