"""Whether some caller is ready for a miss, which makes the call a probe. The source says so, and is never run."""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Mapping, Sequence
from types import FrameType
from typing import Any

from ..browser import Frame
from .callsite import spans, tree_of

_CATCH_A_MISS = re.compile(
    r"(?:Base)?Exception|Error|TimeoutError|AssertionError|\w*Timeout\w*|Playwright\w*|PW\w*|NoSuch\w+|WebDriverException"
    r"|Stale\w+|Element\w+Exception|InvalidElementState\w*"
)
_UNRELATED = re.compile(r"\w+(?:Error|Warning|Exception|Interrupt|Exit|Iteration)")
# These catch an error only to report it as a failure.
_REPORTERS = ("_pytest.subtests", "pytest_subtests", "unittest.case", "pytest_check")
_DEEPEST = 4

_known: dict[Frame, bool] = {}


def is_caught(frames: Sequence[Frame], stack: Sequence[FrameType]) -> bool:
    """`stack` has the live frames, in which the names of context managers are looked up."""
    for file, line in frames:
        if (file, line) not in _known:
            live = next((one for one in stack if one.f_code.co_filename == file and one.f_lineno == line), None)
            names = {**live.f_builtins, **live.f_globals, **live.f_locals} if live else {}
            caught = _is_caught_in(tree_of(file), line, names, 0)
            if file.endswith("contextlib.py"):  # one line serves every context manager that is used as a decorator
                if _swallows(getattr(names.get("self"), "func", names.get("self")), 0):
                    return True
                continue
            _known[file, line] = caught
        if _known[file, line]:
            return True
    return False


def _is_caught_in(tree: ast.AST, line: int, names: Mapping[str, Any], depth: int) -> bool:
    caught = False
    node: ast.AST | None = tree
    while node is not None:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            caught = False
        elif isinstance(node, ast.Try | ast.TryStar) and spans(node.body, line):
            caught |= any(_catches(handler.type) and not _fails_anyway(handler) for handler in node.handlers)
        elif isinstance(node, ast.With | ast.AsyncWith) and spans(node.body, line):
            caught |= any(_manager_catches(item.context_expr, node, names, depth) for item in node.items)
        elif isinstance(node, ast.Call):
            caught |= bool(_expects_error(node)) and len(node.args) > 1  # assertRaises(Error, function)
        node = next((child for child in ast.iter_child_nodes(node) if spans([child], line)), None)
    return caught


def _manager_catches(manager: ast.expr, block: ast.AST, names: Mapping[str, Any], depth: int) -> bool:
    if (expects := _expects_error(manager)) is not None:
        return expects
    callee = manager.func if isinstance(manager, ast.Call) else manager
    name = ast.unparse(callee).rpartition(".")[2]
    if name.endswith("ExitStack"):
        return bool(re.search(r"enter_(?:async_)?context|\.push", ast.unparse(block)))
    found = _resolve(callee, names)
    # One that cannot be found may catch anything. Playwright's own never do.
    return not name.startswith("expect_") if found is None else _swallows(found, depth)


def _resolve(node: ast.expr, names: Mapping[str, Any]) -> Any:
    if isinstance(node, ast.Attribute):
        owner = _resolve(node.value, names)
        found = None if owner is None else inspect.getattr_static(owner, node.attr, None)
        return (
            None
            if isinstance(found, property)
            else getattr(found, "__func__", found)
            if isinstance(found, staticmethod | classmethod)
            else found
        )
    return names.get(node.id) if isinstance(node, ast.Name) else None


def _swallows(manager: Any, depth: int) -> bool:
    """`manager` is a context manager, its class, or a function that makes one."""
    generator = getattr(manager, "gen", None) if type(manager).__module__ == "contextlib" else None
    function = inspect.unwrap(getattr(manager, "__func__", manager)) if inspect.isroutine(manager) else None
    if generator is not None:
        frame = getattr(generator, "gi_frame", None) or getattr(generator, "ag_frame", None)
        return frame is None or _is_caught_in(
            tree_of(frame.f_code.co_filename), frame.f_lineno, frame.f_globals, depth + 1
        )
    if function is None:
        kind = manager if isinstance(manager, type) else type(manager)
        leaving = getattr(kind, "__exit__", None) or getattr(kind, "__aexit__", None)
        body = _definition(leaving) if not kind.__module__.startswith((*_REPORTERS, "playwright.")) else None
        results = (node.value for node in ast.walk(body) if isinstance(node, ast.Return)) if body else ()
        return any(
            not (result is None or (isinstance(result, ast.Constant) and not result.value)) for result in results
        )
    body = _definition(function)
    if body is None or function.__module__.startswith((*_REPORTERS, "playwright.")):
        return False
    if depth > _DEEPEST:
        return True
    names = {**function.__builtins__, **function.__globals__}
    if yields := [node.lineno for node in ast.walk(body) if isinstance(node, ast.Yield)]:
        return any(_is_caught_in(body, line, names, depth + 1) for line in yields)
    made = [node.value for node in ast.walk(body) if isinstance(node, ast.Return) and node.value]
    is_a_library = (
        "site-packages" in function.__code__.co_filename
        or function.__module__.partition(".")[0] in sys.stdlib_module_names
    )
    known = [one for one in made if not is_a_library or _resolve(getattr(one, "func", one), names) is not None]
    return any(_manager_catches(one, body, names, depth + 1) for one in known)


def _definition(function: Any) -> ast.AST | None:
    code = getattr(inspect.unwrap(function), "__code__", None) if function else None
    for node in ast.walk(tree_of(code.co_filename)) if code else ():
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        first = (*getattr(node, "decorator_list", ()), node)[0]
        if code and is_function and getattr(first, "lineno", 0) == code.co_firstlineno:
            return node
    return None


def _catches(types: ast.expr | None) -> bool:
    """A name that is not plainly some other error may be an alias for the driver's."""
    if isinstance(types, ast.Tuple):
        return any(map(_catches, types.elts))
    name = "Exception" if types is None else ast.unparse(types).rpartition(".")[2]
    return bool(_CATCH_A_MISS.fullmatch(name)) or not _UNRELATED.fullmatch(name)


def _fails_anyway(handler: ast.ExceptHandler) -> bool:
    """A handler that logs or takes a screenshot and then fails is no fallback."""
    last = handler.body[-1]
    escapes = any(isinstance(node, ast.Return | ast.Continue | ast.Break) for node in ast.walk(handler))
    fails = (
        isinstance(last, ast.Expr)
        and isinstance(last.value, ast.Call)
        and ast.unparse(last.value.func).endswith(".fail")
    )
    return not escapes and (fails or (isinstance(last, ast.Raise) and _is_plain_reraise(last, handler)))


def _is_plain_reraise(statement: ast.Raise, handler: ast.ExceptHandler) -> bool:
    """Another type of error might be caught further out, by a name that says nothing about drivers."""
    raised = statement.exc.func if isinstance(statement.exc, ast.Call) else statement.exc
    return raised is None or ast.unparse(raised) == handler.name or _catches(raised)


def _expects_error(node: ast.expr) -> bool | None:
    """None for anything but `raises`, `suppress` and their kin."""
    if not isinstance(node, ast.Call) or not re.search(r"(?:raises|Raises\w*|suppress)$", ast.unparse(node.func)):
        return None
    return not node.args or any(map(_catches, node.args))
