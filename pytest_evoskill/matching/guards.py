"""Reasons why an element must not stand in for a remembered one, however alike the two look.

These are rules and not features of the ranker, so that no amount of other evidence outweighs them.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..page.elements import Element, Page
from .context import digest, known_digests, was_there
from .records import record_texts, shows
from .traits import both_commit, has_own_caption, href_of, idents_of, is_by_place, name_of_value, stable_classes
from .units import Units, is_control, kind_of, label_of, units_of, words_of
from .verdict import Objection, Purpose, Sighting
from .vocabulary import tokens, vocabulary
from .wording import only_counts_differ
from .words import likeness, meaning, opposite, other_action, other_object, other_value

Found = tuple[Objection, str] | None
_DISCLOSING = ({"expand", "collapse"}, {"view", "hide"})
_KIND_NAMES = {"field": "a field", "choice": "a list of options", "toggle": "a switch", "press": "a button or link"}


def objection(sighting: Sighting, page: Page, index: int, purpose: Purpose) -> Found:
    """The first reason why element `index` cannot be what was sighted, or None."""
    return next(objections(sighting, page, index, purpose), None)


def objections(sighting: Sighting, page: Page, index: int, purpose: Purpose) -> Iterator[tuple[Objection, str]]:
    units = units_of(page)
    old, new = sighting.face or sighting.target, units.face(index)
    by_place, selects = is_by_place(old, purpose), selects_its_row(sighting, new)
    guards = (
        lambda: _other_kind(old, new, page.elements[units.actor(index)], purpose),
        lambda: _other_tone(old, new) if purpose in ("read", "see") else None,
        lambda: (
            _other_caption(sighting, old, new) if by_place else None if selects else _other_meaning(old, new, purpose)
        ),
        lambda: _other_record(sighting, old, new, page, units.head[index], by_place),
        lambda: _no_value(sighting, old, new, page, index) if by_place else _taken(sighting, old, new, units, index),
    )
    return filter(None, (guard() for guard in guards))  # type: ignore[no-untyped-call]


def _other_kind(old: Element, new: Element, actor: Element, purpose: Purpose) -> Found:
    before, after = kind_of(old), kind_of(new if new.interactive else actor)
    if purpose == "read":
        wrong = {before, after} in ({"field", "press"}, {"field", "toggle"})
        wrong |= (before, kind_of(new)) == ("text", "press") and not old.text
    elif before in ("field", "choice"):
        # A select may become a button that opens a list, and a date field one that opens a calendar.
        wrong = after not in ("field", "choice") and not (after == "press" and (before == "choice" or _opens(new)))
    elif after == "field":
        wrong = not ("readonly" in new.attrs or new.role == "combobox" or old.tag == "label")
    else:
        wrong = after == "text" and is_control(old) and new.tag != "label" and purpose != "see"
    if wrong:
        return "other-kind", f"it is {_KIND_NAMES.get(after, 'plain text')}, not {_KIND_NAMES.get(before, 'text')}"
    types = {old.attrs.get("type"), new.attrs.get("type")}
    if len(types) == 2 and ("file" in types and purpose == "enter" or types == {"password", "email"}):
        return "other-kind", "it takes another kind of input"
    return None


def _opens(element: Element) -> bool:
    return "aria-haspopup" in element.attrs


def _tone(element: Element) -> int:
    marks = " ".join([*stable_classes(element.attrs.get("class", "")), element.scope.partition(" ")[0]])
    found, known = set(tokens(marks)), vocabulary()
    return bool(found & known.good_tones) - bool(found & known.bad_tones)


def _other_tone(old: Element, new: Element) -> Found:
    if _tone(old) * _tone(new) < 0:
        return "opposite", "it is styled as an error, not a success" if _tone(new) < 0 else "it is styled as a success"
    return None


def _same_identity(old: Element, new: Element) -> bool:
    """Whether its author still calls it the same in the markup, or it still leads to the same place."""
    href = href_of(old).partition("?")[0]
    shared = set(idents_of(old)) & set(idents_of(new))
    return any(not any(map(str.isdigit, ident)) for ident in shared) or (
        len(href) > 1 and href == href_of(new).partition("?")[0]
    )


def _other_meaning(old: Element, new: Element, purpose: Purpose) -> Found:
    before, after = (words_of(side, label_of(side)) for side in (old, new))
    is_an_icon = not new.text and (new.interactive or new.role == "img")
    if tokens(before) == tokens(after) and (purpose != "see" or tokens(old.text) == tokens(new.text) or is_an_icon):
        return None
    changed = f'"{after}" is not "{before}"'
    if purpose == "click" and (follows_its_state(old, new) or only_counts_differ(old, new)):
        return None
    shown = [tokens(words_of(side, side.text)) for side in (old, new)]
    # It shows the same words, and tells a screen reader no more than those, or than how to use it.
    spoken = tokens(after.partition(": ")[0] if tokens(before) == shown[0] else after)
    if purpose == "click" and shown[0] == shown[1] == spoken != ():
        return None
    if reason := opposite(before, after):
        return "opposite", f"{changed}: {reason}"
    if reason := other_value(before, after):
        return "other-record", f"{changed}: {reason}"
    if purpose == "see":
        kept = tokens(old.text or before) in (
            tokens(new.text),
            tokens(new.own_text),
            tokens(after) if new.text or is_an_icon else (),
        )
        return None if kept or not before else ("other-words", f"{changed}, and its words are what the test checks")
    if old.text and tokens(old.text) == tokens(new.text) and not (old.name and new.name and old.text != old.name):
        return None
    if both_commit(old, new) and "new" not in tokens(after)[:1]:  # "New order" starts a form, and ends none
        return None
    same = _same_identity(old, new)
    if not same and kind_of(old) in ("field", "choice") and (word := _qualifier(before, after, new)):
        return "other-words", f'{changed}: "{word}" makes it another one'
    # The label of a field or of a plain link is no command, so with the same name or address it is only reworded.
    commands = kind_of(old) not in ("field", "choice") and not (href_of(old) and href_of(old) == href_of(new))
    reason = other_action(before, after) if commands or not same else None
    reason = reason or (None if same and not (commands and _leads_with_verb(before)) else other_object(before, after))
    return ("other-words", f"{changed}: {reason}") if reason else None


def selects_its_row(sighting: Sighting, new: Element) -> bool:
    """Whether a row's bare checkbox has been given a name such as "Select notes.txt"."""
    old = sighting.face or sighting.target
    is_bare = old.role == new.role == "checkbox" and old.name in ("", old.attrs.get("title")) and not old.column
    return is_bare and bool(sighting.key) and meaning(new.name)[:1] == ("choose",) and sighting.key[0] in new.name


