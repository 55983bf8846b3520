"""Locators with holes, such as `locator("#filter-{category}")`, so that one skill serves every value.

A brace that is really part of a locator is doubled, as in an f-string.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from .locators import Link, Locator, css_string, xpath_string

_PIECE = re.compile(r"\{\{|\}\}|\{([A-Za-z_]\w*)\}")


def holes(template: Locator) -> set[str]:
    return {name for link in template.links for name in _PIECE.findall(f"{link.value} {link.name}") if name}


def to_template(locator: Locator, parameters: Mapping[str, str]) -> Locator:
    """Put a hole wherever a parameter's value stands as a whole word."""
    names = {value: name for name, value in parameters.items() if value}
    values = [f"(?<![^\\W_]){re.escape(value)}(?![^\\W_])" for value in sorted(names, key=len, reverse=True)]
    pattern = re.compile("|".join([*values, "[{}]"]))

    def punch(text: str) -> str:
        return pattern.sub(lambda found: f"{{{names[found[0]]}}}" if found[0] in names else found[0] * 2, text)

    # A role or a position is structure, even if some parameter has the same spelling.
    return Locator(
        tuple(
            Link(
                link.kind,
                link.value if link.kind in ("role", "nth") else punch(link.value),
                punch(link.name),
                link.exact,
                link.options,
            )
            for link in locator.links
        )
    )


def fill(template: Locator, parameters: Mapping[str, str]) -> Locator | None:
    """The locator for these values; None if a value is missing, or would not stay text in a CSS or XPath string."""
    if not holes(template) <= set(parameters):
        return None
    for link in template.links:
        if link.css is not None or link.xpath is not None:
            for before, name in re.findall(r"""(?=(^|.)\{([A-Za-z_]\w*)\})""", link.value.replace("{{", "")):
                if not _stays_text(parameters[name], link, quoted=before in ("'", '"')):
                    return None
    return template.map_text(
        lambda text: _PIECE.sub(lambda found: parameters[found[1]] if found[1] else found[0][0], text)
    )


def bind(template: Locator, locator: Locator) -> dict[str, str] | None:
    """The values that make the template this locator, or None if there are none."""
    if len(template) != len(locator):
        return None
    for pattern, link in zip(template.links, locator.links, strict=True):
        if (pattern.kind, pattern.exact, pattern.options) != (link.kind, link.exact, link.options):
            return None
    found = text_pattern(_joined(template)).fullmatch(_joined(locator))
    return found.groupdict() if found else None


@lru_cache(maxsize=4096)
def text_pattern(template: str) -> re.Pattern[str]:
    seen: set[str] = set()
    pattern, at = "", 0
    for piece in _PIECE.finditer(template):
        name = piece[1]
        hole = f"(?P={name})" if name in seen else f"(?P<{name}>[^\\0]*?)"
        pattern += re.escape(template[at : piece.start()]) + (hole if name else re.escape(piece[0][0]))
        seen.add(name)
        at = piece.end()
    return re.compile(pattern + re.escape(template[at:]))


def _joined(locator: Locator) -> str:
    return "\0".join(f"{link.value}\0{link.name}" for link in locator.links)


def _stays_text(value: str, link: Link, quoted: bool) -> bool:
    if link.kind in ("id", "name"):
        return '"' not in value and "\\" not in value
    if not quoted:
        return re.fullmatch(r"[\w‹›-]*", value) is not None
    return '"' not in value and (xpath_string if link.xpath else css_string)(value) == f"'{value}'"
