"""Compare a locator in the source, which may have unknown parts, with one from a run, which may be redacted."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from ..page.locators import Link, Locator
from ..page.redaction import DIGEST
from .values import UNKNOWN, Slot, Text, Use


@dataclass(frozen=True)
class Variable:
    """An expression in a locator's source, and the value that it had in the run."""

    slot: Slot
    value: str
    is_argument: bool = False  # all of an argument, and not a part of an f-string


def fits(use: Use, locator: Locator) -> bool:
    """Whether this use may be the end of that chain."""
    return links_fit(use.locator, locator[-len(use.locator) :])


def links_fit(written: Locator, seen: Locator) -> bool:
    return len(written) == len(seen) and all(map(_link_fits, written.links, seen.links))


def surely_is(use: Use, locator: Locator) -> bool:
    own = use.chain.locator
    if use.chain.is_selenium:  # `switch_to.frame` is not followed
        locator = locator[max((at + 1 for at, link in enumerate(locator.links) if link.kind == "frame"), default=0) :]
    return is_known(own) and links_fit(own, locator)


def is_known(locator: Locator) -> bool:
    return not any(UNKNOWN in link.value + link.name for link in locator.links)


def is_vague(use: Use) -> bool:
    """Whether it would fit any locator of its kind."""
    return all(not link.value.strip(UNKNOWN) for link in use.locator.links)


def _link_fits(written: Link, seen: Link) -> bool:
    if written == Link("selector", UNKNOWN):
        return seen.kind not in ("frame", "nth")
    alike = (written.kind, written.exact, set(written.options)) == (seen.kind, seen.exact, set(seen.options))
    return alike and text_fits(written.value, seen.value) and text_fits(written.name, seen.name)


def text_fits(written: str, seen: str) -> bool:
    return written == seen or any(
        UNKNOWN in one and _pattern(one).fullmatch(other)
        for one, other in ((written, seen), (DIGEST.sub(UNKNOWN, seen), written))
    )


@lru_cache(maxsize=4096)
def _pattern(text: str) -> re.Pattern[str]:
    return re.compile("(.+?)".join(map(re.escape, text.split(UNKNOWN))), re.DOTALL)


def variables_of(use: Use, seen: Locator) -> list[Variable]:
    """`seen` has one link for each link of the use."""
    variables: list[Variable] = []
    at = 0
    for part in use.parts:
        for (index, field), argument in part.arguments.items():
            link = seen.links[at + index]
            value = getattr(link, field)
            is_words = field == "name" or (field == "value" and link.kind != "role" and not _is_selector(link))
            if is_words and (argument.node is not argument.text.node or not argument.text.pieces):
                variables.append(Variable(argument, value, is_argument=True))
            if field != "kind":
                selectors = [link.value for link in seen.links[at : at + len(part.links)] if link.kind == "selector"]
                variables += _slot_values(argument.text, " >> ".join(selectors) if link.kind == "selector" else value)
        at += len(part.links)
    return variables


def _is_selector(link: Link) -> bool:
    return link.kind in ("selector", "css selector", "xpath", "id", "name", "class name", "tag name")


def _slot_values(text: Text, seen: str) -> list[Variable]:
    values = [slot.text.value for slot in text.slots]
    if seen != text.value:
        shape = "".join(piece if isinstance(piece, str) else UNKNOWN for piece in text.pieces)
        found = _pattern(shape).fullmatch(seen) if values else None
        values = list(found.groups()) if found else values
    return [Variable(slot, value) for slot, value in zip(text.slots, values, strict=False)]


def redacted_texts(use: Use, seen: Locator) -> dict[str, str]:
    """What each digest stands for, where the source itself spells it out."""
    texts: dict[str, str] = {}
    for written, link in zip(use.locator.links, seen.links, strict=True):
        for own, other in ((written.value, link.value), (written.name, link.name)):
            if UNKNOWN not in own and (found := _pattern(DIGEST.sub(UNKNOWN, other)).fullmatch(own)):
                texts.update(zip(DIGEST.findall(other), found.groups(), strict=False))
    return texts
