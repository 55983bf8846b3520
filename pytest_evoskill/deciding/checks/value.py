"""A value keeps its caption, unit and tone, and a list its kind of item. What a value is, the test judges."""

from __future__ import annotations

import re

from ...matching.context import was_there
from ...matching.lists import cells_of
from ...matching.tones import error_messages, tone_of
from ...matching.traits import given_name, has_own_caption, name_of_value
from ...matching.verdict import Sighting
from ...matching.wording import other_unit, says_the_same
from ...matching.words import meaning
from ...page.elements import shorten
from ..facts import Facts
from ..step import Diagnosis

_LEADING_CAPTION = re.compile(r"([^\d:：]{2,40})[:：]\s*\S")
_SENTENCE = re.compile(r"[.!?。！？…]$|\d|‹")


def check(facts: Facts) -> Diagnosis | None:
    if facts.step.acts:
        return None
    if error := _new_error(facts):
        return Diagnosis("behaviour-changed", f'the page now shows the error "{shorten(error, 60)}"')
    if facts.recording is None:
        return None
    wrong = _other_tone(facts) or _other_items(facts)
    if facts.is_value and not wrong:
        changes = [_other_caption(facts, look) or _other_unit(facts, look) for look in facts.looks]
        wrong = changes[0] if all(changes) else ""
    return Diagnosis("behaviour-changed", f"{facts.face.describe()} {wrong}") if wrong else None


def _new_error(facts: Facts) -> str:
    """What stands beside an error may be stale, or a stand-in. A test that is about an error has caused it."""
    page, recording = facts.page, facts.recording
    if recording and recording.key.test and not recording.is_healed:
        is_expected = recording.had_errors or recording.tone == "an error"
    else:
        is_expected = bool(facts.memory.pressed)
    if is_expected:
        return ""
    errors = [at for at in error_messages(page) if page.elements[at].role == "alert"]
    if any(page.contains(at, facts.index) or page.contains(facts.index, at) for at in errors):
        return ""
    texts = (page.elements[at].text for at in errors)
    return next((text for text in texts if not (recording and was_there(recording.sighting, text, True, False))), "")


def _other_tone(facts: Facts) -> str:
    assert facts.recording is not None
    before, now = facts.recording.tone, tone_of(facts.page, facts.index)
    is_message = facts.element.role in ("alert", "status") or facts.recording.sighting.target.role in (
        "alert",
        "status",
    )
    differs = (
        before != now
        and bool(now)
        and (bool(before) or (is_message and now == "an error" and bool(facts.recording.key.test)))
    )
    return f"is shown as {now}, and the original was not" if differs and not facts.face.interactive else ""


def _other_caption(facts: Facts, look: Sighting) -> str:
    assert facts.recording is not None
    old, new = look.face or look.target, facts.units.value_face(facts.index)
    if facts.recording.layout:
        # A header may count its rows.
        before, after = old.column, [new.column, re.sub(r"\s+\(?\d.*", "", new.column)]
    elif inside := _LEADING_CAPTION.match(old.text):
        before, after = inside[1], [*_LEADING_CAPTION.findall(new.text)[:1], name_of_value(new)]
    elif look.caption:
        before, after = look.caption, [facts.units.caption_after(facts.index), name_of_value(new)]
    else:
        is_caption = has_own_caption(old) and old.role not in ("heading", "alert", "status") and not old.is_dialog
        before = (
            name_of_value(old)
            if is_caption or (old.caption and any(map(str.isdigit, old.text)) and len(old.text) < 20)
            else ""
        )
        after = [given_name(new), name_of_value(new), facts.units.caption_after(facts.index), facts.element.caption]
        if not (old.column or given_name(old)) and (_SENTENCE.search(before) or not old.text):
            return ""
    context = {*meaning(facts.page.heading), *meaning(new.section)} - {word for text in after for word in meaning(text)}
    if not before or facts.proposal.is_vouched_for or any(says_the_same(before, caption, context) for caption in after):
        return ""
    now = next(filter(None, after), "")
    return f'stands under "{now}", not "{before}"' if now else f'does not stand under "{before}"'


def _other_unit(facts: Facts, look: Sighting) -> str:
    is_figure = max(len(look.target.text), len(facts.element.text)) <= 40 and not facts.step.is_list
    reason = other_unit(look.target.text, facts.element.text) if is_figure else None
    return f"has another unit: {reason}" if reason else ""


def _other_items(facts: Facts) -> str:
    """A list that has become empty often shows one item that says so."""
    assert facts.recording is not None
    layout, old = facts.recording.layout, facts.recording.sighting.target
    if layout is None or len(facts.proposal.found) > 1 or facts.element.text == old.text:
        return ""
    inside = (facts.page.elements[at] for at in (*facts.line[:2], *facts.page.descendants(facts.index)[:3]))
    spans = any(element.attrs.get("colspan", "1") != "1" for element in inside)
    return "is no item like the recorded ones" if spans or cells_of(facts.page, facts.index) == 1 < layout.cells else ""
