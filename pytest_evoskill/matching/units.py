"""Group a page's elements into the things that a person sees: a control with its wrappers and icons is one unit."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from ..page.elements import TEST_ID_ATTRIBUTES, Element, Page

Kind = Literal["field", "choice", "toggle", "press", "text"]

_CONTROL_TAGS = frozenset(["a", "button", "input", "select", "textarea", "summary"])
_PRESSED_ROLES = frozenset(["button", "link", "tab", "menuitem", "option", "treeitem"])
_TOGGLED_ROLES = frozenset(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"])
_STRUCTURE = frozenset(
    ["html", "body", "main", "form", "table", "tbody", "thead", "tr", "ul", "ol", "iframe", "dialog"]
)
_SNAKE_CASE = re.compile(r"[a-z]+(?:_[a-z]+)+")
_REMOVES = re.compile(r"close|delete|remove|clear|cancel", re.IGNORECASE)
_INHERITED = ("id", *TEST_ID_ATTRIBUTES, "title", "aria-label")


def kind_of(element: Element) -> Kind:
    if element.takes_text or element.role in ("textbox", "searchbox"):
        return "field"
    if element.tag == "select" or element.role in ("combobox", "listbox"):
        return "choice"
    if element.role in _TOGGLED_ROLES:
        return "toggle"
    return "press" if element.interactive or element.role in _PRESSED_ROLES else "text"


def is_control(element: Element) -> bool:
    """Whether its tag or role makes it one, and not just its cursor."""
    return element.tag in _CONTROL_TAGS or element.role in _PRESSED_ROLES or kind_of(element) not in ("press", "text")


class Units:
    """`head[i]` is the element that stands for element i's unit: its control, or else its innermost element."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.head = _heads(page)
        self.members: dict[int, list[int]] = {}
        for index, head in enumerate(self.head):
            self.members.setdefault(head, []).append(index)
        self.heads = [head for head in self.members if _competes(page.elements[head])]
        self._faces: dict[int, Element] = {}
        self._twins: dict[tuple[str, ...], list[int]] = {}

    def face(self, index: int) -> Element:
        """The unit as one element: its head, with the names and ids that only its other members have."""
        head = self.head[index]
        members = self.members[head]
        if len(members) == 1:
            return self.page.elements[head]
        if head not in self._faces:
            element = self.page.elements[head]
            attrs, name, column = dict(element.attrs), element.name, element.column
            for member in sorted(members, key=lambda other: abs(other - head))[1:6]:
                other = self.page.elements[member]
                for key in other.attrs:
                    if key in _INHERITED and other.tag != "label":
                        attrs.setdefault(key, other.attrs[key])
                # The name of an arrow beside its words is not its own.
                if not element.text or self.page.contains(member, head):
                    name = (
                        name or other.attrs.get("aria-label") or other.attrs.get("title") or other.attrs.get("alt", "")
                    )
            self._faces[head] = replace(element, attrs=attrs, name=name, column=column)
        return self._faces[head]

    def value_face(self, index: int) -> Element:
        """The face of a value. With a copy button or the like before it, it takes the caption of their wrapper."""
        face = self.face(index)
        if face.caption or not face.text:
            return face
        for ancestor in islice(self.page.ancestors(self.head[index]), 5):
            around = self.page.elements[ancestor]
            if not 0 <= around.text.find(face.text[:30]) <= 20:
                break
            if around.caption:
                return replace(face, caption=around.caption)
        return face

    def caption_after(self, index: int) -> str:
        """The words under or after a figure that comes first in its tile."""
        page, head = self.page, self.head[index]
        text = page.elements[head].text
        holder = next((at for at in islice(page.ancestors(head), 4) if page.elements[at].text != text), None)
        if holder is None or page.elements[head].column or not any(map(str.isdigit, text)):
            return ""
        around = page.elements[holder].text
        rest = around.removeprefix(text).strip() if around.startswith(text) else ""
        buttons = (page.elements[at] for at in page.descendants(holder)[:30] if page.elements[at].role == "button")
        is_a_button = any(rest.startswith(button.text) for button in buttons if button.text)
        return rest if len(rest) <= 40 and not (is_a_button or any(map(str.isdigit, rest))) else ""

    def actor(self, index: int) -> int:
        """The control that takes a click on this element, or the element's own unit."""
        elements, at = self.page.elements, self.head[index]
        if _removes_its_chip(self.page, at):
            return at
        for _ in range(5):
            if at < 0 or elements[at].interactive:
                break
            at = self.page.parents[at]
        return self.head[at] if at >= 0 and elements[at].interactive and is_control(elements[at]) else self.head[index]

    @cached_property
    def faces(self) -> list[Element]:
        """In the order of `heads`, as are the other columns."""
        elements = self.page.elements
        return [
            elements[head] if elements[head].name or elements[head].text else self.face(head) for head in self.heads
        ]

    @cached_property
    def labels(self) -> list[str]:
        return [label_of(face).casefold() for face in self.faces]

    @cached_property
    def kinds(self) -> list[Kind]:
        return [kind_of(face) if face.interactive or face.role else "text" for face in self.faces]

    @cached_property
    def is_text(self) -> list[bool]:
        return [kind == "text" for kind in self.kinds]

    @cached_property
    def visible(self) -> list[bool]:
        return [face.visible for face in self.faces]

    @cached_property
    def position(self) -> dict[int, int]:
        return {head: at for at, head in enumerate(self.heads)}

    @cached_property
    def by_label(self) -> dict[str, list[int]]:
        """Positions in `heads`."""
        found: dict[str, list[int]] = {}
        for at, label in enumerate(self.labels):
            found.setdefault(label, []).append(at)
        return found

    @cached_property
    def class_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for classes, times in Counter(element.attrs.get("class", "") for element in self.page.elements).items():
            for name in classes.split():
                counts[name] += times
        return counts

    @cached_property
    def ids(self) -> set[str]:
        return {element.attrs.get(name, "") for element in self.page.elements for name in ("id", "data-testid")}

    @cached_property
    def attribute_counts(self) -> Counter[tuple[str, str]]:
        shown = (element.attrs for element in self.page.elements if element.visible and element.interactive)
        return Counter((name, attrs[name]) for attrs in shown for name in ("id", "name", "href") if name in attrs)

    def twins(self, index: int) -> list[int]:
        """The heads of the other visible units that have this one's label and are of its kind, in document order."""
        face, head = self.face(index), self.head[index]
        kind, label = kind_of(face), label_of(face).casefold()
        key = (kind, label) if label else (kind, face.tag, face.inner, face.attrs.get("class", ""))
        if key not in self._twins:
            alike = (at for at in self.by_label.get(label, []) if self.kinds[at] == kind and self.faces[at].visible)
            if not label:
                alike = (
                    at for at in alike if key[1:] == ((e := self.faces[at]).tag, e.inner, e.attrs.get("class", ""))
                )
            self._twins[key] = sorted(self.heads[at] for at in alike)
        found = self._twins[key]
        at = bisect_left(found, head)
        return found[:at] + found[at + (found[at : at + 1] == [head]) :]


