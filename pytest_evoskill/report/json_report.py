"""A run as JSON for other programs. Unlike last-run.json it is a public format, which docs/ci.md describes."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

import msgspec

from ..healing.findings import Finding, Run
from ..page.elements import Element
from .outline import TITLES, Kind, sections
from .standing import Standing
from .terminal import next_step

REPORT_FORMAT = 1  # goes up when a field is removed or changes its meaning, not when one is added


def json_report(run: Run, skills: Mapping[str, Standing]) -> str:
    found = sections(run)
    report = {
        "format": REPORT_FORMAT,
        "mode": run.mode,
        "tests": run.tests,
        "counts": {kind: len(found.get(kind, [])) for kind in TITLES},
        "findings": [
            _finding(finding, entry.kind, group)
            for group, entry in enumerate((entry for entries in found.values() for entry in entries), 1)
            for finding in entry.findings
        ],
        "skills": msgspec.to_builtins(list(skills.values())),
        "new_skills": run.new_skills,
        "status_changes": [{"skill": skill, "status": status} for skill, status in run.status_changes],
        "asked": run.asked and msgspec.structs.asdict(run.asked),
        "warnings": run.warnings,
    }
    # ASCII only, and no ##[command] for a CI runner: it is as safe to print as to parse.
    return json.dumps(report, indent=2).replace("##", r"#\u0023") + "\n"


def _finding(finding: Finding, kind: Kind, group: int) -> dict[str, Any]:
    return {
        "kind": kind,
        "group": group,
        "outcome": finding.outcome,
        "cause": finding.cause,
        "summary": finding.summary,
        "test": finding.test,
        "test_passed": finding.test_passed,
        "file": finding.site.file if finding.site else None,
        "line": finding.site.line if finding.site else None,
        "route": finding.route,
        "locator": finding.locator,
        "new_locator": finding.new_locator or None,
        "steps": msgspec.to_builtins(finding.steps),
        "confidence": finding.confidence or None,
        "before": _element(finding.before),
        "after": _element(finding.after),
        "evidence": finding.evidence,
        "diff": finding.diff,
        "near_misses": [msgspec.structs.asdict(miss) for miss in finding.near_misses],
        "effects": finding.effects,
        "wrong_effect": finding.wrong_effect,
        "skill": finding.skill or None,
        "conflicts": finding.conflicts,
        "model": finding.model or None,
        "next_step": next_step(finding),
    }


def _element(element: Element | None) -> dict[str, Any] | None:
    if element is None:
        return None
    return {"role": element.role, "label": element.label, "markup": element.markup(), "box": element.box}
