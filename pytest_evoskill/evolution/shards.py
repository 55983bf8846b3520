"""Join what CI shards learned. Every step takes a union or a maximum, so joining a shard twice changes nothing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from ..healing.findings import Run
from ..healing.keeping.ledger import read_usage, write_usage
from ..skills.baseline import Baseline
from ..skills.cases import read_case, write_case
from ..skills.files import FORMAT, StoreError, read_json, write_atomically, write_json
from ..skills.folders import Folders
from ..skills.library import Library
from ..skills.lifecycle import Counter, Lifecycle

T = TypeVar("T")
_CAUTION = ("candidate", "promoted", "probation", "retired", "rejected")  # where two differ, the later wins


@dataclass
class Joined:
    skills: int = 0
    recordings: int = 0
    problems: list[str] = field(default_factory=list)


class _Parts(msgspec.Struct):
    """`.evoskill/shards.json`: the runs that the last run was joined from."""

    format: int = FORMAT
    runs: list[Run] = []


def join(lifecycle: Lifecycle, shards: Sequence[Folders]) -> Joined:
    """Under `Folders.locked()`. A shard's file that cannot be read is named and left out."""
    joined, folders = Joined(), lifecycle.library.folders
    others = [Lifecycle(Library(shard), lifecycle.settings) for shard in shards if shard != folders]
    for other in others:
        _join_recordings(folders, other.library.folders, joined)
        _join_skills(lifecycle, other, joined)
        _join_usage(folders, other.library.folders)
    _join_statuses(lifecycle, others)
    _join_runs(folders, shards, joined)
    return joined


def _join_recordings(folders: Folders, shard: Folders, joined: Joined) -> None:
    ours, theirs = Baseline(folders), Baseline(shard)
    joined.recordings += ours.add(recording for recording in theirs.every() if recording.key.test)
    for key in theirs.inherited.keys() - ours.inherited.keys():
        write_atomically(folders.baseline / f"{key.turn}.json", (shard.baseline / f"{key.turn}.json").read_bytes())
        joined.recordings += 1
    joined.problems += theirs.problems


def _join_skills(lifecycle: Lifecycle, other: Lifecycle, joined: Joined) -> None:
    library, folders, shard = lifecycle.library, lifecycle.library.folders, other.library.folders
    joined.problems += other.library.problems
    for skill in other.library.skills.values():
        source = other.library.path_of(skill.id)
        path = folders.skills / source.relative_to(shard.skills)
        if skill.id not in library.skills and not path.exists():
            try:
                case = read_case(shard, skill.id)
            except StoreError as error:
                joined.problems.append(str(error))
                continue
            folders.prepare_rules()
            if case:
                write_case(folders, msgspec.structs.replace(case, skill=skill.id))
            write_atomically(path, source.read_bytes())  # as it is, with any comments
            joined.skills += 1
    lifecycle.library = library = Library(folders)
    counters = lifecycle.counters
    for id in other.library.skills.keys() & library.skills.keys():
        skill, theirs = library.skills[id], other.library.skills[id]
        tests = sorted({*lifecycle.tests_of(skill), *other.tests_of(theirs)})
        # Shards are one run, so their passes do not add up.
        counter = max(lifecycle.counter(skill), other.counter(theirs), key=_later_then_worse)
        counters.skills[id] = msgspec.structs.replace(counter, tests=tests)
        library.update(id, tests=_union(skill.tests, theirs.tests), avoid=_union(skill.avoid, theirs.avoid))
    for key, picks in other.counters.avoid.items():
        counters.avoid[key] = sorted({*counters.avoid.get(key, []), *picks})


def _later_then_worse(counter: Counter) -> tuple[float, ...]:
    return counter.runs, counter.false_triggers, counter.failures_in_a_row, -counter.score, -counter.passes


def _join_statuses(lifecycle: Lifecycle, others: list[Lifecycle]) -> None:
    skills = lifecycle.library.skills
    wanted = {
        id: max(
            (o.library.skills[id].status for o in (lifecycle, *others) if id in o.library.skills), key=_CAUTION.index
        )
        for id in sorted(skills)
    }
    for id, status in list(wanted.items()):
        if (skills[id].status, status) == ("candidate", "promoted") and lifecycle.counter(skills[id]).last_failure:
            # One shard promoted it while another saw it fail. So what it would replace stays too.
            for skill in (skills[id], *lifecycle.replaced_by(skills[id])):
                wanted[skill.id] = skill.status
    for id, status in wanted.items():
        lifecycle.set_status(id, status)


def _join_usage(folders: Folders, shard: Folders) -> None:
    ours, theirs = read_usage(folders), read_usage(shard)
    for test, passes in theirs.tests.items():
        known = ours.tests.setdefault(test, {})
        known.update(
            {client: one for client, one in passes.items() if client not in known or one.at > known[client].at}
        )
    for test, at in theirs.unsure.items():
        ours.unsure[test] = max(at, ours.unsure.get(test, at))
    for test, at in list(ours.unsure.items()):
        if any(one.at > at for one in ours.tests.get(test, {}).values()):
            del ours.unsure[test]
    for name, at in theirs.since.items():
        ours.since[name] = min(at, ours.since.get(name, at))
    write_usage(folders, ours)


def _join_runs(folders: Folders, shards: Sequence[Folders], joined: Joined) -> None:
    """The project's own last run is a part only where the project is named as a shard: it may be last week's."""
    path, runs, own = folders.local / "shards.json", [], None
    with suppress(StoreError):
        own = read_json(folders.last_run, Run)
        runs = read_json(path, _Parts).runs
    if runs and _as_one(runs) != own:  # pytest has run here since
        runs = []
    is_joined = bool(runs)
    for shard in shards:
        try:
            if shard.last_run.exists() and not (shard == folders and is_joined):
                runs += [run for run in [read_json(shard.last_run, Run)] if run not in runs]
        except StoreError as error:
            joined.problems.append(str(error))
    if runs:
        write_json(path, _Parts(runs=runs))
        write_json(folders.last_run, _as_one(runs))


def _as_one(runs: list[Run]) -> Run:
    asked = [run.asked for run in runs if run.asked]
    return Run(
        mode="heal" if any(run.mode == "heal" for run in runs) else "strict",
        tests=sum(run.tests for run in runs),
        findings=[finding for run in runs for finding in run.findings],
        new_skills=_union(*(run.new_skills for run in runs)),
        status_changes=_union(*(run.status_changes for run in runs)),
        asked=sum(asked[1:], asked[0]) if asked else None,
        warnings=_union(*(run.warnings for run in runs)),
    )


def _union(*groups: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(item for group in groups for item in group))
