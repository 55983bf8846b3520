"""The shipped matcher at its shipped threshold, as the relocation benchmark's `score.py --matcher` takes it."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

from pytest_evoskill.matching import matcher
from pytest_evoskill.matching.context import remember

sys.path.insert(0, str(Path(__file__).parents[1]))
from training.relocation_pages import to_page


def match(target: dict[str, Any], old_page: list[dict[str, Any]], new_page: list[dict[str, Any]]) -> int | None:
    sighting = remember(to_page(old_page), old_page.index(target))
    pick = matcher.match(sighting, to_page(new_page), "click").pick
    return pick.index if pick else None
