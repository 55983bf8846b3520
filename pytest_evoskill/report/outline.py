"""What every report says and in which order: findings folded into entries, and entries into sections."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, get_args

from ..healing.findings import Finding, Run
from ..page.elements import shorten
from ..skills.schema import SkillStep
from .text import count

Kind = Literal["bug", "refused", "proposed", "healed", "noticed", "reused"]

TITLES: dict[Kind, str] = {
    "bug": "Likely real bugs",
    "refused": "Not healed",
    "proposed": "Fixes proposed",
    "healed": "Healed",
    "noticed": "Found another element",
    "reused": "Reused skills",
}
LABELS: dict[Kind, str] = TITLES | {"bug": "Likely real bug", "proposed": "Fix proposed", "reused": "Reused skill"}
REPORT_COMMAND = "evoskill report -o .evoskill/report.html"
FAILING: tuple[Kind, ...] = ("bug", "refused", "proposed")
_BUG_CAUSES = ("environment", "behaviour-changed", "removed", "reordered")
_STEP_WORDS = {
    "reveal": "open {locator}",
    "hover": "hover over {locator}",
    "scroll": "scroll down to it",
    "dismiss": "dismiss {locator}",
    "wait": "wait until {locator} has gone",
    "refind": "find it again",
    "option": 'choose "{value}" in place of "{was}"',
    "label": "click its label, {locator}",
    "use": "use {locator}",
}


@dataclass
class Entry:
    """One thing to read: the same heal, or the same failure, however many tests met it."""

    kind: Kind
    findings: list[Finding]

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def tests(self) -> list[str]:
        return list(dict.fromkeys(finding.test for finding in self.findings))

    @property
    def still_failing(self) -> list[str]:
        return list(dict.fromkeys(finding.test for finding in self.findings if not finding.test_passed))

    @property
    def skill(self) -> str:
        return next((finding.skill for finding in self.findings if finding.skill), "")

    @property
    def conflicts(self) -> list[str]:
        return sorted({other for finding in self.findings for other in finding.conflicts})

    @property
    def caveat(self) -> str:
        """What a reader must know about a repair that did not make its tests pass."""
        if self.kind not in ("healed", "reused") or not (failing := len(self.still_failing)):
            return ""
        which = "the test" if len(self.tests) == 1 else f"{failing} of its {len(self.tests)} tests"
        return f"{which} still failed" + ("" if self.skill else ", and no skill was kept")

    def by_locator(self) -> list[Entry]:
        """One part for each locator and line: a broken server fails many."""
        parts: dict[Hashable, Entry] = {}
        for finding in self.findings:
            parts.setdefault((finding.locator, finding.site), Entry(self.kind, [])).findings.append(finding)
        return list(parts.values())


def kind_of(finding: Finding) -> Kind:
    if finding.wrong_effect or (finding.outcome == "refused" and finding.cause in _BUG_CAUSES):
        return "bug"
    return finding.outcome


def sections(run: Run) -> dict[Kind, list[Entry]]:
    """The sections that have entries, most urgent first. In each, entries with one cause stand together."""
    entries: dict[Hashable, Entry] = {}
    for finding in run.findings:
        kind = kind_of(finding)
        if kind in FAILING and finding.test_passed:
            continue  # the test caught the error, so it was only probing
        entries.setdefault((kind, _identity(kind, finding)), Entry(kind, [])).findings.append(finding)
    causes = list(dict.fromkeys([*_BUG_CAUSES, *(entry.first.cause for entry in entries.values())]))
    ordered = sorted(entries.values(), key=lambda entry: causes.index(entry.first.cause))
    return {kind: found for kind in get_args(Kind) if (found := [entry for entry in ordered if entry.kind == kind])}


def _identity(kind: Kind, finding: Finding) -> Hashable:
    if kind in ("bug", "refused"):
        return finding.cause, finding.summary
    return finding.locator, finding.site, finding.new_locator, tuple(map(step_words, finding.steps))


def headline(found: dict[Kind, list[Entry]]) -> str:
    """For example: 1 likely bug, 12 healed."""
    sizes = {kind: len(entries) for kind, entries in found.items()}
    words = {
        "bug": count(sizes.get("bug", 0), "likely bug"),
        "refused": f"{sizes.get('refused', 0):,} not healed",
        "proposed": f"{sizes.get('proposed', 0):,} with a fix proposed",
    }
    return ", ".join(words.get(kind, f"{size:,} {kind}") for kind, size in sizes.items()) or "nothing needed healing"


def place(finding: Finding) -> str:
    return f"{finding.site.file}:{finding.site.line}" if finding.site else ""


def some(names: list[str], most: int = 3) -> str:
    shown = ", ".join(shorten(name, 160) for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def step_words(step: SkillStep) -> str:
    if step.do == "wait" and not step.locator:
        return "wait until it is ready"
    return _STEP_WORDS[step.do].format(locator=step.locator, value=step.value, was=step.was)


def flow(finding: Finding) -> list[str]:
    """The repair's steps in words, apart from the new locator."""
    return [step_words(step) for step in finding.steps if step.do != "use"]


def replacement(finding: Finding) -> str:
    """The new locator, unless it is the old one or a step has named it already."""
    named = [finding.locator, *(step.locator for step in finding.steps if step.do == "label")]
    return "" if finding.new_locator in named else finding.new_locator


def change(finding: Finding) -> list[str]:
    """The repair as diff lines: the old locator, the steps that now come first, and the new locator."""
    steps = [f"+{words}" for words in flow(finding)]
    if new := replacement(finding):
        return [f"-{finding.locator}", *steps, f"+{new}"]
    return [*steps, f" {finding.locator}"]


def repair_words(finding: Finding) -> str:
    """The whole repair on one line."""
    return ", then ".join(flow(finding) + ([f"use {new}"] if (new := replacement(finding)) else []))


def reuse_words(entries: list[Entry]) -> str:
    skills = {finding.skill for entry in entries for finding in entry.findings}
    tests = {test for entry in entries for test in entry.tests}
    failing = {test for entry in entries for test in entry.still_failing}
    ending = f"; {len(failing):,} of the tests still failed." if failing else "."
    return f"Reused {count(len(skills), 'stored skill')} in {count(len(tests), 'test')}{ending}"


def next_commands(run: Run, found: dict[Kind, list[Entry]]) -> list[tuple[str, str]]:
    """Commands to run now, each with what it is for."""
    commands = []
    if found.keys() - {"reused"} and not (run.mode == "strict" and found.keys() & FAILING):  # that one leaves its own
        commands.append((REPORT_COMMAND, "shows each one with its evidence"))
    if "proposed" in found and run.mode == "strict":
        commands.append(("pytest --evoskill", "heals on your machine; then run evoskill verify and commit"))
    elif run.new_skills or any(entry.skill for entry in found.get("healed", [])):
        commands.append(("evoskill review", "lets you accept or reject each repair"))
        commands.append(("evoskill verify", "replays the repairs and promotes the stable ones"))
    elif any(status == "promoted" for _, status in run.status_changes):
        commands.append(("evoskill apply", "writes the promoted fixes into your tests"))
    return commands
