"""How a step is known again. Its name must come out the same in every run, whatever ids the data has."""

from __future__ import annotations

import re
from collections.abc import Mapping

from msgspec.structs import replace

from ...page.locators import Locator
from ...page.redaction import Redactor
from ...page.scenes import Device
from ...page.templates import to_template
from ...skills.baseline import Recording
from ...skills.files import digest

_VARIES = re.compile(r"‹\w+›|\d+|(?<!\{)\{\w+\}")


def shape_of(locator: Locator, parameters: Mapping[str, str], typed: Redactor) -> str:
    """A digest of the locator with all that may vary masked."""
    return digest(_VARIES.sub("*", str(to_template(locator, parameters).map_text(typed))), length=10)


def client_of(browser: str, device: Device) -> str:
    return digest(browser, device, length=2)


def rekey(recording: Recording, new: Locator, parameters: Mapping[str, str]) -> Recording:
    """The recording, filed under the locator that replaces its own in the source."""
    key = recording.key._replace(test=recording.test, shape=shape_of(new, parameters, Redactor()))
    return replace(recording, key=key, first_test="", locator=str(new), sturdy="", marks=[])
