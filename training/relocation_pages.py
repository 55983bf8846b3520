"""Turn the element lists of the relocation benchmark into the pages that the matcher takes."""

from __future__ import annotations

from typing import Any

from pytest_evoskill.page.elements import Element, Page

_ROLES = {"a": "link", "button": "button", "input": "textbox", "textarea": "textbox", "select": "combobox"}


def to_page(listed: list[dict[str, Any]]) -> Page:
    """The elements keep their indexes. One whose parent is not listed hangs from its nearest listed ancestor."""
    indexes: dict[str, int] = {}
    parents = []
    for index, item in enumerate(listed):
        path = item["xpath"]
        while path and path not in indexes:
            path = path.rpartition("/")[0]
        parents.append(indexes.get(path, -1))
        indexes[item["xpath"]] = index
    held = [0] * len(listed)
    for item, parent in zip(listed, parents, strict=True):
        if parent >= 0:
            held[parent] += len(item["text"])
    return Page([_element(item, length) for item, length in zip(listed, held, strict=True)], parents)


def _element(item: dict[str, Any], held_by_children: int) -> Element:
    tag, text = item["tag"], " ".join(item["text"].split())[:160]
    attrs = {name: item[name] for name in ("id", "name", "href", "alt") if item[name]}
    if item["classes"]:
        attrs["class"] = " ".join(item["classes"])
    if tag == "input" and item["is_button"]:
        attrs["type"] = "submit"
    anchor = item["id_xpath"].partition("@id='")[2].partition("'")[0]
    return Element(
        tag,
        "button" if attrs.get("type") else _ROLES.get(tag, ""),
        name=item["alt"] or (text if tag in _ROLES else ""),
        text="" if tag in ("input", "textarea", "select") else text,
        own_text="" if held_by_children or tag == "input" else text,
        attrs=attrs,
        box=(item["x"], item["y"], item["width"], item["height"]),
        path=item["xpath"],
        scope="" if anchor == item["id"] else anchor,
        interactive=tag in _ROLES,
    )
