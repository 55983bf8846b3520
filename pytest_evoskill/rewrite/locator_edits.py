"""The ways to give one use a new locator: the least edit at the definition first, then a new chain in its place."""

from __future__ import annotations

import ast
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from string import Formatter

from ..page.locators import BY, Link, Locator
from ..page.query import try_find
from ..page.selectors import to_selector
from .call_edits import (
    BUILT_AT_RUN_TIME,
    as_locator_call,
    has_twin,
    is_written_out,
    name_start,
    named_selector,
    one_expression,
    removal,
    selenium_chain,
    takes_selector,
)
from .claims import Claim
from .fitting import redacted_texts, variables_of
from .sources import Edit, Refusal
from .spelling import Holes, Speller, hole_names
from .tracing import Trace
from .values import Part, Text, Use

_READS_A_BOX = re.compile(r"(?:not_)?to_.*|is_.*|get_.*|input_value|element_.*selec.*")


@dataclass(frozen=True)
class Change:
    """Editing `nodes` turns the links of `parts` parts, which end at those nodes, from `old` into `new`."""

    nodes: frozenset[ast.expr]
    parts: int
    old: Locator
    new: Locator


@dataclass
class Option:
    edits: list[Edit] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)


def holes_of(claim: Claim) -> Holes:
    own = claim.seen[claim.offset :]
    return Holes(variables_of(claim.use, own), redacted_texts(claim.use, own))


def root_code(use: Use, speller: Speller) -> str:
    """The page, as it is called where `speller` writes."""
    if code := speller.find(lambda value: value is use.chain.root):
        return code
    root = use.chain.root
    if code := speller.find(lambda value: getattr(value, "root", None) is root and _is_locator(value)):
        return f"{code}.page"
    raise Refusal("the page is not in reach where the locator is written")


def _is_locator(value: object) -> bool:
    return getattr(value, "locator", Locator()).links[-1:] != (Link("frame"),)


