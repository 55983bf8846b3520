"""Write what a run learned. Only one process does, under a lock and from the files as they are now."""

from __future__ import annotations

import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec

from ...diagnosis.advisor.spending import Spending
from ...page.locators import parse
from ...skills.baseline import Baseline
from ...skills.files import FORMAT, StoreError, read_json, write_json
from ...skills.folders import Folders
from ...skills.library import Library
from ...skills.lifecycle import Lifecycle, is_evolved
from ...skills.retrieval import fit, is_on
from ...skills.schema import Skill
from ...skills.settings import read_settings
from ...skills.typed_digests import drop_typed_digests
from ..findings import Finding, Run, TestResult, Use

_USAGE = "usage.json"
_EVIDENCE = re.compile(r"(?<=-[0-9a-f]{6})[0-9a-f]{4}(?=(?:-v\d+)?$)")  # in the id of a skill


class Pass(msgspec.Struct, array_like=True):
    at: float
    used: list[str]  # the keys of recordings, and the ids of skills


class Usage(msgspec.Struct):
    """`.evoskill/usage.json`: what each test used when it last passed, which is what `prune` goes by."""

    format: int = FORMAT
    tests: dict[str, dict[str, Pass]] = {}  # by test, then by browser and device class ("" if it recorded nothing)
    unsure: dict[str, float] = {}  # the tests that last failed or were skipped, and when
    since: dict[
        str, float
    ] = {}  # when each file of recordings, as it is now, and each skill was first here for a test to use


def read_usage(folders: Folders) -> Usage:
    with suppress(StoreError):
        return read_json(folders.local / _USAGE, Usage)
    return Usage()


def write_usage(folders: Folders, usage: Usage) -> None:
    write_json(folders.local / _USAGE, usage)


def store(
    folders: Folders, mode: str, results: Sequence[TestResult], warnings: list[str], asked: Spending | None = None
) -> Run:
    findings = [finding for result in results for finding in result.findings]
    run = Run(mode="heal" if mode == "heal" else "strict", tests=len(results), findings=findings, asked=asked)
    warnings = [*warnings, *(asked.warnings if asked else ())]
    run.warnings = list(dict.fromkeys([*warnings, *(warning for result in results for warning in result.warnings)]))
    with _saying_failures(run):
        folders.prepare_local()
        changes = any(result.recordings or result.uses or result.drafts or result.avoid for result in results)
        if mode == "replay" or (mode == "heal" and changes):
            with folders.locked():
                _store_knowledge(folders, results, run, on_trial=mode == "replay")
        if mode == "heal":
            library = Library(folders)
            _migrate(library, results)
            # Not locked, to keep a green run cheap: a pass that another run writes over only makes less look stale.
            _store_usage(library, results)
    with _saying_failures(run):
        if mode != "replay":
            write_json(folders.last_run, run)
    return run


@contextmanager
def _saying_failures(run: Run) -> Iterator[None]:
    try:
        yield
    except (OSError, StoreError) as error:
        run.warnings = list(dict.fromkeys([*run.warnings, f"What this run learned was not all saved: {error}"]))


def _store_knowledge(folders: Folders, results: Sequence[TestResult], run: Run, *, on_trial: bool) -> None:
    baseline, lifecycle = Baseline(folders), Lifecycle(Library(folders), read_settings(folders))
    library = lifecycle.library
    _join_equal_drafts(results, library.skills)
    uses: dict[str, list[tuple[str, Use]]] = defaultdict(list)
    for result in results:
        for use in result.uses:
            uses[use.skill].append((result.test.partition("[")[0], use))
        for key, picks in result.avoid.items():
            lifecycle.counters.avoid[key] = sorted({*lifecycle.counters.avoid.get(key, []), *picks})
    for test, use in _missed_chances(lifecycle, results) if on_trial else ():
        uses[use.skill].append((test, use))
    for result in results:
        baseline.add(result.recordings, anew=True)
        for draft in result.drafts:
            draft.skill.tests = sorted({test for test, _ in uses[draft.skill.id]} or draft.skill.tests)
            if library.add(draft.skill, draft.case):
                run.new_skills.append(draft.skill.id)
    for skill_id in sorted(uses.keys() & library.skills.keys()):
        counter, verdicts = lifecycle.counter(library.skills[skill_id]), [use for _, use in uses[skill_id]]
        counter.tests = sorted({*counter.tests, *(test for test, use in uses[skill_id] if use.verdict == "passed")})
        failures = [use for use in verdicts if use.verdict in ("failed", "false-trigger")]
        if failures or any(use.verdict == "passed" for use in verdicts):
            misled = any(use.verdict == "false-trigger" for use in failures)
            lifecycle.count_run(skill_id, failure=failures[0].reason if failures else "", false_trigger=misled)
    run.status_changes = lifecycle.changes
    lifecycle.save()