def units_of(page: Page) -> Units:
    if "units" not in page.memo:
        page.memo["units"] = Units(page)
    units: Units = page.memo["units"]
    return units


def label_of(face: Element) -> str:
    """Its label. A field with none goes by the text before it."""
    if face.tag in ("input", "select", "textarea"):
        return face.name or face.caption
    return face.name or face.text


def ligature_of(element: Element) -> str:
    """The word in its text that an icon font draws as a picture, such as `arrow_back`."""
    return element.inner[9:].partition(" ")[0] if element.inner.startswith("ligature:") else ""


def words_of(element: Element, label: str) -> str:
    """One of its labels as a person reads it."""
    if label in ("x", "X") and element.interactive:
        return "×"
    ligature = ligature_of(element)
    return (
        _SNAKE_CASE.sub("", label if "_" in ligature else label.replace(ligature, "", 1)).strip() if ligature else label
    )


def _competes(element: Element) -> bool:
    return element.tag not in ("html", "body") and (element.visible or element.tag != "option")


def _says_the_same(outer: str, inner: str) -> bool:
    """Whether a wrapper adds at most a separator, as in "About ·"."""
    return outer == inner or (len(outer) - len(inner) < 4 and outer.strip(" ·•|/:,*") == inner != "")


def _removes_its_chip(page: Page, index: int) -> bool:
    """Whether it is the cross at the end of a chip or tab, which does another thing than the words before it."""
    element, parent = page.elements[index], page.parents[index]
    if element.text or parent < 0 or not page.elements[parent].text or page.children[parent][-1] != index:
        return False
    holder = page.elements[parent]
    marks = " ".join(
        [element.attrs.get("class", ""), element.test_id, element.inner, holder.attrs.get("aria-label", "")]
    )
    is_at_the_end = element.box[0] > holder.box[0] + holder.box[2] / 2
    return holder.interactive and is_at_the_end and bool(_REMOVES.search(marks)) and not _REMOVES.search(holder.text)


