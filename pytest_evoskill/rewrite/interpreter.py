"""Walk through Python as a run would, without running it, and note each driver call.

Both sides of a branch are taken, and calls into the project are followed. What cannot be known is a bare `Thing`.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from . import texts
from .driver_calls import Call, by_constant
from .recorder import Recorder
from .sources import SourceFile, Sources
from .values import UNKNOWN, Chain, Class, Frame, Function, Items, Scope, Text, Thing, Value

DEEPEST = 14
MOST_STATEMENTS = 2000  # for one test
MOST_ITEMS = 30  # of a literal list that a loop runs through


class Interpreter:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.recorder = Recorder()
        self.classes: list[Class] = []
        self.functions: dict[ast.AST, Function] = {}
        self.reached: set[ast.AST] = set()
        self.budget = MOST_STATEMENTS
        self._modules: dict[SourceFile, Scope] = {}
        self._running: list[ast.AST] = []
        self._loops = 0

    def module(self, file: SourceFile) -> Scope:
        if file not in self._modules:
            self._modules[file] = scope = Scope(file)
            budget, self.budget = self.budget, MOST_STATEMENTS
            self.run(file.tree.body, scope)
            self.budget = budget
        return self._modules[file]

    def imported(self, importer: SourceFile, dotted: str, level: int = 0, name: str = "") -> Value:
        file = self.sources.module(dotted, importer.name, level)
        if name and (value := file and self.module(file).lookup(name)) and getattr(value, "name", "") != name:
            return value
        file = self.sources.module(f"{dotted}.{name}", importer.name, level) if name else file
        return self.module(file) if file else Thing(name or dotted)

    def run(self, statements: Sequence[ast.stmt], scope: Scope) -> None:
        for statement in statements:
            if self.budget <= 0:
                return
            self.budget -= 1
            names = dict(scope.names) if scope.function else {}
            self.recorder.frames.append(Frame(scope, statement, names, self.recorder.clock, self._loops > 0))
            blocks = self._statement(statement, scope)
            self.recorder.frames.pop()
            repeats = isinstance(statement, ast.For | ast.AsyncFor | ast.While)
            self._loops += repeats
            for item, block in blocks:
                if item is not None and isinstance(statement, ast.For | ast.AsyncFor):
                    self._assign(statement.target, _passed(item), scope)
                self.run(block, scope)
            self._loops -= repeats

    def _statement(self, node: ast.stmt, scope: Scope) -> list[tuple[Value | None, list[ast.stmt]]]:
        """Run the statement's own line. Gives the blocks under it, each with its loop item."""
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                if not any(getattr(decorator, "attr", "") == "setter" for decorator in node.decorator_list):
                    scope.names[node.name] = self.functions[node] = Function(node, scope)
            case ast.ClassDef():
                self._define_class(node, scope)
            case ast.Import():
                for alias in node.names:
                    dotted = alias.name if alias.asname else alias.name.partition(".")[0]
                    scope.names[alias.asname or dotted] = partial(self.imported, scope.file, dotted)
            case ast.ImportFrom():
                source = partial(self.imported, scope.file, node.module or "", node.level)
                for alias in node.names:
                    scope.names[alias.asname or alias.name] = partial(source, alias.name)
                scope.starred += [source] * (node.names[0].name == "*")
            case ast.Assign(value=source_node) | ast.AnnAssign(value=ast.expr() as source_node):
                value = self.evaluate(source_node, scope)
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self._assign(target, value, scope)
            case ast.AugAssign():
                self.evaluate(node.value, scope)
                self._assign(node.target, Thing(), scope)
            case ast.Return(value=ast.expr() as returned):
                self._return(self.evaluate(returned, scope), scope)
            case ast.For() | ast.AsyncFor():
                return [*((item, node.body) for item in self._items(node.iter, scope)), (None, node.orelse)]
            case ast.With() | ast.AsyncWith():
                for item in node.items:
                    self._assign(item.optional_vars, self.evaluate(item.context_expr, scope), scope)
                return [(None, node.body)]
            case _:
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        self.evaluate(child, scope)
                holders = [node, *getattr(node, "handlers", []), *getattr(node, "cases", [])]
                blocks = [getattr(holder, "body", []) for holder in holders]
                return [(None, b) for b in (*blocks, getattr(node, "orelse", []), getattr(node, "finalbody", []))]
        return []

    def _define_class(self, node: ast.ClassDef, scope: Scope) -> None:
        bases = [base for base in (self.evaluate(base, scope) for base in node.bases) if isinstance(base, Class)]
        scope.names[node.name] = cls = Class(node, Scope(scope.file, scope), bases)
        self.run(node.body, cls.body)
        for name, member in cls.body.names.items():
            if isinstance(member, Function) and member.scope is cls.body:
                cls.body.names[name] = self.functions[member.node] = Function(member.node, scope, cls)
        if scope.function is None:
            self.classes.append(cls)

    def _assign(self, target: ast.expr | None, value: Value, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            scope.names[target.id] = value
        elif isinstance(target, ast.Attribute):
            owner = self.evaluate(target.value, scope)
            if isinstance(owner, Thing):
                if (setter := self._hook(owner.of and owner.of.member(target.attr), "__set__")) is not None:
                    self.call(setter, [owner, value])
                else:
                    owner.attributes[target.attr] = value
            elif isinstance(owner, Class):
                owner.body.names[target.attr] = value
        elif isinstance(target, ast.Tuple | ast.List):
            values = value.values if isinstance(value, Items) and len(value.values) == len(target.elts) else None
            for at, element in enumerate(target.elts):
                self._assign(element, values[at] if values else Thing(), scope)

    def _return(self, value: Value, scope: Scope) -> None:
        if scope.result is None or (isinstance(scope.result, Thing) and not scope.result.of):
            scope.result = value

    def _items(self, node: ast.expr, scope: Scope) -> list[Value]:
        value = self.evaluate(node, scope)
        if isinstance(value, Items) and value.values:
            return value.values[:MOST_ITEMS]
        return [value if isinstance(value, Chain) else Thing()]

    def evaluate(self, node: ast.expr, scope: Scope) -> Value:
        evaluate = partial(self.evaluate, scope=scope)
        match node:
            case ast.Constant(value=str() | int() as constant):
                return Text(str(constant), scope, node, (str(constant),))
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as number)):
                return Text(str(-number), scope, node, (str(-number),))
            case ast.JoinedStr():
                return texts.from_f_string(node, scope, evaluate)
            case ast.BinOp(op=ast.Add()):
                return texts.from_sum(node, scope, evaluate(node.left), evaluate(node.right))
            case ast.BinOp(op=ast.Mod()) if isinstance(template := evaluate(node.left), Text):
                given = node.right.elts if isinstance(node.right, ast.Tuple) else [node.right]
                slots = {str(at): texts.slot(item, evaluate(item), scope) for at, item in enumerate(given)}
                return texts.from_format(node, template, slots, scope)
            case ast.Name():
                return scope.lookup(node.id) or Thing(node.id)
            case ast.Attribute():
                return self.attribute(evaluate(node.value), node.attr, node, scope)
            case ast.Call():
                return self._call(node, scope)
            case ast.Await():
                return evaluate(node.value)
            case ast.Yield(value=ast.expr() as yielded):
                self._return(evaluate(yielded), scope)
            case ast.NamedExpr():
                scope.names[node.target.id] = value = evaluate(node.value)
                return value
            case ast.Lambda():
                return Function(node, scope)
            case ast.Tuple() | ast.List():
                items = Items([value for _, value in self._spread(node.elts, scope)])
                self.recorder.declare_pair(scope, node, items)
                return items
            case ast.Dict():
                entries = [
                    (key and evaluate(key), evaluate(item)) for key, item in zip(node.keys, node.values, strict=True)
                ]
                return Thing("{}", {key.value: item for key, item in entries if isinstance(key, Text)})
            case ast.Subscript():
                return _subscript(evaluate(node.value), evaluate(node.slice))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                inner = Scope(scope.file, scope, scope.function)
                for loop in node.generators:
                    self._assign(loop.target, _passed(self._items(loop.iter, inner)[0]), inner)
                    for condition in loop.ifs:
                        self.evaluate(condition, inner)
                self.evaluate(node.elt, inner)
            case _:
                children = [evaluate(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
                self.recorder.spend(node, children)
        return Thing()

    def attribute(self, owner: Value, name: str, node: ast.expr, scope: Scope) -> Value:
        if isinstance(owner, Chain):
            return self.recorder.chain_attribute(owner, name, node, scope)
        if isinstance(owner, Scope):
            package = owner.file.name.removesuffix("/__init__.py").replace("/", ".")
            return owner.lookup(name) or self.imported(owner.file, f"{package}.{name}")
        if isinstance(owner, Class):
            return self._bound(owner.member(name), owner) or Thing(name)
        if not isinstance(owner, Thing):
            return owner if name == "value" else Thing(name)  # of an enum's member
        if name in owner.attributes:
            return owner.attributes[name]
        if owner.of and (member := self._bound(owner.of.member(name), owner)):
            return member
        if owner.name.endswith("By") and isinstance(node, ast.Attribute) and (by := by_constant(scope, node)):
            return by
        may_be_ours = not (owner.of or owner.name.endswith("()") or self.recorder.knows(name))
        if may_be_ours and (stand_in := self._only_holder(name)):
            return self.attribute(stand_in, name, node, scope)
        return owner.attributes.setdefault(name, Thing(name))

    def _only_holder(self, name: str) -> Thing | None:
        """For an object of unknown class: an instance of the project's only class that has this member."""
        holders = [cls for cls in self.classes if name in cls.body.names]
        return self.stand_in(holders[0]) if len(holders) == 1 else None

    def stand_in(self, cls: Class) -> Thing:
        """An instance whose making is no step of the test."""
        with self.recorder.muted():
            return self._instantiate(cls, [], {})

    def _bound(self, member: Value | None, owner: Thing | Class) -> Value | None:
        if isinstance(member, Function) and member.owner and "staticmethod" not in member.decorators:
            if isinstance(owner, Class):
                return replace(member, receiver=owner) if "classmethod" in member.decorators else member
            bound = replace(member, receiver=owner)
            return self.call(bound, []) if any(name.endswith("property") for name in member.decorators) else bound
        getter = self._hook(member, "__get__")
        return self.call(getter, [owner]) if getter and isinstance(owner, Thing) else member

    def _hook(self, value: Value | None, name: str) -> Function | None:
        method = value.of.member(name) if isinstance(value, Thing) and value.of else None
        return replace(method, receiver=value) if isinstance(method, Function) else None

    def _spread(self, nodes: list[ast.expr], scope: Scope) -> list[tuple[ast.expr, Value]]:
        spread: list[tuple[ast.expr, Value]] = []
        for node in nodes:
            value = self.evaluate(node.value if isinstance(node, ast.Starred) else node, scope)
            if isinstance(node, ast.Starred) and isinstance(value, Thing) and value.of:
                value = Items(list(value.attributes.values()))  # a named tuple
            items = value.values if isinstance(node, ast.Starred) and isinstance(value, Items) else [value]
            spread += [(node, item) for item in items]
        return spread

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        owner = self.evaluate(node.func.value, scope) if isinstance(node.func, ast.Attribute) else None
        callee: Value | None = None
        if not isinstance(node.func, ast.Attribute):
            callee = self.evaluate(node.func, scope)
        elif isinstance(owner, Thing) and owner.name == "super()":
            callee = _inherited(scope, node.func.attr)
        elif isinstance(owner, Thing | Class | Scope):
            callee = self.attribute(owner, node.func.attr, node.func, scope)
        mark = len(self.recorder.uses)
        positional = self._spread(node.args, scope)
        keywords = {k.arg or "": (k.value, self.evaluate(k.value, scope)) for k in node.keywords}
        values, named = [value for _, value in positional], {key: given[1] for key, given in keywords.items()}
        if isinstance(callee, Class):
            return self._instantiate(callee, values, named)
        if function := callee if isinstance(callee, Function) else self._hook(callee, "__call__"):
            return self.call(function, values, named)
        method = node.func.attr if isinstance(node.func, ast.Attribute) else getattr(callee, "name", "")
        call = Call(scope, node, method, positional, keywords)
        if isinstance(owner, Text) and method == "format":
            given = {**{str(at): item for at, item in enumerate(positional)}, **keywords}
            return texts.from_format(node, owner, {key: texts.slot(*item, scope) for key, item in given.items()}, scope)
        if method == "getattr" and len(values) > 1 and isinstance(values[1], Text) and UNKNOWN not in values[1].value:
            return self.attribute(values[0], values[1].value, node, scope)
        # A function that is handed to a library, as to `wait.until`, is taken to be called there.
        handed = [owner.attributes.get("driver", Thing())] if isinstance(owner, Thing) else []
        call.positional = [(n, self.call(v, handed) if isinstance(v, Function) else v) for n, v in positional]
        return self.recorder.library_call(owner, call, mark)

    def _instantiate(self, cls: Class, values: list[Value], named: dict[str, Value]) -> Thing:
        instance = Thing(cls.node.name, of=cls)
        if (initialiser := self._hook(instance, "__init__")) is None:  # a dataclass or a named tuple
            lines = [line for base in reversed(list(cls.lineage())) for line in base.node.body]
            fields = [getattr(line.target, "id", "") for line in lines if isinstance(line, ast.AnnAssign)]
            instance.attributes = {**dict(zip(fields, values, strict=False)), **named}
            initialiser = self._hook(instance, "__post_init__")
        if initialiser:
            self.call(initialiser, values, named)
        return instance

    def call(self, function: Function, values: list[Value], named: dict[str, Value] | None = None) -> Value:
        node, named = function.node, named or {}
        if len(self._running) >= DEEPEST or self._running.count(node) > 1:
            return Thing()
        scope = Scope(function.scope.file, function.scope, function, given=[*values, *named.values()])
        values = [function.receiver, *values] if function.receiver else values
        ordered = [*node.args.posonlyargs, *node.args.args]
        defaults = dict(zip(reversed(ordered), reversed(node.args.defaults), strict=False))
        defaults |= {
            name: value for name, value in zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True) if value
        }
        given = {**{parameter.arg: value for parameter, value in zip(ordered, values, strict=False)}, **named}
        for parameter in (*ordered, *node.args.kwonlyargs):
            value = given.get(parameter.arg)
            if value is None and parameter in defaults:
                value = self.evaluate(defaults[parameter], function.scope)
            scope.names[parameter.arg] = _passed(value or Thing(parameter.arg))
        if node.args.vararg:
            scope.names[node.args.vararg.arg] = Items(values[len(ordered) :])
        if not self.recorder.is_muted:
            self.reached.add(node)
        self._running.append(node)
        if isinstance(node, ast.Lambda):
            scope.result = self.evaluate(node.body, scope)
        else:
            self.run(node.body, scope)
        self._running.pop()
        return scope.result or Thing()


def _passed(value: Value) -> Value:
    if isinstance(value, Items):
        return Items([replace(item, passed=True) if isinstance(item, Text) else item for item in value.values])
    return replace(value, passed=True) if isinstance(value, Text) else value


def _inherited(scope: Scope, name: str) -> Value | None:
    function = scope.function
    bases = function.owner.bases if function and function.owner else []
    member = next((member for base in bases if (member := base.member(name))), None)
    return replace(member, receiver=function.receiver) if function and isinstance(member, Function) else member


def _subscript(owner: Value, key: Value) -> Value:
    if isinstance(owner, Chain):  # one of a list of elements
        return owner
    if isinstance(key, Text) and isinstance(owner, Thing) and key.value in owner.attributes:
        return owner.attributes[key.value]
    if isinstance(key, Text) and isinstance(owner, Items):
        return {str(at): value for at, value in enumerate(owner.values)}.get(key.value, Thing())
    return Thing()
