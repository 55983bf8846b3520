"""Most upgrades of the corpus keep their words, and much of their markup. These make harder cases out of them."""

from __future__ import annotations

import re
from random import Random

from msgspec.structs import replace

from pytest_evoskill.matching.units import label_of
from pytest_evoskill.matching.verdict import Purpose, Sighting
from pytest_evoskill.page.elements import Element

from .screens import Author

_TAGS = {"a": "button", "button": "a", "div": "span", "span": "div", "p": "div", "li": "div"}
_ROLES = {"link": "button", "button": "link", "tab": "link", "menuitem": "link"}


def from_another_front_end(sighting: Sighting, chance: Random) -> Sighting:
    """The same words, as other code would have marked them up and laid them out."""
    scale, is_mirrored, jitter = chance.uniform(0.6, 1.5), chance.random() < 0.4, chance.choice([10, 60, 200])
    lost = {name for name in ("name", "href", "title", "section", "caption", "tag") if chance.random() < 0.35}

    def renamed(names: str) -> str:
        return re.sub(r"\S+", lambda found: "".join(Random(found[0]).choices("bcdfghklmnpqrstvwz", k=6)), names)

    def rewritten(element: Element) -> Element:
        attrs = {name: text for name, text in element.attrs.items() if name not in lost and "data-" not in name}
        attrs |= {name: renamed(attrs[name]) for name in ("id", "class") if name in attrs}
        x, y, width, height = element.box
        x = (1280 - x - width if is_mirrored else x) + chance.gauss(0, jitter)
        box = (
            x,
            y * scale + chance.gauss(0, jitter / 2),
            width * chance.uniform(0.5, 2),
            height * chance.uniform(0.7, 1.4),
        )
        return replace(
            element,
            tag=_TAGS.get(element.tag, element.tag) if "tag" in lost else element.tag,
            role=_ROLES.get(element.role, element.role) if "tag" in lost else element.role,
            attrs=attrs,
            box=tuple(round(abs(side)) for side in box),
            path=re.sub(r"/div\[\d+\]", lambda _: "/div[1]" * chance.randrange(3), element.path),
            scope=renamed(element.scope),
            inner=renamed(element.inner) if element.text else element.inner,
            section="" if "section" in lost else element.section,
            caption="" if "caption" in lost and element.name else element.caption,
        )

    return replace(
        sighting,
        target=rewritten(sighting.target),
        face=sighting.face and rewritten(sighting.face),
        context=[rewritten(one) for one in sighting.context if chance.random() < 0.7],
        own_classes=[],
        beside=tuple(label * (chance.random() < 0.5) for label in sighting.beside),
    )


def in_other_words(sighting: Sighting, purpose: Purpose, chance: Random) -> Sighting:
    """With another label or, for a value that is read, another value."""
    author, old = Author(chance), sighting.face or sighting.target
    kind = "action" if old.role == "button" else "link" if old.role == "link" else "field"
    if purpose == "read":
        before, after = (
            old.text,
            re.sub(r"\d+", lambda _: str(chance.randrange(999)), old.text[: chance.choice([20, 160])]),
        )
        after += chance.choice(["", "", " and more", " 2"])
    else:
        before = label_of(old)
        after = author.reworded(author.part(kind, before)) if before.strip() else before

    def reworded(element: Element) -> Element:
        texts = {name: after for name in ("name", "text", "own_text") if getattr(element, name) == before}
        return replace(
            element, attrs={name: after if text == before else text for name, text in element.attrs.items()}, **texts
        )

    return (
        replace(sighting, target=reworded(sighting.target), face=sighting.face and reworded(sighting.face))
        if before
        else sighting
    )
