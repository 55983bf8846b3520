"""Put a repair's steps before the action that needs them, and before no other."""

from __future__ import annotations

import ast

from ..page.locators import Locator
from ..skills.schema import SkillStep
from .action_edits import option_edits, refind_edits, stale_use
from .claims import Claim, is_unchanged
from .driver_calls import ACTIONS
from .evidence import Evidence
from .fitting import fits, is_vague
from .locator_edits import holes_of
from .repairs import read_locator
from .sources import Edit, Refusal
from .spelling import Speller
from .step_code import PlaywrightSteps, SeleniumSteps
from .tracing import ANY_CASE, Trace
from .values import Chain, Frame, Items, Text, Use, last_name

_ADDED = ("reveal", "hover", "dismiss", "wait", "scroll")


class StepEditor:
    def __init__(self, trace: Trace, evidence: Evidence, anchors: list[Claim]) -> None:
        self.trace, self.evidence = trace, evidence
        self._anchors = {anchor.use: anchor for anchor in anchors if anchor.repair.steps}

    def edits(self, anchor: Claim, target: Locator) -> list[Edit]:
        """`target` is the action's locator after the other edits."""
        repair, edits = anchor.repair, []
        for step in repair.steps:
            if step.do == "option":
                edits += option_edits(anchor, step, self.trace, self.evidence)
            elif step.do == "refind" and (stale := stale_use(anchor, self.trace)):
                edits += refind_edits(Claim(repair, stale, target), stale, self.trace)
            elif step.do == "refind" and self._is_fresh(anchor):
                raise Refusal("the element goes stale between its find and its use")
        steps = [step for step in repair.steps if step.do in _ADDED]
        if steps and (self._is_fresh(anchor) or not self._are_there(anchor.use, steps)):
            edits += self._insert(anchor, steps, target)
        return edits

    def _is_fresh(self, anchor: Claim) -> bool:
        sites = anchor.repair.sites
        files = {frame.scope.file.name for frame in anchor.use.frames}
        is_covered = bool(sites) and files <= {site.file for site in sites}
        return is_covered and all(is_unchanged(site, anchor.repair, self.trace) for site in sites)

    def _are_there(self, use: Use, steps: list[SkillStep]) -> bool:
        uses = [other for other in self.trace.of_test(use.test) if abs(use.clock - other.clock) <= len(steps)]
        uses = [other for other in uses if not is_vague(other)]

        def is_there(step: SkillStep) -> bool:
            if step.locator:
                return any(fits(other, read_locator(step.locator)) for other in uses)
            waits = ("count", "wait_for", "find_elements", "element_to_be_clickable")
            return any(other.action in waits and other.locator == use.locator for other in uses)

        return all(map(is_there, steps))

    def _insert(self, anchor: Claim, steps: list[SkillStep], target: Locator) -> list[Edit]:
        use = anchor.use
        if not use.frames or use.frames[0].scope.function is None:
            raise Refusal("the action that needs the step is called in a way that only a run shows")
        frames, again = _own_frames(use), self._comes_again(anchor)
        # A menu that was opened for one action may be closed again by the next.
        edits = [
            edit for later in again for edit in self._guarded(Claim(anchor.repair, later, anchor.seen), steps, target)
        ]
        if any(_own_frames(later)[0].statement is frames[0].statement for later in again):
            return edits
        only_waits = all(step.do in ("wait", "scroll") for step in steps)
        for at, frame in enumerate(frames):
            if at and frame.clock != use.clock:
                break  # the helper acts before it gets here, so the step cannot go before its call
            if only_waits or self._all_need(frame, anchor):
                return edits + self._write(anchor, steps, target, frame, guarded=False)
        return edits + self._guarded(anchor, steps, target)

    def _comes_again(self, anchor: Claim) -> list[Use]:
        """The test's later actions on the same element, but for those that just go on typing."""
        again, last = [], anchor.use
        for use in self.trace.of_test(anchor.use.test):
            if (
                use.test == last.test
                and use.order > last.order
                and use.action in ACTIONS
                and use.locator == last.locator
            ):
                goes_on = use.clock <= last.clock + 1 and not use.action == last.action == "click"
                if not goes_on and use.lookup is not last.lookup:
                    again.append(use.lookup if use.lookup.clock == use.clock else use)
                last = use
        return again

    def _guarded(self, anchor: Claim, steps: list[SkillStep], target: Locator) -> list[Edit]:
        frame = _own_frames(anchor.use)[0]
        for other in self.trace.sharing([frame.statement]):
            if refusals := self.evidence.refusals_of(other):
                raise Refusal(f"the step would also run in {refusals[0].test}, which has to stay red")
            presses = any(step.do == "dismiss" for step in steps) and not anchor.repair.serves(other.test)
            if presses and (elsewhere := [r for r in self.evidence.unexplained(other) if r.scene.dialog]):
                raise Refusal(f'the step could close the dialog "{elsewhere[0].scene.dialog}" in {other.test}')
        return self._write(anchor, steps, target, frame, guarded=True)

    def _all_need(self, frame: Frame, anchor: Claim) -> bool:
        """Whether every pass through this statement needs the same steps."""
        passes: dict[Frame, list[Use]] = {}
        for use in self.trace.sharing([frame.statement]):
            passes.setdefault(next(f for f in use.frames if f.statement is frame.statement), []).append(use)
        wanted = _step_templates(anchor)

        def needs(uses: list[Use]) -> bool:
            if any(self.evidence.refusals_of(use) for use in uses if use.clock == uses[0].clock):
                return False
            anchors = [self._anchors[use] for use in uses if use in self._anchors]
            if any(_step_templates(other) == wanted for other in anchors):
                return True
            served = any(self.evidence.served.get(use) is anchor.repair for use in uses) and len(uses[0].frames) == 1
            return served or self.evidence.is_never_reached(uses[0], self.trace)

        repeats = any(f.repeats for f in anchor.use.frames) or anchor.use.test.endswith(ANY_CASE)
        return not repeats and all(map(needs, passes.values()))

    def _write(
        self, anchor: Claim, steps: list[SkillStep], target: Locator, frame: Frame, *, guarded: bool
    ) -> list[Edit]:
        use, statement, file = anchor.use, frame.statement, frame.scope.file
        speller = Speller(frame.scope, holes_of(anchor), frame.names)
        speller.may_inline = frame is use.frames[-1]
        subject = use.subject if frame is use.frames[0] and use.parts[-1].form != "shortcut" else None
        is_name = subject is not None and not any(isinstance(node, ast.Call) for node in ast.walk(subject))
        hoisted = _receiver(frame, use) if frame.clock != use.clock else None
        name = _free_name(hoisted, frame) if hoisted else ""
        known = name if hoisted is subject else file.code(subject) if subject and is_name else ""
        if use.chain.is_selenium:
            lines = SeleniumSteps(use, target, speller).lines(steps, guarded=guarded)
        else:
            lines = PlaywrightSteps(use, target, speller, known).lines(steps, guarded=guarded)
        if hoisted is None:
            return [file.before(statement, lines), *speller.imports]
        # The statement first opens the page and then acts on it, so the step goes between the two.
        start, end = file.start(statement), file.end(hoisted)
        indent = file.indent_of(statement)
        between = file.newline + file.before(statement, lines).text + indent + file.text[start : file.start(hoisted)]
        return [
            Edit(file, start, file.start(hoisted), f"{name} = "),
            Edit(file, end, end, between + name),
            *speller.imports,
        ]


