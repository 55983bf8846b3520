"""What pytest prints: the summary of a run, and the diagnosis beside a failing test's own error."""

from __future__ import annotations

from ..healing.findings import Finding, Run
from .outline import (
    TITLES,
    Entry,
    change,
    headline,
    next_commands,
    place,
    repair_words,
    reuse_words,
    sections,
    some,
)
from .text import count, printable

_MOST_DIFF_LINES = 16
_OPENINGS = {
    "healed": "healed",
    "reused": "reused a skill for",
    "refused": "did not heal",
    "proposed": "has a fix, not used in this run, for",
    "noticed": "noticed a change at",
}


def summary_lines(run: Run) -> list[str]:
    """Empty when nothing happened."""
    found = sections(run)
    blocks = []
    for kind, entries in found.items():
        if kind != "reused":
            blocks.append([f"{TITLES[kind]} ({len(entries):,})", *(line for e in entries for line in _entry_lines(e))])
    notes = [f"In all: {headline(found)}."] if len(blocks) > 1 else []
    if "reused" in found:
        notes.append(reuse_words(found["reused"]))
    if run.new_skills:
        notes.append(f"Wrote {count(len(run.new_skills), 'candidate skill')} to healing_rules/skills/.")
    for status in dict.fromkeys(status for _, status in run.status_changes):
        ids = [skill for skill, now in run.status_changes if now == status]
        notes.append(f"Now {'on ' * (status == 'probation')}{status}: {some(ids, 5)}")
    notes += dict.fromkeys(
        f"Conflict: {entry.skill or 'the repair'} was chosen for {entry.first.locator}, but {some(entry.conflicts)} "
        "would pick something else. `evoskill reject ID` removes the wrong one."
        for entries in found.values()
        for entry in entries
        if entry.conflicts
    )
    if run.asked and run.asked.calls:
        notes.append(str(run.asked))
    notes += [f"Warning: {warning}" for warning in dict.fromkeys(run.warnings)]
    commands = next_commands(run, found)
    blocks += [notes, [f"{'' if n else 'Next:':6}`{command}` {why}" for n, (command, why) in enumerate(commands)]]
    return [printable(line) for block in blocks if block for line in ("", *block)][1:]


def _entry_lines(entry: Entry) -> list[str]:
    lines = [f"  {entry.first.cause}: {entry.first.summary}"]
    for part in entry.by_locator():
        finding = part.first
        lines.append(f"    {place(finding)} in {some(part.tests)}" if finding.site else f"    in {some(part.tests)}")
        if entry.kind in ("bug", "refused"):
            lines.append(f"      {finding.locator}")
            if finding.wrong_effect and repair_words(finding):
                lines.append(f"      tried: {repair_words(finding)}")
            continue
        lines += [f"    {line[0]} {line[1:]}" for line in change(finding)]
    if entry.caveat:
        lines.append(f"    ! {entry.caveat}")
    return lines


def explanation(finding: Finding) -> list[str]:
    """What happened, the evidence, and the next step."""
    opening = "tried a repair for" if finding.wrong_effect else _OPENINGS[finding.outcome]
    where = f" ({place(finding)})" if finding.site else ""
    lines = [f"evoskill {opening} {finding.locator}{where}: {finding.summary.removesuffix('.')}."]
    lines += [f"  {label:10} {text}" for label, text in facts(finding)]
    lines.append(next_step(finding))
    return [printable(line) for line in lines if line]


def facts(finding: Finding) -> list[tuple[str, str]]:
    """The evidence as rows of a label and a text."""
    rows: list[tuple[str, str]] = [("cause", finding.cause)]
    for label, element in (("last seen", finding.before), ("now", finding.after)):
        if element is not None:
            within = element.dialog or element.section
            rows.append((label, element.markup() + (f' in "{within}"' if within else "")))
    diff = finding.diff[:_MOST_DIFF_LINES]
    if len(finding.diff) > len(diff):
        diff.append(f"  and {count(len(finding.diff) - len(diff), 'more line')}")
    misses = [
        f"{miss.probability:.2f}  {miss.locator}" + (f"  (ruled out: {miss.objection})" if miss.objection else "")
        for miss in finding.near_misses
    ]
    for label, texts in (("evidence", finding.evidence), ("page diff", diff), ("near miss", misses)):
        rows += [("" if n else label, text) for n, text in enumerate(texts)]
    if repair := repair_words(finding):
        label = "tried" if finding.wrong_effect else "fix" if finding.outcome == "proposed" else "repair"
        rows.append((label, repair + (f"  (confidence {finding.confidence:.2f})" if finding.confidence else "")))
    if finding.model:
        rows.append(("model", finding.model))
    return rows


def next_step(finding: Finding) -> str:
    """The loop's own advice, or else what follows from the outcome."""
    if finding.next_step:
        return finding.next_step
    line = f" on line {finding.site.line}" if finding.site else ""
    if finding.wrong_effect:
        return "The action was carried out and did something else than before. Check the application."
    if finding.outcome == "proposed":
        return f"Make that change{line}, or run `pytest --evoskill` and `evoskill verify` and commit healing_rules/."
    if finding.outcome != "refused":
        return ""
    if finding.cause == "environment":
        return "Mend the application or its environment, then run the test again."
    return f"Check the application. If the change is intended, update the test{line}."
