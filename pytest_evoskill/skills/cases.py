"""A case: the evidence behind one skill, small enough to commit and complete enough to replay with no browser."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

import msgspec

from ..matching.lists import layout_of
from ..matching.verdict import Purpose, Sighting
from ..page.elements import Element, Page
from ..page.scenes import scene_of
from .baseline import Key, Recording
from .behaviour import Behaviour
from .files import read_json, write_json
from .folders import Folders
from .migration import upgrade_case
from .schema import SkillStep

_NEAR = 24  # siblings or descendants kept around each element that matters


class Site(msgspec.Struct, frozen=True):
    file: str  # from the project's root, with forward slashes
    line: int


class Case(msgspec.Struct, omit_defaults=True, kw_only=True):
    format: int
    skill: str
    locator: str  # the broken locator, with its values filled in
    parameters: dict[str, str] = {}
    purpose: Purpose
    is_list: bool = False
    recording: Recording | None = None  # the healthy page; None for a heal with no recording
    page: Page  # the changed page, cut down, after any reveal or dismiss step
    fixed: int = 0  # leading links that name the frame or element searched in; `page` is seen from there
    root: int | None = None  # that element
    answer: list[int]
    steps: list[SkillStep] = []  # as they ran, where `page` alone cannot show that they are right
    dead_prefixes: list[int] = []  # the lengths of the chain's beginnings that found nothing either
    negatives: list[int] = []  # elements that are known not to be the answer
    after: Sighting  # the answer as it looks now, for matching after the next change
    behaviour: Behaviour | None = None  # with no recording: what the healed action did
    action: str = ""
    calls: list[Site] = []  # the project's frames at the call, innermost first
    builds: list[Site] = []  # where Playwright built the chain's links, in order
    sources: dict[str, str] = {}  # a digest of each of those files at the time, with line ends normalised

    def as_recording(self, key: Key, *, with_behaviour: bool = True) -> Recording:
        """For a heal that had no recording: the step as it was once healed."""
        from ..matching.tones import tone_of

        return Recording(
            key=key,
            locator=self.locator,
            scene=scene_of(self.page),
            purpose=self.purpose,
            sighting=self.after,
            tone=tone_of(self.page, self.answer[0]),
            is_list=self.is_list,
            layout=layout_of(self.page, self.answer) if self.is_list else None,
            behaviour=self.behaviour if with_behaviour else None,
            action=self.action,
            is_healed=True,
        )


def cut_down(page: Page, chief: Iterable[int], others: Iterable[int]) -> tuple[Page, dict[int, int]]:
    """The page around the `chief` elements, with `others` too, and the map from old indexes to new."""
    whole = set(others)
    bare: set[int] = set()
    for index in chief:
        line = [index, *page.ancestors(index)]
        whole.add(index)
        for near in line[:4]:
            bare.update(islice(page.descendants(near), _NEAR))
        for parent in line[1:]:
            bare.update(page.children[parent][:_NEAR])  # positions in a locator count these
    kept = sorted({above for index in whole | bare for above in (index, *page.ancestors(index))})
    moved = {old: new for new, old in enumerate(kept)}
    elements = [page.elements[i] if i in whole else _bare(page.elements[i]) for i in kept]
    parents = [moved.get(page.parents[index], -1) for index in kept]
    return Page(elements, parents, page.url, page.title, page.status, page.redirected, page.width), moved


def _bare(element: Element) -> Element:
    """Enough for a locator to be evaluated through it."""
    if element.interactive:
        return element
    return msgspec.structs.replace(element, caption="", section="", record="", scope="", inner="", column="")


def read_case(folders: Folders, skill_id: str) -> Case | None:
    path = folders.cases / f"{skill_id}.json"
    return read_json(path, Case, upgrade_case) if path.exists() else None


def write_case(folders: Folders, case: Case) -> None:
    write_json(folders.cases / f"{case.skill}.json", case)