def _heads(page: Page) -> list[int]:
    elements, parents = page.elements, page.parents
    head = list(range(len(elements)))
    # Upwards: an element that adds nothing to its one telling child belongs to that child's unit.
    telling = [0] * len(elements)
    child = [0] * len(elements)
    for index in reversed(range(len(elements))):
        element = elements[index]
        if telling[index] == 1 and element.tag not in _STRUCTURE and not element.is_dialog:
            inner = head[child[index]]
            held = elements[inner]
            labelled = element.tag == "label" and held.interactive and held.visible
            if labelled or (_says_the_same(element.text, held.text) and (held.visible or not element.visible)):
                takes_over = element.interactive and not (held.interactive and is_control(held))
                if takes_over:
                    head[inner] = index
                elif held.tag not in _STRUCTURE:
                    head[index] = inner
        parent = parents[index]
        tells = element.text or element.interactive or telling[index]
        if parent >= 0 and tells and element.tag != "option" and (element.visible or not elements[parent].visible):
            telling[parent] += 1
            child[parent] = index
        elif parent >= 0 and telling[index] and element.box[2] + element.box[3]:
            telling[parent] += 2  # a box of no size may still show what it holds

    # A web component's words stand outside the control that draws them.
    for index, element in enumerate(elements):
        if element.interactive and element.name and not element.text and "/#shadow/" in element.path:
            host = next(
                at for at in page.ancestors(index) if len(elements[at].path) <= element.path.rindex("/#shadow/")
            )
            for at in (host, *page.descendants(host)[:30]) if elements[host].text == element.name else ():
                if elements[at].text and not is_control(elements[at]):
                    head[at] = index

    # A switch is a drawing with a transparent box laid over it.
    for index, element in enumerate(elements):
        if element.attrs.get("type") in ("checkbox", "radio") and element.visible and not elements[parents[index]].text:
            whole = (parents[index], *page.descendants(parents[index]))
            is_alone = len(whole) < 10 and not any(is_control(elements[at]) for at in whole if at != index)
            for at in whole if is_alone and elements[whole[0]].box[2] < 2 * element.box[2] else ():
                head[at] = index

    # Downwards: icons belong to the control around them, and a label to its field.
    fields = {e.attrs["id"]: i for i, e in enumerate(elements) if e.interactive and e.visible and "id" in e.attrs}
    for index, element in enumerate(elements):
        parent = parents[index]
        if element.tag == "label" and element.attrs.get("for") in fields:
            head[head[index]] = fields[element.attrs["for"]]
        elif not (element.text or element.interactive or telling[index]) and parent >= 0:
            around = elements[parent]
            # An icon beside a field, such as the eye of a password, is no part of it.
            is_beside = elements[head[parent]].takes_text and bool(element.picture or element.tag in ("i", "svg"))
            is_a_part = around.interactive or (not around.text and head[parent] != parent and not is_beside)
            if is_a_part and not (around.text and _removes_its_chip(page, index)):
                head[index] = parent
    for index in range(len(head)):
        for _ in range(300):  # bounded, as labels that hold each other's fields would form a ring
            if head[head[index]] == head[index]:
                break
            head[index] = head[head[index]]
    return head
