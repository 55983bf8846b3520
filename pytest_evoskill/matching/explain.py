"""Put a match into words: what stayed, what changed and who came second."""

from __future__ import annotations

from ..page.elements import Element, Page, shorten
from .traits import name_of_value
from .units import label_of
from .verdict import Candidate


def _properties(element: Element, by_place: bool) -> dict[str, str]:
    return {
        "caption" if by_place else "label": name_of_value(element) if by_place else label_of(element),
        "role": element.role,
        "tag": element.tag,
        "id": element.attrs.get("id", ""),
        "test id": element.test_id,
        "name": element.attrs.get("name", ""),
        "link": element.attrs.get("href", ""),
        "classes": element.attrs.get("class", ""),
        "section": element.dialog or element.section,
        "row": element.record.partition(" | ")[0] if element.column else "",
    }


def _quoted(value: str) -> str:
    return f'"{shorten(value, 40)}"' if value else "none"


def _line(candidate: Candidate, page: Page) -> str:
    line = f"{page.elements[candidate.index].describe()} ({candidate.probability:.2f})"
    return f"{line}, ruled out: {candidate.reason}" if candidate.objection else line


def explain_pick(old: Element, new: Element, row: dict[str, float], ranked: list[Candidate], page: Page) -> list[str]:
    before, after = (_properties(element, bool(row["by_place"])) for element in (old, new))
    stayed = [name for name, value in before.items() if value and value == after[name]]
    changed = [
        f"{name} {_quoted(was)} → {_quoted(after[name])}" for name, was in before.items() if was and was != after[name]
    ]
    if row["anchored"] > 0.7:
        stayed.append("place among its neighbours")
    elif old.path != new.path:
        changed.append("place in the page")
    lines = [f"{title}: {', '.join(items)}" for title, items in (("stayed", stayed), ("changed", changed)) if items]
    return lines + [f"runner-up: {_line(candidate, page)}" for candidate in ranked[1:2]]


def explain_refusal(ranked: list[Candidate], page: Page, threshold: float) -> list[str]:
    allowed = [candidate for candidate in ranked if not candidate.objection]
    if len(allowed) > 1 and allowed[1].probability > 0.2:
        return ["two elements fit about equally", *(_line(candidate, page) for candidate in allowed[:2])]
    if ranked[0].objection:
        return [f"the nearest is {_line(ranked[0], page)}"]
    return [f"the nearest is {_line(ranked[0], page)}, and a heal needs {threshold:.2f}"]
