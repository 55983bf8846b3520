"""Remember an element with just enough of its page to find it again, and to know what it is not."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from functools import lru_cache
from zlib import crc32

import msgspec

from ..page.elements import Element, Page
from ..page.stability import is_generated
from .records import peers_of, record_key
from .similarity import spelled_like
from .traits import stable_classes
from .units import Units, kind_of, label_of, units_of
from .verdict import Sighting

SIZE = 3500  # bytes of JSON
_FEWEST, _MOST = 6, 20  # elements of context
_MOST_KNOWN = 180
_LONGEST_LABEL = 60
_DIGEST = 4


@lru_cache(maxsize=50_000)
def digest(label: str, is_text: bool, in_dialog: bool, visible: bool = True) -> str:
    key = f"{' '.join(label.casefold().strip(' :*').split())}|{is_text:d}{in_dialog:d}{visible:d}"
    return b64encode(crc32(key.encode("utf-8", "replace")).to_bytes(4)[:3]).decode()


@lru_cache(maxsize=64)
def known_digests(known: str) -> Counter[str]:
    return Counter(known[at : at + _DIGEST] for at in range(0, len(known), _DIGEST))


def was_there(sighting: Sighting, label: str, is_text: bool, in_dialog: bool) -> bool:
    """Whether another element that was shown then had this label."""
    return digest(label, is_text, in_dialog) in known_digests(sighting.known)


def remember(page: Page, index: int) -> Sighting:
    units = units_of(page)
    target, face, head = page.elements[index], units.face(index), units.head[index]
    twins = units.twins(index)
    peers = peers_of(units, head)
    members = (page.elements[member] for member in units.members[head][:8])
    classes = {name for member in members for name in stable_classes(member.attrs.get("class", ""))}
    known = _known(units, head)
    sighting = Sighting(
        target,
        known=known,
        partial=len(known_digests(known)) >= _MOST_KNOWN or page.elements[0].tag != "html",
        twins=len(twins),
        face=None if face == target else face,
        key=record_key(units, head, peers),
        own_classes=sorted(name for name in classes if units.class_counts[name] <= 1 + max(len(twins), len(peers)))[:6],
        beside=beside(units, head),
        caption=units.caption_after(index),
    )
    room = SIZE - len(msgspec.json.encode(sighting))
    context: list[Element] = []
    for other in _worth_keeping(units, index, twins, peers):
        kept = slim(units.face(other), face, alike=other in twins or other in peers)
        room -= len(msgspec.json.encode(kept)) + 1
        if room < 0 and len(context) >= _FEWEST:
            break
        context.append(kept)
    sighting.context = context
    return sighting


def beside(units: Units, head: int) -> tuple[str, str]:
    """The labels of the nearest labelled units before and after it, in document order."""
    at, page = units.position.get(head, 0), units.page

    def first(positions: range) -> str:
        for other in positions:
            face, index = units.faces[other], units.heads[other]
            nested = page.contains(index, head) or page.contains(head, index)
            if face.visible and (face.interactive or face.own_text) and units.labels[other] and not nested:
                return units.labels[other][:30]
        return ""

    return first(range(at - 1, max(at - 25, -1), -1)), first(range(at + 1, min(at + 25, len(units.heads))))


def _known(units: Units, head: int) -> str:
    """Digests of the labels around it, controls first. One that stood there more than once appears twice."""
    at = units.position.get(head, 0)

    def rank(other: int) -> int:
        return abs(other - at) * (3 if units.is_text[other] else 1) * (1 if units.visible[other] else 3)

    def within(reach: int) -> range:
        return range(max(at - reach, 0), min(at + reach + 1, len(units.heads)))

    # A rank is at least the distance, so the nearest units say how far out a better one could be.
    most = 4 * _MOST_KNOWN
    reach = max(sorted(map(rank, within(most)))[:most], default=0)
    counts: Counter[str] = Counter()
    for other in sorted(within(reach), key=rank)[:most]:
        face, label, is_text = units.faces[other], units.labels[other], units.kinds[other] == "text"
        if units.heads[other] == head or not 0 < len(label) <= _LONGEST_LABEL:
            continue
        if is_text and not (face.own_text and face.visible):
            continue
        key = digest(label, is_text, bool(face.dialog), face.visible)
        if key in counts or len(counts) < _MOST_KNOWN:
            counts[key] += 1
    return "".join(key * min(times, 2) for key, times in sorted(counts.items()))


def _worth_keeping(units: Units, index: int, twins: list[int], peers: list[int]) -> list[int]:
    """Twins, look-alikes and neighbours in turn, the most telling of each first."""
    if not units.heads:
        return []
    page, face, head = units.page, units.face(index), units.head[index]
    x, y, width, height = face.box
    gaps = [
        (left - x - width if left > x + width else x - left - wide if x > left + wide else 0)
        + 2 * (top - y - height if top > y + height else y - top - high if y > top + high else 0)
        for left, top, wide, high in [other.box for other in units.faces]
    ]
    kind, wording = kind_of(face), spelled_like(label_of(face).casefold()[:60], units.labels)
    resemblance = [
        (other == kind) + alike / 0.49 + 1 / (1 + gap / 100)
        for other, alike, gap in zip(units.kinds, wording, gaps, strict=True)
    ]
    for twin in twins:
        resemblance[units.position[twin]] = 0
    shown = [at for at, visible in enumerate(units.visible) if visible]

    def best(order: list[int], unique: bool) -> list[int]:
        found: list[int] = []
        for at in order[:150]:
            other, element = units.heads[at], units.faces[at]
            if page.contains(other, head) or page.contains(head, other):
                continue
            if not (element.interactive or element.own_text or element.tag == face.tag):
                continue
            if not unique or (units.labels[at] and len(units.by_label[units.labels[at]]) <= 2):
                found.append(other)
            if len(found) == _MOST:
                break
        return found

    queues = [
        sorted({*twins, *peers}, key=lambda other: (abs(other - head), other))[:4],
        best(sorted(shown, key=resemblance.__getitem__, reverse=True), unique=False),
        best(sorted(shown, key=gaps.__getitem__), unique=True),
    ]
    in_turn = (queue[at] for at in range(_MOST) for queue in queues if at < len(queue))
    return list(dict.fromkeys(in_turn))[:_MOST]


def slim(element: Element, target: Element, alike: bool) -> Element:
    """What the context keeps of an element. One that is `alike` keeps what tells it from the target."""
    attrs = {name: element.attrs.get(name, "") for name in ("id", "name", "data-testid", "type")}
    attrs = {name: value for name, value in attrs.items() if 0 < len(value) <= 40 and not is_generated(value)}
    label = label_of(element)[:_LONGEST_LABEL]
    if len(href := element.attrs.get("href", "")) in range(2, 60) and "href" in target.attrs:
        attrs["href"] = href
    if not label or not target.interactive:
        attrs["class"] = element.attrs.get("class", "")[:60]
    return Element(
        element.tag,
        element.role if element.tag in ("input", "div", "span") else "",
        name=label if element.name or element.interactive else "",
        text="" if element.name or element.interactive else label,
        attrs={name: value for name, value in attrs.items() if value},
        box=element.box,
        caption=element.caption[:40] if alike or not (element.interactive or target.interactive) else "",
        section=element.section if alike else "",
        record=element.record[:80] if alike else "",
        column=element.column if alike or not target.interactive else "",
        dialog=element.dialog[:20],
        scope=element.scope[:50] if alike and not element.record else "",
        inner="" if label else element.inner[:60],
        interactive=element.interactive,
    )
