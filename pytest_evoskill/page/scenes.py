"""A scene: which page this is, in terms that survive another port, record or day."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import ClassVar, Literal

import msgspec

from .elements import Page

Device = Literal["mobile", "desktop"]

_LANDMARKS = frozenset(["banner", "navigation", "main", "complementary", "contentinfo", "form", "search", "region"])


class Scene(msgspec.Struct, omit_defaults=True):
    PAGE_TEXTS: ClassVar = ("dialog",)

    route: str
    device: Device = "desktop"
    url: str = ""  # the path as it was, ids included
    title: str = ""
    heading: str = ""
    dialog: str = ""
    landmarks: list[str] = []
    status: int = 200
    failures: list[str] = []  # routes of the requests that were failing even then
    fetched: list[str] = []  # routes of the calls for data that had been answered


@lru_cache(maxsize=1024)
def route_of(url: str) -> str:
    """`/orders/1042/edit#notes` is `/orders/:id/edit`. A fragment counts only where it is a router's."""
    path, _, fragment = url.partition("#")
    if fragment.startswith(("/", "!/")):
        path = f"{path.rstrip('/')}/#{fragment.lstrip('!').partition('?')[0]}"
    return "/".join(":id" if _is_id(part) else part for part in path.split("/")).rstrip("/") or "/"


def _is_id(part: str) -> bool:
    return "‹" in part or part.isdigit() or len(re.findall(r"\d", part)) > 1


def device_of(width: int) -> Device:
    return "mobile" if width < 768 else "desktop"


def scene_of(page: Page) -> Scene:
    landmarks = {f"{e.role} {e.name}".strip() for e in page.elements if e.role in _LANDMARKS and e.visible}
    return Scene(
        route_of(page.url),
        device_of(page.width),
        page.url,
        page.title,
        page.heading,
        "" if page.open_dialog is None else page.elements[page.open_dialog].dialog,
        sorted(landmarks)[:8],
        page.status,
        sorted({route_of(failure.path) for failure in page.failures}),
        sorted(set(map(route_of, page.fetched)))[:12],
    )
