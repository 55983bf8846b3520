"""Write what a run learned. Only one process does, under a lock and from the files as they are now."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec

from ..skills.baseline import Baseline
from ..skills.files import FORMAT, StoreError, read_json, write_json
from ..skills.folders import Folders
from ..skills.library import Library
from ..skills.lifecycle import Lifecycle
from ..skills.settings import read_settings
from .findings import Run, TestResult, Use


class Usage(msgspec.Struct):
    """`.evoskill/usage.json`: what each test used when it last passed, which is what `prune` goes by."""

    format: int = FORMAT
    tests: dict[str, list[str]] = {}  # the keys of recordings, and the ids of skills
    unsure: dict[str, float] = {}  # the tests that last failed, and when


def read_usage(folders: Folders) -> Usage:
    with suppress(StoreError):
        return read_json(folders.local / "usage.json", Usage)
    return Usage()


def store(folders: Folders, mode: str, results: Sequence[TestResult], warnings: list[str]) -> Run:
    findings = [finding for result in results for finding in result.findings]
    run = Run(mode="heal" if mode == "heal" else "strict", tests=len(results), findings=findings)
    run.warnings = list(dict.fromkeys([*warnings, *(warning for result in results for warning in result.warnings)]))
    with _saying_failures(run):
        folders.prepare_local()
        changes = any(result.recordings or result.uses or result.drafts or result.avoid for result in results)
        if mode != "strict" and changes:
            with folders.locked():
                _store_knowledge(folders, results, run)
        if mode == "heal":
            _store_usage(folders, results)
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


def _store_knowledge(folders: Folders, results: Sequence[TestResult], run: Run) -> None:
    baseline, lifecycle = Baseline(folders), Lifecycle(Library(folders), read_settings(folders))
    library = lifecycle.library
    uses: dict[str, list[tuple[str, Use]]] = defaultdict(list)
    for result in results:
        for use in result.uses:
            uses[use.skill].append((result.test.partition("[")[0], use))
        for key, picks in result.avoid.items():
            lifecycle.counters.avoid[key] = sorted({*lifecycle.counters.avoid.get(key, []), *picks})
    for result in results:
        for recording in result.recordings:
            baseline.add(recording)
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


def _store_usage(folders: Folders, results: Sequence[TestResult]) -> None:
    usage = read_usage(folders)
    for result in results:
        if result.passed:
            made = (recording.key for recording in result.recordings)
            usage.tests[result.test] = sorted({*result.recordings_used, *made, *(use.skill for use in result.uses)})
            usage.unsure.pop(result.test, None)
        else:
            usage.unsure[result.test] = time.time()
    write_json(folders.local / "usage.json", usage)
