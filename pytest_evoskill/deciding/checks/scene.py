"""The application must be working, and on the page and record that the step was recorded on."""

from __future__ import annotations

from ..environment import wrong_page
from ..facts import Facts
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    return wrong_page(facts.page, facts.memory)
