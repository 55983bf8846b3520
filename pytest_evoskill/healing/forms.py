"""Look the fields of a form up together, since a lookup before each one is most of what a green run costs.

Recordings with one route and state are of fields that were filled in with no press between them.
"""

from __future__ import annotations

from contextlib import suppress

from ..page.locators import Locator, parse
from ..skills.baseline import Key
from .attempt import Attempt
from .browser import Browser
from .keys import values_of, witness_for

_FEWEST, _MOST = 3, 40


async def was_found_with_its_form(attempt: Attempt, browser: Browser, key: Key, locator: Locator) -> bool:
    """The first field is looked up alone, which shows that the form has arrived."""
    form = key._replace(locator="")
    if form not in attempt.forms:
        attempt.forms[form] = None
    elif attempt.forms[form] is None:
        fields = _fields_beside(attempt, key)
        whole = len(fields) >= _FEWEST and await browser.all_present(fields)
        attempt.forms[form] = set(fields) if whole else set()
    return locator in (attempt.forms[form] or ())


def _fields_beside(attempt: Attempt, key: Key) -> dict[Locator, str]:
    """With the witness of each. Those that are redacted, in a frame or known to be broken are left to themselves."""
    project, fields = attempt.project, {}
    keys = project.baseline.beside(key)
    for recording in filter(None, map(project.baseline.get, keys if len(keys) <= _MOST else ())):
        with suppress(ValueError):
            locator = parse(recording.locator)
            is_plain = recording.values == values_of(locator) and all(link.kind != "frame" for link in locator.links)
            if is_plain and not project.skills.fits(locator):
                fields[locator] = witness_for(locator, recording)
    return fields