def follows_its_state(old: Element, new: Element) -> bool:
    """Whether it only discloses, and its label says Expand or Collapse as it stands."""
    return "aria-expanded" in new.attrs and {*meaning(label_of(old))} ^ {*meaning(label_of(new))} in _DISCLOSING


def _qualifier(before: str, after: str, new: Element) -> str:
    """The word put in front of a field's whole label, as in Spare key, unless its section says that already."""
    old, words, known = tokens(before), tokens(after), vocabulary()
    front = words[-len(old) - 1 : -len(old)] if old and words[-len(old) :] == old else ()
    harmless = known.filler | known.light_verbs | {"search", "full", *meaning(new.section), *meaning(new.dialog)}
    return next(
        (word for word in front if known.concepts([word])[0] not in harmless and meaning(before) != meaning(after)), ""
    )


def _leads_with_verb(label: str) -> bool:
    known = vocabulary()
    return any(word in known.verbs and word not in known.light_verbs for word in meaning(label)[:1])


def _other_caption(sighting: Sighting, old: Element, new: Element) -> Found:
    before, after = name_of_value(old), name_of_value(new)
    if not before or not after or meaning(before) == meaning(after):
        return None
    changed = f'it stands under "{after}", not "{before}"'
    if old.column and new.column and other_value(old.column, new.column):
        return "other-record", changed
    if _same_identity(old, new):
        return None
    if opposite(before, after):
        return "opposite", changed
    # A caption with figures in it is usually the value before this one, and changes as freely.
    if any(map(str.isdigit, before)) and not old.column:
        return None
    qualified = vocabulary().qualifiers & ({*meaning(before)} ^ {*meaning(after)})
    if other_value(before, after) or other_object(before, after) or (qualified and likeness(before, after) > 0):
        return "other-words", changed
    if likeness(before, after) > 0 and any(
        was_there(sighting, after, text, bool(new.dialog)) for text in (True, False)
    ):
        return "taken", f"{changed}, and that was there before"
    return None


