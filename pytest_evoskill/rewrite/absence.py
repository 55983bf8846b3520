"""Keep checks of absence alive. One that still used a broken locator would pass whatever the application did."""

from __future__ import annotations

from collections.abc import Iterator

from ..page.locators import Locator
from .claims import Claim
from .fitting import is_vague, links_fit
from .locator_edits import LocatorEditor, Option
from .sources import Edit, Refusal
from .tracing import Trace


def follow_checks(claims: list[Claim], new: Locator, option: Option, trace: Trace) -> Iterator[Edit]:
    """Edits for the checks in these tests that start as the broken locator did, and that the option misses."""
    edited = {node for change in option.changes for node in change.nodes}
    for claim in claims:
        case, old = claim.repair.case, claim.seen
        if case is None or claim.offset or claim.use.chain.is_selenium or old != claim.repair.old:
            continue
        dead = sorted({*case.dead_prefixes, len(old)}, reverse=True)
        for check in trace.of_test(claim.use.test) if claim.use.test else []:
            if not check.probes or edited & set(check.nodes) or is_vague(check) or links_fit(check.locator, old):
                continue
            length = next((n for n in dead if links_fit(check.locator[:n], old[:n])), None)
            if length is None:
                continue
            rest, tail = check.locator[length:], old[length:]
            kept = len(new) - len(tail)
            blind = f"the check at {check.place} starts with the broken part, and would always pass"
            if kept < 1 or new[kept:] != tail:
                raise Refusal(blind)
            own = LocatorEditor(
                Claim(claim.repair, check, old[:length] + rest), new[:kept] + rest, trace
            ).at_definition()
            if any(use.test != check.test for change in own.changes for use in trace.sharing(change.nodes)):
                raise Refusal(blind)
            yield from own.edits
