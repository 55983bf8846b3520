"""The steps that change an action itself: another option of a select, or a stale element found again."""

from __future__ import annotations

import ast

from ..page.redaction import DIGEST
from ..skills.schema import SkillStep
from .claims import Claim
from .evidence import Evidence
from .fitting import text_fits
from .locator_edits import holes_of
from .sources import Edit, Refusal
from .spelling import Speller
from .step_code import SeleniumSteps
from .tracing import Trace
from .values import Text, Use, last_name


def option_edits(anchor: Claim, step: SkillStep, trace: Trace, evidence: Evidence) -> list[Edit]:
    uses = [use for use in trace.of_test(anchor.use.test) if use.nodes == anchor.use.nodes]
    given = [value for use in uses if use.action.startswith("select_") for value in use.arguments]
    texts = [text for value in given for text in getattr(value, "values", [value]) if isinstance(text, Text)]
    olds = [text for text in texts if text_fits(text.value, step.was) and isinstance(text.node, ast.Constant)]
    if not olds and any(text.value == step.value for text in texts):
        return []
    if not olds or DIGEST.search(step.value):
        raise Refusal("the option is chosen at run time")
    node, scope = olds[0].node, olds[0].scope
    if trace.spent[node] - {use.node for use in uses}:
        raise Refusal("the test also uses that option's text as a value")
    for other in trace.sharing([node]):
        if not (anchor.repair.serves(other.test) or evidence.is_never_reached(other, trace)):
            raise Refusal(f"{other.test or other.place} chooses the same option, and is not known to need the change")
    return [scope.file.replace(node, Speller(scope, holes_of(anchor)).literal(step.value, node))]


def stale_use(anchor: Claim, trace: Trace) -> Use | None:
    """The action that comes after the page may have been redrawn."""
    found = anchor.use.lookup
    stale = [use for use in trace.of_test(found.test) if use.chain.found is found and use.clock > found.clock]
    return anchor.use if anchor.use in stale else next(iter(stale), None)


def refind_edits(anchor: Claim, use: Use, trace: Trace) -> list[Edit]:
    """Find the element where it is used, and not before the page is redrawn."""
    found, here = use.lookup, {frame.scope: frame.statement for frame in use.frames}
    made = next((frame for frame in found.frames if frame.scope in here), None)
    if made and isinstance(assignment := made.statement, ast.Assign) and assignment is not here[made.scope]:
        file, statement, name = made.scope.file, here[made.scope], last_name(assignment.targets[0])
        inside = [other for other in trace.sharing([assignment]) if made in other.frames]
        if getattr(made.scope.own(name), "found", None) is found and all(o.clock == made.clock for o in inside):
            reads = [node for node in ast.walk(made.scope.definition) if isinstance(node, ast.Name) and node.id == name]
            is_next_to = assignment in getattr(file.parents[statement], "body", [])
            if len(reads) == 2 and is_next_to and (removal := file.without(assignment)):
                return [removal, file.replace(max(reads, key=file.start), file.code(assignment.value))]
            return [file.before(statement, [file.code(assignment)], rank=2)]
    is_its_own = all(other.nodes == use.nodes for other in trace.sharing([use.node]))
    if not (isinstance(use.subject, ast.Name | ast.Attribute) and is_its_own) or "elements" in found.action:
        raise Refusal("the element goes stale, and its find cannot be repeated where it is used")
    speller = Speller(use.scope, holes_of(anchor))
    code = SeleniumSteps(use, anchor.seen, speller).find_target()
    return [speller.file.replace(use.subject, code), *speller.imports]
