"""Propose, admit, execute: the one path by which any repair reaches the page."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from ..deciding.gate import Admitted, admit
from ..deciding.step import Diagnosis, View
from .acting import executor
from .context import Context
from .observing.views import look
from .repairs import Idea, Refusal, Repair, Search, Try, Undo

Proposer = Callable[[Context, View, Search], Awaitable[Idea | Refusal | Undo | None]]

_ROUNDS = 30


async def pursue(
    context: Context, propose: Proposer, search: Search, view: View, *, may_touch: bool = True
) -> Repair | Refusal | None:
    """Follow one proposer until the gate admits the step itself. Whatever was opened in vain is closed again."""
    outcome: Idea | Refusal | Undo | None = None
    for _ in range(_ROUNDS):
        outcome = await propose(context, view, search)
        if isinstance(outcome, Undo):
            await _undo(context, [search.guesses[search.undone]])
            search, view = replace(search, undone=search.undone + 1), await look(context)
            continue
        if not isinstance(outcome, Idea):
            break
        verdict, worked = admit(search.step, search.memory, view, outcome.proposal), False
        if isinstance(verdict, Admitted):
            if outcome.proposal.do == "use":
                return _repair(search, view, outcome, verdict)
            if not (may_touch or outcome.proposal.do == "wait"):
                return _repair(search, view, outcome, None) if outcome.choice else None
            worked = await executor.clear_the_way(context, verdict)
        search = replace(search, tries=(*search.tries, Try(outcome, verdict, worked)))
        view = await look(context) if worked else view
    else:
        outcome = Refusal(Diagnosis("not-ready", "the page kept changing"), view)
    await _undo(context, search.in_effect)
    return outcome if isinstance(outcome, Refusal) else None


async def _undo(context: Context, tries: list[Try]) -> None:
    for one in reversed(tries):
        if isinstance(one.verdict, Admitted):
            await executor.undo(context, one.verdict)


def _repair(search: Search, view: View, last: Idea, admitted: Admitted | None) -> Repair | None:
    ideas = [*(one.idea for one in search.in_effect), last]
    moves = list(dict.fromkeys(move for idea in ideas for move in idea.moves))
    if not moves:
        return None  # the step works as written
    causes = [cause for idea in ideas for cause in idea.causes]
    causes.sort(key=lambda cause: cause.cause in ("renamed", "reworded", "restructured"))
    diagnosis = None
    if causes:
        evidence = [*(cause.summary for cause in causes[1:]), *(line for cause in causes for line in cause.evidence)]
        evidence += [
            *(last.choice.verdict.why if last.choice else ()),
            *[f"admitted: {admitted.reason}" for admitted in filter(None, [admitted])],
        ]
        diagnosis = Diagnosis(causes[0].cause, causes[0].summary, evidence)
    targets = last.choice.targets if last.choice else last.proposal.found
    model = next((idea.model for idea in ideas if idea.model), "")
    return Repair(admitted, moves, search.memory, search.step, view, targets, diagnosis, last.choice, model)
