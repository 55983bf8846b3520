"""Whether an element is shown as good news or bad, by its classes or else by its colours."""

from __future__ import annotations

from colorsys import rgb_to_hsv
from itertools import islice

from ..page.elements import Page
from .names import BAD, GOOD, TONES, WARY, state_in

NAMES = {GOOD: "a success", BAD: "an error", WARY: "a warning"}


def tone_of(page: Page, index: int) -> str:
    """One of NAMES' values, or nothing. A message may take its tone from the box around it."""
    text = page.elements[index].text
    line = [page.elements[at] for at in (index, *islice(page.ancestors(index), 3))]
    line = [element for element in line if len(element.text) <= len(text) + 30]
    named = (state_in(name) for element in line for name in element.classes)
    painted = (_of_colour(colour) for element in line for colour in element.paint.split("/")[::-1] if colour)
    return next((NAMES[tone] for tone in (*named, *painted) if tone in TONES and tone), "")


def error_messages(page: Page) -> list[int]:
    """What the markup itself calls an error, and a user can read."""
    if "errors" not in page.memo:
        page.memo["errors"] = [
            at
            for at, element in enumerate(page.elements)
            if (element.role == "alert" or "error" in element.attrs.get("class", "").casefold())
            and element.visible
            and len(element.text) > 3
            and not element.interactive
            and tone_of(page, at) == NAMES[BAD]
        ]
    return list(page.memo["errors"])


def _of_colour(colour: str) -> frozenset[str] | None:
    hue, saturation, value = rgb_to_hsv(*(part / 255 for part in bytes.fromhex(colour)))
    if saturation * value < 0.04 or (value < 0.8 and saturation < 0.45):
        return None
    degrees = hue * 360
    return BAD if degrees < 16 or degrees > 340 else WARY if degrees < 60 else GOOD if 80 < degrees < 170 else None
