"""The one lookup that a green step costs: is the element there, and does it still have its recorded words?

When the words are not there, nothing is decided yet: the page is then looked at properly.
"""

from __future__ import annotations

import re
from contextlib import suppress

from ...page.locators import Locator, parse, xpath_string
from ...skills.baseline import Recording
from ..browser import Presence
from ..context import Context
from ..journal import FoundTogether, Placed, Recalled

_NAMING = ("aria-label", "name", "title", "placeholder")
_FEWEST_FIELDS, _MOST_FIELDS = 3, 40


async def look_up(context: Context, *, hurry: bool = False) -> tuple[Presence, bool]:
    """What the locator finds, and whether that is the element that it used to find."""
    journal, call, project, place = context.journal, context.call, context.project, context.place
    # Under Selenium the lookup itself is what says how wide the window is, and so which recording counts.
    devices = [context.device] if place else ["desktop", "mobile"]
    likely = [found for device in devices if (found := context.recordings.get(context.key_on(device)))]  # type: ignore[arg-type]
    hurry = hurry or bool(context.all_fits) or not likely
    step = context.route, call.locator
    may_skip = context.browser.whereabouts() and call.timeout and not (hurry or call.is_list)
    asked = list({_witness(call.locator, recording) for recording in likely} - {""})
    if (
        place
        and may_skip
        and ((not asked and step in project.found_this_run) or await _was_found_with_its_form(context))
    ):
        journal.add(Recalled(context.key))
        return Presence(1, place.url, place.width), True
    presence = await context.browser.present(call.locator, asked, hurry=hurry)
    if not place or (place.url, place.width) != (presence.url, presence.width):
        journal.add(Placed(presence.url, presence.width, step=context.number))
    exact = context.exact
    witness = _witness(call.locator, exact) if exact and presence.count else ""
    if exact:
        journal.add(Recalled(context.key))
        if presence.count and not witness:
            project.found_this_run.add(step)
    return presence, witness not in asked or presence.holds(witness)


async def _was_found_with_its_form(context: Context) -> bool:
    """The fields that are filled in with no press between them are looked up together, after the first."""
    if context.call.purpose != "enter":
        return False
    journal, after = context.journal, context.began.after
    last = journal.last(FoundTogether)
    if last is None or last.after != after:
        last = journal.add(FoundTogether(after, None))
    elif last.fields is None:
        fields = _fields_beside(context)
        whole = _FEWEST_FIELDS <= len(fields) <= _MOST_FIELDS and await context.browser.all_present(fields)
        last = journal.add(FoundTogether(after, frozenset(fields if whole else ())))
    return context.call.locator in (last.fields or ())


def _fields_beside(context: Context) -> dict[Locator, str]:
    """With the witness of each. Those that are redacted, in a frame or known to be broken are left to themselves."""
    exact, fields = context.exact, {}
    for key, recording in context.recordings.items() if exact else ():
        if exact and key[:3] == exact.key[:3] and recording.after == exact.after and key.turn.startswith("enter"):
            with suppress(ValueError):
                locator = parse(recording.locator)
                is_plain = "‹" not in recording.locator and all(link.kind != "frame" for link in locator.links)
                if is_plain and not context.project.skills.fits(locator):
                    fields[locator] = _witness(locator, recording)
    return fields


def _witness(locator: Locator, recording: Recording) -> str:
    """An XPath condition. None is needed where the locator names its element in words, or means a place."""
    last, element = locator.links[-1], recording.sighting.target
    named = last.name or last.kind in ("text", "label", "placeholder", "link text", "has_text")
    acts = recording.purpose in ("click", "enter") and not recording.is_list and recording.place is None
    if named or not acts or recording.locator != str(locator):
        return ""
    conditions = _containing(".", element.text)
    if element.text.isdigit() and element.text == element.own_text:
        conditions = [f"normalize-space() = '{element.text}'"]
    for name in _NAMING:
        conditions = conditions or _containing(f"@{name}", element.attrs.get(name, ""))
    if locator.driver == "selenium" and not element.disabled:  # Playwright waits for a disabled control by itself
        conditions.append("not(@disabled)")
    key = "".join(recording.sighting.key[:1])
    if re.search(r"/(?:tr|li)\[", element.path) and "‹" not in key and 0 < len(key) < 50:
        conditions.append(f"ancestor::*[self::tr or self::li][1]//text()[normalize-space() = {xpath_string(key)}]")
    return " and ".join(conditions)


def _containing(subject: str, text: str) -> list[str]:
    steady = [word for word in text.split() if not re.search(r"[\d‹]", word)]
    return [f"contains({subject}, {xpath_string(word)})" for word in steady[:3]]
