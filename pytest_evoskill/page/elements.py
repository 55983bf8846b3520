"""A page as plain, redacted data. Everything after the snapshot works on these, with no browser."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import msgspec

TEST_ID_ATTRIBUTES = ("data-testid", "data-test-id", "data-test", "data-cy", "data-qa")
_NOT_TYPED_INTO = frozenset(["button", "submit", "reset", "image", "checkbox", "radio", "file"])
_SHOWN_ATTRIBUTES = ("id", *TEST_ID_ATTRIBUTES, "name", "type", "role", "aria-label", "title", "class", "href")


class Element(msgspec.Struct, omit_defaults=True, gc=False):
    tag: str
    role: str = ""
    name: str = ""  # the accessible name
    text: str = ""  # rendered text, cut short; never a field's value
    own_text: str = ""  # the text nodes directly inside
    attrs: dict[str, str] = {}
    box: tuple[int, int, int, int] = (0, 0, 0, 0)  # x, y, width, height in the document
    path: str = ""  # /html[1]/body[1]/div[2], with #shadow and #frame where it enters one
    caption: str = ""  # the plain text just before it
    section: str = ""  # the heading or named group that it stands under
    record: str = ""  # the first texts of its row or card, joined by " | "
    column: str = ""  # the header of its table column
    dialog: str = ""  # the name of the dialog that holds it
    scope: str = ""  # ids and classes of its ancestors, nearest first
    inner: str = ""  # classes and icon names of its descendants
    visible: bool = True
    interactive: bool = False
    disabled: bool = False
    is_dialog: bool = False
    fixed: bool = False  # position: fixed
    unreachable: bool = False  # a field that is drawn, but clipped, transparent or off the screen
    paint: str = ""  # the colours of its text and background, as "1d5c3f/ffffff"
    picture: str = ""  # a fingerprint of its icon

    @property
    def label(self) -> str:
        """What a person would call it."""
        return self.name or self.text

    @property
    def classes(self) -> list[str]:
        return self.attrs.get("class", "").split()

    @property
    def test_id(self) -> str:
        return next((self.attrs[name] for name in TEST_ID_ATTRIBUTES if name in self.attrs), "")

    @property
    def takes_text(self) -> bool:
        if self.tag == "input":
            return self.attrs.get("type", "") not in _NOT_TYPED_INTO
        return self.tag == "textarea" or self.attrs.get("contenteditable", "false") != "false"

    def markup(self) -> str:
        """One short line that looks like its HTML. It is for people, and is never parsed."""
        attrs = "".join(
            f' {name}="{shorten(self.attrs[name], 40)}"' for name in _SHOWN_ATTRIBUTES if name in self.attrs
        )
        return f"<{self.tag}{attrs}>{shorten(self.text, 60)}</{self.tag}>".removesuffix("</input>")

    def describe(self) -> str:
        """For example: button "Save" in "Profile"."""
        words = self.label or self.caption
        place = self.dialog or self.section
        named = f' "{shorten(words, 50)}"' if words else ""
        return f"{self.role or self.tag}{named}" + (f' in "{shorten(place, 40)}"' if place and place != words else "")


class Failure(msgspec.Struct, frozen=True):
    """A request of the page that was answered with an error."""

    path: str
    status: int
    kind: str  # the initiator: script, fetch, xmlhttprequest, img and so on


class Page(msgspec.Struct, omit_defaults=True, dict=True):
    """Elements in document order; `parents[i]` is the index of element i's parent, or -1."""

    elements: list[Element]
    parents: list[int]
    url: str = ""  # the path and fragment only
    title: str = ""
    status: int = 200
    redirected: bool = False
    width: int = 1280
    failures: list[Failure] = []
    fetched: list[str] = []  # the paths of the calls for data that have been answered

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.elements]
        for index, parent in enumerate(self.parents):
            if parent >= 0:
                children[parent].append(index)
        return children

    @cached_property
    def _ends(self) -> list[int]:
        ends = list(range(1, len(self.elements) + 1))
        for index in reversed(range(len(ends))):
            if (parent := self.parents[index]) >= 0:
                ends[parent] = max(ends[parent], ends[index])
        return ends

    @cached_property
    def memo(self) -> dict[str, Any]:
        """Room for what other layers derive from this page once."""
        return {}

    def ancestors(self, index: int) -> Iterator[int]:
        while (index := self.parents[index]) >= 0:
            yield index

    def descendants(self, index: int) -> range:
        return range(index + 1, self._ends[index])

    def contains(self, outer: int, inner: int) -> bool:
        """Whether `inner` is `outer` or lies below it."""
        return outer <= inner < self._ends[outer]

    @cached_property
    def open_dialog(self) -> int | None:
        """The last visible dialog, which is usually the one on top."""
        return next((i for i, e in reversed(list(enumerate(self.elements))) if e.is_dialog and e.visible), None)

    @cached_property
    def heading(self) -> str:
        return next((element.text for element in self.elements if element.tag == "h1" and element.visible), "")


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
