"""What stands between a test and its element, and which control may be pressed about it.

The words that decide come from the general skills in `skills/general/`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import msgspec

from ..matching.context import was_there
from ..matching.tones import tone_of
from ..matching.units import label_of
from ..matching.verdict import Sighting
from ..matching.vocabulary import tokens, vocabulary
from ..matching.words import is_destructive
from ..page.elements import Element, Page, shorten
from ..skills.baseline import Recording
from ..skills.files import digest
from ..skills.library import general_skills
from ..skills.schema import Skill

_POINTS_AT = ("aria-controls", "aria-owns", "popovertarget", "data-bs-target", "data-target", "href")
_TOGGLES = ("dropdown", "collapse", "tab", "pill")
_ACKNOWLEDGING = re.compile(r"close|dismiss|^ok|got it|underst|^.$")
_ASKS_CONSENT = re.compile(
    r"\b(?:us(?:e|es|ing|a|amos)|verwende[nt]|nutz[et]n?|utili[sz]\w+)\b[^.]{0,60}cookie|クッキーを使用"
)
_CONSENTING = re.compile(r"accept|agree|allow|^ok|got it|underst|acept|akzept|accepter")


def _general(does: str) -> list[Skill]:
    return [skill for skill in general_skills() if skill.steps[0].do == does]


def _mentions(text: str, phrases: list[str]) -> str:
    lowered = text.casefold().replace("’", "'")
    return next((p for p in phrases if re.search(rf"(?<![a-z]){re.escape(p)}s?(?![a-z])", lowered)), "")


def sign_of(element: Element) -> str:
    return digest(element.tag, element.attrs.get("class", ""), element.own_text, length=4)


def busy_signs(page: Page, recording: Recording | None = None) -> list[int]:
    """The elements that say that the page is still loading, other than those that said so when the step passed."""
    usual = recording.busy if recording else []
    words = re.compile(rf"(?<![a-z])(?:{'|'.join(_general('wait')[0].trigger.words)})(?![a-z])")

    def is_busy(element: Element) -> bool:
        if element.attrs.get("aria-busy") == "true" or element.role == "progressbar":
            return True
        text = element.own_text.lower() if len(element.own_text) < 40 and not element.interactive else ""
        marks = (
            ""
            if element.interactive or len(element.text) > 40
            else element.attrs.get("class", "") + " " + element.attrs.get("id", "")
        )
        trails_off = text.endswith(("…", "...")) and re.match(r"\w+ing\b", text)
        return bool(trails_off or words.search(f"{marks.lower()} {text}"))

    return [
        index
        for index, element in enumerate(page.elements)
        if element.visible and is_busy(element) and sign_of(element) not in usual
    ]


class Layer(msgspec.Struct, frozen=True):
    """What lies over an element."""

    members: list[int]
    title: str
    buttons: Sequence[int] = ()  # those that may be pressed to close it, the best first
    reason: str = ""  # otherwise, why not


def layer_over(page: Page, cover: int, target: int | None, *, may_be_a_reply: bool) -> Layer:
    """`may_be_a_reply` says that the test has pressed something, which this layer could be the answer to."""
    apart = [at for at in (cover, *page.ancestors(cover)) if target is None or not page.contains(at, target)]
    floating = [at for at in apart if page.elements[at].fixed or page.elements[at].is_dialog]
    top = (floating or apart or [cover])[-1]
    members = [top, *page.descendants(top)]
    # A bare backdrop belongs to the dialog or banner that floats above it.
    if not page.elements[top].text:
        others = (i for i, e in enumerate(page.elements) if e.visible and e.text and (e.is_dialog or e.fixed))
        above = [i for i in others if target is None or not page.contains(i, target)]
        dialogs = [i for i in above if page.elements[i].is_dialog] or [i for i in above if i > top]
        members += [dialogs[-1], *page.descendants(dialogs[-1])] if dialogs else []
    shown = [page.elements[at] for at in members if page.elements[at].visible]
    text = " ".join(f"{element.own_text} {element.attrs.get('aria-label', '')}" for element in shown)
    title = shorten(next((e.dialog for e in shown if e.dialog), "") or " ".join(text.split()) or shown[0].markup(), 50)
    buttons = {" ".join(tokens(label_of(page.elements[at]))): at for at in members if _is_pressable(page.elements[at])}
    reason = "it is no cookie banner or promotion"
    for skill in _general("dismiss"):
        if not _mentions(text, skill.trigger.words):
            continue
        forbidden = _mentions(text, skill.constraints.never)
        is_cookie = "cookie" in skill.trigger.words
        is_red = any(tone_of(page, at) == "an error" for at in members if _is_plain_text(page.elements[at]))
        is_alert = is_red or (not is_cookie and any(element.role in ("alertdialog", "alert") for element in shown))
        # A cookie banner that cites terms may still be declined. It is never accepted.
        may_decline = is_cookie and forbidden in ("terms", "agreement") and not is_alert
        # A report of a failure has Close or OK too, in words that no list holds. So those need more evidence.
        prose = " ".join(element.own_text for element in shown if not element.interactive).casefold()
        is_plain = not may_be_a_reply and vocabulary().negations.isdisjoint(tokens(prose))
        may_acknowledge = bool(_ASKS_CONSENT.search(prose)) if is_cookie else is_plain
        offered = [(label, at) for label in skill.steps[0].prefer if (at := buttons.get(" ".join(tokens(label))))]
        may_acknowledge |= any(not _ACKNOWLEDGING.search(label) for label, _ in offered)
        allowed = [
            at
            for label, at in offered
            if (not (forbidden or is_alert) or (may_decline and not _CONSENTING.search(label) and len(label) > 1))
            and (may_acknowledge or not _ACKNOWLEDGING.search(label))
        ]
        reason = f'it says "{forbidden}"' if forbidden else "it is an alert" if is_alert else "it has no plain way out"
        return Layer(
            members, title, allowed, reason if not offered or forbidden or is_alert else "it may report a failure"
        )
    return Layer(members, title, (), reason)


def _is_plain_text(element: Element) -> bool:
    return element.visible and bool(element.own_text) and not element.interactive


def _is_pressable(element: Element) -> bool:
    leaves = element.attrs.get("href", "#")[:1] != "#" and not element.attrs["href"].startswith("javascript:")
    return element.visible and element.interactive and not (element.disabled or element.takes_text or leaves)


def discloses(element: Element) -> bool:
    """Whether pressing it only shows more, by its own account."""
    attrs, skill = element.attrs, _general("reveal")[0]
    if not element.visible or element.disabled or attrs.get("type") == "submit" or element.takes_text:
        return False
    if is_destructive(label_of(element)) or _mentions(label_of(element), skill.constraints.never):
        return False
    if "true" in (attrs.get("aria-expanded"), attrs.get("aria-selected")) or attrs.get("aria-haspopup") == "dialog":
        return False
    return (
        element.tag == "summary"
        or element.role == "tab"
        or attrs.get("aria-expanded") == "false"
        or attrs.get("aria-haspopup") in ("true", "menu")
        or "popovertarget" in attrs
        or attrs.get("data-toggle", attrs.get("data-bs-toggle")) in _TOGGLES
        or any(name.endswith(word) for name in element.classes for word in skill.trigger.words)
    )


def opener_of(page: Page, index: int) -> int | None:
    """The control that opens the outermost closed part around a hidden element."""
    elements = page.elements
    line = [index, *page.ancestors(index)]
    closed = [at for at in line if not elements[at].visible or elements[at].tag == "details"]
    ids = {elements[at].attrs["id"] for at in closed if "id" in elements[at].attrs}
    labellers = {name for at in closed for name in elements[at].attrs.get("aria-labelledby", "").split()}
    controls = [
        at for at, element in enumerate(elements) if element.attrs.get("id") in labellers or _points_at(element) & ids
    ]
    # Scripts tie the two by a shared value: data-panel="notes" and data-panel-toggle="notes".
    marks = [(key, value) for at in closed for key, value in elements[at].attrs.items() if key.startswith("data-")]
    controls += [at for at, element in enumerate(elements) if element.interactive and _shares_a_mark(element, marks)]
    for at in reversed(line):
        if elements[at].tag == "details" and "open" not in elements[at].attrs:
            controls += [child for child in page.children[at] if elements[child].tag == "summary"]
    if found := next((at for at in controls if discloses(elements[at])), None):
        return found
    # With nothing to tie them, the opener is the nearest one in front, in the smallest part that holds both.
    for holder in [at for at in line if elements[at].visible][:2]:
        near = [at for at in page.descendants(holder) if discloses(elements[at]) and not _opens_another(page, at, ids)]
        if before := [at for at in near if at < index and elements[at].role != "tab"]:
            return before[-1] if len(page.descendants(holder)) < 150 else None
    return None


def _points_at(element: Element) -> set[str]:
    return {name.lstrip("#") for key in _POINTS_AT for name in element.attrs.get(key, "").split()} - {""}


def _shares_a_mark(control: Element, marks: list[tuple[str, str]]) -> bool:
    named = ((key, value) for key, value in marks if value not in ("", "true", "false"))
    return any(own.startswith(key) and control.attrs[own] == value for key, value in named for own in control.attrs)


def _opens_another(page: Page, control: int, ids: set[str]) -> bool:
    element = page.elements[control]
    return element.tag == "summary" or ("aria-controls" in element.attrs and not _points_at(element) & ids)


def hover_holder(page: Page, index: int) -> int | None:
    """The row, card or menu item whose hover may show this hidden element."""
    line = [index, *page.ancestors(index)]
    if any(page.elements[at].is_dialog and not page.elements[at].visible for at in line):
        return None
    shown = [at for at in line if page.elements[at].visible and page.elements[at].text]
    return shown[0] if shown and len(page.descendants(shown[0])) < 80 else None


def new_disclosers(page: Page, sighting: Sighting) -> Iterator[int]:
    """Closed menus, tabs and sections that were not there before, nearest to the element's old place first."""
    x, y = sighting.target.box[:2]
    modal = page.open_dialog if sighting.target.dialog else None
    fresh = [
        (abs(element.box[0] - x) / 3 + abs(element.box[1] - y), index)
        for index, element in enumerate(page.elements)
        if discloses(element)
        and element.role != "combobox"
        and not was_there(sighting, label_of(element), False, bool(element.dialog))
        and (modal is None or page.contains(modal, index))
        and (not sighting.key or not element.record or sighting.key[0] in element.record)
    ]
    yield from (index for _, index in sorted(fresh))


def label_for(page: Page, index: int) -> int | None:
    """The visible label of a checkbox or radio button."""
    box = page.elements[index]
    if box.tag != "input" or box.attrs.get("type") not in ("checkbox", "radio"):
        return None
    for at, label in enumerate(page.elements):
        tied = page.contains(at, index) or label.attrs.get("for", "\0") == box.attrs.get("id")
        if label.tag == "label" and label.visible and tied:
            return at
    return None
