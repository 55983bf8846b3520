"""Cut a CSS selector or an XPath into its steps, so that one part can be dropped, swapped or read for its words."""

from __future__ import annotations

import re
from typing import NamedTuple

from .elements import Element
from .locators import Link

_QUOTED = r"""'[^']*'|"[^"]*\""""
_BRACKETS = rf"\[(?:{_QUOTED}|\[(?:{_QUOTED}|[^\]'\"])*\]|[^\[\]'\"])*\]"
_PARENS = rf"\((?:{_QUOTED}|\((?:{_QUOTED}|[^)'\"])*\)|[^()'\"])*\)"
_NAME = r"(?:[\w‹›-]|\\[0-9a-f]{1,6} ?|\\.)+"
_CSS_PART = re.compile(rf"[#.]?{_NAME}|\*|{_BRACKETS}|::?[\w-]+(?:{_PARENS})?")
_CSS_STEP = re.compile(rf"\s*([>+~]?)\s*((?>{_CSS_PART.pattern})+)")
_XPATH_STEP = re.compile(rf"(//|/|^)((?:[\w-]+::)?(?:[\w*-]+|\.\.?))((?:{_BRACKETS})*)")
_AND = re.compile(rf"((?:{_QUOTED}|{_PARENS}|{_BRACKETS}|(?!\sand\s).)+)(?:\sand\s|$)")
_NUMBERED = re.compile(rf"\((.*)\)({_BRACKETS})", re.DOTALL)
_TEXT_PSEUDO = re.compile(r":(?:has-text|text-is|text|contains)\(")


class Step(NamedTuple):
    joint: str  # CSS: "", ">", "+" or "~". XPath: "/" or "//"
    tag: str
    parts: tuple[str, ...]  # CSS: "#a", ".b", "[c=d]", ":e". XPath: each condition, without its brackets


class Path(NamedTuple):
    steps: tuple[Step, ...]
    is_xpath: bool
    position: str = ""  # the "[2]" of "(//a)[2]"

    def link(self, like: Link) -> Link:
        """As a link for the same driver as `like`."""
        if self.is_xpath:
            text = "".join(s.joint + (s.tag or "*") + "".join(f"[{part}]" for part in s.parts) for s in self.steps)
            text = f"({text}){self.position}" if self.position else text
            prefix = "xpath=" * like.value.startswith("xpath=")
            return Link("selector", prefix + text) if like.kind == "selector" else Link("xpath", text)
        words = " ".join(f"{step.joint} {step.tag + ''.join(step.parts) or '*'}".strip() for step in self.steps)
        css = re.sub(r"^(?:\* )?(?:> )?", "", words)
        return Link("selector" if like.kind == "selector" else "css selector", css)


def path_of(link: Link) -> Path | None:
    """None for a link that is neither CSS nor XPath, or is a union or otherwise beyond these steps."""
    if (xpath := link.xpath) is not None:
        numbered = _NUMBERED.fullmatch(xpath)
        body = numbered[1] if numbered else xpath
        found = list(_XPATH_STEP.finditer(body))
        if not found or "".join(step[0] for step in found) != body:
            return None
        steps = tuple(Step(step[1], step[2], _conditions(step[3])) for step in found)
        return Path(steps, True, numbered[2] if numbered else "")
    css = (link.css or "").strip()
    found = list(_CSS_STEP.finditer(css))
    if not found or "".join(step[0] for step in found) != css:
        return None
    compounds = [(step[1], _CSS_PART.findall(step[2])) for step in found]
    return Path(
        tuple(
            Step(joint, "", tuple(parts)) if parts[0][0] in "#.[:" else Step(joint, parts[0], tuple(parts[1:]))
            for joint, parts in compounds
        ),
        False,
    )


def _conditions(brackets: str) -> tuple[str, ...]:
    inner = [found[1:-1] for found in re.findall(_BRACKETS, brackets)]
    return tuple(part.strip() for text in inner for part in ([text] if " or " in text else _AND.findall(text)))


def attribute_of(part: str) -> tuple[str, str] | None:
    """The attribute that a part tests, and the value: `.save` is ("class", "save")."""
    if re.match(r"[#.][^\s/=]", part):
        return "id" if part[0] == "#" else "class", part[1:].replace("\\", "")
    css = re.fullmatch(rf"\[\s*([\w:-]+)\s*(?:[~|^$*]?=\s*({_QUOTED}|[^\]\s]*)\s*[is]?)?\]", part)
    xpath = re.fullmatch(rf"(?:(?:contains|starts-with)\(\s*)?@([\w:-]+)\s*(?:[=,]\s*({_QUOTED})\s*\)?)?", part)
    found = css or xpath
    return (found[1], (found[2] or "").strip("'\"")) if found else None


def is_partial(part: str) -> bool:
    return bool(re.match(r"contains|starts-with|\[[\w-]+[~|^$*]=", part))


def satisfies(element: Element, part: str) -> bool:
    """Whether the element passes a part that tests an attribute."""
    name, value = attribute_of(part) or ("", "")
    own = element.attrs.get(name, "")
    return (
        value in own
        if is_partial(part)
        else set(value.split()) <= set(own.split())
        if name == "class"
        else value == own
    )


def text_of(part: str) -> str:
    """The page's words that a part asks for, as in `text()='Save'` or `:has-text("Save")`."""
    is_text = _TEXT_PSEUDO.match(part) or not (attribute_of(part) or part.startswith(":") or "@" in part)
    quoted = re.findall(_QUOTED, part) if is_text else []
    return quoted[-1][1:-1] if quoted else ""


def is_position(part: str) -> bool:
    return bool(re.fullmatch(r"\d+|last\(\).*|position\(\).*|:(?:nth-.*|(?:first|last)-(?:child|of-type))", part))
