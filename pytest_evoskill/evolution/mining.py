"""Guess the rule behind one repair. The guesses are many and mostly wrong: only those that recur are tried.

The loop writes locators that name an element, such as its role and label, and those do not show a rename.
So the old locator is also compared with the attributes and words of the element that it turned out to mean.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from os.path import commonprefix

from msgspec.structs import replace

from ..matching.demands import words_in
from ..matching.units import units_of
from ..page.locators import Link, Locator, parse
from ..page.query import try_find
from ..page.stability import is_generated
from ..page.templates import to_template
from ..skills.cases import Case
from ..skills.schema import Skill
from .replaying import is_answer, spellings, triggered_by

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_]+")
_TOKEN = re.compile(rf"{_WORD.pattern}|.", re.DOTALL)
_NAME = re.compile(r"""(?<=['"])[^'"\[\]]+(?=['"])|[\w-]+""")
_MOST_WORDS, _FURTHEST = 12, 8


@dataclass(frozen=True)
class Rule:
    """Two locators with {holes}: any run of links that fits `trigger` is replaced by `use`."""

    trigger: str
    use: str
    intent: str = field(default="", compare=False)
    model: str = field(default="", compare=False)  # the language model that suggested it, if one did


def rules_behind(skill: Skill, case: Case) -> set[Rule]:
    old, found = parse(case.locator), triggered_by(skill, case)
    written = spellings(found) if found else []
    rules: set[Rule] = set()
    for new in {*written, *_renamed(old, case)}:
        before, after = _difference(old, new)
        if before.links and after.links and _finds_answer(new, case):
            rules.add(Rule(str(to_template(before, {})), str(to_template(after, {}))))
            if len(before) == len(after) == 1:
                rules.update(_with_holes(before.links[0], after.links[0]))
    return {rule for rule in rules if "‹" not in rule.trigger + rule.use}


def _finds_answer(locator: Locator, case: Case) -> bool:
    hits = try_find(case.page, locator[case.fixed :], case.root)
    return len(hits) == 1 and is_answer(case, hits)


def _renamed(old: Locator, case: Case) -> Iterator[Locator]:
    """The old locator with one name in it swapped for one that the answer, or something around it, has now."""
    page, answer = case.page, case.answer[0]
    line = [page.elements[at] for at in (answer, *page.ancestors(answer))][:_FURTHEST]
    names = {text for element in line for text in (*element.attrs.values(), *element.classes, *element.attrs)}
    names = {name for name in names if not is_generated(name)}
    names |= {units_of(page).face(answer).label, line[0].text, line[0].tag, line[0].role}
    for at, link in list(enumerate(old.links))[case.fixed :]:
        for part in ("value", "name") if link.kind != "nth" else ():
            text: str = getattr(link, part)
            is_syntax = link.css is not None or link.xpath is not None
            spans = [found.span() for found in _NAME.finditer(text)] if is_syntax else [(0, len(text))] * bool(text)
            for start, end in spans[-_MOST_WORDS:]:
                words = set(_WORD.findall(text[start:end].lower()))
                for name in filter(None, names):
                    # Among the many names in a selector, only those that share a word are worth a search.
                    if len(spans) <= 3 or words & set(_WORD.findall(name.lower())):
                        swapped = replace(link, **{part: text[:start] + name + text[end:]})
                        yield old[:at] + Locator((swapped,)) + old[at + 1 :]


def _difference(old: Locator, new: Locator) -> tuple[Locator, Locator]:
    """The two chains without the links that they share at either end."""
    while min(len(old), len(new)) > 1 and old.links[0] == new.links[0]:
        old, new = old[1:], new[1:]
    while min(len(old), len(new)) > 1 and old.links[-1] == new.links[-1]:
        old, new = old[:-1], new[:-1]
    return (old, new) if old != new else (Locator(), Locator())


def _with_holes(old: Link, new: Link) -> Iterator[Rule]:
    before, after = (link.name if link.kind == "role" else link.value for link in (old, new))
    # A name in the markup says nothing about the words on the screen, even where a few are spelled alike.
    if bool(words_in(old)) != bool(words_in(new)):
        return
    words = list(_WORD.finditer(before))[-_MOST_WORDS:]
    for at, first in enumerate(words):  # what stayed is the hole: btn-{x} to action-{x}
        for last in words[at:]:
            if (found := after.rfind(kept := before[first.start() : last.end()])) >= 0:
                yield _rule(
                    _spelled(old, before[: first.start()], "x", before[last.end() :]),
                    _spelled(new, after[:found], "x", after[found + len(kept) :]),
                )
    one, other = _TOKEN.findall(before), _TOKEN.findall(after)  # what changed is all that is left: {a}basket{b}
    head = len(commonprefix([one, other]))
    tail = len(commonprefix([one[head:][::-1], other[head:][::-1]]))
    was, now = ("".join(side[head : len(side) - tail]) for side in (one, other))
    if _WORD.search(was) and now and words_in(old):
        yield _rule(_spelled(old, "", "before", was, "after"), _spelled(new, "", "before", now, "after"))


def _spelled(link: Link, *parts: str) -> Link:
    """The link with these parts as its text: plain text and the name of a hole in turn."""
    text = "".join(f"{{{part}}}" if at % 2 else re.sub("[{}]", r"\g<0>\g<0>", part) for at, part in enumerate(parts))
    return replace(link, name=text) if link.kind == "role" else replace(link, value=text)


def _rule(trigger: Link, use: Link) -> Rule:
    return Rule(trigger.code(), use.code())


def plain_length(rule: Rule) -> int:
    """How much of its trigger is spelled out. Of two rules that explain the same repairs, the narrower is safer."""
    return len(re.sub(r"\{\w+\}", "", rule.trigger))
