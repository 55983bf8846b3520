"""What a test's journal comes to: findings, candidate skills, the use of stored skills, and recordings."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from ..findings import Draft, Finding, TestResult, Use
from ..journal import Caused, Done, Healed, Journal, MustFail, Probed, Recalled, Seen, Suspected, Unhealed, Warned


def _repairs(journal: Journal) -> list[list[Healed]]:
    """Each distinct repair, with every use of it. One that another replaced before it got to act is left out."""
    groups: dict[object, list[Healed]] = {}
    for heal in journal.all(Healed):
        later = journal.last(Healed, heal.step)
        if later is heal or not later or later.done_before > heal.done_before or later.finding is heal.finding:
            groups.setdefault(
                (heal.old, heal.new, heal.draft.skill.id if heal.draft else heal.finding.skill), []
            ).append(heal)
    return list(groups.values())


def _caused(journal: Journal, uses: Sequence[Healed]) -> list[Caused]:
    return [one for one in journal.all(Caused) if one.behaviour and any(one.armed.heal is heal for heal in uses)]


def _finding(journal: Journal, uses: Sequence[Healed]) -> Finding:
    finding, caused = uses[0].finding, _caused(journal, uses)
    wrong = next((one for one in caused if one.wrong), None)
    last = wrong or next(reversed(caused), None)
    finding = replace(finding, effects=list(last.behaviour.effects) if last and last.behaviour else None)
    if wrong is None:
        return finding
    summary = f"{finding.new_locator or finding.locator} was used in its place: {wrong.wrong}"
    evidence = [finding.summary, *finding.evidence]
    return replace(
        finding, outcome="refused", wrong_effect=True, cause="behaviour-changed", summary=summary, evidence=evidence
    )


def explanations(journal: Journal) -> list[Finding]:
    """The findings that say why the test failed."""
    healed = {heal.old for heal in journal.all(Healed)}
    suspected = {
        one.finding.locator: one.finding
        for one in journal.all(Suspected)
        if one.finding.locator not in map(str, healed)
    }
    wrong = [finding for uses in _repairs(journal) if (finding := _finding(journal, uses)).wrong_effect]
    return [*suspected.values(), *wrong, *(one.finding for one in journal.all(Unhealed))]


def result_of(journal: Journal, passed: bool, order: int) -> TestResult:
    unhealed = journal.all(Unhealed)
    excused = any(one.finding.cause == "environment" for one in unhealed)
    result = TestResult(journal.redactor(journal.test) if "[" in journal.test else journal.test, passed, order)
    result.uses = [] if excused else [use for one in unhealed for use in one.skills]
    for uses in _repairs(journal):
        heal, finding = uses[0], _finding(journal, uses)
        # Hindsight: its own effect was right and a later step worked, so the failure lies elsewhere.
        went_on = any(done.used != heal.new for done in journal.all(Done)[heal.done_before :])
        cleared = _leaves_no_doubt(journal, uses) and went_on and not journal.all(MustFail)
        if heal.draft and not finding.wrong_effect and (passed or (cleared and not excused)):
            result.drafts.append(_with_behaviour(journal, heal.draft, uses))
            finding.skill = heal.draft.skill.id
        if finding.wrong_effect:
            result.uses += [Use(finding.skill, "false-trigger", finding.summary)] * bool(finding.skill)
            if finding.after and finding.new_locator:
                result.avoid.setdefault(f"{finding.route} {finding.locator}", []).append(finding.after.markup())
            continue
        if finding.skill:
            verdict = "passed" if passed else "unproven" if cleared or excused else "failed"
            result.uses.append(Use(finding.skill, verdict, "" if passed else f"{journal.function} failed after it"))  # type: ignore[arg-type]
        result.findings.append(finding)
    noticed = {one.finding.locator: replace(one.finding, outcome="noticed") for one in journal.all(Suspected)}
    result.findings += noticed.values() if passed else explanations(journal)
    result.findings = [replace(finding, test_passed=passed) for finding in result.findings]
    result.typed = journal.redactor.by_old_digest()
    result.recordings_used = sorted({one.key for one in journal.all(Recalled)})
    ends: list[Seen | Probed] = [*journal.all(Seen), *journal.all(Probed)]
    if passed and any(end.context.wants_recording for end in ends):
        from ..observing.recorder import recordings_of

        result.recordings = list(recordings_of(journal))
    result.warnings = list(dict.fromkeys(one.text for one in journal.all(Warned)))
    return result


def _leaves_no_doubt(journal: Journal, uses: Sequence[Healed]) -> bool:
    repair = uses[0].repair
    recorded = repair.memory.recording and repair.memory.recording.behaviour
    did_the_same = recorded and recorded.effects and _caused(journal, uses)
    return uses[0].draft is None or bool(repair.choice and repair.choice.verdict.clear) or bool(did_the_same)


def _with_behaviour(journal: Journal, draft: Draft, uses: Sequence[Healed]) -> Draft:
    """With no recording, what the healed action did is what its later uses are held to."""
    from ..verifying.abstracting import abstracted

    last = next(reversed(_caused(journal, uses)), None)
    if draft.case.recording or not (last and last.behaviour and last.armed.heal):
        return draft
    repair = last.armed.heal.repair
    behaviour = abstracted(last.behaviour, repair.view.page, repair.targets[0], journal.redactor)
    case = replace(draft.case, behaviour=behaviour, action=last.armed.context.call.action)
    return Draft(
        replace(draft.skill, post_checks=list(behaviour.effects) if last.armed.context.call.presses else []), case
    )
