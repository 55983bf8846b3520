"""Find what a locator meant when nothing was recorded, from its own words alone.

There is no old page to say what else was always there, so the bar is high: every word of the locator must be
accounted for, and exactly one element may fit. Anything less is only a suggestion.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

import msgspec

from ..page.elements import TEST_ID_ATTRIBUTES, Element, Page
from ..page.locators import Link, Locator
from ..page.query import try_find
from ..page.stability import is_numbered
from ..page.syntax import attribute_of, is_position, path_of
from .demands import final_links, final_words, parts_of, words_in
from .names import telling_words
from .parts import parts_in
from .relax import Relaxed, is_slip, relaxations
from .traits import traits_of
from .units import kind_of, label_of, units_of
from .verdict import Candidate, Purpose, Verdict
from .vocabulary import tokens, vocabulary
from .words import conflict, is_destructive, likeness, meaning

_CERTAIN, _LIKELY, _HINT = 0.97, 0.9, 0.6
_KINDS = {"heading": ("text",), "button": ("press", "toggle", "choice"), "input": ("field", "toggle", "press")}
_NAMES = ("id", "class", "name", "href", *TEST_ID_ATTRIBUTES)


class Guess(msgspec.Struct, frozen=True):
    verdict: Verdict
    targets: list[int]


def guess(page: Page, locator: Locator, root: int | None, purpose: Purpose, is_list: bool, name: str = "") -> Guess:
    """`name` is what the source calls the locator."""
    if relaxed := _by_relaxing(page, locator, root, purpose, is_list):
        how = f"without {', '.join(relaxed.lost)}" if relaxed.lost else "with one spelling or step changed"
        pick = Candidate(relaxed.found[0], _LIKELY if relaxed.lost else _CERTAIN)
        why = [f"nothing was recorded; {how}, the locator finds just this: {relaxed.locator}"]
        return Guess(Verdict(pick, [pick], 1 - pick.probability, why=why), relaxed.found)
    ranked = _by_words(page, locator, root, purpose, name)
    best = ranked[0] if ranked else None
    alone = best is not None and (len(ranked) == 1 or ranked[1].probability < min(best.probability, _LIKELY))
    if best and alone and best.probability >= _LIKELY and not is_list:
        why = ["nothing was recorded; it is the only element that says what the locator says"]
        return Guess(Verdict(best, ranked, 1 - best.probability, why=why), [best.index])
    return Guess(Verdict(None, ranked, 1.0, why=["nothing was recorded, and no one element says what it says"]), [])


def _fits(element: Element, purpose: Purpose, locator: Locator) -> bool:
    """Whether it is the kind of thing that the step needs, and that the locator's role or tag asks for."""
    kind, last = kind_of(element), final_links(locator)[0]
    asked = last.value if last.kind == "role" else path.steps[-1].tag if (path := path_of(last)) else ""
    if kind not in _KINDS.get("heading" if re.fullmatch(r"h\d", asked) else asked, (kind,)):
        return False
    return kind in ("field", "choice") if purpose == "enter" else kind != "text" if purpose == "click" else True


def _by_relaxing(page: Page, locator: Locator, root: int | None, purpose: Purpose, is_list: bool) -> Relaxed | None:
    units, words = units_of(page), final_words(locator)
    sound: list[Relaxed] = []
    for relaxed in relaxations(page, locator, root):
        found = [index for index in relaxed.found if page.elements[index].visible]
        if not found or (len(found) > 1 and not is_list) or (sound and len(relaxed.lost) > len(sound[0].lost)):
            continue
        face = units.face(units.actor(found[0]))
        # A name matches by substring, so in another role "Delete" would find "Delete account".
        swapped_role = (
            final_links(relaxed.locator)[0].value != final_links(locator)[0].value
            and final_links(locator)[0].kind == "role"
        )
        if swapped_role and tokens(words[0]) != tokens(label_of(face)):
            continue
        around = words_around(page, found[0])
        unexplained = [word for name in relaxed.lost for word in telling_words(name) if not _is_echoed(word, around)]
        own = {value for _, value in filter(None, map(attribute_of, parts_of(final_links(locator)[0], last_only=True)))}
        # Next to the element's own words, a class of its own adds nothing.
        excused = (bool(words) and set(relaxed.lost) <= own) or _only_lost_outer_classes(locator, relaxed)
        if _fits(face, purpose, locator) and (excused or not unexplained) and _is_specific(relaxed, face, locator):
            sound.append(relaxed._replace(found=found))
    agree = len({tuple(units.head[index] for index in relaxed.found) for relaxed in sound}) == 1
    return sound[0] if agree else None


