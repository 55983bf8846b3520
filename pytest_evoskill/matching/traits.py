"""What an element says about itself, in the form in which two elements are compared."""

from __future__ import annotations

import re
from functools import lru_cache

import msgspec

from ..page.elements import Element
from ..page.stability import is_generated
from .units import Kind, kind_of, label_of, ligature_of, words_of
from .verdict import Purpose
from .vocabulary import vocabulary
from .words import markup_meaning, meaning

_CONTAINER_TAGS = frozenset(["table", "tbody", "form", "ul", "ol", "nav", "section", "main", "aside", "iframe", "dl"])
_CONTAINER_ROLES = frozenset(["table", "grid", "list", "tabpanel", "region", "menu", "toolbar", "tablist", "group"])
_ICON = re.compile(r"icon|^(?:fa|bi|mdi|ti|pi|ri|i|lucide|feather)-|-i-|\.(?:svg|png|gif)$", re.IGNORECASE)
_FROM_A_SET = re.compile(r"(?:fa|bi|mdi|ti|pi|ri|lucide|feather|glyphicon|anticon|octicon)-.+|[A-Z][a-zA-Z]+Icon")
_NAMING = ("aria-label", "title", "placeholder", "alt", "data-tooltip", "data-original-title", "data-bs-title")
_NOT_NAMING_DATA = re.compile(r"toggle|state|index|idx|react|^data-v-|placement|theme|size|variant|title|tooltip")
_MODULE_HASH = re.compile(r"__[\w-]{5}$")


class Traits(msgspec.Struct, frozen=True):
    element: Element
    kind: Kind
    label: str  # for a value that is read: what it is called, never what it holds
    aliases: tuple[str, ...]  # the label and whatever else could serve as one
    icon: tuple[str, ...]
    idents: tuple[tuple[str, ...], ...]  # the concepts of its id, name and test id
    data: frozenset[str]  # values of its data attributes
    hints: frozenset[str]  # the concepts of all its markup
    classes: frozenset[str]
    href: str


def is_by_place(element: Element, purpose: Purpose) -> bool:
    """Whether its text is content, which may differ from run to run, rather than its name."""
    holds_others = element.tag in _CONTAINER_TAGS or element.role in _CONTAINER_ROLES or element.is_dialog
    names_others = element.role == "columnheader" or element.tag in ("dt", "legend")
    return (purpose == "read" and not names_others) or (holds_others and not element.interactive)


def given_name(element: Element) -> str:
    """Its name, unless that comes from its content."""
    if element.tag in ("input", "select", "textarea") and element.role != "button":
        return element.name
    named = element.attrs.get("aria-label") or (element.name if "aria-labelledby" in element.attrs else "")
    return named if named != element.text else ""


def name_of_value(element: Element) -> str:
    return given_name(element) or element.column or (element.dialog if element.is_dialog else element.caption)


def has_own_caption(element: Element) -> bool:
    """Whether something names this value in particular, and not just the section that it comes first in."""
    return name_of_value(element) not in ("", element.section)


@lru_cache(maxsize=20_000)
def stable_classes(classes: str) -> frozenset[str]:
    named = (_MODULE_HASH.sub("", name) if is_generated(name) else name for name in classes.split())
    return frozenset(name for name in named if not is_generated(name))


@lru_cache(maxsize=20_000)
def _icon(markup: str) -> tuple[str, ...]:
    names = [name for name in markup.split() if _ICON.search(name) and not is_generated(name)]
    # The name that an icon set gives it says more than the classes of the component that draws it.
    names = list(filter(_FROM_A_SET.fullmatch, names)) or [name for name in names if "--" not in name]
    return tuple(
        dict.fromkeys(
            word for name in names for word in markup_meaning(name.replace("-times", "-close")) if len(word) > 2
        )
    )


def idents_of(element: Element) -> tuple[tuple[str, ...], ...]:
    attrs = element.attrs
    names = (attrs.get("id"), attrs.get("name"), element.test_id, attrs.get("formcontrolname"))
    found = (markup_meaning(name) or meaning(name) for name in names if name and not is_generated(name))
    return tuple(dict.fromkeys(ident for ident in found if ident))


def href_of(element: Element) -> str:
    """Where it leads, or nothing for a link that only runs a script."""
    href = element.attrs.get("href") or element.attrs.get("src", "")
    return "" if href.endswith(("#", "#!")) or href.startswith(("javascript:", "data:", "blob:")) else href


def _submits(element: Element) -> bool:
    default = "submit" if element.tag == "button" and "/form[" in element.path else ""
    return element.attrs.get("type", default) == "submit"


def both_commit(old: Element, new: Element) -> bool:
    """Whether both are the button that completes their form or dialog, and one says no more than that."""
    known, labels = vocabulary(), [meaning(label_of(element)) for element in (old, new)]
    if not all(labels) or not any(len(label) == 1 and label[0] in known.commits for label in labels):
        return False
    if any(known.scopes.intersection(label) or known.verbs.intersection(label[1:]) for label in labels):
        return False
    verbs = {label[0] for label in labels}
    asked = set(meaning(old.dialog)[:1]) & set(meaning(new.dialog)[:1]) & known.verbs - {"cancel", "close"}
    if (
        asked
        and verbs - {"ok"} == asked
        and all(label == ("ok",) or set(label) <= set(meaning(new.dialog)) for label in labels)
    ):
        return True  # OK in the dialog "Rename file" is Rename
    if _submits(old) and _submits(new):
        return verbs <= known.commits | known.form_verbs
    return verbs <= known.commits and (bool(old.dialog and new.dialog) or _submits(old) or _submits(new))


def traits_of(element: Element, by_place: bool) -> Traits:
    attrs = element.attrs
    if by_place:
        label = name_of_value(element)
        aliases = [label, given_name(element), "" if element.column else element.caption]
    else:
        label, text = (words_of(element, words) for words in (label_of(element), element.text))
        aliases = [label, text, element.own_text * (text == element.text), *(attrs.get(name, "") for name in _NAMING)]
    idents = idents_of(element)
    classes = stable_classes(attrs.get("class", ""))
    icon = _icon(f"{attrs.get('class', '')} {element.inner}")
    icon = markup_meaning(ligature) if (ligature := ligature_of(element)) else icon
    data = frozenset(
        value
        for name, value in attrs.items()
        if (name.startswith("data-") or name in ("value", "aria-controls"))
        and value not in ("", "true", "false")
        and not _NOT_NAMING_DATA.search(name)
        and not is_generated(value)
    )
    hints = {word for name in (*classes, *data) for word in markup_meaning(name)}.union(icon, *idents)
    return Traits(
        element,
        kind_of(element),
        label,
        tuple(dict.fromkeys(alias for alias in aliases if alias)),
        icon,
        idents,
        data,
        frozenset(hints),
        classes,
        "" if by_place else href_of(element),
    )