def _no_value(sighting: Sighting, old: Element, new: Element, page: Page, index: int) -> Found:
    """When a message or value goes, what came after it moves up under the same heading."""
    units = units_of(page)
    if old.tag not in ("div", "span", new.tag) and not new.own_text:
        inner = (i for i in page.descendants(units.head[index])[:50] if page.elements[i].tag == old.tag)
        if any(units.head[i] != units.head[index] for i in inner):
            return "other-kind", f"it holds a <{old.tag}> and more besides"
    if not old.own_text or _same_identity(old, new):
        return None
    if not (old.interactive or new.interactive) and any(
        page.elements[i].takes_text for i in page.descendants(index)[:50]
    ):
        return "other-kind", "it holds a field, and is not a value"
    if has_own_caption(old) or not new.text or tokens(new.text) == tokens(old.text) or old.role == new.role != "":
        return None
    if any(was_there(sighting, new.text, is_text, bool(new.dialog)) for is_text in (True, False)):
        return "taken", f'"{new.text}" was already there, beside it'
    return None


def _other_record(sighting: Sighting, old: Element, new: Element, page: Page, index: int, by_place: bool) -> Found:
    key = [cell for cell in sighting.key if cell not in (old.text, old.own_text) or not by_place]
    if key:
        texts = record_texts(units_of(page), index)
        missing = [cell for cell in key if not shows(cell, texts)]
        named = f" {' '.join(tokens(new.name))} "
        if missing and (new.record or not all(f" {' '.join(tokens(cell))} " in named for cell in missing)):
            where = f'belongs to "{new.record}"' if new.record else "stands outside the row or card"
            return "other-record", f'it {where}, not "{" | ".join(key)}"'
    places = [(old.section, new.section), (old.dialog, new.dialog)]
    if not by_place:
        places.append((old.record.partition(" | ")[0], new.record.partition(" | ")[0]))
    for before, after in places:
        if likeness(before, after) >= 0.4 and (other_value(before, after) or opposite(before, after)):
            return "other-record", f'it stands under "{after}", not "{before}"'
    # A dialog with no title is named after its first text, which may be its Close link.
    titled = all(meaning(name) not in ((), ("close",)) for name in (old.dialog, new.dialog))
    if titled and other_action(old.dialog, new.dialog):
        return "other-record", f'it is in the dialog "{new.dialog}", not "{old.dialog}"'
    return None


def _taken(sighting: Sighting, old: Element, new: Element, units: Units, index: int) -> Found:
    before, after = words_of(old, label_of(old)) or label_of(old), label_of(new)
    is_text = kind_of(new) == "text"
    if (
        after
        and tokens(after) in (tokens(before), tokens(label_of(old)))
        and is_text == (kind_of(old) == "text")
        and bool(old.dialog) == bool(new.dialog)
    ):
        return _twin(sighting, old, new)
    others = () if _same_identity(old, new) else sighting.context
    if any(_has_the_markup_of(other, new) and not _has_the_markup_of(other, old) for other in others):
        return "taken", "its markup is that of another control, which was already there"
    if not (before or after):
        return _twin(sighting, old, new)
    known = known_digests(sighting.known)
    times = known[digest(after, is_text, bool(new.dialog))]
    if not new.visible:
        times += known[digest(after, is_text, bool(new.dialog), False)]
    # A field may take over the words of the button beside it, or a button those of its field.
    namesakes = [kind_of(other) for other in sighting.context if tokens(label_of(other)) == tokens(after)]
    if times == 1 and namesakes and kind_of(new) not in namesakes and "field" in (*namesakes, kind_of(new)):
        return None
    # Where one stood and two stand now, one of the two is new.
    if (
        after
        and times
        and (times > 1 or not units.twins(index))
        and not (sighting.key and times > 1 and _kept(old, new))
    ):
        return "taken", f'"{after}" was already there, beside "{before}"'
    return None


def _has_the_markup_of(other: Element, element: Element) -> bool:
    """By its id or name or, where neither has any words, by its classes."""
    if other.label or element.label or idents_of(other):
        is_alike = label_of(other) in ("", label_of(element)) or not other.name
        return is_alike and not set(idents_of(other)).isdisjoint(idents_of(element))
    return bool(other.classes) and other.classes == element.classes and other.inner == element.inner[:60]


def _kept(old: Element, new: Element) -> bool:
    return meaning(label_of(old)) == meaning(label_of(new))


def _twin(sighting: Sighting, old: Element, new: Element) -> Found:
    """Whether it is one of the elements that had the same label all along."""
    label, idents = tokens(label_of(old)), set(idents_of(new))
    for twin in sighting.context if sighting.twins else []:
        if tokens(label_of(twin)) != label or kind_of(twin) != kind_of(old):
            continue
        if new.section and twin.section == new.section != old.section:
            return "other-record", f'it is the one under "{new.section}", not "{old.section}"'
        if not sighting.key and idents & set(idents_of(twin)) and not idents & set(idents_of(old)):
            return "taken", "it is another element with that label, which was already there"
    return None
