"""Refit the ranker on the project's own cases, and adopt the result only if it is better and nowhere worse.

Each verified heal teaches twice: as it was, and with its element removed. Heals alone would teach "never refuse".
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np

from ..healing.project import Project
from ..healing.proposing.choosing import choose, support_of
from ..matching import fitting
from ..matching.ranker import Ranker, shipped
from ..report.text import count
from ..skills.cases import Case
from ..skills.files import StoreError, digest, write_atomically
from ..skills.folders import Folders
from .replaying import is_answer, situation, without_answer

FEWEST_CASES = 8
_HELD_BACK = 3  # one locator in this many
_TREES = 15  # for each of the two stages
_LEAST_GAIN = 0.1  # the share by which the held-back loss must fall
_RIGHT, _REFUSED, _WRONG = 1.0, 0.0, -3.0  # rewards: a wrong heal costs more than a missed one


@dataclass(frozen=True)
class Lesson:
    name: str
    case: Case  # with no answer where the right thing is to refuse
    example: fitting.Example | None  # None where the ranker's rows do not tell the whole story, as for a list


@dataclass(frozen=True)
class Training:
    ranker: Ranker | None  # None if the one in use stays
    report: list[str]


def train(project: Project) -> Training:
    lessons = _lessons(project)
    taught = [lesson for lesson in lessons if lesson.example]
    locators = sorted({lesson.case.locator for lesson in taught}, key=digest)
    if len(locators) < FEWEST_CASES:
        have = count(len(locators), "locator")
        return Training(None, [f"Too little to learn from: promoted or rejected skills for {have}, of {FEWEST_CASES}."])
    apart = set(locators[::_HELD_BACK])  # by locator, so that no twin of a held-back case is learned
    held = [lesson for lesson in taught if lesson.case.locator in apart]
    examples = [lesson.example for lesson in taught if lesson.example and lesson.case.locator not in apart]
    # From the shipped ranker each time, so that the file does not grow with every training.
    first = fitting.fit(examples, start=shipped(), trees=_TREES)
    new = fitting.fit([_by_reward(first, example) for example in examples], start=first, trees=_TREES, seed=1)

    old = project.ranker or shipped()
    losses = [_loss(ranker, held) for ranker in (old, new)]
    report = [
        f"Learned from {count(len(examples), 'case')}, with {len(held)} held back.",
        f"Held-back loss: {losses[0]:.4f} before, {losses[1]:.4f} after.",
    ]
    if losses[1] >= losses[0] * (1 - _LEAST_GAIN):
        return Training(None, [*report, "Not adopted: the held-back cases do not improve."])
    # Only a case that the new ranker does not get right can have got worse.
    short = [(lesson, reward) for lesson in lessons if (reward := _reward(new, lesson.case)) < _RIGHT]
    if worse := [lesson.name for lesson, reward in short if reward < _reward(old, lesson.case)]:
        return Training(None, [*report, f"Not adopted: it does worse on {', '.join(worse[:3])}."])
    return Training(new, [*report, f"It decides {len(lessons) - len(short)} of {len(lessons)} stored cases rightly."])


def _lessons(project: Project) -> list[Lesson]:
    """Every stored case guards the result, but only what was verified or rejected is learned from."""
    lessons = []
    for id, skill in sorted(project.lifecycle.library.skills.items()):
        case = project.case_of(skill)
        if case is None or case.recording is None or not any(step.do == "use" for step in skill.steps):
            continue
        if skill.status == "rejected":
            variants = {f"{id} (rejected)": msgspec.structs.replace(case, answer=[])}
        else:
            rest = without_answer(case)
            variants = {id: case, **({f"{id} (with its element gone)": rest} if rest else {})}
        # A skill that was retired for failing is no longer known to have been right.
        replaced = skill.status == "retired" and project.lifecycle.counter(skill).last_failure == ""
        is_sure = skill.status in ("promoted", "rejected") or (replaced and _was_trusted(project, id))
        for name, variant in variants.items():
            lessons.append(Lesson(name, variant, _example(variant) if is_sure else None))
    return lessons


def _was_trusted(project: Project, skill_id: str) -> bool:
    """Whether it was promoted once, or was verified as a part of a promoted rule."""
    skills = project.lifecycle.library.skills
    rules = (skill for skill in skills.values() if skill.status == "promoted" and skill.scope == "domain")
    return skills[skill_id].retired_from == "promoted" or any(skill_id in rule.parents for rule in rules)


def _example(case: Case) -> fitting.Example | None:
    if case.recording is None or case.recording.layout is not None:
        return None
    step, _, view = situation(case)
    sighting, support = case.recording.sighting, support_of(step, case.recording, view)
    example = fitting.example_of(fitting.Case(sighting, case.page, case.purpose, case.answer, support=support))
    return example if len(example.rows) and example.present == example.right.any() else None


def _chances(ranker: Ranker, example: fitting.Example) -> tuple[float, float]:
    """Of a right pick and of a wrong one. The rest is the chance of a refusal."""
    odds = np.exp(np.clip([ranker.log_odds(row) for row in example.rows.tolist()], -30, 30))
    return float(odds[example.right].sum() / (1 + odds.sum())), float(odds[~example.right].sum() / (1 + odds.sum()))


def _by_reward(ranker: Ranker, example: fitting.Example) -> fitting.Example:
    """Weighted by how far the best answer's reward lies above the mean of its group of candidates."""
    right, wrong = _chances(ranker, example)
    refusal = _REFUSED if example.present else _RIGHT
    return replace(example, weight=1 + _RIGHT - (right * _RIGHT + wrong * _WRONG + (1 - right - wrong) * refusal))


def _loss(ranker: Ranker, lessons: Sequence[Lesson]) -> float:
    chances = [(e.present, *_chances(ranker, e)) for lesson in lessons if (e := lesson.example)]
    return float(np.mean([-np.log(max(right if present else 1 - wrong, 1e-9)) for present, right, wrong in chances]))


def _reward(ranker: Ranker, case: Case) -> float:
    """Of the whole decision, as the loop makes it."""
    targets = choose(*situation(case, ranker)).targets
    if not targets:
        return _REFUSED if case.answer else _RIGHT
    return _RIGHT if case.answer and is_answer(case, targets) else _WRONG


def _earlier(folders: Folders) -> list[Path]:
    return sorted((folders.local / "rankers").glob("*.json"))


def adopt(folders: Folders, ranker: Ranker) -> None:
    if folders.ranker.exists():
        kept = folders.local / "rankers" / f"{len(_earlier(folders)):04}.json"
        write_atomically(kept, folders.ranker.read_bytes())
    folders.prepare_rules()
    aside = folders.rules / ".ranker.tmp"
    ranker.save(aside)
    aside.replace(folders.ranker)


def undo(folders: Folders) -> str:
    """Go back one training. Returns which ranker is in use now."""
    if not folders.ranker.exists():
        raise StoreError("Nothing to undo: the shipped ranker is in use.")
    if earlier := _earlier(folders):
        earlier[-1].replace(folders.ranker)
        return "the project's earlier ranker"
    folders.ranker.unlink()
    return "the shipped ranker"
