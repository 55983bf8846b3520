"""Describe how each likely candidate compares with a remembered element, as rows of numbers."""

from __future__ import annotations

from collections import Counter
from itertools import compress
from math import dist

from msgspec.structs import replace
from rapidfuzz.distance import Indel

from ..page.elements import Element, Page
from ..page.stability import is_generated
from .context import beside, slim, was_there
from .geometry import Box, anchors_of, closeness, company, distance, expected_boxes, same_level
from .guards import selects_its_row
from .similarity import (
    address,
    forms_of_text,
    jaccard,
    ratio,
    scopes,
    signed_idents,
    signed_labels,
    signed_links,
    signed_records,
)
from .traits import Traits, both_commit, has_own_caption, is_by_place, stable_classes, traits_of
from .units import kind_of, units_of, words_of
from .verdict import Purpose, Sighting
from .vocabulary import tokens
from .wording import only_counts_differ, same_picture, says_the_same
from .words import coverage, is_destructive, likeness, meaning, overlap

# Name: (the direction in which the ranker may respond to it, its weight in the rough score).
FEATURES: dict[str, tuple[int, float]] = {
    # Words
    "label": (1, 2.0), "alias": (1, 1.0), "same_words": (1, 0.5), "same_start": (1, 0.3), "words_kept": (1, 0.0),
    "words_old": (1, 0.0), "spelling": (1, 0.0), "icon": (1, 0.8), "label_in_markup": (1, 0.7), "commit": (1, 1.5),
    "form_of_text": (1, 0.8), "name_evidence": (1, 0.0), "same_meaning": (1, 0.0), "same_picture": (1, 0.0),
    # Markup
    "ident": (1, 1.0), "same_ident": (1, 1.0), "same_counter": (1, 0.2), "data": (1, 0.4), "href": (1, 0.7),
    "same_href": (1, 0.7), "classes": (1, 0.4), "rare_class": (1, 0.7), "hints": (1, 0.5), "tag": (1, 0.4),
    "role": (1, 0.3), "kind": (1, 0.8), "type": (1, 0.2),
    "only_name": (1, 0.0), "only_href": (1, 0.0), "only_words": (1, 0.0), "only_in_record": (1, 0.0),
    "same_markup": (1, 0.0), "keeps_key": (1, 0.0),
    # Place
    "caption": (1, 0.3), "section": (1, 0.5), "record": (1, 0.6), "column": (1, 0.5), "dialog": (1, 1.0),
    "scope": (1, 0.5), "path": (1, 0.4), "path_end": (1, 0.2), "size": (1, 0.4), "height": (1, 0.0), "near": (1, 0.4),
    "anchored": (1, 0.8), "company": (1, 0.5), "level": (1, 1.0), "beside": (1, 0.6),
    # Other explanations, from the old page and from the new
    "known": (-1, -1.0), "rival": (1, 0.0), "familiar": (1, 0.0), "twins_before": (-1, 0.0), "twins_now": (-1, 0.0),
    "twins_lost": (-1, 0.0), "rough": (1, 0.0), "margin": (1, 0.0), "label_margin": (1, 0.0),
    "other_words": (-1, 0.0), "unnamed": (-1, 0.0), "twin_remains": (-1, 0.0),
    # The broken locator finds it with one small change
    "support": (1, 0.0),
    # What sort of case it is
    "is_seen": (0, 0.0), "is_destructive": (0, 0.0),
    "by_place": (0, 0.0), "own_caption": (0, 0.0), "is_field": (0, 0.0), "is_text": (0, 0.0), "keyed": (0, 0.0),
    "label_length": (0, 0.0), "new_label_length": (0, 0.0), "page_kept": (0, 0.0), "page_known": (0, 0.0),
    "anchor_gap": (0, 0.0), "markup_kept": (0, 0.0), "layout_kept": (0, 0.0), "partial": (-1, 0.0),
}  # fmt: skip
NAMES = list(FEATURES)

_COMMIT_LIKENESS = 0.66  # that of two related words, as Ok and Save are
_LIVE_ROLES = ("status", "alert", "heading")

Row = dict[str, float]


def describe(sighting: Sighting, page: Page, purpose: Purpose, heads: list[int]) -> list[Row]:
    """A row for each of these units, still without margins."""
    rows = list(map(_Comparer(sighting, page, purpose).row, heads))
    for row in rows:
        row["is_seen"] = purpose == "see"
        row["rough"] = sum(row[name] * weight for name, (_, weight) in FEATURES.items())
    return rows


