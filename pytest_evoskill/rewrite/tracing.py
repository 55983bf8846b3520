"""Follow each test through its fixtures and page objects, to learn which definitions it uses and who shares them."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from pathlib import PurePosixPath

from .interpreter import MOST_ITEMS, MOST_STATEMENTS, Interpreter
from .sources import Sources
from .values import Class, Function, Items, Scope, Text, Thing, Use, Value, last_name

ANY_CASE = "[?]"  # ends the id of a test whose parameters cannot be told from its source
_MOST_UNREACHED = 100  # statements, from a function that no test is seen to call
_SET_UP = ("setUpClass", "setup_class", "setUp", "setup_method", "setup")
_Parameters = tuple[str | None, dict[str, Value]]  # pytest's id for them, if it can be told


class Trace:
    def __init__(self, sources: Sources, files: Iterable[str]) -> None:
        """Trace the tests in these files and in the folders that hold them."""
        self.sources = sources
        self._interpreter = Interpreter(sources)
        self._recorder = self._interpreter.recorder
        wanted = {name for name in files if name.endswith(".py")}
        folders = {PurePosixPath(name).parent for name in wanted}
        for name in sources.names:
            path = PurePosixPath(name)
            if path.parent in folders and (path.name.startswith("test_") or path.name.endswith("_test.py")):
                wanted.add(name)
        for name in sorted(wanted):
            if file := sources.get(name):
                with suppress(RecursionError):
                    self._trace_tests(self._interpreter.module(file), name, None)
        self._trace_the_rest(wanted)
        self.uses = self._recorder.uses
        self.declared = list(self._recorder.declared.values())
        self.spent = self._recorder.spent

    def of_test(self, test: str) -> list[Use]:
        uses = self._by_test.get(function_of(test), [])
        return [use for use in uses if use.test == test] or uses

    def sharing(self, nodes: Iterable[ast.AST]) -> list[Use]:
        """The uses that an edit of these expressions, or a line before these statements, would reach."""
        return sorted({use for node in nodes for use in self._by_node.get(node, [])}, key=lambda use: use.order)

    @cached_property
    def _by_test(self) -> dict[str, list[Use]]:
        uses = defaultdict(list)
        for use in self.uses:
            uses[function_of(use.test)].append(use)
        return uses

    @cached_property
    def _by_node(self) -> dict[ast.AST, list[Use]]:
        uses: dict[ast.AST, list[Use]] = defaultdict(list)
        for use in self.uses:
            texts = [argument.node for argument in use.arguments if isinstance(argument, Text)]
            for node in (use.node, *use.nodes, *texts, *(frame.statement for frame in use.frames)):
                uses[node].append(use)
        return uses

    def _trace_tests(self, scope: Scope, prefix: str, cls: Class | None) -> None:
        holders = [base.body for base in reversed(list(cls.lineage()))] if cls else [scope]
        for name, value in {name: value for holder in holders for name, value in holder.names.items()}.items():
            if isinstance(value, Class):
                self._trace_tests(scope, f"{prefix}::{name}", value)
            elif isinstance(value, Function) and name.startswith("test") and "fixture" not in value.decorators:
                for case, parameters in self._cases(value):
                    self._start(f"{prefix}::{name}" + (ANY_CASE if case is None else case and f"[{case}]"))
                    self._trace_test(value, scope, cls, parameters)

    def _trace_test(self, test: Function, module: Scope, cls: Class | None, parameters: dict[str, Value]) -> None:
        instance = Thing("self", of=cls) if cls else None
        fixtures = self._fixtures(module, cls)
        made = {(name, 0): value for name, value in parameters.items()}

        def run(function: Function, overriding: str = "", depth: int = 0) -> Value:
            names = [parameter.arg for parameter in function.node.args.args][bool(function.owner) :]
            given = {name: fixture(name, depth + 1 if name == overriding else 0) for name in names}
            return self._interpreter.call(replace(function, receiver=function.owner and instance), [], given)

        def fixture(name: str, depth: int = 0) -> Value:
            if (name, depth) not in made:
                made[name, depth] = Thing(name, {"cls": instance} if instance and name == "request" else {})
                if depth < len(fixtures.get(name, [])):
                    made[name, depth] = run(fixtures[name][depth], name, depth)
            return made[name, depth]

        for name, (nearest, *_) in fixtures.items():
            if _option(nearest, "autouse") is True:
                fixture(name)
        for mark in _marks(test, "usefixtures"):
            for argument in mark.args:
                fixture(str(getattr(argument, "value", "")))
        for name in _SET_UP:
            if cls and isinstance(method := cls.member(name), Function):
                run(method)
        run(test)

    def _fixtures(self, module: Scope, cls: Class | None) -> dict[str, list[Function]]:
        """Each fixture's definitions, nearest first."""
        scopes = [*(base.body for base in (cls.lineage() if cls else [])), module]
        for folder in PurePosixPath(module.file.name).parents:
            name = str(folder / "conftest.py")
            if (self.sources.root / name).exists() and (file := self.sources.get(name)):
                scopes.append(conftest := self._interpreter.module(file))
                plugins = conftest.own("pytest_plugins")
                names = [item.value for item in getattr(plugins, "values", []) if isinstance(item, Text)]
                others = [*(get() for get in conftest.starred), *(self._interpreter.imported(file, n) for n in names)]
                scopes += [other for other in others if isinstance(other, Scope)]
        fixtures = defaultdict(list)
        for scope in scopes:
            for name in list(scope.names):
                if isinstance(value := scope.own(name), Function) and "fixture" in value.decorators:
                    fixtures[str(_option(value, "name") or name)].append(value)
        return dict(fixtures)

    def _cases(self, test: Function) -> Iterator[_Parameters]:
        tables = [self._table(mark, test.scope) for mark in reversed(_marks(test, "parametrize"))]
        for rows in islice(product(*tables), MOST_ITEMS):
            ids = [case for case, _ in rows if case is not None]
            values = {name: value for _, row in rows for name, value in row.items()}
            yield "-".join(ids) if len(ids) == len(rows) else None, values

    def _table(self, mark: ast.Call, scope: Scope) -> list[_Parameters]:
        given = [self._interpreter.evaluate(argument, scope) for argument in mark.args[:2]]
        if len(given) < 2 or not isinstance(given[1], Items) or not given[1].values:
            return [(None, {})]
        heads = given[0].values if isinstance(given[0], Items) else [given[0]]
        names = [name.strip() for head in heads if isinstance(head, Text) for name in head.value.split(",")]
        table: list[_Parameters] = []
        for row in given[1].values:
            values = row.values if len(names) > 1 and isinstance(row, Items) else [row]
            words = [value.value for value in values if isinstance(value, Text)]
            plain = len(words) == len(names) and not mark.keywords and "".join(words).isascii()
            table.append(("-".join(words) if plain else None, dict(zip(names, values, strict=False))))
        return table

    def _trace_the_rest(self, files: set[str]) -> None:
        """Code that no test was seen to reach may still be reached, in a way that only a run shows."""
        interpreter = self._interpreter
        defining = {use.scope.file.name for use in self._recorder.declared.values()}
        for function in list(interpreter.functions.values()):
            if function.node not in interpreter.reached and function.scope.file.name in defining | files:
                self._start("")
                interpreter.budget = _MOST_UNREACHED
                with suppress(RecursionError):
                    bound = function.owner and "staticmethod" not in function.decorators
                    receiver = interpreter.stand_in(function.owner) if bound and function.owner else None
                    interpreter.call(replace(function, receiver=receiver), [])

    def _start(self, test: str) -> None:
        self._recorder.test, self._recorder.clock, self._interpreter.budget = test, 0, MOST_STATEMENTS


def function_of(test: str) -> str:
    return test.partition("[")[0]


def _marks(function: Function, name: str) -> list[ast.Call]:
    holders = [*([function.owner.node] if function.owner else []), function.node]
    nodes = [node for holder in holders for node in getattr(holder, "decorator_list", [])]
    return [node for node in nodes if isinstance(node, ast.Call) and last_name(node.func) == name]


def _option(fixture: Function, name: str) -> object:
    keywords = [keyword for mark in _marks(fixture, "fixture") for keyword in mark.keywords if keyword.arg == name]
    return getattr(keywords[0].value, "value", None) if keywords else None
