"""What is cached of an application: snapshots, and which element of one became which of another."""

from __future__ import annotations

import gzip

import msgspec

from .application import CACHE


class Pair(msgspec.Struct):
    use: str
    old: list[int]
    new: list[int]  # empty where the release removed it
    also: list[int]
    was_run: bool = False  # using it had the same effect in both releases. All other pairs are model-labelled


class Damaged(msgspec.Struct):
    """The new release with some targets taken away, or made into other commands that keep their id and place."""

    how: str
    snapshot: str
    pairs: list[int]


class Captured(msgspec.Struct):
    screen: str
    language: str
    old: str
    new: str
    styled: list[str]  # the old page's classes that a stylesheet of the new one has
    pairs: list[Pair]
    damaged: list[Damaged]


def write(name: str, screens: list[Captured]) -> None:
    (CACHE / name / "screens.json.gz").write_bytes(gzip.compress(msgspec.json.encode(screens), 3))


def read(name: str) -> list[Captured]:
    return msgspec.json.decode(gzip.decompress((CACHE / name / "screens.json.gz").read_bytes()), type=list[Captured])


def exists(name: str) -> bool:
    return (CACHE / name / "screens.json.gz").exists()
