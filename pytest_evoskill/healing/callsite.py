"""What the test's source says about a call: whether a miss is expected, and which parts of a locator vary."""

from __future__ import annotations

import ast
import linecache
import re
import string
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from ..matching.verdict import Purpose
from ..page.locators import Locator
from ..page.templates import text_pattern
from .browser import Frame

_CATCH_A_MISS = re.compile(
    r"(?:Base)?Exception|Error|TimeoutError|AssertionError|\w*Timeout\w*|Playwright\w*|PW\w*|NoSuch\w+|WebDriverException"
    r"|Stale\w+|Element\w+Exception|InvalidElementState\w*"
)
_UNRELATED = re.compile(r"\w+(?:Error|Warning|Exception|Interrupt|Exit|Iteration)")
_MAY_FORMAT = re.compile(r"""\b[rR]?[fF][rR]?["']|\.format\(|%[sd]|["'] *\+|\+ *["']""")
_STANDARD = re.escape(str(Path(ast.__file__).parent))
_RUNNER = re.compile(
    rf"[/\\](?:_pytest|pluggy|pytest_asyncio)[/\\]|^{_STANDARD}.(?:unittest|asyncio|concurrent|threading)"
)


def user_frames(frames: Sequence[Frame]) -> list[Frame]:
    """The stack as far out as the test or fixture: what a test runner catches says nothing about the test."""
    return list(takewhile(lambda frame: not _RUNNER.search(frame[0]), frames))


@lru_cache(maxsize=256)
def _tree(file: str) -> ast.Module:
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def is_caught(frames: Sequence[Frame]) -> bool:
    """Whether some caller is ready for a miss, which makes the call a probe."""
    return any(_is_caught_at(file, line) for file, line in frames)


@lru_cache(maxsize=4096)
def _is_caught_at(file: str, line: int) -> bool:
    caught = False
    node: ast.AST | None = _tree(file)
    while node is not None:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            caught = False
        elif isinstance(node, ast.Try | ast.TryStar) and _spans(node.body, line):
            caught |= any(_catches(handler.type) and not _fails_anyway(handler) for handler in node.handlers)
        elif isinstance(node, ast.With | ast.AsyncWith) and _spans(node.body, line):
            caught |= any(map(_expects_error, (item.context_expr for item in node.items)))
        elif isinstance(node, ast.Call):
            caught |= _expects_error(node) and len(node.args) > 1  # assertRaises(Error, function)
        node = next((child for child in ast.iter_child_nodes(node) if _spans([child], line)), None)
    return caught


def _spans(nodes: Sequence[ast.AST], line: int) -> bool:
    first, last = getattr(nodes[0], "lineno", None), getattr(nodes[-1], "end_lineno", None)
    if first is None and isinstance(nodes[0], ast.match_case):
        return _spans(nodes[0].body, line)
    return first is not None and last is not None and first <= line <= last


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


def _expects_error(node: ast.expr) -> bool:
    if not isinstance(node, ast.Call) or not re.search(r"(?:raises|Raises\w*|suppress)$", ast.unparse(node.func)):
        return False
    return not node.args or any(map(_catches, node.args))


def parameters(locator: Locator, files: Sequence[str]) -> dict[str, str]:
    """The values that f-strings and their kin, in these files, put into the locator."""
    found: dict[str, str] = {}
    known = [strings for file in dict.fromkeys(files) if (strings := _strings(file))]
    for text in (text for link in locator.links for text in (link.value, link.name) if text and known):
        if not any(text in constants for constants, _ in known):
            matches = (match for _, patterns in known for pattern in patterns if (match := pattern.fullmatch(text)))
            best = min(matches, key=lambda match: sum(map(len, match.groups())), default=None)
            for name, value in (best.groupdict() if best else {}).items():
                found[name if found.get(name, value) == value else f"{name}{len(found)}"] = value
    return {name: value for name, value in found.items() if value}


@lru_cache(maxsize=256)
def _strings(file: str) -> tuple[frozenset[str], list[re.Pattern[str]]] | None:
    if not _MAY_FORMAT.search("".join(linecache.getlines(file))):
        return None
    constants, templates = set(), []
    for node in ast.walk(_tree(file)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            constants.add(node.value)
        pieces = list(_pieces(node))
        fixed = "".join(piece for piece in pieces if isinstance(piece, str))
        if len(pieces) > 1 and len(fixed.strip()) >= 2:
            templates.append("".join(_spelled(piece, at) for at, piece in enumerate(pieces)))
    return frozenset(constants), [text_pattern(template) for template in templates]


def _pieces(node: ast.AST) -> Iterator[str | ast.AST]:
    """The fixed texts and the varying parts of a string that is put together."""
    if isinstance(node, ast.JoinedStr):
        yield from (
            str(part.value) if isinstance(part, ast.Constant) else getattr(part, "value", part) for part in node.values
        )
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        for side in (node.left, node.right):
            is_text = isinstance(side, ast.Constant) and isinstance(side.value, str)
            yield from [str(getattr(side, "value", ""))] if is_text else list(_pieces(side)) or [side]
    elif isinstance(node, ast.Constant) and isinstance(node.value, str) and re.search(r"\{\w*\}|%[sd]", node.value):
        for at, part in enumerate(re.split(r"(\{\w*\}|%[sd])", node.value)):
            yield ast.Name(part.strip("{}") if part[0] == "{" else "") if at % 2 else part


def _spelled(piece: str | ast.AST, at: int) -> str:
    if isinstance(piece, str):
        return piece.replace("{", "{{").replace("}", "}}")
    name = getattr(piece, "id", "") or getattr(piece, "attr", "")
    return f"{{{name if name.isascii() and name[:1] in set(string.ascii_letters) else f'value{at}'}}}"


def purpose_in_source(frames: Sequence[Frame]) -> Purpose | None:
    """What the lines of the call do with the element, where they say."""
    for file, line in frames[:3]:
        text = linecache.getline(file, line)
        for purpose, pattern in _USES:
            if pattern.search(text):
                return purpose
    return None


_USES: list[tuple[Purpose, re.Pattern[str]]] = [
    ("enter", re.compile(r"\.(?:send_keys|clear)\(|\bSelect\(|\.(?:type|fill|enter)\w*\(")),
    ("click", re.compile(r"\.(?:click|submit)\(")),
    ("read", re.compile(r"\.text\b|\.get_(?:attribute|property|dom_attribute)\(|text_to_be")),
]
