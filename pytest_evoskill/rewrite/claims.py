"""Find the uses in the source that a repair is for.

Line numbers only break ties, and only in a file that is as it was, so unrelated edits do no harm.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..page.locators import Locator
from ..skills.cases import Site
from .evidence import Evidence
from .fitting import fits, is_known, is_vague, links_fit, surely_is
from .repairs import Repair
from .tracing import Trace, function_of
from .values import Use

_FAR = 1000  # lines, to a file that a use does not pass through


@dataclass(frozen=True, eq=False)
class Claim:
    repair: Repair
    use: Use
    seen: Locator  # the whole chain as the source makes it now: `repair.old`, unless a shared prefix was edited

    @property
    def offset(self) -> int:
        """How many leading links lie outside this use, as a Selenium parent does."""
        return len(self.seen) - len(self.use.locator)


@dataclass
class Claims:
    lookups: list[Claim] = field(default_factory=list)  # where the old locator is sent
    anchors: list[Claim] = field(default_factory=list)  # the calls that the steps were taken for
    is_applied: bool = False  # the source has the new locator


def find_claims(repair: Repair, trace: Trace, evidence: Evidence) -> Claims:
    claims = Claims()
    for test in sorted(repair.tests):
        _claim_in(test, trace.of_test(test), repair, trace, evidence, claims)
    if not (claims.lookups or claims.is_applied):
        _claim_unreached(repair, trace, claims)
    if claims.lookups and _has_exact_value(claims.lookups[0].use):
        # Without the last run, a skill's tests are known only by function, and not by each case's values.
        first = claims.lookups[0].use
        for use in trace.sharing([first.parts[-1].node]):
            if function_of(use.test) in repair.tests and use.lookup is use and _same_definition(use, first):
                evidence.served[use] = repair
    return claims


def _claim_in(test: str, uses: list[Use], repair: Repair, trace: Trace, evidence: Evidence, claims: Claims) -> None:
    olds = {use: seen for use in uses if (seen := _seen_by(use, repair)) and not _has_other_parent(use, seen, evidence)}
    if applied := _applied_in(test, uses, olds, repair, evidence):
        claims.is_applied = True
        claims.anchors.append(applied)
        return
    current = [site for site in repair.sites if is_unchanged(site, repair, trace)]
    reported = [[f.site] for f in repair.findings if f.test == test and f.site and evidence.is_current(f.site)]
    likely = [use for use in olds if surely_is(use, olds[use])] or [use for use in olds if not is_vague(use)]
    anchors: list[Use] = []
    for sites in (current, *reported):
        best = _most_covered(olds, sites)
        # The lines of a helper are the same for all of its callers, so they prove little alone.
        best = [use for use in best if use in likely] or ([] if likely and not _names(best, sites) else best)
        if best and not any(best[0].nodes == anchor.nodes for anchor in anchors):
            anchors.append(best[0])
    if not anchors and likely:
        anchors = [min(likely, key=lambda use: (use.probes, _distance(use, repair.sites)))]
    definitions = {anchor.nodes for anchor in anchors}
    if not repair.is_label and not evidence.doubts(repair, test):
        definitions |= {use.nodes for use in olds if surely_is(use, olds[use])}
    claims.anchors += [Claim(repair, anchor, olds[anchor]) for anchor in anchors]
    lookups = [use for use in olds if use.nodes in definitions and use.lookup is use]
    lookups = [anchor.lookup for anchor in anchors] if repair.is_label else lookups
    claims.lookups += [Claim(repair, use, olds[use]) for use in lookups]


def _applied_in(
    test: str, uses: list[Use], olds: dict[Use, Locator], repair: Repair, evidence: Evidence
) -> Claim | None:
    """The use that has the new locator already, if it stands where the old one stood."""
    news = {
        use: new
        for new in reversed(repair.candidates)
        for use in uses
        if fits(use, new) and not is_vague(use) and not _has_other_parent(use, new, evidence)
        if (surely_is(use, new) and _enters_frames(use, new, repair.old, uses)) or use not in olds
    }
    reused = [f.site for f in repair.findings if f.test == test and f.site and f.outcome == "reused"]
    sites = reused if reused and len(repair.tests) > 1 else repair.sites
    nearest = min([*olds, *news], key=lambda use: (_distance(use, sites), use in news), default=None)
    return Claim(repair, nearest, news[nearest]) if nearest in news else None


def _enters_frames(use: Use, new: Locator, old: Locator, uses: list[Use]) -> bool:
    """Selenium: whether the test switches to the frame that the new locator has and the old one had not."""
    doors = [at for at, link in enumerate(new.links) if link.kind == "frame" and new[: at + 1] != old[: at + 1]]
    switches = [other for other in uses if other.action == "frame" and other.clock == use.lookup.clock]
    return not use.chain.is_selenium or all(any(fits(other, new[:at]) for other in switches) for at in doors)


def _has_other_parent(use: Use, locator: Locator, evidence: Evidence) -> bool:
    """Selenium: whether this find plainly starts from another element. The parent may have a repair of its own."""
    parent = use.chain.locator[:-1]
    if not use.chain.is_selenium or not is_known(parent) or len(use.chain.locator) != len(locator):
        return False
    spellings = ([repair.old, *repair.candidates] for repair in evidence.repairs)
    same = [locator[:-1], *(other for own in spellings if locator[:-1] in own for other in own)]
    return not any(links_fit(parent, other) for other in same)


def _claim_unreached(repair: Repair, trace: Trace, claims: Claims) -> None:
    """No test is seen to reach it: take the code at the case's lines, or the project's only such definition."""
    current = [site for site in repair.sites if is_unchanged(site, repair, trace)]
    fitting = [use for use in (*trace.uses, *trace.declared) if fits(use, repair.old) and not is_vague(use)]
    found = _most_covered([use for use in fitting if use.lookup is use], current)
    if not found and len(current) == len(repair.sites) and len({use.place for use in fitting}) == 1:
        found = [use for use in fitting if surely_is(use, repair.old)]
    if found:
        claims.lookups = [Claim(repair, use, repair.old) for use in fitting if use.place == found[0].place]
        claims.anchors = [Claim(repair, found[0], repair.old)]
    elif not fitting:
        claims.is_applied = any(surely_is(use, new) for use in trace.declared for new in repair.candidates)


def _seen_by(use: Use, repair: Repair) -> Locator | None:
    if fits(use, repair.old):
        return repair.old
    if len(use.parts) > 1:  # an earlier `apply` may have given the shared start of the chain its new form
        for new in repair.candidates[:1]:
            mixed = (new[:at] + repair.old[rest:] for at in range(1, len(new)) for rest in range(1, len(repair.old)))
            if not fits(use, new):
                return next((chain for chain in mixed if len(chain) == len(use.locator) and fits(use, chain)), None)
    return None


def is_unchanged(site: Site, repair: Repair, trace: Trace) -> bool:
    file = trace.sources.get(site.file)
    return bool(file and repair.case and repair.case.sources.get(site.file) == file.digest)


def _has_exact_value(use: Use) -> bool:
    """Whether a value singles out the element itself, as in `f"#size-{size}"`."""
    return any(argument.text.slots for argument in use.parts[-1].arguments.values())


def _same_definition(one: Use, other: Use) -> bool:
    return [part.node for part in one.parts] == [part.node for part in other.parts] and one.place == other.place


def _builds(use: Use, site: Site) -> bool:
    return any(
        part.scope.file.name == site.file and part.node.lineno <= site.line <= (part.node.end_lineno or 0)
        for part in use.parts
    )


def _names(uses: list[Use], sites: list[Site]) -> bool:
    """Whether the sites lead all the way from the test to one of these uses."""
    return any(all(any(f.covers(s.file, s.line) for s in sites) for f in use.frames) for use in uses)


def _most_covered(uses: Iterable[Use], sites: list[Site]) -> list[Use]:
    def covered(use: Use) -> int:
        called = sum(any(frame.covers(site.file, site.line) for frame in use.frames) for site in sites)
        is_innermost = bool(sites) and any(frame.covers(sites[0].file, sites[0].line) for frame in use.frames)
        return 2 * called + is_innermost + any(_builds(use, site) for site in sites)

    scores = {use: covered(use) for use in uses}
    most = max(scores.values(), default=0)
    return sorted((use for use, score in scores.items() if score == most > 0), key=lambda use: use.probes)


def _distance(use: Use, sites: list[Site]) -> int:
    lines = [(frame.scope.file.name, frame.statement.lineno) for frame in use.frames]
    lines += [(part.scope.file.name, part.node.lineno) for part in use.parts]
    return sum(
        min((abs(line - site.line) for file, line in lines if file == site.file), default=_FAR) for site in sites
    )
