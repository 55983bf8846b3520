"""Decide whether an edit is safe for every use of the code that it touches."""

from __future__ import annotations

from ..healing.findings import Finding
from ..page.elements import Element, Page
from ..page.locators import WORDED, Link, Locator
from ..page.query import try_find
from ..page.templates import bind
from ..skills.baseline import Recording
from .claims import Claim
from .evidence import Evidence, is_same_control
from .fitting import is_known
from .locator_edits import Option, holes_of
from .repairs import read_locator
from .sources import Refusal
from .spelling import filled
from .tracing import Trace, function_of
from .values import Use


class Sharing:
    def __init__(self, trace: Trace, evidence: Evidence, claims: dict[Use, Claim]) -> None:
        self.trace, self.evidence, self.claims = trace, evidence, claims

    def check(self, claim: Claim, new: Locator, option: Option) -> dict[Use, Locator]:
        """The uses that the edit repairs, each with its new locator. Raises Refusal if it would harm one."""
        repaired = {claim.use: new}
        for use in self.trace.sharing(node for change in option.changes for node in change.nodes):
            if use.lookup is not use:
                continue
            other = self.claims.get(use)
            after = _after(use, other.seen if other else use.locator, option)
            if after is None:
                if use.test and not self.evidence.is_never_reached(use, self.trace):
                    raise Refusal(f"{_who(use)} uses the same code for another element")
                continue
            for refusal in self.evidence.refusals_of(use):
                red = _after(use, read_locator(refusal.locator), option)
                if red is None or not _stays_red(claim, new, red, refusal):
                    raise Refusal(
                        f"{refusal.test} shares it and has to stay red on {refusal.route or 'its page'}, "
                        "where the new locator may find something else"
                    )
            if use in self.evidence.distrusted and other is None:
                raise Refusal(f"{_who(use)} shares it, and its skill {self.evidence.distrusted[use]} is not trusted")
            if other is not None:
                if other.repair.accepts(after):
                    repaired[use] = after
                elif not _is_on_the_way(after, other):
                    raise Refusal(f"{_who(use)} shares it, and needs another locator ({other.repair.name})")
            if other is not None or (self.evidence.served.get(use) is claim.repair and not _loose_links(after)):
                elsewhere = [r for r in self.evidence.unexplained(use) if r.scene.route != claim.repair.route]
                self._require_found(claim, after, [r for r in elsewhere if r.test == function_of(use.test)], use)
            elif not self.evidence.refusals_of(use):
                self._require_unharmed(claim, use, after)
        return repaired

    def _require_unharmed(self, claim: Claim, use: Use, after: Locator) -> None:
        """For a use that no repair is known for."""
        if self.evidence.is_never_reached(use, self.trace):
            return
        is_same = (
            len(use.locator) == len(claim.use.locator) and use.parts[-1].links[-1:] == claim.use.parts[-1].links[-1:]
        )
        has_other_values = is_known(use.locator) and use.locator != claim.use.locator
        if use.test and not use.probes and (has_other_values or not is_same):
            raise Refusal(f"{_who(use)} shares it, and is not known to need the change")
        self._require_found(claim, after, self.evidence.unexplained(use) if use.test else [], use)

    def _require_found(self, claim: Claim, after: Locator, recordings: list[Recording], use: Use) -> None:
        own = claim.repair.recording
        for recording in recordings:
            alike = own and own.scene.route == recording.scene.route and is_same_control(own, recording)
            if not (alike and _words(claim, after)) and not _finds_recorded(after, recording):
                raise Refusal(
                    f"{_who(use)} shares it, and on {recording.scene.route} the old locator finds "
                    f"{recording.sighting.target.describe()}"
                )


def _stays_red(claim: Claim, new: Locator, red: Locator, refusal: Finding) -> bool:
    """Whether `red`, the refused locator after the edit, names words or a record that its page does not have."""
    shown = [shape.label for shape in refusal.around_after] + [miss.locator for miss in refusal.near_misses]
    shown += [refusal.after.label, refusal.after.record] if refusal.after else []
    is_gone = refusal.cause in ("removed", "reordered")
    words = _words(claim, red)
    if refusal.wrong_effect or not (is_gone or (refusal.cause == "behaviour-changed" and shown)):
        return False
    holes = holes_of(claim)
    values = [v for name, v in (bind(holes.template(new), red) or {}).items() if v != holes.values.get(name, v)]
    if values and (words or any(value in red.links[-1].value for value in values)):
        loose = _loose_links(red)
        if is_gone and not any(value in link.value + link.name for value in values for link in loose):
            return True
        words = values[0]
    return bool(words) and not any(words.lower() in label.lower() for label in shown)


def _loose_links(locator: Locator) -> list[Link]:
    """Those that also match a part of a longer text, as "XL" does in "XXL"."""
    return [link for link in locator.links if (link.kind in WORDED or link.name) and not link.exact]


def _after(use: Use, seen: Locator, option: Option) -> Locator | None:
    """What the edit makes of another use's locator. None if that use does not fit it."""
    offset = len(seen) - len(use.locator)
    groups = [seen[:offset]]
    values: dict[str, str] = {}
    for part in use.parts:
        groups.append(seen[offset : offset + len(part.links)])
        offset += len(part.links)
    templates: dict[int, Locator] = {}
    for change in option.changes:
        for at, part in enumerate(use.parts, 1):
            own = {*part.nodes, *([use.node] if at == len(use.parts) else [])}
            if not change.nodes & own:
                continue
            first = at - change.parts + 1
            found = bind(change.old, sum(groups[first : at + 1], Locator())) if first > 0 else None
            if found is None or not change.nodes <= own:
                return None
            values |= found
            templates |= {**dict.fromkeys(range(first, at), Locator()), at: change.new}
    try:
        return sum((filled(templates[at], values) if at in templates else g for at, g in enumerate(groups)), Locator())
    except (KeyError, TypeError):
        return None


def _is_on_the_way(after: Locator, other: Claim) -> bool:
    """Whether the edit gives the other use the start that its own repair wants, and leaves the rest to it."""
    kept = next((n for n in range(len(after), 0, -1) if after[-n:] == other.seen[-n:]), 0)
    start = after[: len(after) - kept]
    return bool(kept and start) and any(new[: len(start)] == start for new in other.repair.candidates[:1])


def _words(claim: Claim, locator: Locator) -> str:
    """The words by which the locator names its element, if it does."""
    link = locator.links[-1]
    if link.kind in ("role", "text", "label", "link text"):
        return link.name if link.kind == "role" else link.value
    label = claim.repair.case.after.target.label if claim.repair.case else ""
    return label if label and any(f"{quote}{label}{quote}" in link.value for quote in "'\"") else ""


def _finds_recorded(locator: Locator, recording: Recording) -> bool:
    """Whether it finds just that element on the little that a recording keeps of its page."""
    line = [Element("html"), *reversed(recording.lineage)]
    elements = [*line, recording.sighting.target, *recording.sighting.context]
    parents = [*range(-1, len(line) - 1), *[len(line) - 1] * (len(elements) - len(line))]
    return not recording.is_list and try_find(Page(elements, parents), locator) == [len(line)]


def _who(use: Use) -> str:
    return use.test or f"the code at {use.scope.file.name}:{use.node.lineno}"
