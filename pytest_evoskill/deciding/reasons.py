"""What shows that a control is the one that the test means. The same id or place does not: a swap keeps both."""

from __future__ import annotations

import re

from msgspec.structs import replace

from ..matching.cold import words_around
from ..matching.demands import final_words, says
from ..matching.guards import follows_its_state, selects_its_row
from ..matching.names import telling_words
from ..matching.parts import marks_of, parts_in
from ..matching.traits import both_commit, href_of, idents_of, name_of_value, traits_of
from ..matching.units import is_control, kind_of, label_of, words_of
from ..matching.vocabulary import tokens, vocabulary
from ..matching.wording import icon_of, only_counts_differ, other_unit, same_picture, says_the_same, swaps_a_short_word
from ..matching.words import conflict, is_destructive, markup_meaning, meaning
from ..page.elements import Element
from ..page.scenes import route_of
from ..page.stability import is_generated
from .facts import Facts
from .obstacles import discloses
from .step import element_name

DISCLOSES = "it only shows more, as the original did"
_TOOLTIPS = ("aria-label", "title", "data-tooltip", "data-original-title", "data-bs-title")


def reason_for(facts: Facts) -> str:
    """In words; nothing if there is none."""
    if is_approved(facts):
        return "a promoted skill names these words"
    # A model may be wrong, or obey the page. So its word is never enough for something to be pressed.
    if facts.proposal.is_vouched_for and facts.face.takes_text and facts.step.purpose == "enter":
        return "a language model says that its label means the same"
    if facts.recording is None:
        return _with_nothing_recorded(facts)
    if facts.is_value:
        return "it has the same caption"
    recorded = facts.recording.sighting
    if facts.recording.layout and not recorded.twins and not facts.is_field:
        return "it has the same place in its list"  # and its words are data
    if _lost_its_icon(facts):
        return ""
    olds = [look.face or look.target for look in facts.looks]
    return next(filter(None, (_against(facts, old) for old in olds)), "") or _only_discloses(facts)


def _lost_its_icon(facts: Facts) -> bool:
    """The test aimed at a picture beside some words that were no button, so the picture was the control."""
    assert facts.sighting is not None
    target, face = facts.sighting.target, facts.sighting.face
    is_apart = facts.step.acts and face is not None and bool(face.text) and not (target.text or is_control(face))
    return is_apart and bool(icon_of(target)) and set(icon_of(target)).isdisjoint(icon_of(facts.face))


def is_approved(facts: Facts) -> bool:
    """Whether a promoted skill for this element says that it has these words now."""
    fit = facts.proposal.fit
    if fit is None or fit.skill.status != "promoted" or not fit.allows(facts.face):
        return False
    if fit.reach == "domain":
        before, after = (
            final_words(locator)[-1:] for locator in (facts.step.locator, facts.proposal.locator or facts.step.locator)
        )
        if not (facts.step.acts and before and after and before != after):
            return False
        old = label_of(facts.looks[0].face or facts.looks[0].target) if facts.looks else before[0]
        renamed = re.sub(re.escape(before[0]), lambda _: after[0], old, flags=re.IGNORECASE)
        return says_the_same(renamed, label_of(facts.face), facts.context)
    names = (
        name.split(" in ")[0]
        for name in (fit.skill.trigger.element, element_name(facts.memory.stored or facts.recording))
    )
    return bool(fit.skill.constraints.label) and (len(set(names)) == 1 or facts.recording is None)


def _shown(element: Element) -> str:
    """The words that a person sees on it."""
    words = words_of(element, element.attrs.get("value", "") if element.tag == "input" else element.text)
    return words if any(map(str.isalnum, words)) else ""


def _against(facts: Facts, old: Element) -> str:
    new = facts.face
    if other_unit(label_of(old), label_of(new)):
        return ""
    # "Delete" may have become "Delete Ada" in Ada's row, but not "Delete account" under the heading Account.
    record = {word for cell in new.record.split(" | ") if cell != new.text for word in meaning(cell)}
    context = (
        record if is_destructive(label_of(new)) and len(label_of(new)) > len(label_of(old)) else facts.context
    ).union(*idents_of(old), meaning(old.section), meaning(old.dialog))
    if _selects_its_row(facts):
        return "it selects the same row"
    if facts.is_field or kind_of(old) in ("field", "choice"):
        return _same_field(facts, old, context)
    if _same_words(old, new, context) or follows_its_state(old, new) or only_counts_differ(old, new):
        return "it says the same"
    if _repeats_its_menu(facts, old):
        return "it says the same, with the word of the menu that it is in"
    if both_commit(old, new):
        return "it completes the same form"
    if href_of(new) and _is_alone_with(facts, "href") and _leads_to_the_same(facts, old):
        return "it leads to the same place"
    if _submits(old) and _submits(old) == _submits(new) and _is_alone_with(facts, "name", "value"):
        return "it submits the same name"
    return "" if _shown(old) and _shown(new) else _same_icon(old, new, context)