def _join_equal_drafts(results: Sequence[TestResult], stored: Iterable[str]) -> None:
    """Workers, and runs at the same time, may each draft one repair. The first draft stands for all."""
    first = {_EVIDENCE.sub("", id): id for id in stored}
    drafts = [draft for result in results for draft in result.drafts]
    joined = {draft.skill.id: first.setdefault(_EVIDENCE.sub("", draft.skill.id), draft.skill.id) for draft in drafts}
    for draft in drafts:
        draft.skill.id = draft.case.skill = joined[draft.skill.id]
        draft.skill.parents = [joined.get(parent, parent) for parent in draft.skill.parents]
    for result in results:
        for use in result.uses:
            use.skill = joined.get(use.skill, use.skill)
        for finding in result.findings:
            finding.skill = joined.get(finding.skill, finding.skill)


def _missed_chances(lifecycle: Lifecycle, results: Sequence[TestResult]) -> Iterator[tuple[str, Use]]:
    """A skill on trial has failed where the step that it is for broke, in a test of its own, and it did not help."""
    on_trial = [skill for skill in lifecycle.library.skills.values() if skill.status in ("candidate", "probation")]
    waiting = {parent.id for skill in on_trial for parent in lifecycle.replaced_by(skill)}
    for result in results:
        test, used = result.test.partition("[")[0], {use.skill for use in result.uses}
        unhealed = [f for f in result.findings if f.outcome in ("refused", "proposed") and f.cause != "environment"]
        for skill in on_trial if unhealed else ():
            if skill.id in waiting or test not in lifecycle.tests_of(skill):
                continue
            # A rule answers for the steps of the skills that it replaces, however many others it served.
            originals = [parent for parent in lifecycle.replaced_by(skill) if not is_evolved(parent)]
            duties = originals if is_evolved(skill) else [skill] * (skill.id not in used)
            for finding in unhealed:
                if any(_is_for(duty, finding) for duty in duties):
                    yield test, Use(skill.id, "failed", f"it did not repair {finding.locator}: {finding.summary}")


def _is_for(skill: Skill, finding: Finding) -> bool:
    with suppress(ValueError):  # a refusal may name no locator
        return is_on(skill.trigger.route, finding.route) and fit(skill, parse(finding.locator)) is not None
    return False


def _migrate(library: Library, results: Sequence[TestResult]) -> None:
    folders = library.folders
    if any(folders.baseline.glob("*.json")) or any(skill.format == 1 for skill in library.skills.values()):
        with folders.locked():
            drop_typed_digests(library, {one.test.partition("[")[0]: one.typed for one in results if one.passed})


def _store_usage(library: Library, results: Sequence[TestResult]) -> None:
    folders = library.folders
    usage, now = read_usage(folders), time.time()
    for result in results:
        if not result.passed:
            usage.unsure[result.test] = now
            continue
        made = [recording.key for recording in result.recordings]
        used = sorted({*map(str, [*result.recordings_used, *made]), *(use.skill for use in result.uses)})
        # A step may use another client's recording. A pass of mixed clients then speaks for none of them.
        clients = {key.client for key in made or result.recordings_used}
        passes = usage.tests.setdefault(result.test, {})
        passes.pop("", None)
        passes["+".join(sorted(clients))] = Pass(now, used)
        usage.unsure.pop(result.test, None)
    present = [*Baseline(folders).states(), *library.skills]
    usage.since = {name: usage.since.get(name, now) for name in present}
    write_usage(folders, usage)
