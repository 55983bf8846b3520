"""While the original still has time, a slow page must not be beaten by a look-alike that was there first."""

from __future__ import annotations

from ...matching.context import beside
from ...page.scenes import route_of
from ..facts import Facts
from ..obstacles import busy_signs
from ..step import Diagnosis


def check(facts: Facts) -> Diagnosis | None:
    if facts.proposal.early and not (facts.recording and _has_settled(facts)):
        return Diagnosis("not-ready", "the original may still come")
    return None


def _has_settled(facts: Facts) -> bool:
    assert facts.recording is not None
    recording, page = facts.recording, facts.page
    old, new, scene = recording.sighting.target, facts.element, recording.scene
    gained = set(new.classes) - set(old.classes) or any(
        name != "class" and value != old.attrs.get(name) for name, value in new.attrs.items()
    )
    # An element that has only lost an id or class may be about to get it, as when a script takes over.
    only_lost = (
        not gained and new.attrs != old.attrs and (new.tag, new.path, new.label) == (old.tag, old.path, old.label)
    )
    may_be_wired = only_lost and (recording.arrival > 0 or old.attrs.get("id") == new.attrs.get("id"))
    has_its_data = set(scene.fetched) <= set(map(route_of, page.fetched))
    same_place = scene.heading in ("", page.heading) and recording.sighting.beside == beside(
        facts.units, facts.units.head[facts.index]
    )
    same_value = not facts.is_value or old.text == new.text
    return has_its_data and same_place and same_value and not (may_be_wired or busy_signs(page, recording))
