"""A run as Markdown that fits a pull-request comment.

Backslashes do not stop GitHub or GitLab from linking mentions, issues and addresses; only code does. So every word
from a page that is more than letters goes into a code span, and there are no tables for a `|` to break.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import groupby

from ..healing.findings import Run
from ..page.elements import shorten
from .outline import (
    FAILING,
    TITLES,
    Entry,
    change,
    headline,
    next_commands,
    place,
    reuse_words,
    sections,
    some,
)
from .standing import Standing
from .terminal import facts, next_step
from .text import count, printable

MOST_BYTES = 60_000  # GitHub takes 65,536 characters in a comment
_MOST_LINES = 20  # of any one list
_LONGEST_LINE = 400
_PLAIN_WORD = re.compile(r"""[.,;:]|["'(]*(?![0-9a-fA-F]{7})(?:[^\W_]+(?:['-][^\W\d_]+)*|\d+\.\d+|→)…?["').,;:?]*""")


def markdown(run: Run, skills: Mapping[str, Standing]) -> str:
    found = sections(run)
    opening = [f"## evoskill: {headline(found)}", f"{count(run.tests, 'test')} ran in {run.mode} mode."]
    ending = [reuse_words(found["reused"])] if "reused" in found else []
    if run.asked and run.asked.calls:
        ending.append(prose(str(run.asked)))
    notes = [f"- {code(skill)} is now **{status}**" for skill, status in run.status_changes]
    notes += [f"- Warning: {code(warning)}" for warning in dict.fromkeys(run.warnings)]
    if notes:
        ending.append(
            "\n".join(notes[:_MOST_LINES] + [f"- and {len(notes) - _MOST_LINES:,} more"] * (len(notes) > _MOST_LINES))
        )
    if commands := next_commands(run, found):
        ending += ["**Next**", "\n".join(f"- `{command}` {why}" for command, why in commands)]

    room = MOST_BYTES - len("".join(opening + ending).encode())
    body, left_out = [], 0
    for kind, entries in found.items():
        for number, entry in enumerate(entries if kind != "reused" else []):
            block = (
                "" if left_out else f"### {TITLES[kind]} ({len(entries):,})\n\n" * (number == 0) + _entry(entry, skills)
            )
            room -= len(block.encode()) + 2
            if room < 0:
                left_out += 1
            else:
                body.append(block)
    if left_out:
        body.append(f"**{left_out:,} more did not fit here.** The HTML report has them all.")
    return "\n\n".join(opening + body + ending) + "\n"


def _entry(entry: Entry, skills: Mapping[str, Standing]) -> str:
    first, parts = entry.first, entry.by_locator()
    blocks = [f"**{first.cause}**: {prose(first.summary)}"]
    changes = entry.kind not in ("bug", "refused")
    lines = [
        "- "
        + ("" if changes else f"{code(part.first.locator)} ")
        + (f"at {code(place(part.first))} " if part.first.site else "")
        + f"in {code(some(part.tests))}"
        for part in parts[:_MOST_LINES]
    ]
    if len(parts) > _MOST_LINES:
        lines.append(f"- and {count(len(parts) - _MOST_LINES, 'more locator')}")
    if entry.caveat:
        lines.append(f"- **{entry.caveat.capitalize()}.**")
    if skill := skills.get(entry.skill):
        lines.append(f"- Skill {code(skill.id)}, version {skill.version}: {skill.verification}")
    if entry.conflicts:
        lines.append(f"- Conflicts with {code(some(entry.conflicts))}")
    if entry.kind in FAILING:
        lines.append(f"- Next: {_advice(next_step(first))}")
    blocks.append("\n".join(lines))
    if changes:
        blocks.append(_fenced([f"{line[0]} {line[1:]}" for line in change(first)], "diff"))
    evidence = _fenced([f"{label:10} {text}" for label, text in facts(first)], "text")
    blocks.append(f"<details><summary>Evidence</summary>\n\n{evidence}\n\n</details>")
    return "\n\n".join(blocks)


def _advice(text: str) -> str:
    """Our own sentence, with `commands` in it. It may quote a page too, so the backticks are not trusted."""
    pieces = re.split(r"`([^`]+)`", text)
    return " ".join(filter(None, (code(piece) if n % 2 else prose(piece) for n, piece in enumerate(pieces))))


def prose(text: str) -> str:
    """A sentence in which nothing is markup. It must not start a line."""
    runs = groupby(_line(text).split(), key=lambda word: bool(_PLAIN_WORD.fullmatch(word)))
    return " ".join(" ".join(words) if plain else code(" ".join(words)) for plain, words in runs)


def code(text: str) -> str:
    text = _line(text)
    ticks = _ticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text or not text else f"`{text}`"


def _fenced(lines: list[str], language: str) -> str:
    text = "\n".join(map(_line, lines[: 2 * _MOST_LINES]))
    fence = _ticks(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def _line(text: str) -> str:
    return shorten(printable(text), _LONGEST_LINE)
