"""Seek a repair for a step: stored skills first, then the matcher. Each outcome ends as an entry in the journal."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from ..deciding.environment import crashed_script, has_nothing_new, wrong_page
from ..deciding.gate import Admitted, admit
from ..deciding.step import Diagnosis, View, element_name
from ..diagnosis.console import reduced
from ..page.locators import Locator
from ..skills.retrieval import Fit
from .acting.waits import version_of
from .browser import Problem
from .context import Context
from .findings import Draft, Finding, Use
from .journal import Done, Healed, MustFail, Suspected, Unhealed
from .observing.views import locate, look
from .proposing import skills
from .proposing.memory import recall, step_of
from .repairs import Moment, Move, Refusal, Repair, Search
from .searching import pursue


async def replay(context: Context, fits: list[Fit], moment: Moment, view: View | None = None) -> bool:
    """Whether a stored skill has repaired the step."""
    for fit in fits:
        view = view or await look(context)
        memory = recall(context, view.page)
        search = Search(step_of(context, memory), memory, "missing", moment)
        repair = await pursue(context, partial(skills.propose, fit), search, view)
        if isinstance(repair, Repair):
            _keep(context, repair, skills.finding_of(context, repair, fit, fits))
            return True
        view = view if skills.only_relocates(fit) else None
    return False


async def heal(context: Context, problem: Problem, moment: Moment, version: str = "") -> bool:
    """Whether the matcher has repaired the step. An early repair needs the page to be at `version` still."""
    from .keeping.drafts import describe, draft, stored_as
    from .proposing.matcher import propose

    journal, policy, view = context.journal, context.project.policy, await look(context)
    memory = recall(context, view.page)
    step = step_of(context, memory)
    search = Search(
        replace(step, stale_words=context.call.found_words) if problem == "stale" else step, memory, problem, moment
    )
    result = await pursue(context, propose, search, view, may_touch=policy.learns)
    if isinstance(result, Repair) and (crowded := _one_too_many(context, result)):
        result = crowded
    if moment != "final" and not isinstance(result, Repair) or (version and await version_of(context) != version):
        return False
    if not isinstance(result, Repair):
        result = result or Refusal(Diagnosis("hidden", "it may be behind something that this mode does not open"), view)
        finding = describe(context, result, "refused", memory.recording)
        finding = await _with_signals(context, finding, has_nothing_new(result.view.page, memory))
        own = (fit.skill for fit in skills.usable(context) if context.has_used(fit.skill))
        lost = [skill for skill in own if skill.trigger.element == element_name(memory.stored)]
        failed = [Use(skill.id, "failed", finding.summary) for skill in lost if finding.cause != "environment"]
        journal.add(Unhealed(finding, failed, step=context.number))
        return False
    known = stored_as(context, result)
    if known and known.skill.status in policy.uses and result.admitted:
        _keep(context, result, skills.finding_of(context, result, known, []))
        return True
    finding = describe(context, result, "healed", memory.recording)
    if policy.learns and not (known and known.skill.status == "probation"):
        drafted = draft(context, result, finding)
        context.project.hold(drafted.case)
        _keep(context, result, finding, drafted)
        return True
    proposed = replace(finding, outcome="proposed", skill=known.skill.id if known else "")
    journal.add(Unhealed(proposed, step=context.number))
    return False


def _keep(context: Context, repair: Repair, finding: Finding, drafted: Draft | None = None) -> None:
    old, done = context.call.locator, len(context.journal.all(Done))
    new = context.restored(repair.target(pressing=False) or old)
    context.journal.add(Healed(repair, finding, drafted, old, new, done, step=context.number))


def _one_too_many(context: Context, repair: Repair) -> Refusal | None:
    assert repair.diagnosis is not None
    most = context.project.settings.most_heals
    if (
        not most
        or sum(bool(one.draft) and one.finding.route == context.route for one in context.journal.all(Healed)) < most
    ):
        return None
    why = f"{most} locators were already healed on this page in this test, which is all that `most_heals` allows"
    return Refusal(
        Diagnosis(repair.diagnosis.cause, why, [repair.diagnosis.summary]),
        repair.view,
        repair.choice,
        repair.targets[0],
    )


async def _with_signals(context: Context, finding: Finding, only_lost: bool) -> Finding:
    """What the console and the test's last step say about a refusal."""
    logged = [reduced(context.journal.redactor(line))[:200] for line in await context.browser.console_errors()]
    evidence = [*finding.evidence, *(f"console: {line}" for line in list(dict.fromkeys(logged))[-3:])]
    if crash := crashed_script(logged, finding.cause) if only_lost else None:
        finding, evidence = replace(finding, cause=crash.cause, summary=crash.summary), [*evidence, finding.summary]
    if (last := context.journal.last(Done)) and finding.cause in ("removed", "reordered", "environment", "hidden"):
        evidence.append(f"the step before: {last.action} {context.redacted(last.used)}")
    return replace(finding, evidence=evidence)


async def readmit(context: Context, heal: Healed, locator: Locator) -> None:
    """An element that was repaired for one purpose meets the gate again before it is used for another."""
    from .keeping.drafts import describe

    view = await look(context)
    memory = recall(context, view.page)
    step, located = step_of(context, memory), await locate(context, view, locator)
    assert heal.repair.admitted is not None
    own = context.redacted(locator[context.call.fixed :])
    verdict = admit(
        step, memory, view, replace(heal.repair.admitted.proposal, locator=own, found=located.found, early=False)
    )
    if isinstance(verdict, Admitted):
        moves = [*(move for move in heal.repair.moves if move.do != "use"), Move("use", context.redacted(locator))]
        repair = replace(
            heal.repair, admitted=verdict, moves=moves, memory=memory, step=step, view=view, targets=located.found
        )
        context.journal.add(replace(heal, repair=repair, step=context.number))
        return
    finding = describe(context, Refusal(verdict.diagnosis, view), "refused", memory.recording)
    context.journal.add(Unhealed(finding, step=context.number))
    context.journal.add(MustFail(f"{finding.cause}: {finding.summary}", step=context.number))


async def suspect(context: Context) -> None:
    """The call goes ahead as written. If it seems to mean something else now, say so should the test fail."""
    from .keeping.drafts import describe
    from .proposing.choosing import other_element
    from .proposing.matcher import use_instead

    view = await look(context)
    memory = recall(context, view.page)
    search = Search(step_of(context, memory), memory, "differs", "final")
    if not view.found or -1 in view.found or wrong_page(view.page, memory):
        return
    choice = other_element(search.step, memory, view)
    idea = choice and await use_instead(context, view, search, choice)
    if idea and choice and isinstance(verdict := admit(search.step, memory, view, idea.proposal), Admitted):
        diagnosis = replace(idea.causes[0], evidence=choice.verdict.why)
        repair = Repair(verdict, list(idea.moves), memory, search.step, view, choice.targets, diagnosis, choice)
        context.journal.add(Suspected(describe(context, repair, "proposed", memory.recording), step=context.number))
