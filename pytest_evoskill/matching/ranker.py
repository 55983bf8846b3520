"""Boosted trees as plain data. A match scores some twenty rows, which takes less time than importing numpy."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec
from msgspec.structs import astuple

from .features import NAMES

FORMAT = 1
DEPTH = 4
INNER = 2**DEPTH - 1
# A project's ranker may have been trained before these were features. The weights do what rules once did for it.
_LATER_FEATURES = {
    "support": 1.0, "same_meaning": 0.0, "same_picture": 0.0, "other_words": -20.0, "unnamed": -20.0,
    "twin_remains": -20.0, "is_seen": 0.0, "is_destructive": -1.2, "only_name": 0.0, "only_href": 0.0,
    "only_words": 0.0, "only_in_record": 0.0, "same_markup": 0.0, "keeps_key": 0.0,
    "markup_kept": 0.0, "layout_kept": 0.0,
}  # fmt: skip


class Tree(msgspec.Struct, array_like=True):
    """A full tree in heap order. A row goes right where its feature is above the cut."""

    features: list[int]
    cuts: list[float]
    leaves: list[float]


class Ranker(msgspec.Struct):
    """Gives each candidate its log-odds against the answer "gone"."""

    format: int
    features: list[str]
    bias: float
    weights: list[float]
    trees: list[Tree]

    @classmethod
    def load(cls, path: Path | str) -> Ranker:
        """Raises ValueError for a file that is not a ranker for this version's features."""
        return _decode(Path(path).read_bytes(), str(path))

    def save(self, path: Path | str) -> None:
        Path(path).write_bytes(msgspec.json.encode(self).replace(b"]],[[", b"]],\n[[") + b"\n")

    def log_odds(self, row: Sequence[float]) -> float:
        score = self.bias + sum(value * weight for value, weight in zip(row, self.weights, strict=True))
        for features, cuts, leaves in map(astuple, self.trees):  # DEPTH steps, written out for speed
            node = 2 if row[features[0]] > cuts[0] else 1
            node += node + (2 if row[features[node]] > cuts[node] else 1)
            node += node + (2 if row[features[node]] > cuts[node] else 1)
            node += node + (2 if row[features[node]] > cuts[node] else 1)
            score += leaves[node - INNER]
        return score


def _decode(data: bytes, source: str) -> Ranker:
    try:
        ranker = msgspec.json.decode(data, type=Ranker)
    except msgspec.DecodeError as error:
        raise ValueError(f"{source} is not a ranker: {error}") from None
    names = ranker.features
    if ranker.format != FORMAT or not set(NAMES) - _LATER_FEATURES.keys() <= set(names) <= set(NAMES):
        raise ValueError(f"{source} was trained for another version of pytest-evoskill. Train it again, or delete it.")
    whole = len(ranker.weights) == len(names) and all(
        len(tree.features) == len(tree.cuts) == len(tree.leaves) - 1 == INNER
        and min(tree.features) >= 0
        and max(tree.features) < len(names)
        for tree in ranker.trees
    )
    if not whole:
        raise ValueError(f"{source} is damaged: its weights or trees have the wrong shape")
    if names == NAMES:
        return ranker
    weights = _LATER_FEATURES | dict(zip(names, ranker.weights, strict=True))
    trees = [Tree([NAMES.index(names[at]) for at in tree.features], tree.cuts, tree.leaves) for tree in ranker.trees]
    return Ranker(FORMAT, NAMES, ranker.bias, [weights[name] for name in NAMES], trees)


@cache
def shipped() -> Ranker:
    return _decode(files(__package__).joinpath("ranker.json").read_bytes(), "the shipped ranker")
