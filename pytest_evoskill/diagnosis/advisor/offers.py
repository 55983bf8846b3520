"""What the model may choose from, and how each element is described to it.

The model may be wrong, or may obey the page, so safety lies here: its word is never the only evidence for an
element. One is offered only if its names partly agree with the old ones, or it stands exactly where the old one did.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from ...deciding.obstacles import discloses, opener_of
from ...matching.context import digest, known_digests, was_there
from ...matching.features import Row
from ...matching.guards import objection
from ...matching.matcher import contenders
from ...matching.traits import has_own_caption, href_of, is_by_place, name_of_value, traits_of
from ...matching.units import kind_of, label_of, units_of
from ...matching.verdict import Purpose, Sighting
from ...matching.words import is_destructive, markup_meaning, overlap
from ...page.elements import Element, Page, shorten
from ...page.stability import is_generated
from .questions import Description

_LONGEST = 80  # characters of any one text
_NAMES = ("id", "name", "type")
_CONTENT = ("placeholder", "title", "href")


def stand_ins(
    sighting: Sighting, page: Page, purpose: Purpose, within: Collection[int] | None, *, hidden: bool = False
) -> Iterator[int]:
    """The heads of the units that could be the sighted element in other words, likeliest first."""
    old, units = sighting.face or sighting.target, units_of(page)
    by_place = is_by_place(old, purpose)
    found = contenders(sighting, page, purpose, hidden=hidden, within=within)
    for head, row in zip(found.heads, found.rows, strict=True):
        new = units.value_face(head) if by_place else units.face(head)
        if new.disabled or objection(sighting, page, head, purpose) or _was_there(sighting, old, new, row, by_place):
            continue
        if by_place:
            # Any value might be the one that the test expects, so it takes a new caption in the old place.
            fits = _is_captioned(old) and _is_captioned(new) and row["form_of_text"] > 0.5 and _took_over(old, new, row)
        elif purpose == "click" and (is_destructive(label_of(old)) or is_destructive(label_of(new))):
            fits = False  # these need the matcher's own higher bar, and what meets that is never asked about
        else:
            opens = discloses(page.elements[units.actor(head)]) and not discloses(old)
            fits = not opens and (_names_agree(row) or _took_over(old, new, row))
        if fits:
            yield head


def _was_there(sighting: Sighting, old: Element, new: Element, row: Row, by_place: bool) -> bool:
    """Whether it is something else of the old page, even something that was then in a closed menu."""
    if row["known"] or row["rival"] < 0 or (row["twins_lost"] and not row["keyed"]):
        return True
    closed = digest(label_of(new), kind_of(new) == "text", bool(new.dialog), False)
    return not by_place and label_of(new) != label_of(old) and closed in known_digests(sighting.known)


def _names_agree(row: Row) -> bool:
    return row["name_evidence"] > 0


def _took_over(old: Element, new: Element, row: Row) -> bool:
    """Whether it is the same sort of thing in the same place, and nothing shows that it works differently."""
    in_place = row["beside"] == 1 or (row["beside"] > 0 and row["anchored"] > 0.5) or row["anchored"] > 0.8
    same_sort = kind_of(old) == kind_of(new) and bool(old.dialog) == bool(new.dialog) and new.visible
    # Ids and labels are the author's to change. What a field submits and where a link leads are its behaviour.
    names = [e.attrs.get("name", "") for e in (old, new)]
    other_name = all(names) and not any(map(is_generated, names)) and not overlap(*map(markup_meaning, names))
    other_address = href_of(old) and href_of(new) and href_of(old) != href_of(new)
    return in_place and same_sort and not other_name and not other_address


def _is_captioned(value: Element) -> bool:
    """A caption with figures in it is usually just the value before."""
    return has_own_caption(value) and not any(map(str.isdigit, name_of_value(value)))


def openers(sighting: Sighting, page: Page, unseen: Iterable[int]) -> list[int]:
    """The closed menus and panels that could hold the element, nearest first. `unseen` are its hidden stand-ins."""
    old = sighting.target
    holding = {opener_of(page, index) for index in unseen}
    modal = page.open_dialog
    found = []
    for index, element in enumerate(page.elements):
        if not discloses(element) or element.role == "combobox" or not (modal is None or page.contains(modal, index)):
            continue
        is_new = not was_there(sighting, label_of(element), False, bool(element.dialog))
        # Another row, or a tab that was always there, has controls of its own with the same labels.
        foreign = element.record and not (sighting.key and sighting.key[0] in element.record)
        if foreign or (old.dialog and not element.dialog) or (not is_new and (element.role == "tab" or sighting.twins)):
            continue
        if index in holding or not _is_drawn(page, index):
            distance = abs(element.box[0] - old.box[0]) / 3 + abs(element.box[1] - old.box[1])
            found.append((index not in holding, not is_new, distance, index))
    return [index for *_, index in sorted(found)]


def _is_drawn(page: Page, opener: int) -> bool:
    """Whether what it opens is already in the page, so that its contents have been seen."""
    element = page.elements[opener]
    if element.tag == "summary":
        inside: Iterable[int] = (at for at in page.descendants(page.parents[opener]) if not page.contains(opener, at))
    else:
        ids = element.attrs.get("aria-controls", "").split()
        panels = (at for at, other in enumerate(page.elements) if ids and other.attrs.get("id") in ids)
        inside = (at for panel in panels for at in page.descendants(panel))
    return any(page.elements[at].interactive for at in inside)


def describe_control(element: Element) -> Description:
    return _description(
        element,
        label=label_of(element),
        text=element.text if element.text != label_of(element) else "",
        icon=" ".join(traits_of(element, by_place=False).icon),
        row=element.record,
        **{name: element.attrs.get(name, "") for name in _CONTENT},
    )


def describe_value(element: Element, held: Collection[str]) -> Description:
    """By what it is called. Its text, row, title and classes may each give its value away, and so may its markup."""
    told = _description(element, caption=name_of_value(element))
    values = [value.casefold() for value in held if value]
    return {
        part: text
        for part, text in told.items()
        if part == "kind" or not any(value in text.casefold() for value in values)
    }


def _description(element: Element, **parts: str) -> Description:
    names = {name: element.attrs.get(name, "") for name in _NAMES} | {"test_id": element.test_id}
    names = {name: value for name, value in names.items() if not is_generated(value)}
    whole = {"kind": element.role or element.tag, **parts, **names, "under": element.section, "dialog": element.dialog}
    return {part: shorten(text, _LONGEST) for part, text in whole.items() if text}