class LocatorEditor:
    def __init__(self, claim: Claim, new: Locator, trace: Trace) -> None:
        self.claim, self.use, self.trace = claim, claim.use, trace
        # A Selenium parent is found by a call of its own, which has its own repair.
        starts_alike = claim.use.chain.is_selenium or new[: claim.offset] == claim.seen[: claim.offset]
        if not starts_alike or len(new) <= claim.offset:
            raise Refusal("the new locator starts from another element than the code does")
        self.old, self.new = claim.seen[claim.offset :], new[claim.offset :]
        self.holes = holes_of(claim)
        self.starts = [0, *accumulate(len(part.links) for part in self.use.parts)]
        self.option = Option()
        self._redefined: set[str] = set()  # values whose literal is edited, so that they are no parameters

    @staticmethod
    def is_named(use: Use) -> bool:
        """Whether a selector of it is kept in a constant, or comes through a parameter."""
        return any(map(named_selector, use.parts))

    def at_definition(self) -> Option:
        if self.claim.repair.is_label and any(
            _READS_A_BOX.fullmatch(use.action) for use in self.trace.sharing(self.use.nodes[-1:])
        ):
            raise Refusal("the box is also read, so its label cannot take its place")
        for first, last, links in self._hunks():
            parts = self.use.parts[first:last]
            if last < len(self.use.parts) and not one_expression(self.use.parts[last - 1 :]):
                self._require_broken(last)
            if len(parts) > 1 or not self._edit_texts(parts[0], self._old(first, last), links):
                for text in filter(None, map(named_selector, parts)):
                    raise Refusal("the definition can only hold a selector" if text.pieces else BUILT_AT_RUN_TIME)
                self._replace(parts, self._old(first, last), links)
        return self._finished()

    def in_place(self) -> Option:
        """Write the whole new chain where the last link is, and leave the definitions that it was built from."""
        parts, last = self.use.parts, self.use.parts[-1]
        if self.claim.repair.is_label and last.form != "shortcut":
            return self._instead_of_subject()
        given = (named_selector(part) for part in parts if part.scope is last.scope)
        if any(text.passed and not text.slots for text in given if text):
            raise Refusal("the locator is passed to a helper that can only take a selector")
        if one_expression(parts):
            self._replace(parts, self.old, self.new)
            return self._finished()
        if last.form == "item":
            raise Refusal("the new locator does not fit the loop that this one is in")
        speller = Speller(last.scope, self.holes)
        code = f"{root_code(self.use, speller)}.{speller.chain(self.holes.template(self.new))}"
        self._add(speller, [speller.file.replace(last.node, code)], {last.node}, len(parts), self.old, self.new)
        return self._finished()

    def _instead_of_subject(self) -> Option:
        use, speller = self.use, Speller(self.use.scope, self.holes)
        if use.subject is None or use.chain.is_selenium:
            raise Refusal("the label cannot take the place of the box for this action alone")
        code = f"{root_code(use, speller)}.{speller.chain(self.holes.template(self.new))}"
        self._add(speller, [speller.file.replace(use.subject, code)], {use.node}, len(use.parts), self.old, self.new)
        return self._finished()

    def _old(self, first: int, last: int) -> Locator:
        return self.old[self.starts[first] : self.starts[last]]

    def _hunks(self) -> list[tuple[int, int, Locator]]:
        """Runs of parts that differ, each with the links that take its place."""
        count, new = len(self.use.parts), self.new
        hunks: list[tuple[int, int, Locator]] = []
        first = at = 0
        for index in range(count):
            own = self._old(index, index + 1)
            found = next((n for n in range(at, len(new)) if new[n : n + len(own)] == own), None)
            if found is None:
                continue
            if first < index:
                hunks.append((first, index, new[at:found]))
            elif at < found:  # new links go in front of this part
                hunks.append((index, index + 1, new[at : found + len(own)]))
            first, at = index + 1, found + len(own)
        if first < count:
            hunks.append((first, count, new[at:]))
        elif at < len(new):  # new links go after the last part
            start, _, links = (
                hunks.pop() if hunks and hunks[-1][1] == count else (count - 1, 0, self._old(count - 1, count))
            )
            hunks.append((start, count, links + new[at:]))
        return [piece for hunk in hunks for piece in self._split(*hunk)]

    def _split(self, first: int, last: int, links: Locator) -> list[tuple[int, int, Locator]]:
        """Link for link, where the parts lie in different expressions or only their texts differ."""
        old = self._old(first, last)
        same_kinds = [link.kind for link in old.links] == [link.kind for link in links.links]
        if len(old) == len(links) and (same_kinds or not one_expression(self.use.parts[first:last])):
            base = self.starts[first]
            return [(n, n + 1, links[self.starts[n] - base : self.starts[n + 1] - base]) for n in range(first, last)]
        return [(first, last, links)]

    def _require_broken(self, parts: int) -> None:
        """A variable that holds the start of the chain keeps its meaning: it changes only if it is what broke."""
        if case := self.claim.repair.case:
            prefix = self.claim.seen[case.fixed : self.claim.offset + self.starts[parts]]
            found = try_find(case.page, prefix, case.root) if prefix else []
            if len(found) == 1 and case.page.contains(found[0], case.answer[0]):
                raise Refusal("the start of the chain still works")

    def _edit_texts(self, part: Part, old: Locator, new: Locator) -> bool:
        """Change only the texts that differ, each where it is defined. False if more than texts differ."""
        texts: dict[tuple[int, str], str] = {}
        if takes_selector(part, old) and all(link.kind in ("selector", "nth") for link in new.links):
            if len(new) > 1 and len(old) == 1 and not named_selector(part) and has_twin(part):
                return False
            texts[0, "value"] = to_selector(new)
        elif len(old) == len(new):
            for at, (before, after) in enumerate(zip(old.links, new.links, strict=True)):
                if (before.exact, before.options, bool(before.name)) != (after.exact, after.options, bool(after.name)):
                    return False
                fields = ("kind", "value", "name")
                texts |= {
                    (at, key): getattr(after, key) for key in fields if getattr(before, key) != getattr(after, key)
                }
        if not (texts and new) or not texts.keys() <= part.arguments.keys() or new.links[0].kind == "nth":
            return False
        edits, nodes = [], set()
        for (at, key), value in texts.items():
            argument = part.arguments[at, key]
            was = getattr(old.links[at], key)
            if key == "kind" and value not in BY:
                return False
            if argument.node is not argument.text.node and not self._may_redefine(argument.text):
                if named_selector(part) or key == "kind":
                    spent = argument.text.pieces and argument.text.node in self.trace.spent
                    raise Refusal("the test also uses that text as a value" if spent else BUILT_AT_RUN_TIME)
                return False
            if not argument.text.pieces:
                if takes_selector(part, old) or self.use.chain.is_selenium:
                    raise Refusal(BUILT_AT_RUN_TIME)
                return False
            self._redefined.add(was)
            edits += self._redefine(argument.text, key, value, was)
            nodes.add(argument.text.node)
        self._add(None, edits, nodes, 1, old, new)
        return True

    def _may_redefine(self, text: Text) -> bool:
        """A text that the test also compares, types or takes as a parameter is an expected value."""
        parents, node = text.scope.file.parents, text.node
        above: ast.AST = node
        while isinstance(parents.get(above), ast.expr | ast.keyword):
            above = parents[above]
        is_case = above in getattr(parents.get(above), "decorator_list", [])
        return bool(text.pieces) and node not in self.trace.spent and not (is_case and not self.use.chain.is_selenium)

    def _redefine(self, text: Text, key: str, value: str, was: str) -> list[Edit]:
        speller, node = Speller(text.scope, self.holes), text.node
        if key == "kind" and isinstance(node, ast.Attribute):
            return [Edit(speller.file, name_start(speller.file, node), speller.file.end(node), BY[value])]
        own = Holes([v for group in self.holes.variables.values() for v in group if v.value != was], {})
        template = self.holes.template(Locator((Link("text", value),)), without=was).links[0].value
        if not (text.slots or own.variables) or key == "kind":
            return [speller.file.replace(node, speller.literal(value, node))]
        if isinstance(node, ast.Constant) and text.slots:
            return [speller.file.replace(node, speller.literal(self._as_format(template, text), node))]
        return [speller.file.replace(node, speller.text(template, node))]

    def _as_format(self, template: str, text: Text) -> str:
        """For a constant that is filled in elsewhere, by `format` or `%`: the same fields in the same order."""
        was = str(getattr(text.node, "value", ""))
        parsed = list(Formatter().parse(template))
        slots = [[v.slot for v in self.holes.variables.get(name, [])] for _, name, _, _ in parsed if name]
        if len(slots) != len(text.slots) or not all(map(list.__contains__, slots, text.slots)):
            raise Refusal("the new locator does not take the values that are formatted into this one")
        if "{" not in was:
            return "".join(literal.replace("%", "%%") + "%s" * bool(name) for literal, name, _, _ in parsed)
        fields = iter(name for _, name, _, _ in Formatter().parse(was) if name is not None)
        return "".join(
            literal.replace("{", "{{").replace("}", "}}") + (f"{{{next(fields)}}}" if name else "")
            for literal, name, _, _ in parsed
        )

    def _replace(self, parts: tuple[Part, ...], old: Locator, new: Locator) -> None:
        """Put new calls in the place of these."""
        first, last = parts[0], parts[-1]
        speller = Speller(last.scope, self.holes)
        file, template = speller.file, self.holes.template(new)
        if not one_expression(parts) or last.form == "item":
            raise Refusal("the new locator does not fit the variables that this one is built from")
        if not all(is_written_out(argument) for part in parts for argument in part.arguments.values()):
            raise Refusal(BUILT_AT_RUN_TIME)
        if self.use.chain.is_selenium:
            edits = selenium_chain(self.use, template, speller, self.trace)
        elif last.form == "shortcut":
            edits = [as_locator_call(last, speller.chain(template), file)]
        elif new:
            edits = [Edit(file, name_start(file, first.node), file.end(first.node), speller.chain(template))]
            edits += [removal(file, part.node) for part in parts[1:]]
        elif first is not self.use.parts[0] or one_expression(self.use.parts[: len(parts) + 1]):
            edits = [removal(file, part.node) for part in parts]
        else:
            raise Refusal("the new locator does not start from that variable")
        self._add(speller, edits, {last.node}, len(parts), old, new)

    def _add(
        self, speller: Speller | None, edits: list[Edit], nodes: set[ast.expr], parts: int, old: Locator, new: Locator
    ) -> None:
        self.option.edits += [*edits, *(speller.imports if speller else [])]
        self.option.changes.append(Change(frozenset(nodes), parts, self._template(old), self._template(new)))

    def _template(self, locator: Locator) -> Locator:
        kept = [v for group in self.holes.variables.values() for v in group]
        holes = Holes(kept, {})
        holes.values = {name: value for name, value in holes.values.items() if value not in self._redefined}
        return holes.template(locator)

    def _finished(self) -> Option:
        before, after = (Counter(hole_names(self._template(chain))) for chain in (self.old, self.new))
        for name, (variable, *_others) in self.holes.variables.items():
            if not variable.slot.text.passed or variable.value in self._redefined:
                continue
            code = ast.unparse(variable.slot.node)
            if before[name] and not after[name]:
                raise Refusal(f"the new locator would ignore `{code}`")
            if after[name] > max(before[name], 1):
                raise Refusal(f"it is not clear where `{code}` belongs in the new locator")
        for index, part in enumerate(self.use.parts):
            position = part.arguments.get((0, "value")) if part.links[0].kind == "nth" else None
            if position and position.text.passed and self._old(index, index + 1).links[0] not in self.new.links:
                raise Refusal(f"the new locator would ignore `{ast.unparse(position.node)}`")
        return self.option