def _is_specific(relaxed: Relaxed, face: Element, broken: Locator) -> bool:
    """Whether what is left still names the element, and does not just find the only one of its tag."""
    parts = parts_of(final_links(relaxed.locator)[0], last_only=True)
    if final_words(relaxed.locator):
        return True
    # A copied path that is made to skip a wrapper finds something on most pages, and a bare tag does on all.
    if (
        (parts and all(map(is_position, parts)) and _is_copied(broken))
        or relaxed.locator.links[0].value.isalpha()
        and len(relaxed.locator) == 1
        and relaxed.lost
    ):
        return False
    if not relaxed.lost:
        return True
    kept_own = parts == parts_of(final_links(broken)[0], last_only=True)
    if any(map(is_position, parts)) and kind_of(face) != "text":
        return False
    return not is_destructive(label_of(face)) and (
        kept_own or any(map(telling_words, filter(None, map(_value, parts))))
    )


def _is_copied(locator: Locator) -> bool:
    return sum(map(is_position, parts_of(final_links(locator)[0]))) > 1


def _only_lost_outer_classes(broken: Locator, relaxed: Relaxed) -> bool:
    """Its own id or name still finds it, and a wrapper's class added nothing to that."""
    parts = parts_in(broken)
    is_named = any(
        part.where == "self" and part.attribute in ("id", "name") and not is_numbered(part.value) for part in parts
    )
    outer = {
        part.value
        for part in parts
        if part.where == "around" and part.kind == "name" and part.attribute == "class" and not part.qualifies
    }
    return is_named and set(relaxed.lost) <= outer


def _value(part: str) -> str:
    name, value = attribute_of(part) or ("", "")
    return value if name in _NAMES else ""


def _is_echoed(word: str, around: set[str]) -> bool:
    return word in around or not vocabulary().related.get(word, set()).isdisjoint(around)


def words_around(page: Page, index: int) -> set[str]:
    element = page.elements[index]
    texts = [element.name, element.text, element.caption, element.section, element.dialog, element.column]
    texts += [page.heading, page.url, element.record]
    for at in (index, *page.ancestors(index)):
        texts += [value for name, value in page.elements[at].attrs.items() if name in (*_NAMES, "role", "type")]
        texts.append(page.elements[at].tag)
    return {word for text in texts for word in meaning(text)}


def _by_words(page: Page, locator: Locator, root: int | None, purpose: Purpose, source_name: str) -> list[Candidate]:
    last, labels = final_links(locator), final_words(locator)
    names = [last[0].value] if last[0].kind == "test_id" else list(map(_value, parts_of(last[0], last_only=True)))
    wanted = [word for name in names for word in telling_words(name)]
    path = path_of(last[0])
    tag = path.steps[-1].tag if path else ""
    # A copied path says nothing itself, so the name that the test gave it speaks in its place.
    is_mute = not (labels or wanted or any(name not in ("", *_NAMES, "type") for name in _attribute_names(last[0])))
    scope, lost = _scope(page, locator, root)
    units = units_of(page)
    ranked = []
    for head, face in zip(units.heads, units.faces, strict=True):
        if not (face.visible and _fits(face, purpose, locator)) or (
            scope and not any(page.contains(at, head) for at in scope)
        ):
            continue
        if labels:
            score = _label_score(labels[-1], page, face, purpose)
        elif is_mute and purpose != "see" and tag in (face.tag, "a" * (face.tag == "button")):
            score = min(_name_score(telling_words(source_name), page, face, purpose), _LIKELY)
            score = min(score, _HINT) if is_destructive(label_of(face)) else score
        else:
            score = _name_score(wanted, page, face, purpose)
        if score >= _LIKELY and (lost is None or not set(lost) <= words_around(page, head)):
            score = _HINT + 0.1
        if score > 0.25:
            ranked.append(Candidate(head, round(score, 2)))
    return sorted(ranked, key=lambda candidate: -candidate.probability)[:5]


