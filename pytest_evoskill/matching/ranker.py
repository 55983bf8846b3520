"""Boosted trees as plain data, evaluated with numpy alone."""

from __future__ import annotations

from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from .features import NAMES

FORMAT = 1
DEPTH = 4
_INNER = 2**DEPTH - 1


class Tree(msgspec.Struct, array_like=True):
    """A full tree in heap order. A row goes right where its feature is above the cut."""

    features: list[int]
    cuts: list[float]
    leaves: list[float]


class Ranker(msgspec.Struct, dict=True):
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

    @cached_property
    def _arrays(self) -> tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.float64]]:
        return (
            np.array([tree.features for tree in self.trees], dtype=np.intp).reshape(-1, _INNER),
            np.array([tree.cuts for tree in self.trees]).reshape(-1, _INNER),
            np.array([tree.leaves for tree in self.trees]).reshape(-1, _INNER + 1),
        )

    def log_odds(self, rows: NDArray[np.float64]) -> NDArray[np.float64]:
        features, cuts, leaves = self._arrays
        trees = np.arange(len(self.trees))
        scores: NDArray[np.float64] = self.bias + rows @ np.array(self.weights)
        for start in range(0, len(rows), 2000):
            some = rows[start : start + 2000]
            node = np.zeros((len(some), len(trees)), dtype=np.intp)
            for _ in range(DEPTH):
                node = 2 * node + 1 + (np.take_along_axis(some, features[trees, node], axis=1) > cuts[trees, node])
            scores[start : start + 2000] += leaves[trees, node - _INNER].sum(axis=1)
        return scores


def _decode(data: bytes, source: str) -> Ranker:
    try:
        ranker = msgspec.json.decode(data, type=Ranker)
    except msgspec.DecodeError as error:
        raise ValueError(f"{source} is not a ranker: {error}") from None
    if ranker.format != FORMAT or ranker.features != NAMES:
        raise ValueError(f"{source} was trained for another version of pytest-evoskill. Train it again, or delete it.")
    whole = len(ranker.weights) == len(NAMES) and all(
        len(tree.features) == len(tree.cuts) == len(tree.leaves) - 1 == _INNER
        and min(tree.features) >= 0
        and max(tree.features) < len(NAMES)
        for tree in ranker.trees
    )
    if not whole:
        raise ValueError(f"{source} is damaged: its weights or trees have the wrong shape")
    return ranker


@cache
def shipped() -> Ranker:
    return _decode(files(__package__).joinpath("ranker.json").read_bytes(), "the shipped ranker")
