"""Fit a ranker to labelled cases, from nothing or on top of another.

The trees are boosted on the loss of the whole choice, "gone" included, which is how a match uses them.
scikit-learn grows each tree, and is imported only here, when a fit starts.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..page.elements import Page
from .features import FEATURES, NAMES, in_columns
from .matcher import contenders
from .ranker import DEPTH, FORMAT, INNER, Ranker, Tree
from .verdict import Purpose, Sighting

_KEPT = 8  # candidates of a case; the rest are too unlike to teach anything

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Case:
    sighting: Sighting
    page: Page
    purpose: Purpose
    answers: Collection[int]  # indexes of the elements that are right; none if it is gone
    weight: float = 1.0
    hidden: bool = False  # whether elements that are not visible compete
    within: Collection[int] | None = None
    support: Mapping[int, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Example:
    """A case as numbers."""

    rows: Floats
    right: NDArray[np.bool_]
    present: bool  # true with no right row where a guard rules the answer out
    weight: float = 1.0


def example_of(case: Case, *, guarded: bool = True) -> Example:
    """The feature rows of the case. Unguarded, they include the candidates that a guard rules out."""
    found = contenders(
        case.sighting, case.page, case.purpose, hidden=case.hidden, within=case.within, support=case.support
    )
    right = np.array([found.stands_for(at, case.answers) for at in range(len(found.heads))], dtype=bool)
    allowed = [at for at, against in enumerate(found.objections) if not (guarded and against)]
    kept = [at for rank, at in enumerate(allowed) if rank < _KEPT or right[at]]
    rows = np.array([in_columns(found.rows[at]) for at in kept], dtype=np.float64).reshape(-1, len(NAMES))
    return Example(rows, right[kept], bool(case.answers), case.weight)


def log_odds(ranker: Ranker, rows: Floats) -> Floats:
    """`Ranker.log_odds` for the many rows of a fit at once."""
    scores: Floats = ranker.bias + rows @ np.array(ranker.weights)
    every = np.arange(len(rows))
    for tree in ranker.trees:
        features, cuts, node = np.array(tree.features), np.array(tree.cuts), np.zeros(len(rows), dtype=np.intp)
        for _ in range(DEPTH):
            node = 2 * node + 1 + (rows[every, features[node]] > cuts[node])
        scores += np.array(tree.leaves)[node - INNER]
    return scores


class _Batch:
    def __init__(self, examples: Sequence[Example]) -> None:
        usable = [example for example in examples if len(example.rows)]
        if not usable:
            raise ValueError("none of the cases has a candidate to learn from")
        self.rows = np.vstack([example.rows for example in usable])
        self.right = np.concatenate([example.right for example in usable])
        self.case = np.repeat(np.arange(len(usable)), [len(example.rows) for example in usable])
        self.weight = np.array([example.weight for example in usable])[self.case]

    def slopes(self, scores: Floats) -> tuple[Floats, Floats]:
        """The first and second derivatives of the log-likelihood by each row's score."""
        odds = np.exp(np.clip(scores, -30, 30))
        chance = odds / (1 + np.bincount(self.case, odds))[self.case]
        wanted = odds * self.right / np.maximum(np.bincount(self.case, odds * self.right), 1e-300)[self.case]
        return self.weight * (wanted - chance), self.weight * np.maximum(chance * (1 - chance), 1e-4)


def fit(
    examples: Sequence[Example], *, start: Ranker | None = None, trees: int = 450, rate: float = 0.06, seed: int = 0
) -> Ranker:
    """Add trees to `start`. The steps are small where there is little to learn, so a few cases move it little."""
    from sklearn.tree import DecisionTreeRegressor

    batch, rng = _Batch(examples), np.random.default_rng(seed)
    if start is None:
        start = Ranker(FORMAT, NAMES, -4.0, [0.6 * (name == "rough") for name in NAMES], [])
    scores, grown = log_odds(start, batch.rows), list(start.trees)
    directions = [direction for direction, _ in FEATURES.values()]
    for _ in range(trees):
        slope, curve = batch.slopes(scores)
        # Rows that are already settled are sampled thinly, and weigh more for it.
        share = np.clip(10 * (np.abs(slope) + curve), 0.03, 0.7) if len(scores) > 2000 else np.ones(len(scores))
        taken = rng.random(len(scores)) < share
        weight = (curve / share)[taken]
        grower = DecisionTreeRegressor(
            max_depth=DEPTH,
            max_features=0.4,
            min_weight_fraction_leaf=0.004,
            monotonic_cst=directions,
            random_state=int(rng.integers(2**31)),
        ).fit(batch.rows[taken], np.clip(slope / curve, -20, 20)[taken], sample_weight=weight)
        tree = _plain(grower.tree_, rate * float(weight.sum() / (weight.sum() + 1)))
        grown.append(tree)
        scores += log_odds(Ranker(FORMAT, NAMES, 0.0, [0.0] * len(NAMES), [tree]), batch.rows)
    return Ranker(FORMAT, NAMES, start.bias, start.weights, grown)


def _plain(grown: Any, rate: float) -> Tree:
    """scikit-learn's tree, filled out to full depth."""
    nodes, features, cuts = [0], [], []
    for _ in range(DEPTH):
        below = []
        for node in nodes:
            is_leaf = grown.children_left[node] < 0
            features.append(0 if is_leaf else int(grown.feature[node]))
            cuts.append(0.0 if is_leaf else round(float(grown.threshold[node]), 3))
            below += [node, node] if is_leaf else [grown.children_left[node], grown.children_right[node]]
        nodes = below
    return Tree(features, cuts, [round(rate * float(np.clip(grown.value[node, 0, 0], -4, 4)), 3) for node in nodes])


def calibration(folds: Sequence[tuple[Ranker, Sequence[Example]]]) -> tuple[float, float]:
    """The scale and shift of the log-odds that make the probabilities come true on cases that a fit has not seen."""
    from scipy.optimize import minimize

    batch = _Batch([example for _, held_out in folds for example in held_out])
    scores = np.concatenate([log_odds(ranker, _Batch(held_out).rows) for ranker, held_out in folds])
    weights = np.bincount(batch.case, batch.weight) / np.bincount(batch.case)

    def loss(line: Floats) -> float:
        odds = np.exp(np.clip(line[0] * scores + line[1], -30, 30))
        right = np.bincount(batch.case, odds * batch.right)
        surprise = np.log1p(np.bincount(batch.case, odds)) - np.log(np.where(right > 0, right, 1))
        # The pull towards no change matters only when the cases are few.
        return float(weights @ surprise + 5 * (line[0] - 1) ** 2 + line[1] ** 2)

    scale, shift = map(float, minimize(loss, [1.0, 0.0], bounds=[(0.3, 2), (-5, 5)]).x)
    return scale, shift


def calibrated(ranker: Ranker, scale: float, shift: float) -> Ranker:
    trees = [Tree(tree.features, tree.cuts, [round(scale * leaf, 3) for leaf in tree.leaves]) for tree in ranker.trees]
    bias = round(scale * ranker.bias + shift, 3)
    return Ranker(FORMAT, NAMES, bias, [round(scale * weight, 3) for weight in ranker.weights], trees)
