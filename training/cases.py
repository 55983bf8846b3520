"""Labelled cases from made-up screens, from the corpus of upgrades and from the relocation benchmark."""

from __future__ import annotations

import gzip
import importlib.util
import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from playwright.sync_api import Page as Tab

from benchmarks.corpus.scoring import is_right
from benchmarks.corpus.steps import Broken, broken_steps
from pytest_evoskill.healing.proposing.choosing import support_of
from pytest_evoskill.matching.context import remember
from pytest_evoskill.matching.fitting import Case
from pytest_evoskill.matching.lists import like_items
from pytest_evoskill.matching.verdict import Purpose
from pytest_evoskill.page.elements import Page
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.snapshot import read_snapshot, snapshot_expression

from .relocation_pages import to_page
from .rewriting import from_another_front_end, in_other_words
from .screens import TARGETS, Author
from .skins import TRUTH, Renderer, new_skin, restyled

_PER_PAIR = 14
_REMOVED = 0.5  # each target is also removed, which is far more often than in a real upgrade


def _snapshot(tab: Tab) -> tuple[Page, dict[str, int]]:
    """The page without its labels, and the index of the element that had each."""
    page, _ = read_snapshot(tab.evaluate(snapshot_expression(), []), Redactor())
    return page, {e.attrs.pop(TRUTH): index for index, e in enumerate(page.elements) if TRUTH in e.attrs}


def _case(old: Page, index: int, new: Page, answer: int | None, purpose: Purpose, hidden: bool = False) -> Case:
    return Case(remember(old, index), new, purpose, () if answer is None else (answer,), hidden=hidden)


def made_up(tab: Tab, seed: int) -> Iterator[Case]:
    rng = Random(seed)
    author, foreign = Author(rng), rng.random() < 0.1
    screen, skin = author.screen(), new_skin(rng)
    share = rng.choice([0.1, 0.2, 0.4, 1.0, 1.0, 1.0])
    revised = author.revise(screen, 0.22 + share / 5)
    # A release is as likely to undo a change as to make it: labels grow shorter as well as longer.
    if rng.random() < 0.35:
        screen, revised = revised, screen
    tab.set_content(Renderer(skin, foreign).page(screen))
    old, before = _snapshot(tab)
    groups = [part.uid for part in revised.walk() if part.kind in ("bar", "form", "links", "tabs")]
    folded = rng.sample(groups, min(len(groups), 2)) if rng.random() < 0.15 else []
    tab.set_content(Renderer(restyled(skin, rng, share), foreign, folded).page(revised))
    new, after = _snapshot(tab)

    dialog = [part for part in screen.parts if part.kind == "dialog"]
    parts = [part for part in (dialog or [screen])[0].walk() if part.kind in (*TARGETS, "table", "form")]
    # Messages and the buttons that complete a form are few on a screen, and many in tests.
    parts.sort(key=lambda part: (part.kind != "message" and part.value != "submit", rng.random()))
    for part in parts[:_PER_PAIR]:
        index = before[str(part.uid)]
        purpose: Purpose = "enter" if part.kind in ("field", "select") else "click"
        if part.kind == "heading" and rng.random() < 0.5:
            purpose = "see"
        elif part.kind in ("value", "heading", "message", "table", "form"):
            purpose = "read"
        elif part.kind == "header" and rng.random() < 0.5:
            purpose = "see" if rng.random() < 0.5 else "read"
        elif rng.random() < 0.15 and old.children[index] and purpose == "click":
            index = rng.choice(old.children[index])
        answer = after.get(str(part.uid))
        if (
            purpose == "see"
            and answer is not None
            and new.elements[answer].text.lower() != old.elements[index].text.lower()
        ):
            answer = None
        if old.elements[index].visible:
            yield _case(old, index, new, answer, purpose, bool(folded))


def of_the_corpus(name: str) -> Iterator[Case]:
    """A target may have several broken steps. Together they weigh as much as one case.

    Swapped commands are left out. They look just like rewordings, and it is the gate that refuses both.
    """
    steps = [one for one in broken_steps(name) if one.fate != "swapped"]
    times = Counter((one.target, one.fate) for one in steps)
    for one in steps:
        recording, purpose, chance = one.memory.recording, one.step.purpose, Random(str(one))
        if one.fate == "removed" and (recording.layout or (purpose == "read" and recording.sighting.target.column)):
            continue  # its list or its cell is still there
        weight = (_REMOVED if one.fate == "removed" else 1) / times[one.target, one.fate]
        case = _of_a_step(one, weight)
        yield replace(case, support=support_of(one.step, recording, one.view))
        reworded = in_other_words(case.sighting, purpose, chance) if purpose != "see" else case.sighting
        yield replace(case, sighting=reworded, weight=weight / 2)
        if reworded.target.label or reworded.key or purpose == "read":
            rewritten = from_another_front_end(chance.choice([case.sighting, reworded]), chance)
            yield replace(case, sighting=rewritten, weight=weight / 2)


def _of_a_step(one: Broken, weight: float) -> Case:
    """A list is sought by its first item, and the later ones do not compete."""
    page, layout, within = one.view.page, one.memory.recording.layout, None
    if layout and one.answers:
        items = one.answers if one.step.is_list else like_items(page, one.answers[0], layout) or one.answers
        within = set(range(len(page.elements))) - {at for item in items[1:] for at in (item, *page.descendants(item))}
        one = replace(one, answers=items[:1])
    near = [
        at
        for index in (*one.answers, *one.also)
        for at in (*page.ancestors(index), index, *page.descendants(index)[:30])
    ]
    answers = [at for at in near if is_right(one, [at])]
    return Case(one.memory.sighting_for(one.step), page, one.step.purpose, answers, weight, within=within)


def relocation(folder: Path) -> Iterator[tuple[str, Case]]:
    """Each labelled pair twice, present and removed, by the rules of the benchmark's own `score.py`."""
    spec = importlib.util.spec_from_file_location("relocation_score", folder / "score.py")
    assert spec and spec.loader
    score = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(score)
    for path in sorted(folder.glob("data/*.json.gz")):
        site = json.loads(gzip.decompress(path.read_bytes()))
        listed = site["new_page"]
        old, new = to_page(site["old_page"]), to_page(listed)
        for pair in site["pairs"]:
            sighting, truth = remember(old, pair["old"]), listed[pair["new"]]
            right = [index for index, element in enumerate(listed) if score.is_right(element, truth)]
            yield site["site"], Case(sighting, new, "click", right)
            yield site["site"], Case(sighting, to_page(score.without(listed, truth)), "click", ())