def explains_other_words(facts: Facts, old: Element) -> bool:
    return is_approved(facts) or _repeats_its_menu(facts, old)


def _selects_its_row(facts: Facts) -> bool:
    behaviour = facts.recording and facts.recording.behaviour
    wrote = behaviour and any(request.writes for request in behaviour.requests or ())
    return facts.sighting is not None and selects_its_row(facts.sighting, facts.face) and not wrote


def _repeats_its_menu(facts: Facts, old: Element) -> bool:
    """As Folder in the menu New, and New Folder, do."""
    opener = [
        word for locator in facts.memory.pressed[:1] for words in final_words(locator)[-1:] for word in tokens(words)
    ]
    labels = sorted((list(tokens(label_of(side))) for side in (old, facts.face)), key=len)
    return facts.face.role == "menuitem" and bool(opener) and labels[1] in (opener + labels[0], labels[0] + opener)


def _same_field(facts: Facts, old: Element, context: frozenset[str] | set[str]) -> str:
    new = facts.face
    if not old.name:  # its first label may say what its markup did
        context = {*context, *traits_of(old, False).hints, "input"}
    labels = [
        [words_of(field, words) for words in (label_of(field), field.attrs.get("placeholder", ""), field.text)]
        for field in (old, new)
    ]
    # A placeholder stands for the label only where one of the two has no other.
    is_labelled = all(label not in ("", placeholder, text) for label, placeholder, text in labels)
    pairs = [(labels[0][0], labels[1][0])] if is_labelled else [(a, b) for a in labels[0] for b in labels[1]]
    if any(says_the_same(before, after, context) for before, after in pairs):
        return "it has the same label"
    names = [
        markup_meaning(name) if not is_generated(name := field.attrs.get("name", "")) else () for field in (old, new)
    ]
    # The name stays when a switch comes to mean the reverse, or a field to ask for another unit.
    same_value = kind_of(new) != "toggle" or (old.attrs.get("value") == new.attrs.get("value") and not is_labelled)
    same_value &= not swaps_a_short_word(labels[0][0], labels[1][0])
    if names[0] and names[0] == names[1] and same_value and _is_alone_with(facts, "name", "value"):
        return "its value is sent under the same name"
    if old.name and old.name != old.attrs.get("placeholder"):
        return ""
    # A figure as a placeholder is an example of the value, and names nothing.
    old = old if any(map(str.isalpha, old.name)) else replace(old, name="")
    # A field with no label of its own goes by the text before it, which may be anything.
    if facts.sighting and facts.sighting.key:
        return "it is the field of the same row"
    is_only = not any(e.visible and kind_of(e) == kind_of(new) and e.dialog == new.dialog and at not in facts.own
                      for at, e in enumerate(facts.page.elements))  # fmt: skip
    is_only &= not new.name or new.name == new.attrs.get("placeholder") or new.caption == old.caption
    return "it had no label, and there is no other" if not old.name and (is_only or not label_of(old)) else ""


def _same_words(old: Element, new: Element, context: frozenset[str] | set[str]) -> bool:
    before, after = _shown(old), _shown(new)
    if before and (old.text, old.name) == (new.text, new.name) and old.tag != "input":
        return True
    if before and after:
        # A tooltip that was there all along says nothing about words that changed under it.
        fresh = (new.attrs.get(name, "") for name in _TOOLTIPS if new.attrs.get(name) != old.attrs.get(name))
        return any(says_the_same(before, words, context) for words in (after, *fresh))
    named = any(says_the_same(label_of(old), words, context) for words in traits_of(new, False).aliases)
    named = named or any(says_the_same(words, label_of(new), context) for words in traits_of(old, False).aliases)
    pictures = " ".join(icon_of(old)), " ".join(icon_of(new))
    return named and not (not (before or after) and all(pictures) and conflict(*pictures))


def _same_icon(old: Element, new: Element, context: frozenset[str] | set[str]) -> str:
    names = [label if any(map(str.isalnum, label := words_of(side, label_of(side)))) else "" for side in (old, new)]
    same = same_picture(old, new)
    if same:
        is_titled = any(name in old.attrs for name in _TOOLTIPS)  # else its name is only that of its picture
        return "" if all(names) and is_titled and not icon_of(new) else "it shows the same picture"
    pairs = ((" ".join(icon_of(old)), names[1]), (names[0] or label_of(old), " ".join(icon_of(new))))
    if not all(names) and any(says_the_same(before, after, context) for before, after in pairs):
        return "its words and its picture say the same"
    if not (label_of(old) or icon_of(old) or old.picture):
        said = set(meaning(label_of(new))).union(icon_of(new))
        before = traits_of(old, False).hints | context
        if said <= before and vocabulary().verbs.isdisjoint(traits_of(new, False).hints - before - {"view", "open"}):
            return "it had no words, and says no more than its markup did"
    return ""


