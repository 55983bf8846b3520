"""A value keeps its caption, unit and tone, and a list its kind of item. What a value is, the test judges."""

from __future__ import annotations

import re

from ...matching.lists import cells_of
from ...matching.tones import tone_of
from ...matching.traits import given_name, has_own_caption, name_of_value
from ...matching.verdict import Sighting
from ...matching.wording import other_unit, says_the_same
from ...matching.words import meaning
from ..facts import Facts
from ..step import Diagnosis

_LEADING_CAPTION = re.compile(r"([^\d:：]{2,40})[:：]\s*\S")
_SENTENCE = re.compile(r"[.!?。！？…]$|\d|‹")


def check(facts: Facts) -> Diagnosis | None:
    if facts.recording is None or facts.step.acts:
        return None
    wrong = _other_tone(facts) or _other_items(facts)
    if facts.is_value and not wrong:
        changes = [_other_caption(facts, look) or _other_unit(facts, look) for look in facts.looks]
        wrong = changes[0] if all(changes) else ""
    return Diagnosis("behaviour-changed", f"{facts.face.describe()} {wrong}") if wrong else None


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
