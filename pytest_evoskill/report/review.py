"""What a reviewer reads about one skill. It needs only the skill and its case, so it works in a fresh clone."""

from __future__ import annotations

from ..healing.findings import Finding
from ..skills.cases import Case
from ..skills.schema import Skill
from .outline import change, place, some
from .standing import Standing
from .terminal import facts
from .text import count, printable


def _stored_finding(skill: Skill, case: Case | None) -> Finding:
    reflection = skill.reflection
    return Finding(
        test="",
        outcome="healed",
        cause=reflection.cause,
        summary=reflection.repair,
        locator=skill.trigger.locator,
        new_locator=skill.new_locator,
        steps=skill.steps,
        site=next(iter(case.builds + case.calls), None) if case else None,
        evidence=reflection.evidence,
        confidence=reflection.confidence,
        before=case.recording.sighting.target if case and case.recording else None,
        after=case.after.target if case else None,
        model=reflection.model,
    )


def skill_lines(
    skill: Skill, standing: Standing, tests: list[str], case: Case | None, seen: Finding | None
) -> list[str]:
    """`seen` is the heal that made the skill, if the last run has it: it adds the page diff and the near misses."""
    finding = _stored_finding(skill, case)  # the file, which a person may have edited, says what the skill does
    if seen:
        finding.diff, finding.near_misses, finding.site = seen.diff, seen.near_misses, seen.site or finding.site
    rows = [
        ("intent", skill.intent),
        ("where", ", ".join(filter(None, [place(finding), f"on {skill.trigger.route}"]))),
        *(row for row in facts(finding) if row[0] != "repair"),
        ("confidence", f"{finding.confidence:.2f}" if finding.confidence else ""),
        ("tests", some(tests)),
        ("status", standing.verification),
        ("misfired", count(standing.false_triggers, "time") if standing.false_triggers else ""),
        ("failed", standing.last_failure),
        *(("replaces", f"{old.id} (version {old.version}): {old.new_locator}") for old in standing.ancestors),
        ("file", standing.file),
    ]
    lines = [*(f"{line[0]} {line[1:]}" for line in change(finding)), ""]
    return [printable(line) for line in lines + [f"  {label:10} {text}" for label, text in rows if text]]
