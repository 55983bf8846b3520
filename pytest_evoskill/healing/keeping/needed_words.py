"""Which of a page's values one step cannot be healed without."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...matching.traits import is_by_place
from ...matching.units import kind_of
from ...matching.verdict import Purpose, Sighting
from ...matching.wording import units_in
from ...page.withholding import plain_words

_AMOUNT = re.compile(r"(?<!\S)(?:[A-Z]{3} )?\W?\d[\d.,]*\s?[^\W\d_]{0,3}\W?(?!\S)")


def needed_words(sighting: Sighting, purpose: Purpose, *, is_item: bool) -> Iterator[str]:
    """A row's key, the caption and unit of a value, and the words on what is pressed."""
    for element in filter(None, (sighting.target, sighting.face)):
        own = (element.text, element.own_text)
        yield from (amount for amount in _AMOUNT.findall(element.text) if units_in(amount))
        if is_item:
            continue
        is_value = is_by_place(element, purpose)
        yield from (cell for cell in (*sighting.key, element.record.partition(" | ")[0]) if cell not in own)
        yield from own if purpose in ("click", "enter") else ()
        if is_value or kind_of(element) in ("field", "choice", "toggle"):
            yield plain_words(f"{element.caption} {sighting.caption}")