def with_margins(rows: list[Row], competing: list[bool]) -> list[Row]:
    """Fill in how far each row leads or trails the best of the others that compete."""
    for margin, of in (("margin", "rough"), ("label_margin", "alias")):
        second, first = sorted([-1.0, -1.0, *(row[of] for row in compress(rows, competing))])[-2:]
        for row, competes in zip(rows, competing, strict=True):
            row[margin] = row[of] - (second if competes and row[of] == first else first)
    return rows


def in_columns(row: Row) -> list[float]:
    return [row[name] for name in NAMES]


class _Comparer:
    def __init__(self, sighting: Sighting, page: Page, purpose: Purpose) -> None:
        self.sighting, self.units = sighting, units_of(page)
        face = sighting.face or sighting.target
        self.by_place = is_by_place(face, purpose)
        self.old = traits_of(face, self.by_place)
        # The target competes with its rivals on only what the context kept of them.
        self.slim = traits_of(slim(face, face, alike=True), self.by_place)
        self.anchors = anchors_of(sighting, self.units)
        self.expected = expected_boxes(face.box, self.anchors)
        self.rivals = [
            (traits_of(element, self.by_place), expected_boxes(element.box, self.anchors) or [element.box])
            for element in sighting.context
        ]
        # Words that the ids around it have too, such as a prefix or the name of the row, identify nothing.
        others = (rival for rival, _ in self.rivals if rival.label != self.old.label)
        counts = Counter(word for rival in others for word in {word for ident in rival.idents for word in ident})
        common = {word for word, times in counts.items() if times > 1}.union(*map(meaning, sighting.key))
        self.common = common - set(meaning(self.old.label))
        controls = [at for at, shown in enumerate(self.units.visible) if shown and not self.units.is_text[at]]
        self.page_known = self._share_known(controls[:: len(controls) // 40 + 1])
        # On a page that was built anew, other markup and another place say little against a candidate.
        names = {name for one in (face, *sighting.context) for name in (*one.classes, *one.scope.split()[:6])}
        alive = sum(name in self.units.class_counts or name in self.units.ids for name in names)
        self.markup_kept = (alive + 0.5) / (len(names) + 1)
        moves = [(new[0] - old[0], new[1] - old[1]) for old, new in self.anchors[:8]]
        together = max((sum(dist(one, other) < 40 for other in moves) for one in moves), default=0)
        self.layout_kept = together / (min(len(self.rivals), 8) + 1)

    def row(self, head: int) -> Row:
        new = traits_of((self.units.value_face if self.by_place else self.units.face)(head), self.by_place)
        row = self._words(new) | self._markup(new, head) | self._place(new, head) | self._history(new, head)
        row |= self._alone(new, head)
        naming = (row[name] for name in ("alias", "icon", "ident", "same_href"))
        row["name_evidence"] = max(*naming, row["label_in_markup"] - 0.4)
        is_bare_icon = not self.old.label and self.old.kind in ("press", "text")
        lacks_a_name = row["label"] < 0 or (is_bare_icon and not row["rare_class"] and row["hints"] < 0.5)
        return row | {
            "unnamed": lacks_a_name and not self.by_place and row["name_evidence"] <= 0,
            "twin_remains": row["twins_lost"] and row["rival"] < 0 and not row["keyed"],
            "is_destructive": not self.by_place and (is_destructive(self.old.label) or is_destructive(new.label)),
            "markup_kept": self.markup_kept,
            "layout_kept": self.layout_kept,
            "other_words": 0.0,
            "support": 0.0,
            "keeps_key": 0.0,
            "by_place": self.by_place,
            "is_field": self.old.kind in ("field", "choice"),
            "is_text": self.old.kind == "text",
            "partial": self.sighting.partial,
            "rough": 0.0,
            "margin": 0.0,
            "label_margin": 0.0,
        }

    def _alone(self, new: Traits, head: int) -> Row:
        """What it shares with the old element and with no other."""
        a, b, units = self.old.element, new.element, self.units

        def only(attribute: str) -> bool:
            value = a.attrs.get(attribute, "")
            is_shared = (
                value == b.attrs.get(attribute) and len(value) > (attribute == "href") and not is_generated(value)
            )
            return is_shared and units.attribute_counts[attribute, value] == 1

        words = [
            tokens(words_of(side, side.text)) or tokens(traits.label) for side, traits in ((a, self.old), (b, new))
        ]
        in_record = self.sighting.key and self.sighting.key[0] in b.record and self.old.kind == new.kind
        beside_it = (face for face in units.faces if face.record == b.record and kind_of(face) == new.kind)
        return {
            "only_name": only("name") or only("id"),
            "only_href": only("href"),
            "only_words": not self.by_place
            and words[0] == words[1] != ()
            and not (self.sighting.twins or units.twins(head)),
            "only_in_record": bool(in_record) and sum(face.visible for face in beside_it) == 1,
            "same_markup": (a.tag, a.attrs.get("type"), a.path.count("/"), a.box[2:])
            == (b.tag, b.attrs.get("type"), b.path.count("/"), b.box[2:]),
        }

    def _words(self, new: Traits) -> Row:
        old = self.old
        if not self.by_place and (
            only_counts_differ(old.element, new.element) or selects_its_row(self.sighting, new.element)
        ):
            new = replace(new, label=old.label, aliases=old.aliases)
        before, after = (self._without_record(meaning(traits.label)) for traits in (old, new))
        aliases = [likeness(one, other) for one in old.aliases for other in new.aliases]
        aliases += [0.95 * overlap(before, after)] * bool(before and after)
        commit = not self.by_place and both_commit(old.element, new.element)
        aliases += [_COMMIT_LIKENESS] * commit
        icon = max(overlap(old.icon, new.icon), overlap(old.icon, after), overlap(before, new.icon))
        return {
            "label": max(signed_labels(old.label, new.label), 2 * _COMMIT_LIKENESS * commit - 1),
            "alias": 2 * max(aliases) - 1 if aliases else 0.0,
            "same_words": bool(old.label) and tokens(old.label) == tokens(new.label),
            "same_start": bool(before and after) and before[: len(after)] == after[: len(before)],
            "commit": commit,
            "same_meaning": commit or says_the_same(old.label, new.label),
            "same_picture": {True: 1.0, None: 0.0, False: -1.0}[same_picture(old.element, new.element)],
            "own_caption": self.by_place and has_own_caption(old.element),
            "words_kept": coverage(before, after),
            "words_old": coverage(after, before),
            "spelling": Indel.normalized_similarity(old.label.casefold(), new.label.casefold()) if old.label else 0.0,
            "icon": -1.0 if old.icon and new.icon and not icon else icon,
            "label_in_markup": max(coverage(before, new.hints), coverage(after, old.hints)),
            "form_of_text": forms_of_text(old.element, new.element) if self.by_place else 1.0,
            "label_length": min(len(before), 6),
            "new_label_length": min(len(after), 6),
        }

    def _without_record(self, label: tuple[str, ...]) -> tuple[str, ...]:
        """A row's button may name its row, as "Edit Ada" does, or not."""
        named = {word for cell in self.sighting.key for word in meaning(cell)}
        return tuple(word for word in label if word not in named) or label

    def _telling(self, traits: Traits) -> list[tuple[str, ...]]:
        kept = (tuple(w for w in ident if w not in self.common and not w.isdigit()) for ident in traits.idents)
        return [ident for ident in kept if ident]

    def _markup(self, new: Traits, head: int) -> Row:
        old, units = self.old, self.units
        a, b = old.element, self._counterpart(new, head)
        members = (units.page.elements[index] for index in units.members[head][:8])
        classes = {name for member in members for name in stable_classes(member.attrs.get("class", ""))}
        rare = classes.intersection(self.sighting.own_classes)
        shared = set(old.idents) & set(new.idents)
        counted = {ident for ident in shared if any(map(str.isdigit, ident))}
        types = a.attrs.get("type"), b.attrs.get("type")
        kind = kind_of(b)
        return {
            "ident": 0.0 if shared and shared == counted else signed_idents(self._telling(old), self._telling(new)),
            "same_ident": bool(shared - counted),
            "same_counter": bool(counted),
            "data": 2 * jaccard(old.data, new.data) - 1 if old.data and new.data else 0.0,
            "href": signed_links(old.href, new.href),
            "same_href": bool(old.href and new.href) and address(old.href) == address(new.href),
            "classes": jaccard(old.classes, stable_classes(b.attrs.get("class", ""))),
            "rare_class": max((1 / max(units.class_counts[name], 1) for name in rare), default=0.0),
            "hints": jaccard(old.hints - self.common, new.hints - self.common),
            "tag": a.tag == b.tag,
            "role": 1.0 if a.role == b.role != "" else -1.0 if a.role != b.role and a.role in _LIVE_ROLES else 0.0,
            "kind": 1.0 if old.kind == kind else -1.0 if "text" in (old.kind, kind) else 0.0,
            "type": 2.0 * (types[0] == types[1]) - 1 if all(types) else 0.0,
        }

    def _counterpart(self, new: Traits, head: int) -> Element:
        """The member of the unit to measure against: for plain text, a wrapper or inner span of the same tag."""
        old = self.old.element
        if self.old.kind != "text" or new.element.tag == old.tag:
            return new.element
        members = (self.units.page.elements[index] for index in self.units.members[head])
        found = next((member for member in members if member.tag == old.tag), new.element)
        return found if found.caption else replace(found, caption=new.element.caption)

    def _place(self, new: Traits, head: int) -> Row:
        a, b, anchors = self.old.element, self._counterpart(new, head), self.anchors
        before, after = a.path.split("/"), b.path.split("/")
        records = (e.record.replace(e.text, "") if self.by_place and e.text else e.record for e in (a, b))
        row = {
            "caption": 0.0 if a.column else signed_labels(a.caption, b.caption),
            "section": signed_labels(a.section, b.section),
            "record": signed_records(*records),
            "keyed": float(bool(self.sighting.key)),
            "column": signed_labels(a.column, b.column),
            "dialog": -1.0 if bool(a.dialog) != bool(b.dialog) else likeness(a.dialog, b.dialog),
            "scope": scopes(a.scope, b.scope),
            "path": Indel.normalized_similarity(before, after),
            "path_end": sum(x == y for x, y in zip(before[:-4:-1], after[:-4:-1], strict=False)) / 3,
            "beside": sum(x == y != "" for x, y in zip(self.sighting.beside, beside(self.units, head), strict=True))
            / 2,
            "page_kept": len(anchors) / max(len(self.rivals), 1),
            "anchor_gap": closeness(distance(anchors[0][0], a.box)) if anchors else 0.0,
        }
        if not (a.visible and b.visible):
            # No geometry: the values of an element that has moved a fair way.
            return row | {"size": 0.6, "height": 0.7, "near": 0.2, "anchored": 0.3, "company": 0.0, "level": 0.8}
        near = closeness(distance(a.box, b.box))
        return row | {
            "size": 1.0 if self.by_place else ratio(a.box[2], b.box[2]),
            "height": ratio(a.box[3], b.box[3]),
            "near": near,
            "anchored": max((closeness(distance(box, b.box)) for box in self.expected), default=near),
            "company": company(a.box, b.box, anchors),
            "level": same_level(b.box, [a.box, *self.expected]),
        }

    def _history(self, new: Traits, head: int) -> Row:
        """Whether it, or something else of the old page, is the better explanation of this unit."""
        old, b, units = self.old, new.element, self.units
        reworded = tokens(old.label) != tokens(new.label)
        if self.by_place:
            # A caption or heading that was there before is not a value.
            is_words = not any(map(str.isdigit, b.text))
            static = is_words and (self._was_there(b.text, True, b) or self._was_there(b.text, False, b))
            known = static or (reworded and bool(old.label) and self._was_there(new.label, True, b))
            before = now = 0
        else:
            known = reworded and self._was_there(new.label, new.kind == "text", b)
            before, now = self.sighting.twins, len(units.twins(head))
        lead = 3.0
        for rival, expected in self.rivals:
            if (
                rival.label == new.label
                or likeness(rival.label, new.label) > 0.3
                or set(rival.idents) & set(new.idents)
            ):
                alike = rival.label == self.slim.label
                ours = _resemblance(self.slim, new, self.expected or [old.element.box], alike)
                lead = min(lead, ours - _resemblance(rival, new, expected, alike))
        at = units.position.get(head, 0)
        around = [i for i in range(max(at - 6, 0), min(at + 7, len(units.heads))) if i != at and units.visible[i]]
        return {
            "known": known,
            "rival": lead,
            "twins_before": min(before, 3),
            "twins_now": min(now, 3),
            "twins_lost": before > now,
            "familiar": self._share_known(around),
            "page_known": self.page_known,
        }

    def _was_there(self, label: str, is_text: bool, element: Element) -> bool:
        return was_there(self.sighting, label, is_text, bool(element.dialog))

    def _share_known(self, positions: list[int]) -> float:
        units = self.units
        labelled = [at for at in positions if units.labels[at] and (units.faces[at].own_text or not units.is_text[at])]
        found = sum(
            any(was_there(self.sighting, units.labels[at], units.is_text[at], where) for where in (False, True))
            for at in labelled
        )
        return found / max(len(labelled), 1)


def _resemblance(old: Traits, new: Traits, expected: list[Box], alike: bool) -> float:
    a, b = old.element, new.element
    score = 3 * likeness(old.label, new.label) + max(signed_idents(old.idents, new.idents), 0) + (old.kind == new.kind)
    score += bool(old.href and old.href == new.href) + (bool(a.dialog) == bool(b.dialog))
    if not old.label:
        score += 2 * overlap(old.icon, new.icon) + jaccard(old.classes, new.classes)
    if alike:
        score += (
            signed_records(a.record, b.record) + likeness(a.section, b.section) + scopes(a.scope[:50], b.scope[:50])
        )
    if not b.visible:
        return score
    return score + max(closeness(distance(box, b.box)) for box in expected) + same_level(b.box, [a.box, *expected])
