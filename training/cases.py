"""Labelled cases from made-up screens, from packaged applications and from the relocation benchmark."""

from __future__ import annotations

import gzip
import importlib.util
import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

from playwright.sync_api import Page as Tab

from pytest_evoskill.matching.context import remember
from pytest_evoskill.matching.fitting import Case
from pytest_evoskill.matching.units import kind_of, label_of, units_of
from pytest_evoskill.matching.verdict import Purpose
from pytest_evoskill.page.elements import Page
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.snapshot import read_snapshot, snapshot_expression

from .relocation_pages import to_page
from .screens import TARGETS, Author
from .skins import TRUTH, Renderer, new_skin, restyled

_MUTATE = Path(__file__).with_name("mutate.js").read_text("utf-8").partition("\n")[2]
_NUMBER = f"() => document.querySelectorAll('body *').forEach((e, i) => e.setAttribute('{TRUTH}', i))"
_PER_PAIR = 14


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
        if part.kind in ("value", "heading", "message", "table", "form"):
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


def _keys(page: Page, truths: dict[str, int]) -> dict[object, str]:
    """What identifies a control across releases beyond doubt, for the controls that have such a thing."""
    found = []
    for truth, index in truths.items():
        element = page.elements[index]
        attrs = element.attrs
        if element.visible and element.interactive:
            editor = next((name for name in element.classes if name.startswith("ql-")), "")
            pressed = element.role in ("button", "link") and (attrs.get("href"), element.label.lower())
            own = attrs.get("name") or editor or pressed
            found.append(((own, attrs.get("value") if editor or element.role == "checkbox" else ""), truth))
    counts = Counter(key for key, _ in found)
    return {key: truth for key, truth in found if key[0] and counts[key] == 1}


def packaged(tab: Tab, releases: list[str], name: str, seed: int, rounds: int) -> Iterator[Case]:
    """Each release of one page against a redesign of itself, and of each other release."""
    rng = Random(f"{seed}{name}")

    def load(release: str) -> tuple[Page, dict[str, int]]:
        tab.goto(f"{release}/{name}")
        tab.evaluate(_NUMBER)
        return _snapshot(tab)

    for first, second, _ in product(releases, releases, range(rounds)):
        old, before = load(first)
        unchanged, numbers = load(second)
        units = units_of(old)
        if first == second:
            shown = [(truth, old.elements[index]) for truth, index in before.items() if units.head[index] == index]
            wanted = [(truth, e) for truth, e in shown if e.interactive or e.role in ("cell", "heading")]
            pairs = {
                truth: truth for truth, e in wanted if e.visible and e.tag != "option" and (e.interactive or e.own_text)
            }
        else:
            theirs = _keys(unchanged, numbers)
            pairs = {truth: theirs[key] for key, truth in _keys(old, before).items() if key in theirs}
        chosen = rng.sample(sorted(pairs), min(_PER_PAIR, len(pairs)))
        author = Author(rng)
        edits: dict[str, list[object]] = {"drop": [], "replace": [], "reword": []}
        for truth in chosen:
            face, fate = units.face(before[truth]), rng.random()
            kind = "action" if face.role == "button" else "link" if face.role == "link" else "field"
            if not face.interactive:
                continue
            if fate < 0.22:
                edits["drop"].append(pairs[truth])
            elif fate < 0.32 and face.name and "aria-labelledby" not in face.attrs:
                edits["replace"].append([pairs[truth], author.label(kind).capitalize()])
            elif 0.32 < fate < 0.47 and face.name:
                edits["reword"].append([pairs[truth], author.reworded(author.part(kind, label_of(face)))])
        strength = rng.choice([0.0, 0.2, 0.5, 0.9])
        tab.evaluate(_MUTATE, {"seed": rng.randrange(1, 2**31 - 1), "strength": strength, **edits})
        new, after = _snapshot(tab)
        for truth in chosen:
            element, answer = old.elements[before[truth]], after.get(pairs[truth])
            typed = kind_of(element) in ("field", "choice")
            if answer is None or new.elements[answer].visible:
                purpose: Purpose = "enter" if typed else "click" if element.interactive else "read"
                yield _case(old, before[truth], new, answer, purpose)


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