def _step_templates(anchor: Claim) -> list[tuple[str, Locator]]:
    holes = holes_of(anchor)
    return [(step.do, holes.template(read_locator(step.locator))) for step in anchor.repair.steps if step.do in _ADDED]


def _own_frames(use: Use) -> list[Frame]:
    """The stack without helpers such as `click(locator)`, which serve every locator."""
    frames = list(use.frames)
    while len(frames) > 1 and frames[0].clock == use.clock and _is_handed_to(frames[0], use):
        frames.pop(0)
    return frames


def _is_handed_to(frame: Frame, use: Use) -> bool:
    last = use.parts[-1]
    selector = last.arguments.get((0, "value")) if use.chain.is_selenium or last.links[0].kind == "selector" else None
    given = [item for value in frame.scope.given for item in (value.values if isinstance(value, Items) else [value])]
    return any(
        (isinstance(value, Chain) and value.parts[-1] is last)
        or (isinstance(value, Text) and selector is not None and value.node is selector.text.node)
        for value in given
    )


def _receiver(frame: Frame, use: Use) -> ast.expr:
    """In `Orders(page).add.click()`, the part that runs before the action."""
    call = frame.statement.value if isinstance(frame.statement, ast.Expr) else None
    call = call.value if isinstance(call, ast.Await) else call
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
        receiver, file = call.func.value, frame.scope.file
        at = use.frames.index(frame)
        is_next = use.frames[at - 1].clock == use.clock if at else call is use.node and not use.chain.is_selenium
        acts_later = any(
            isinstance(node, ast.Call) for given in (*call.args, *call.keywords) for node in ast.walk(given)
        )
        if (
            is_next
            and not acts_later
            and file.text[file.start(frame.statement) : file.start(receiver)] in ("", "await ")
        ):
            return receiver
    raise Refusal("the statement acts on the page before the place where the step belongs")


def _free_name(node: ast.expr, frame: Frame) -> str:
    taken = {getattr(other, "id", getattr(other, "arg", "")) for other in ast.walk(frame.scope.file.tree)}
    name = last_name(node).lower() or "target"
    while name in taken:
        name += "_"
    return name