def _leads_to_the_same(facts: Facts, old: Element) -> bool:
    behaviour, href = facts.recording and facts.recording.behaviour, href_of(facts.face)
    wrote = not behaviour or behaviour.requests is None or any(request.writes for request in behaviour.requests)
    led_there = (
        behaviour and not wrote and not href_of(old) and behaviour.url == route_of(href) and ":id" not in behaviour.url
    )
    return href == href_of(old) or bool(led_there)


def _submits(element: Element) -> tuple[str, str] | None:
    return (element.attrs["name"], element.attrs.get("value", "")) if "name" in element.attrs else None


def _is_alone_with(facts: Facts, *attributes: str) -> bool:
    """Whether no control with other words has these attributes too."""
    new = facts.face
    return not any(
        other.interactive
        and other.visible
        and all(other.attrs.get(name) == new.attrs.get(name) for name in attributes)
        and tokens(label_of(other)) not in (tokens(label_of(new)), ())
        for other in facts.page.elements
    )


def _only_discloses(facts: Facts) -> str:
    assert facts.recording is not None
    behaviour, old = facts.recording.behaviour, facts.recording.sighting.face or facts.recording.sighting.target
    if not (facts.step.acts and behaviour and discloses(facts.page.elements[facts.units.actor(facts.index)])):
        return ""
    wrote = any(request.writes for request in behaviour.requests or ())
    only_showed = not wrote and not {"navigation", "error"} & set(behaviour.effects)
    return DISCLOSES if only_showed and (behaviour.opened or not _shown(old)) else ""


def _with_nothing_recorded(facts: Facts) -> str:
    """The locator is all that is known of the element, so the element must say what the locator does."""
    step, face = facts.step, facts.face
    if words := final_words(step.locator)[-1:]:
        kept = facts.proposal.locator == step.locator or not step.acts
        holds = kept and any(says(facts.page.elements[at], words[0]) for at in facts.own)
        said = (
            label_of(face),
            _shown(face),
            *traits_of(face, False).aliases[: 0 if _shown(face) else None],
            face.attrs.get("placeholder", ""),
        )
        same = any(says_the_same(words[0], label, facts.context) or _is_transposed(words[0], label) for label in said)
        return "it says what the locator says" if holds or same or _asks_the_same(facts) else ""
    if facts.proposal.locator == step.locator or _asks_the_same(facts):
        return "the locator's own last part still finds it"
    names = [part for part in parts_in(step.locator) if part.where == "self" and part.value]
    marks = [mark for at in facts.own for mark in marks_of(facts.page.elements[at])]
    if step.purpose != "click" and any(part.is_respelled_as(*mark) for part in names for mark in marks):
        return "it has the locator's name in another spelling"
    wanted = [word for part in names for word in telling_words(part.value)] or telling_words(step.name)
    said = (
        *meaning(name_of_value(face) if facts.is_value else label_of(face)),
        *icon_of(face),
        *meaning(face.attrs.get("placeholder", "")),
    )
    echoed = [word for word in wanted if any(_is_echo(word, other) for other in said)]
    around = words_around(facts.page, facts.index) if step.purpose != "click" else facts.context
    whole = all(
        word in echoed or word in around or word.isdigit() or word in vocabulary().light_verbs for word in wanted
    )
    return (
        "it says what the locator's name says"
        if echoed and whole and not conflict(" ".join(wanted), " ".join(said))
        else ""
    )


def _asks_the_same(facts: Facts) -> bool:
    """Whether the repair only changes the way to the element, and asks the same of the element itself."""
    old, new = ({part[2:5] for part in parts_in(locator) if part.where == "self"}
                for locator in (facts.step.locator, facts.proposal.locator or facts.step.locator))  # fmt: skip
    own = [part for part in parts_in(facts.step.locator) if part.where == "self"]
    if final_words(facts.step.locator):
        return old == new and facts.step.locator.links[-1] == (facts.proposal.locator or facts.step.locator).links[-1]
    holds = all(part.is_true_of(facts.element) for part in own)
    return holds and (bool(own) or facts.step.purpose != "click")


def _is_echo(word: str, other: str) -> bool:
    return word == other or other in vocabulary().related.get(word, ()) or _is_transposed(word, other)


def _is_transposed(typed: str, real: str) -> bool:
    """Two letters swapped are a slip. One more or less may be another word, or another person."""
    one, other = typed.casefold(), real.casefold()
    apart = [at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b]
    is_swap = len(apart) == 2 and apart[1] - apart[0] == 1 and sorted(one) == sorted(other)
    return is_swap and len(one) >= 5 and one[apart[0] : apart[1] + 1].isalpha()