def _attribute_names(link: Link) -> list[str]:
    return [name for name, _ in filter(None, map(attribute_of, parts_of(link, last_only=True)))]


def _scope(page: Page, locator: Locator, root: int | None) -> tuple[list[int], list[str] | None]:
    """The elements that the locator's beginning still finds, and the words of the part that finds nothing.

    The words are None where that part says which record is meant.
    """
    last = final_links(locator)
    before = list(locator.links[: -len(last)])
    path = path_of(last[0])
    if path and len(path.steps) > 1 and path.steps[0].tag != ".":
        if re.search(r"::|\.\.|[+~]", "".join(step.joint + step.tag for step in path.steps)):
            return [], None
        before.append(path._replace(steps=path.steps[:-1], position="").link(last[0]))
    reach = next(n for n in range(len(before), -1, -1) if not n or try_find(page, Locator(tuple(before[:n])), root))
    dead = before[reach:]
    scope = try_find(page, Locator(tuple(before[:reach])), root)
    attributes = [attribute_of(part) or ("", "") for link in dead for part in parts_of(link)]
    if any(words_in(link) or link.kind == "nth" for link in dead) or any(
        name not in ("", *_NAMES) for name, _ in attributes
    ):
        return scope, None
    names = [value for _, value in attributes] + [link.value for link in dead if link.kind == "test_id"]
    return scope, [word for name in names for word in telling_words(name)]


def _label_score(wanted: str, page: Page, face: Element, purpose: Purpose) -> float:
    label = label_of(face)
    aliases = traits_of(face, by_place=False).aliases
    if any(tokens(alias) == tokens(wanted) for alias in aliases) and (
        face.text or face.interactive or face.tag == "img"
    ):
        return _CERTAIN
    if purpose in ("see", "read") and kind_of(face) not in ("field", "choice"):
        return _HINT * likeness(wanted, label)  # its words are what the test checks
    if is_slip(wanted, label):
        return _LIKELY
    if conflict(wanted, label):
        return 0.5 * _HINT * likeness(wanted, label)
    before, now = meaning(wanted), meaning(label)
    is_shortened = bool(now) and before[: len(now)] == now and not is_destructive(wanted)
    # One word is enough only for the button that sends the page's only form.
    sure_enough = len(now) >= 3 or [e.path for e in page.elements if e.visible and _submits(e)] == [face.path]
    if set(before) == set(now) or _says_no_more(before, now, page, face) or (is_shortened and sure_enough):
        return _LIKELY
    return _HINT * likeness(wanted, label)


def _submits(element: Element) -> bool:
    return element.attrs.get("type") == "submit" or (element.tag == "button" and "type" not in element.attrs)


def _says_no_more(wanted: Iterable[str], said: Iterable[str], page: Page, face: Element) -> bool:
    """On the page of an order, "Print order" says no more than "Print", nor "order status" than "Status"."""
    one, other = set(wanted), set(said)
    nested = bool(one and other) and (one < other or other < one)
    return nested and one ^ other <= set(meaning(page.heading)) and not is_destructive(label_of(face))


def _name_score(wanted: list[str], page: Page, face: Element, purpose: Purpose) -> float:
    if not wanted:
        return 0.0
    is_value = purpose == "read" and kind_of(face) == "text"
    traits = traits_of(face, by_place=is_value)
    phrase = " ".join(wanted)
    contradicts = kind_of(face) == "press" and bool(conflict(phrase, traits.label))
    if any(set(ident) - vocabulary().layout == set(wanted) for ident in traits.idents):
        return _HINT if contradicts else _CERTAIN
    if purpose != "see" and (face.text or not is_value):
        names = [traits.label, *[face.attrs.get("placeholder", "")] * (not is_value)]
        said = [{word for word in meaning(name) if word not in vocabulary().layout} for name in names]
        if set(wanted) in said:
            return _LIKELY + 0.03
        if _says_no_more(wanted, said[0], page, face):
            return _LIKELY
    if not contradicts and any(telling_words(name) == wanted for name in face.classes):
        return _LIKELY
    return _HINT * max(likeness(phrase, text) for text in (traits.label, *map(" ".join, traits.idents)))
