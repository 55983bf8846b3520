"""What a run leaves for CI: JUnit properties, GitHub's step summary and annotations, and reports to upload."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from os.path import normpath
from pathlib import Path

from ..healing.findings import Finding, Run
from ..skills.files import StoreError, write_atomically
from ..skills.folders import Folders
from ..skills.library import Library
from ..skills.lifecycle import Lifecycle
from ..skills.settings import Settings, read_settings
from .markdown import markdown
from .outline import FAILING, LABELS, Entry, Kind, place, repair_words, sections, some
from .standing import Standing, standings
from .terminal import explanation
from .text import printable

_LEVELS: dict[Kind, str] = {
    "bug": "error",
    "refused": "error",
    "proposed": "error",
    "healed": "warning",
    "noticed": "notice",
}
_MOST_ANNOTATIONS = 10  # GitHub shows no more of one level for a step
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def junit_properties(findings: list[Finding]) -> list[tuple[str, str]]:
    """Properties for one test case. The names are numbered, because many readers keep one value for a name."""
    properties = []
    for number, finding in enumerate(findings, 1):
        values = {
            "outcome": finding.outcome,
            "cause": finding.cause,
            "summary": finding.summary,
            "locator": finding.locator,
            "new_locator": finding.new_locator,
            "repair": repair_words(finding),
            "location": place(finding),
            "confidence": f"{finding.confidence:.2f}" if finding.confidence else "",
            "skill": finding.skill,
        }
        properties += [(f"evoskill.{number}.{name}", printable(value)) for name, value in values.items() if value]
    return properties


def publish(run: Run, folders: Folders, environ: Mapping[str, str]) -> list[str]:
    """Write what CI shows or uploads. Returns lines to print as they are, each at the start of a line."""
    found = sections(run)
    on_github = environ.get("GITHUB_ACTIONS") == "true"
    summary = environ.get("GITHUB_STEP_SUMMARY") if on_github else None
    lines = []
    try:
        lines += _leave_reports(run, folders, wanted=run.mode == "strict" and any(kind in found for kind in FAILING))
    except OSError as error:
        lines.append(printable(f"evoskill could not write its report: {error}"))
    if summary and (found or run.status_changes or run.warnings):
        try:
            with Path(summary).open("a", encoding="utf-8") as file:
                file.write(f"\n{markdown(run, _standings(run, folders))}")
        except OSError as error:
            lines.append(printable(f"evoskill could not write the step summary: {error}"))
    if not on_github:
        return lines
    workspace = Path(environ.get("GITHUB_WORKSPACE") or folders.root).resolve()
    shown: Counter[str] = Counter()
    for kind, level in _LEVELS.items():
        for part in (part for entry in found.get(kind, []) for part in entry.by_locator()):
            shown[level] += 1
            if shown[level] <= _MOST_ANNOTATIONS:
                lines.append(_annotation(level, part, folders.root.resolve(), workspace))
    return lines


def _leave_reports(run: Run, folders: Folders, wanted: bool) -> list[str]:
    """An earlier run's reports are removed, so that nobody uploads them as this run's."""
    page, comment = folders.local / "report.html", folders.local / "report.md"
    if not wanted:
        page.unlink(missing_ok=True)
        comment.unlink(missing_ok=True)
        return []
    from .html import html_report

    skills = _standings(run, folders)
    folders.prepare_local()
    write_atomically(page, html_report(run, skills, folders.root.name).encode())
    write_atomically(comment, markdown(run, skills).encode())
    return ["evoskill wrote .evoskill/report.html and .evoskill/report.md"]


def _standings(run: Run, folders: Folders) -> dict[str, Standing]:
    settings = Settings()
    with suppress(StoreError):  # the run has named the mistake already
        settings = read_settings(folders)
    return standings(run, Lifecycle(Library(folders), settings))


def _annotation(level: str, entry: Entry, root: Path, workspace: Path) -> str:
    finding, properties = entry.first, {}
    if finding.site and (path := Path(normpath(root / finding.site.file))).is_relative_to(workspace):
        properties = {"file": printable(path.relative_to(workspace).as_posix()), "line": str(finding.site.line)}
    properties["title"] = f"evoskill: {LABELS[entry.kind].lower()} ({finding.cause})"
    spelled = ",".join(f"{name}={value.translate(_IN_PROPERTY)}" for name, value in properties.items())
    tests = printable(f"In {some(entry.tests)}" + (f": {entry.caveat}" if entry.caveat else ""))
    message = "\n".join([*explanation(finding), tests])
    return f"::{level} {spelled}::{message.translate(_IN_MESSAGE)}"
