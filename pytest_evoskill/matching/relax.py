"""The broken locator with one thing changed. It is often the best evidence, and always the smallest diff.

Words, positions and values that name a record are never dropped: they say which element is meant.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz.distance import DamerauLevenshtein

from ..page.elements import TEST_ID_ATTRIBUTES, Page
from ..page.locators import WORDED, Link, Locator, css_string, xpath_string
from ..page.query import try_find
from ..page.stability import is_generated
from ..page.syntax import Path, Step, attribute_of, is_partial, is_position, path_of, text_of
from .vocabulary import tokens
from .words import conflict, markup_meaning

_PRESSED_ROLES = ("button", "link", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option")
_ALIKE_ROLES = [_PRESSED_ROLES, ("textbox", "searchbox", "combobox", "spinbutton"), ("checkbox", "switch")]
_DROPPABLE = ("id", "class", "type", "role", *TEST_ID_ATTRIBUTES)
_MOST = 60


class Relaxed(NamedTuple):
    locator: Locator
    found: list[int]
    lost: tuple[str, ...]  # the ids and classes that were given up; none if only spelling or structure changed


def relaxations(page: Page, locator: Locator, root: int | None = None) -> list[Relaxed]:
    """Those that find something, the ones that give up least first."""
    key = f"relax {root} {locator}"
    if key not in page.memo:
        variants = dict(_variants(page, locator, root))
        ordered = sorted(variants.items(), key=lambda variant: len(variant[1]))[:_MOST]
        found = (Relaxed(new, try_find(page, new, root), lost) for new, lost in ordered if new != locator)
        page.memo[key] = [relaxed for relaxed in found if relaxed.found]
    return list(page.memo[key])


def _variants(page: Page, locator: Locator, root: int | None) -> Iterator[tuple[Locator, tuple[str, ...]]]:
    links = locator.links
    for at, link in enumerate(links):
        for new, lost in _link_variants(page, link):
            yield Locator((*links[:at], new, *links[at + 1 :])), lost
        is_scope = at + 1 < len(links) and links[at + 1].kind not in ("nth", "has_text", "frame")
        if is_scope and (names := _names_in(link)) is not None and not try_find(page, locator[: at + 1], root):
            yield Locator((*links[:at], *links[at + 1 :])), names


def _names_in(link: Link) -> tuple[str, ...] | None:
    """What is lost with this link, or None if it must not be dropped."""
    if link.kind == "test_id" or (link.kind == "role" and not link.name):
        return (link.value,)
    path = path_of(link)
    parts = [part for step in path.steps for part in step.parts] if path else []
    return tuple(map(_name, parts)) if path and all(map(_is_droppable, parts)) else None


def _link_variants(page: Page, link: Link) -> Iterator[tuple[Link, tuple[str, ...]]]:
    plain = link.plain()
    if plain.kind == "role" and plain.name:
        others = next((roles for roles in _ALIKE_ROLES if plain.value in roles), ())
        yield from ((replace(plain, value=role), ()) for role in others if role != plain.value)
        yield replace(plain, name=plain.name.rstrip(" :*.…!")), ()
    elif plain.kind == "link text":
        yield Link("xpath", f".//button[normalize-space()={xpath_string(plain.value)}]"), ()
    elif plain.kind in WORDED:
        yield replace(plain, value=plain.value.rstrip(" :*.…!") or plain.value), ()
    elif plain.kind == "test_id":
        yield from ((replace(plain, value=value), ()) for value in _respellings(page, "data-testid", plain.value))
    elif path := path_of(link):
        yield from ((variant.link(link), lost) for variant, lost in _path_variants(page, path))


def _path_variants(page: Page, path: Path) -> Iterator[tuple[Path, tuple[str, ...]]]:
    steps = path.steps

    def changed(at: int, *new: Step) -> Path:
        return path._replace(steps=(*steps[:at], *new, *steps[at + 1 :]))

    for at, step in enumerate(steps):
        if step.joint == (("/" if at else None) if path.is_xpath else ">") and not re.search(r"::|\.", step.tag):
            yield changed(at, _loosened(step, path)), ()
        if step.tag.startswith("following-sibling::"):
            inner = step._replace(joint="//", tag=step.tag.partition("::")[2])
            yield changed(at, Step("/", "following-sibling::*", ("1",)), inner), ()
        if step.tag.isalnum() and any(not is_position(part) for part in step.parts):
            yield changed(at, step._replace(tag="")), ()
        is_alone = len(steps) == 1 and len(step.parts) == 1 and step.tag in ("", "*")
        for number, part in enumerate(step.parts):
            rest = step.parts[:number], step.parts[number + 1 :]
            for new, lost in _part_variants(page, part, path.is_xpath, is_alone):
                yield changed(at, step._replace(parts=(*rest[0], *new, *rest[1]))), lost
    if (
        len(steps) > 1 and steps[-1].tag.isalnum() and not steps[-1].parts and steps[-2].parts
    ):  # merged into its wrapper
        yield path._replace(steps=(*steps[:-2], steps[-2]._replace(tag=steps[-1].tag))), ()
    if pruned := _without_dead_parts(page, path):
        yield pruned
        loose, lost = pruned
        yield loose._replace(steps=tuple(_loosened(step, path) for step in loose.steps)), lost
        if any(map(text_of, loose.steps[-1].parts)):
            yield loose._replace(steps=(*loose.steps[:-1], loose.steps[-1]._replace(tag=""))), lost


def _loosened(step: Step, path: Path) -> Step:
    if path.is_xpath:
        return step._replace(joint="//") if step.joint == "/" and step.tag.isalnum() else step
    return step._replace(joint="") if step.joint == ">" else step


def _part_variants(
    page: Page, part: str, is_xpath: bool, is_alone: bool
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    name, value = attribute_of(part) or ("", "")
    if is_xpath and part.startswith("text()"):
        yield (part.replace("text()", "normalize-space()", 1),), ()
    if is_xpath and part.startswith("@class"):
        classes = value.split()
        alive = [single for single in classes if single in _values(page, "class")]
        if alive:
            yield tuple(f"contains(@class, {xpath_string(c)})" for c in alive), tuple(set(classes) - set(alive))
    if value and not _is_alive(page, part):
        for other in _respellings(page, name, value):
            if is_xpath or part[0] == "[":
                yield (f"@{name}={xpath_string(other)}" if is_xpath else f"[{name}={css_string(other)}]",), ()
            elif re.fullmatch(r"[A-Za-z_][\w-]*", other):
                yield (part[0] + other,), ()
    if _is_droppable(part) and not is_alone:
        yield (), (_name(part),)


def _without_dead_parts(page: Page, path: Path) -> tuple[Path, tuple[str, ...]] | None:
    """The path without the ids and classes that the page no longer has anywhere."""
    steps: list[Step] = []
    lost: list[str] = []
    skipped = False
    for at, step in enumerate(path.steps):
        dead = [part for part in step.parts if _is_droppable(part) and not _is_alive(page, part)]
        lost += map(_name, dead)
        kept = step._replace(parts=tuple(part for part in step.parts if part not in dead))
        if dead and not kept.parts and kept.tag in ("", "*", "div", "span") and at < len(path.steps) - 1:
            skipped = True
        else:
            steps.append(_loosened(kept, path) if skipped else kept)
            skipped = False
    says_something = any(step.parts or step.tag not in ("", "*") for step in steps)
    return (path._replace(steps=tuple(steps)), tuple(lost)) if lost and says_something else None


def _name(part: str) -> str:
    return (attribute_of(part) or ("", ""))[1]


def _is_droppable(part: str) -> bool:
    name, value = attribute_of(part) or ("", "")
    return name in _DROPPABLE and "‹" not in value and (is_generated(value) or not re.search(r"\d", value))


def _values(page: Page, name: str) -> set[str]:
    key = f"values {name}"
    if key not in page.memo:
        values = {element.attrs[name] for element in page.elements if name in element.attrs}
        page.memo[key] = {single for value in values for single in value.split()} if name == "class" else values
    found: set[str] = page.memo[key]
    return found


def _is_alive(page: Page, part: str) -> bool:
    name, value = attribute_of(part) or ("", "")
    known = _values(page, name)
    if is_partial(part):
        return any(value in other for other in known)
    return all(single in known for single in value.split()) if name == "class" else value in known


def _respellings(page: Page, name: str, value: str) -> list[str]:
    """The page's values that are this one in another style, with a prefix such as `tab-`, or but for a slip."""
    if name not in ("id", "class", "name", "href", *TEST_ID_ATTRIBUTES) or is_generated(value):
        return []
    wanted = _gist(value)
    found = (other for other in _values(page, name) if other != value and not is_generated(other))
    return sorted(other for other in found if (wanted and _gist(other) == wanted) or is_slip(value, other))[:3]


def _gist(value: str) -> frozenset[str]:
    return frozenset(markup_meaning(value)) - {"tab", "panel"}


def is_slip(typed: str, real: str) -> bool:
    """Whether one letter is missing, extra or swapped with the next, inside a word long enough to be sure."""
    if abs(len(typed) - len(real)) > 1 or DamerauLevenshtein.distance(typed.lower(), real.lower(), score_cutoff=1) != 1:
        return False
    one, other = (set(tokens(a)) - set(tokens(b)) for a, b in ((typed, real), (real, typed)))
    if len(one) != 1 or len(other) != 1 or conflict(typed, real) and re.search(r"\d", typed + real):
        return False
    wrong, right = one.pop(), other.pop()
    # A changed letter, or a changed end, too easily makes another word: Edit and Exit, order and orders.
    reordered = sorted(wrong) == sorted(right)
    inside = len(wrong) != len(right) and wrong[0] == right[0] and wrong[-1] == right[-1]
    return (
        (wrong + right).isalpha()
        and len(right) >= 4
        and (reordered or inside or len(right) >= 8 and wrong[0] == right[0])
    )
