"""How a step is known again. Its name must come out the same in every run, whatever ids the data has."""

from __future__ import annotations

import re
from collections.abc import Mapping

from msgspec.structs import replace

from ..page.locators import Locator
from ..page.redaction import Redactor
from ..page.templates import to_template
from ..page.witness import witness_of
from ..skills.baseline import Key, Recording
from ..skills.files import digest

_VARIES = re.compile(r"‹\w+›|\d+|(?<!\{)\{\w+\}")


def shape_of(locator: Locator, parameters: Mapping[str, str], typed: Redactor) -> tuple[str, bool]:
    """A digest of the locator with all that may vary masked, and whether anything was."""
    shape, masked = _VARIES.subn("*", str(to_template(locator, parameters).map_text(typed)))
    return digest(shape, length=10), masked > 0


def values_of(locator: Locator) -> str:
    return digest(locator, length=5)


def witness_for(locator: Locator, recording: Recording) -> str:
    """None is needed where the locator names its element in words, or means whatever is in a place."""
    last = locator.links[-1]
    named = last.name or last.kind in ("text", "label", "placeholder", "link text", "has_text")
    acts = recording.purpose in ("click", "enter") and not recording.is_list and recording.place is None
    if named or not acts or recording.values != values_of(locator):
        return ""
    target, key = recording.sighting.target, "".join(recording.sighting.key[:1])
    # Playwright waits for a disabled control by itself.
    return witness_of(target, key, enabled=locator.driver == "selenium" and not target.disabled)


def rekey(recording: Recording, new: Locator, parameters: Mapping[str, str]) -> Recording:
    """The recording, filed under the locator that replaces its own in the source."""
    key = Key(*recording.key.split("-"))._replace(locator=shape_of(new, parameters, Redactor())[0])
    return replace(recording, key=str(key), locator=str(new), values=values_of(new), sturdy="")
