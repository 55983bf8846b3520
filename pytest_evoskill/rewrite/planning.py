"""Turn repairs into edits. A repair is made whole at a definition or not at all, and so is a file."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from ..page.locators import Locator
from .absence import follow_checks
from .call_edits import BUILT_AT_RUN_TIME, unread_assignments
from .claims import Claim, Claims, find_claims, is_unchanged
from .evidence import Evidence
from .fitting import surely_is
from .locator_edits import LocatorEditor
from .repairs import Repair
from .sharing import Sharing
from .sources import Edit, Refusal, SourceFile, unified_diff
from .step_edits import StepEditor
from .tracing import Trace
from .values import Use


@dataclass(frozen=True)
class Outcome:
    repair: Repair
    place: str
    new: Locator  # the locator that the source then has
    refusal: str = ""


@dataclass
class Plan:
    edits: dict[SourceFile, list[Edit]] = field(default_factory=lambda: defaultdict(list))
    made: list[Outcome] = field(default_factory=list)
    refused: list[Outcome] = field(default_factory=list)
    already: list[Repair] = field(default_factory=list)
    repaired: dict[Use, Locator] = field(default_factory=dict)
    still_used: set[Locator] = field(default_factory=set)  # old locators that some test keeps

    def contents(self) -> dict[SourceFile, bytes]:
        files = sorted(self.edits, key=lambda file: file.name)
        return {file: after for file in files if (after := file.edited(self.edits[file])) != file.raw}

    def patch(self) -> str:
        return "".join(unified_diff(file, after) for file, after in self.contents().items())


class Planner:
    def __init__(self, trace: Trace, evidence: Evidence, distrusted: list[Repair]) -> None:
        self.trace, self.plan = trace, Plan()
        for repair in distrusted:
            evidence.distrusted |= {claim.use: repair.name for claim in find_claims(repair, trace, evidence).lookups}
        self._claims: dict[Repair, Claims] = {r: find_claims(r, trace, evidence) for r in evidence.repairs}
        self._evidence = evidence

    def make(self, chosen: list[Repair]) -> Plan:
        # Where two repairs claim one use, the one that is being applied speaks for it.
        ordered = [self._claims[r] for r in (*(r for r in self._claims if r not in chosen), *reversed(chosen))]
        lookups = {claim.use: claim for claims in ordered for claim in claims.lookups}
        self._sharing = Sharing(self.trace, self._evidence, lookups)
        self._steps = StepEditor(self.trace, self._evidence, [a for claims in ordered for a in claims.anchors])
        self._stepped: set[Use] = set()
        for repair in chosen:
            self._plan_repair(repair, self._claims[repair])
        for use in self.plan.repaired:
            with suppress(Refusal):
                self.plan.edits |= self._merged(list(unread_assignments(use, self.plan.edits)))
        left = [use for use in self.trace.uses if use.test and use.lookup is use and use not in self.plan.repaired]
        self.plan.still_used = {repair.old for repair in chosen if any(surely_is(use, repair.old) for use in left)}
        return self.plan

    def _plan_repair(self, repair: Repair, claims: Claims) -> None:
        plan, wanted = self.plan, (repair.candidates or [repair.old])[0]
        is_superseded = any(self._claims[later].is_applied for later in self._claims if later.old in repair.candidates)
        if not (claims.lookups or claims.is_applied or is_superseded):
            place = f"{repair.sites[0].file}:{repair.sites[0].line}" if repair.sites else ""
            plan.refused.append(Outcome(repair, place, wanted, self._why_not_found(repair)))
            return
        groups: dict[object, list[Claim]] = defaultdict(list)
        for claim in claims.lookups if repair.candidates else []:
            groups[claim.use.nodes].append(claim)
        outcomes = []
        for key in dict.fromkeys([*groups, *(anchor.use.nodes for anchor in claims.anchors)]):
            anchors = [anchor for anchor in claims.anchors if anchor.use.nodes == key]
            first = (groups[key] or anchors)[0]
            try:
                if new := self._plan_definition(groups[key], anchors):
                    outcomes.append(Outcome(repair, first.use.place, new))
            except Refusal as refusal:
                outcomes.append(Outcome(repair, first.use.place, wanted, str(refusal)))
        for outcome in dict.fromkeys(outcomes):
            (plan.refused if outcome.refusal else plan.made).append(outcome)
        if not outcomes:
            plan.already.append(repair)

    def _plan_definition(self, lookups: list[Claim], anchors: list[Claim]) -> Locator | None:
        """The locator that these uses end with; None if there is nothing to do."""
        edits: list[Edit] = []
        repaired: dict[Use, Locator] = {}
        new = self.plan.repaired.get(lookups[0].use) if lookups else None
        if lookups and new is None:
            edits, repaired = self._relocate(lookups)
            new = repaired[lookups[0].use]
        for anchor in anchors:
            if anchor.use not in self._stepped:
                edits += self._steps.edits(anchor, new or anchor.seen)
        for file, own in self._merged(edits).items():
            self.plan.edits[file] = own
        self.plan.repaired |= repaired
        self._stepped |= {anchor.use for anchor in anchors if anchor.repair.steps}
        return new or (anchors[0].seen if edits else None)

    def _relocate(self, claims: list[Claim]) -> tuple[list[Edit], dict[Use, Locator]]:
        claim = claims[0]
        if claim.repair.is_label and claim.repair.case and claim.repair.case.purpose == "enter":
            raise Refusal("the field is now a widget, which takes other calls")
        reasons: list[Refusal] = []
        harms: list[Refusal] = []
        candidates = claim.repair.candidates
        # A call that can take the best locator gets it, before a lesser one is tried at the definition.
        ways = [(new, way) for new in candidates for way in (LocatorEditor.at_definition, LocatorEditor.in_place)]
        if LocatorEditor.is_named(claim.use):
            ways.sort(key=lambda pair: pair[1] is LocatorEditor.in_place)
        for new, way in ways:
            try:
                option = way(LocatorEditor(claim, new, self.trace))
                self._merged(option.edits)
            except Refusal as refusal:
                reasons.append(refusal)
                continue
            try:
                repaired = self._sharing.check(claim, new, option)
                return [*option.edits, *follow_checks(claims, new, option, self.trace)], repaired
            except Refusal as refusal:
                harms.append(refusal)
        raise (harms or reasons)[0]

    def _merged(self, edits: list[Edit]) -> dict[SourceFile, list[Edit]]:
        merged = {edit.file: list(self.plan.edits.get(edit.file, [])) for edit in edits}
        for edit in edits:
            merged[edit.file].append(edit)
        for file, own in merged.items():
            file.edited(own)
        return merged

    def _why_not_found(self, repair: Repair) -> str:
        files = [*(site.file for site in repair.sites), *(test.partition("::")[0] for test in sorted(repair.tests))]
        if problems := [self.trace.sources.problems[name] for name in files if name in self.trace.sources.problems]:
            return problems[0]
        if changed := [site.file for site in repair.sites if not is_unchanged(site, repair, self.trace)]:
            return f"{changed[0]} changed since the heal, and no longer has this locator"
        if not repair.sites:
            return "its tests do not spell out this locator"
        return f"{BUILT_AT_RUN_TIME}, or its definition changed since the heal"
