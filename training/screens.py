"""Make up a back-office screen as a tree of parts, and revise it as a release would.

A part keeps its `uid` for as long as it is the same thing, which is what labels the training cases.
"""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from pytest_evoskill.matching.vocabulary import vocabulary
from pytest_evoskill.matching.words import likeness


def _list(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",")]


THINGS = _list("""
    ticket, project, patient, shipment, course, vehicle, contract, device, recipe, article, job, policy, lead,
    asset, survey, cluster, claim, lesson, payment, task, server, event, customer, image, document, message""")
VERBS = _list("""
    save, add, edit, delete, export, import, print, share, archive, duplicate, send, approve, reject, start, stop,
    reset, refresh, download, upload, assign, preview, publish, search, filter, close, submit, apply, view, merge,
    escalate, snooze, rebuild, annotate, reconcile, forecast, translate, calibrate, triage, lock, pin, run, retry""")
BARE = _list("Cancel, Ok, Back, Next, Continue, More, Help, Settings, Done, Sign in, Log out, Close, Previous, Menu")
FIELDS = _list("""
    name, title, email, phone, first name, last name, company, city, postcode, country, notes, start date, end date,
    quantity, unit price, priority, owner, category, reference, username, password, website, budget, timeout,
    retry limit, batch size, home address, work address, work phone, tax rate, colour, language, comment, port,
    max weight, min weight, department, serial number, access level, summary, due date, room""")
METRICS = _list("""
    status, total, balance, uptime, owner, region, version, latency, open items, errors, created, plan, subtotal,
    tax, total due, workers, queue, last run, score, progress, duration, size, average, median, visits, stage""")
PLACES = _list("""
    home, dashboard, reports, settings, help, billing, team, history, inbox, calendar, analytics, profile,
    documentation, about, contact, overview, details, logs, charts, files, security, integrations, activity, terms,
    cart""")
NAMES = _list("""
    Alder, Birch Lane, Cobalt, Dune Works, Ember, Fjord, Garnet, Heron Bay, Indigo, Juniper, Kestrel, Lumen,
    Maple Court, Maple Yard, Nimbus, Onyx, Pike Street, Quartz, Rowan, Sable, Tundra, Umber, Vesper, Willow""")
COMMITS = _list("ok, ok, save, save, submit, apply, create, update, done, confirm")
STATES = _list("Active, Paused, Ready, Running, Draft, Queued, Stopped, Gold, North, Standard")
QUALIFIERS = _list("current, primary, main, default, full, quick, target, preferred, exact, total, shared, custom")
TARGETS = ("action", "link", "tab", "field", "select", "check", "value", "heading", "header", "message")


@dataclass
class Part:
    kind: str
    uid: int
    label: str = ""
    key: str = ""  # what its author calls it in the markup
    value: str = ""
    parts: list[Part] = field(default_factory=list)
    like: int = 0  # parts with the same number are one template, as the buttons of a column are

    def walk(self) -> Iterator[Part]:
        yield self
        for part in self.parts:
            yield from part.walk()


