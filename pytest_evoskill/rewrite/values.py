"""What an expression of a test is known to hold without running it, and where that was written."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ..page.locators import BY, Link, Locator
from .sources import SourceFile

UNKNOWN = "\uf8ff"  # stands in a text for a part that only a run can tell
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass(eq=False)
class Thing:
    """An object: of a class of the project, or else known only by its identity, as the page and the driver are."""

    name: str = ""
    attributes: dict[str, Value] = field(default_factory=dict)
    of: Class | None = None


@dataclass(frozen=True, eq=False)
class Text:
    value: str
    scope: Scope
    node: ast.expr  # the literal, f-string or other expression that made it
    pieces: tuple[str | Slot, ...] = ()  # empty if it is made in a way that cannot be written back
    passed: bool = False  # it came through a parameter or a loop, so it may differ from call to call

    @property
    def slots(self) -> list[Slot]:
        return [piece for piece in self.pieces if isinstance(piece, Slot)]

    @property
    def nodes(self) -> list[ast.expr]:
        return [self.node, *(node for slot in self.slots for node in slot.text.nodes)]


@dataclass(frozen=True, eq=False)
class Slot:
    """An expression whose value is part of a text, or all of an argument."""

    node: ast.expr
    text: Text
    scope: Scope


@dataclass(frozen=True, eq=False)
class Part:
    """One call or property of a chain, such as `.locator("tr", has_text=title)`."""

    scope: Scope
    node: ast.expr
    links: tuple[Link, ...]
    arguments: dict[tuple[int, str], Slot]  # by link and field: kind, value or name
    form: str = "chained"  # or `shortcut`: page.click("#a"); `pair`: (By.ID, "a") given to a wait; `item`: of a list

    @property
    def nodes(self) -> tuple[ast.expr, ...]:
        """Every expression that has a say in it."""
        return (self.node, *(node for argument in self.arguments.values() for node in argument.text.nodes))


@dataclass(frozen=True, eq=False)
class Chain:
    root: Value
    parts: tuple[Part, ...]
    found: Use | None = None  # Selenium: the find that gave this element

    @property
    def locator(self) -> Locator:
        return Locator(tuple(link for part in self.parts for link in part.links))

    @property
    def is_selenium(self) -> bool:
        return self.parts[-1].links[0].kind in (*BY, "shadow")


@dataclass(eq=False)
class Items:
    values: list[Value]


@dataclass(eq=False)
class Scope:
    file: SourceFile
    outer: Scope | None = None
    function: Function | None = None
    names: dict[str, Value | Callable[[], Value]] = field(default_factory=dict)  # an import is followed on first use
    given: list[Value] = field(default_factory=list)  # the call's arguments
    starred: list[Callable[[], Value]] = field(default_factory=list)
    result: Value | None = None

    def own(self, name: str) -> Value | None:
        value = self.names.get(name)
        if callable(value):
            self.names[name] = Thing(name)  # ends an import cycle
            self.names[name] = value = value()
        return value

    def lookup(self, name: str) -> Value | None:
        if (value := self.own(name)) is not None:
            return value
        starred, self.starred = self.starred, []
        value = next((v for get in starred if isinstance(module := get(), Scope) and (v := module.lookup(name))), None)
        self.starred = starred
        return value or (self.outer.lookup(name) if self.outer else None)

    @property
    def definition(self) -> ast.AST:
        return self.function.node if self.function else self.file.tree


@dataclass(frozen=True, eq=False)
class Function:
    node: Definition
    scope: Scope
    owner: Class | None = None
    receiver: Value | None = None

    @property
    def decorators(self) -> list[str]:
        nodes = getattr(self.node, "decorator_list", [])
        return [last_name(node.func if isinstance(node, ast.Call) else node) for node in nodes]


@dataclass(eq=False)
class Class:
    node: ast.ClassDef
    body: Scope
    bases: list[Class]

    def lineage(self) -> Iterator[Class]:
        yield self
        for base in self.bases:
            yield from base.lineage()

    def member(self, name: str) -> Value | None:
        return next((value for cls in self.lineage() if (value := cls.body.own(name))), None)


Value = Thing | Text | Chain | Items | Function | Class | Scope  # a Scope is a module


@dataclass(frozen=True, eq=False)
class Frame:
    """A statement on the way from a test to a driver call."""

    scope: Scope
    statement: ast.stmt
    names: dict[str, Value | Callable[[], Value]]  # the local names as the statement starts
    clock: int  # how many actions the test has taken by then
    repeats: bool  # in a loop

    def covers(self, file: str, line: int) -> bool:
        body = getattr(self.statement, "body", None)
        last = max(body[0].lineno - 1, self.statement.lineno) if body else self.statement.end_lineno or 0
        return self.scope.file.name == file and self.statement.lineno <= line <= last


@dataclass(eq=False)
class Use:
    """One driver call with a locator, as one test reaches it."""

    test: str  # empty for code that no test is seen to reach
    chain: Chain
    action: str
    node: ast.expr
    scope: Scope
    frames: tuple[Frame, ...]  # innermost first
    clock: int
    order: int
    arguments: list[Value] = field(default_factory=list)
    probes: bool = False  # finding nothing is a valid answer
    wait: Value | None = None  # the WebDriverWait that it runs under

    @property
    def parts(self) -> tuple[Part, ...]:
        """The parts that this call looks up. A Selenium find starts from an element that is already found."""
        return self.chain.parts[-1:] if self.chain.is_selenium else self.chain.parts

    @cached_property
    def locator(self) -> Locator:
        return Locator(tuple(link for part in self.parts for link in part.links))

    @cached_property
    def nodes(self) -> tuple[ast.expr, ...]:
        return tuple(node for part in self.parts for node in part.nodes)

    @property
    def lookup(self) -> Use:
        """The call that sends the locator: for an action on a Selenium element, the find before it."""
        return self.chain.found or self

    @property
    def subject(self) -> ast.expr | None:
        """The expression that the action is called on."""
        target = self.node.func if isinstance(self.node, ast.Call) else self.node
        return target.value if isinstance(target, ast.Attribute) else None

    @property
    def place(self) -> str:
        """Where a person would look for the locator."""
        part = self.parts[-1]
        text = part.arguments[0, "value"].text if (0, "value") in part.arguments else None
        scope, node = (text.scope, text.node) if text and text.pieces else (part.scope, part.node)
        return f"{scope.file.name}:{node.lineno}"


def last_name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""
