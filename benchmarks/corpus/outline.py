"""Show an application's author what was captured."""

from __future__ import annotations

from pytest_evoskill.page.elements import Element, Page
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.snapshot import read_snapshot

from .captured import Captured


def page_of(reply: str) -> Page:
    return read_snapshot(reply, Redactor())[0]


def _line(element: Element) -> str:
    name = f" name={element.name[:40]!r}" * (element.name not in ("", element.text))
    return element.markup()[:200] + name + " HIDDEN" * (not element.visible)


def print_pages(screen: Captured) -> None:
    """What is shown, indented, without the wrappers that have no name."""
    for version in ("old", "new"):
        page, depths = page_of(getattr(screen, version)), [0]
        print(f"== {screen.screen}, {version}: {page.url}")
        for element, parent in zip(page.elements, page.parents, strict=True):
            is_telling = element.interactive or element.own_text
            is_listed = element.visible and bool(is_telling or {"id", "class", "role"} & element.attrs.keys())
            depths.append(depths[parent + 1] + is_listed)
            if is_listed:
                print(" " * depths[-1] + (_line(element) if is_telling else _line(element).partition(">")[0] + ">"))


def print_pairs(screen: Captured) -> None:
    old, new = page_of(screen.old), page_of(screen.new)
    print(f"== {screen.screen}: {len(screen.pairs)} targets, {sum(pair.was_run for pair in screen.pairs)} run")
    for pair in screen.pairs:
        after = f"{_line(new.elements[pair.new[0]])[:130]} x{len(pair.new)}" if pair.new else "gone"
        print(f"{pair.use}{'*' * pair.was_run} {_line(old.elements[pair.old[0]])[:130]} x{len(pair.old)} => {after}")
