"""A run as one self-contained page.

Each entry's detail sits in a <noscript>: a browser reads that as plain text until the script shows it, so a
thousand entries open at once, and with scripts off they all read as one long page.
"""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from ..healing.findings import Run
from . import outline
from .drawing import drawings
from .standing import Standing
from .terminal import next_step
from .text import count, visible

_TOKEN = re.compile(r"[\w-]+|\W")
_LONGEST_COMPARED = 300  # tokens


def html_report(run: Run, skills: Mapping[str, Standing], project: str) -> str:
    found = outline.sections(run)
    style, script = _asset("report.css"), _asset("report.js")
    return _template().render(
        run=run,
        found=found,
        causes=sorted({entry.first.cause for entries in found.values() for entry in entries}),
        skills=skills,
        project=project,
        style=style,
        script=script,
        policy=f"default-src 'none'; base-uri 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    environment.globals |= {
        "outline": outline,
        "count": count,
        "drawings": drawings,
        "next_step": next_step,
        "marked": _marked,
        "search_text": _search_text,
    }
    return environment.get_template("report.html")


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text("utf-8"))


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _search_text(entry: outline.Entry) -> str:
    words = [entry.first.summary, entry.first.cause, entry.skill, outline.repair_words(entry.first)]
    for finding in entry.findings:
        words += [finding.test, finding.locator, finding.route, outline.place(finding)]
    words += [element.describe() for element in (entry.first.before, entry.first.after) if element]
    return " ".join(dict.fromkeys(words))


def _marked(diff: list[str]) -> list[tuple[str, list[tuple[bool, str]]]]:
    """Each line's sign, and its text in pieces. Where a line gives way to a similar one, what differs is True."""
    lines = [(line[:1], [(False, line[1:])]) for line in diff]
    for run in re.finditer(r"(-+)\++", "".join(line[:1] or " " for line in diff)):
        for old, new in zip(range(*run.span(1)), range(run.end(1), run.end()), strict=False):
            was, now = _TOKEN.findall(diff[old][1:]), _TOKEN.findall(diff[new][1:])
            if (
                max(len(was), len(now)) <= _LONGEST_COMPARED
                and (matcher := SequenceMatcher(None, was, now)).ratio() > 0.6
            ):
                edits = matcher.get_opcodes()
                lines[old] = "-", [(edit != "equal", "".join(was[a:b])) for edit, a, b, _, _ in edits if a < b]
                lines[new] = "+", [(edit != "equal", "".join(now[a:b])) for edit, _, _, a, b in edits if a < b]
    return lines
