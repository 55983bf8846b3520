"""What the calls that leave the project mean: a locator is built, a locator is used, or the page changes."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..page.locators import Link
from . import driver_calls as calls
from .driver_calls import Call
from .values import UNKNOWN, Chain, Frame, Items, Part, Scope, Text, Thing, Use, Value

_DRIVER_NAMES = calls.BUILDERS | calls.TAKE_SELECTOR | calls.ACTIONS | calls.NAVIGATIONS
_DRIVER_NAMES |= {*calls.FINDS, "until", "until_not", "close", "quit", "title", "url", "text", "page", "driver"}


class Recorder:
    def __init__(self) -> None:
        self.uses: list[Use] = []
        self.declared: dict[tuple[ast.expr, ...], Use] = {}  # every locator that is written down, used or not
        self.spent: dict[ast.expr, set[ast.expr]] = defaultdict(set)  # a text, and where it is more than a locator
        self.frames: list[Frame] = []
        self.test = ""
        self.clock = 0
        self.is_muted = False

    @contextmanager
    def muted(self) -> Iterator[None]:
        before, self.is_muted = (self.is_muted, self.clock), True
        yield
        self.is_muted, self.clock = before

    def knows(self, name: str) -> bool:
        return name in _DRIVER_NAMES

    def spend(self, node: ast.expr, values: Iterable[Value]) -> None:
        """These texts are compared, typed or sent, so changing one would change more than a locator."""
        for value in values:
            if isinstance(value, Text):
                self.spent[value.node].add(node)
                self.spend(node, [slot.text for slot in value.slots])
            elif isinstance(value, Items):
                self.spend(node, value.values)
            elif isinstance(value, Thing) and value.name == "{}":
                self.spend(node, [item for item in value.attributes.values() if not isinstance(item, Thing)])

    def declare_pair(self, scope: Scope, node: ast.expr, items: Items) -> None:
        if part := calls.pair_part(scope, node, items):
            self._extend(Thing(), part)

    def chain_attribute(self, chain: Chain, name: str, node: ast.expr, scope: Scope) -> Value:
        if name in calls.PROPERTIES:
            return self._extend(chain, Part(scope, node, (calls.PROPERTIES[name],), {}))
        if name == "page":
            return chain.root
        self._use(chain, name, node, scope)
        return Thing()

    def library_call(self, owner: Value | None, call: Call, mark: int) -> Value:
        """`mark` is how many uses there were before the call's arguments were evaluated."""
        method, values = call.method, call.values
        if owner is not None and (found := self._lookup(owner, call)):
            return found
        if isinstance(owner, Chain):
            self._act(owner, call, values)
            if method == "all":
                return self._extend(owner, Part(call.scope, call.node, (Link("nth", UNKNOWN),), {}, "item"))
            return Thing()
        chains = [value for value in values if isinstance(value, Chain)]
        if method in ("until", "until_not"):
            for use in self.uses[mark:]:
                use.wait, use.probes = owner, use.probes or method == "until_not"
        if chains and method in ("expect", "Select", "until", "list", "sorted", "reversed"):
            return chains[0]
        if method == "WebDriverWait":
            return Thing("WebDriverWait()", {"driver": values[0]} if values else {})
        for _, value in call.positional:
            if part := calls.pair_part(call.scope, call.node, value):
                return self._find(Thing(), part, call)
        for chain in chains:
            self._use(chain, method, call.node, call.scope)
        self.spend(call.node, [*values, *filter(None, [owner])])
        is_statement = bool(self.frames) and getattr(self.frames[-1].statement, "value", None) is call.node
        is_lookup = method == "get" and not (is_statement and isinstance(self.frames[-1].statement, ast.Expr))
        self.clock += method in calls.ACTIONS or (method in calls.NAVIGATIONS and not is_lookup)
        return Thing(f"{method}()")

    def _lookup(self, owner: Value, call: Call) -> Value | None:
        if call.method in calls.BUILDERS and (part := calls.playwright_part(call)):
            return self._extend(owner, part)
        if call.method in calls.FINDS:
            by, value = call.argument(0, "by"), call.argument(1, "value")
            part = calls.selenium_part(call.scope, call.node, by, value, "chained")
            return self._find(owner, part, call) if part else None
        on_page = isinstance(owner, Thing) and owner.name not in ("keyboard", "mouse")
        if on_page and call.method in calls.TAKE_SELECTOR and (part := calls.shortcut_part(call)):
            self._act(self._extend(owner, part), call, call.values[1:])
            return Thing()
        return None

    def _extend(self, owner: Value, part: Part) -> Chain:
        chain = Chain(owner.root, (*owner.parts, part)) if isinstance(owner, Chain) else Chain(owner, (part,))
        use = Use("", chain, "", part.node, part.scope, (), 0, 0)
        self.declared.setdefault(use.nodes, use)
        return chain

    def _find(self, owner: Value, part: Part, call: Call) -> Chain:
        chain = self._extend(owner, part)
        use = self._use(chain, call.method, call.node, call.scope)
        use.probes = call.probes
        return replace(chain, found=use)

    def _act(self, chain: Chain, call: Call, arguments: list[Value]) -> None:
        use = self._use(chain, call.method, call.node, call.scope)
        use.arguments, use.probes = arguments, call.probes
        self.spend(call.node, arguments)
        self.clock += call.method in calls.ACTIONS

    def _use(self, chain: Chain, action: str, node: ast.expr, scope: Scope) -> Use:
        use = Use(self.test, chain, action, node, scope, tuple(reversed(self.frames)), self.clock, len(self.uses))
        use.probes = chain.found is not None and chain.found.probes
        if not self.is_muted:
            self.uses.append(use)
        return use