class Author:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.thing = rng.choice(THINGS)
        self._uid = 0

    def part(self, kind: str, label: str = "", parts: list[Part] | None = None, value: str = "", like: int = 0) -> Part:
        self._uid += 1
        shown = label[:1].upper() + label[1:]
        return Part(kind, self._uid, shown, label.lower(), value, parts or [], like or self._uid)

    def label(self, kind: str) -> str:
        rng = self.rng
        if kind == "action":
            thing = self.thing if rng.random() < 0.6 else rng.choice(THINGS)
            return rng.choice([rng.choice(BARE), rng.choice(VERBS), *[f"{rng.choice(VERBS)} {thing}"] * 2])
        if kind in ("link", "tab", "heading"):
            return rng.choice([rng.choice(PLACES), rng.choice(THINGS) + "s", f"{self.thing} {rng.choice(PLACES)}"])
        if kind == "check":
            return f"{rng.choice(['notify', 'include', 'show', 'track'])} {rng.choice(THINGS)}s"
        return rng.choice(METRICS if kind in ("value", "header") else FIELDS)

    def commit_label(self) -> str:
        worded = f"{self.rng.choice(['save', 'create', 'start', 'run', 'update'])} {self.thing}"
        return self.rng.choice([*COMMITS, *[worded] * 4])

    def value(self, label: str) -> str:
        rng = self.rng
        forms = [str(rng.randrange(900)), f"${rng.randrange(999)}.50", rng.choice(STATES), f"{rng.randrange(99)}%"]
        return Random(label.lower()).choice([*forms, rng.choice(NAMES)])

    def several(self, kind: str, fewest: int, most: int) -> list[Part]:
        labels = dict.fromkeys(self.label(kind) for _ in range(self.rng.randint(fewest, most)))
        kinds = ["field"] * 5 + ["select"] if kind == "field" else [kind]
        return [self.part(self.rng.choice(kinds), label, value=self.value(label)) for label in labels]

    def records(self) -> list[str]:
        rng, count = self.rng, self.rng.randint(2, 5)
        first = rng.randrange(100, 9000)
        return rng.choice([rng.sample(NAMES, count), [f"{self.thing[:2].upper()}-{first + n}" for n in range(count)]])

    def stamped(self, templates: list[Part]) -> list[Part]:
        return [self.part(t.kind, t.label, value=self.value(t.label), like=t.like) for t in templates]

    def block(self, kind: str) -> Part:
        rng, part = self.rng, self.part
        title = self.label("heading") if rng.random() < 0.6 else ""
        if kind in ("form", "dialog"):
            fields = self.several("field", 1, 3 if kind == "dialog" else 6) + self.several("check", 0, 2)
            commit = part("action", self.commit_label(), value="submit")
            buttons = part("bar", parts=[commit, *self.several("action", 0, 2)])
            return part(kind, title or (self.label("heading") if kind == "dialog" else ""), [*fields, buttons])
        if kind == "table":
            headers, actions = self.several("header", 1, 4), self.several("action", 0, 3)
            cells = [part("value", header.label, like=header.like) for header in headers]
            rows = [part("row", name, self.stamped(cells + actions)) for name in self.records()]
            return part(kind, title, [part("head", parts=headers), *rows])
        if kind == "cards":
            inside = self.several("value", 0, 2) + self.several("field", 0, 1) + self.several("action", 1, 2)
            return part(kind, title, [part("card", name, self.stamped(inside)) for name in self.records()])
        if kind == "message":
            said = f"{self.thing.title()} {rng.choice(['saved', 'was sent', 'has been updated', 'is ready'])}"
            return part("message", "message", value=said)
        if kind == "output":
            return part(
                kind,
                title,
                [
                    part("value", name, value=" ".join(rng.sample(THINGS, rng.randint(3, 20))))
                    for name in rng.sample(["", "Response", "Query", "Log", "Command"], rng.randint(1, 3))
                ],
            )
        held = {"bar": "action", "tabs": "tab", "stats": "value", "links": "link"}[kind]
        return part(kind, title if kind != "tabs" else "", self.several(held, 2, 6))

    def screen(self) -> Part:
        rng, part = self.rng, self.part
        kinds = rng.choices(
            ["form", "table", "cards", "bar", "tabs", "stats", "links", "output"],
            [5, 3, 2, 4, 2, 4, 1, 2],
            k=rng.randint(2, 4),
        )
        kinds[: rng.choice([0, 0, 1])] += ["message"] * (rng.random() < 0.5)
        main = part("main", parts=[part("heading", self.label("heading")), *map(self.block, kinds)])
        top = part("top", parts=self.several("link", 2, 6) + self.several("action", 0, 2))
        dialog = [self.block("dialog")] if rng.random() < 0.3 else []
        return part("screen", parts=[top, main, part("bottom", parts=self.several("link", 0, 4)), *dialog])

    def reworded(self, part: Part) -> str:
        """Another way to say the same."""
        rng, known, words = self.rng, vocabulary(), part.label.lower().split()
        if part.value == "submit" and rng.random() < 0.7:
            return rng.choice(COMMITS).capitalize()
        ways = []
        if len(words) > 1:
            ways += [words[0] if part.kind == "action" else words[-1]] * 6
            ways.append(f"{words[0]} this {words[-1]}" if part.kind == "action" else f"{words[-1]} of {words[0]}")
        elif part.kind == "action":
            ways += [f"{words[0]} {self.thing}"] * 3
        if part.kind != "action":
            ways += [f"{rng.choice([self.thing, rng.choice(QUALIFIERS)])} {part.label.lower()}"] * 2
        ways.append(f"{part.label} ({' '.join(rng.sample(THINGS, rng.randint(1, 3)))})")
        ways.append(f"{part.label} for {' '.join(rng.sample(NAMES, 2))}")
        ways.append(f"{part.label} - opens {' '.join(rng.sample(PLACES, rng.randint(1, 3)))}")
        for line in known.synonyms:
            for old in (entry for entry in line if f" {entry} " in f" {' '.join(words)} "):
                ways += [" ".join(words).replace(old, rng.choice([e for e in line[:4] if e != old]))] * 4
        if related := sorted(known.related.get(words[0], ())):
            ways += [" ".join([rng.choice(related), *words[1:]])] * 3
        # Wording that no word list foresees.
        ways += [rng.choice(NAMES).lower(), " ".join([*words[:-1], rng.choice(NAMES).lower()])]
        return rng.choice(ways).capitalize()

    def revise(self, screen: Part, churn: float) -> Part:
        """The screen after a release. `churn` is about the share of labels that change."""
        rng, revised = self.rng, copy.deepcopy(screen)
        templates = {part.like: part for part in revised.walk() if part.kind in TARGETS and part.label}
        fates = {
            like: rng.choices(["stay", "reword", "drop", "replace"], [1 - churn, churn, 0.1, 0.1])[0]
            for like in templates
        }
        labels = {
            like: self.reworded(part) if fates[like] == "reword" else self.label(part.kind)
            for like, part in templates.items()
        }
        rekeyed = rng.random() < 0.4
        everywhere = {part.label.lower() for part in templates.values()}
        strays = []
        for parent in list(revised.walk()):
            kept = []
            for part in parent.parts:
                fate = fates.get(part.like, "stay")
                if part.kind in ("row", "card") and rng.random() < 0.15:
                    continue
                if fate == "stay" and parent.kind in ("row", "card") and part.kind == "action" and rng.random() < 0.08:
                    continue
                if part.kind == "message":
                    fate = "stay" if rng.random() < 0.6 else "drop"
                elif part.value == "submit" and fate == "stay" and rng.random() < churn:
                    part.label = self.reworded(part)
                if fate == "reword":
                    part.label = labels[part.like]
                    part.key = part.label.lower() if rekeyed else part.key
                elif fate == "replace" and part.kind != "heading" and labels[part.like].lower() not in everywhere:
                    if (
                        likeness(part.label, labels[part.like]) > 0.6
                        or part.value == "submit"
                        and labels[part.like].lower() in COMMITS
                    ):
                        continue  # nobody could say whether that is the same thing
                    part = self.part(part.kind, labels[part.like], value=part.value, like=-part.like)
                elif fate == "drop" and part.kind != "heading":
                    if part.kind in ("action", "link", "field") and rng.random() < 0.07:
                        strays.append(self.part(part.kind, f"{part.label.split()[0]} {rng.choice(THINGS + PLACES)}"))
                    continue
                if part.kind == "value" and len(part.value) < 20 and rng.random() < 0.6:
                    part.value = self.value(part.key)
                kept.append(part)
            parent.parts = kept
        self._rearrange(
            revised, churn, [stray for stray in strays if stray.label.lower() not in everywhere], everywhere
        )
        return revised

    def _rearrange(self, screen: Part, churn: float, strays: list[Part], taken: set[str]) -> None:
        rng, main = self.rng, screen.parts[1]
        groups = [part for part in screen.walk() if part.kind in ("bar", "tabs", "stats", "links", "top", "form")]
        for group in groups:
            if group.parts and group.parts[0].kind in TARGETS and rng.random() < 0.3:
                added = self.several(group.parts[0].kind, 1, 1)[0]
                if all(likeness(added.label, label) <= 0.6 for label in taken):
                    group.parts.insert(rng.randrange(len(group.parts)), added)
            if rng.random() < churn:
                group.parts.sort(key=lambda part: (part.kind == "bar", rng.random()))
        bars = [part for part in [screen.parts[0], *main.walk()] if part.kind in ("bar", "top")]
        for bar in bars:
            if bar.parts and rng.random() < churn:
                rng.choice(bars).parts.append(bar.parts.pop(rng.randrange(len(bar.parts))))
        for stray in strays:
            rng.choice(bars).parts.append(stray)
        for block in main.parts[1:]:
            if block.kind in ("table", "cards") and rng.random() < 0.4:
                block.parts.sort(key=lambda part: (part.kind != "head", rng.random()))
            if rng.random() < churn:
                block.label = rng.choice(["", self.label("heading")])
        if rng.random() < churn:
            main.parts.sort(key=lambda part: (part.kind != "heading", rng.random()))
