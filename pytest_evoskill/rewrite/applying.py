"""From the skills of a project to a plan, and from a plan to its files."""

from __future__ import annotations

import os
from collections import defaultdict

from msgspec.structs import replace

from ..healing.findings import Finding
from ..healing.observing.keys import rekey
from ..matching.lists import layout_of
from ..page.locators import Locator
from ..skills.cases import read_case
from ..skills.files import StoreError, write_atomically
from ..skills.folders import Folders
from ..skills.library import Library
from ..skills.lifecycle import Lifecycle
from ..skills.schema import Skill
from ..skills.settings import read_settings
from .evidence import Evidence
from .planning import Outcome, Plan, Planner
from .repairs import Repair, read_locator, repairs_of
from .sources import Sources
from .tracing import Trace


def patch_for(folders: Folders, skills: list[Skill]) -> str:
    """The unified diff that `apply` would make for these skills. Empty if there is none."""
    return plan_for(Lifecycle(Library(folders), read_settings(folders)), skills, Evidence(folders)).patch()


def read_repairs(lifecycle: Lifecycle, chosen: list[Skill], evidence: Evidence) -> list[Repair]:
    """Give the evidence the repairs of every trusted or chosen skill. Returns those of the distrusted ones."""
    findings: dict[str, list[Finding]] = defaultdict(list)
    for finding in evidence.findings:
        if finding.outcome in ("healed", "reused", "proposed") and not finding.wrong_effect:
            findings[finding.skill].append(finding)
    distrusted: list[Repair] = []
    ids = {skill.id: skill for skill in chosen}
    for skill in {**lifecycle.library.skills, **ids}.values():
        is_trusted = skill.status in ("promoted", "candidate") or skill.id in ids
        if is_trusted or skill.status != "retired":
            case = read_case(evidence.folders, skill.id)
            repairs = repairs_of(skill, case, lifecycle.tests_of(skill), findings[skill.id])
            (evidence.repairs if is_trusted else distrusted).extend(repairs)
    return distrusted


def plan_for(lifecycle: Lifecycle, skills: list[Skill], evidence: Evidence) -> Plan:
    distrusted = read_repairs(lifecycle, skills, evidence)
    chosen = {skill.id: skill for skill in sorted(skills, key=lambda skill: (-skill.version, skill.id))}
    repairs = {name: [repair for repair in evidence.repairs if repair.name == name] for name in chosen}
    plan = Planner(trace_for(evidence), evidence, distrusted).make([r for own in repairs.values() for r in own])
    for skill in chosen.values():
        if not repairs[skill.id]:
            repair = Repair(skill.id, read_locator(skill.trigger.locator), [], skill.trigger.route)
            reason = "the last run does not show where it is used. Run `pytest --evoskill` first"
            plan.refused.append(Outcome(repair, "", read_locator(skill.new_locator), reason))
    return plan


def trace_for(evidence: Evidence) -> Trace:
    recordings = [recording for own in evidence.recordings.values() for recording in own]
    tests = {test for repair in evidence.repairs for test in repair.tests}
    tests |= {recording.test for recording in recordings} | {finding.test for finding in evidence.findings}
    files = {test.partition("::")[0] for test in tests} | {recording.file for recording in recordings}
    files |= {site.file for repair in evidence.repairs for site in repair.sites}
    return Trace(Sources(evidence.folders.root), files)


def write(plan: Plan, folders: Folders) -> list[str]:
    """Write the edited files, and give their names. Nothing is written unless all of them can be."""
    contents = {folders.root / file.name: (file, after) for file, after in plan.contents().items()}
    for path, (file, _) in contents.items():
        if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o200 and os.access(path.parent, os.W_OK)):
            raise StoreError(f"{file.name} is read-only. Nothing was changed.")
        if path.read_bytes() != file.raw:
            raise StoreError(f"{file.name} changed just now. Nothing was changed; run the command again.")
    for path, (_, after) in contents.items():
        mode = path.stat().st_mode
        write_atomically(path, after)
        path.chmod(mode)
    return [file.name for file, _ in contents.values()]


def move_recordings(plan: Plan, evidence: Evidence) -> None:
    """File what the skill saw under the new locator, so that the next change can be healed too."""
    moves: dict[Locator, Locator] = {}
    for made in sorted(plan.made, key=lambda made: len(made.repair.old)):
        repair, case = made.repair, made.repair.case
        if case is None or made.new == repair.old or repair.is_label:
            continue
        parent = repair.old[: case.fixed]  # a Selenium parent is edited for a skill of its own
        moves[repair.old] = new = moves.get(parent, parent) + made.new[case.fixed :]
        for recording in evidence.recordings_of(repair.old):
            if evidence.is_explained(recording, [repair]):
                if repair.old not in plan.still_used:
                    evidence.baseline.remove([recording.key])
                layout = layout_of(case.page, case.answer) if recording.layout else None
                moved = replace(recording, sighting=case.after, layout=layout)
                evidence.baseline.add([rekey(moved, new, case.parameters)])
