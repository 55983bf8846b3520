"""What the test's source says about a call: what it is for, and which parts of its locator vary."""

from __future__ import annotations

import ast
import linecache
import re
import string
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from ...matching.verdict import Purpose
from ...page.locators import Locator
from ...page.templates import text_pattern
from ..browser import Frame

_MAY_FORMAT = re.compile(r"""\b[rR]?[fF][rR]?["']|\.format\(|%[sd]|["'] *\+|\+ *["']""")
_STANDARD = re.escape(str(Path(ast.__file__).parent))
_RUNNER = re.compile(
    rf"[/\\](?:_pytest|pluggy|pytest_asyncio)[/\\]|^{_STANDARD}.(?:unittest|asyncio|concurrent|threading)"
)


def user_frames(frames: Sequence[Frame]) -> list[Frame]:
    """The stack as far out as the test or fixture: what a test runner catches says nothing about the test."""
    return list(takewhile(lambda frame: not _RUNNER.search(frame[0]), frames))


@lru_cache(maxsize=256)
def tree_of(file: str) -> ast.Module:
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def spans(nodes: Sequence[ast.AST], line: int) -> bool:
    first, last = getattr(nodes[0], "lineno", None), getattr(nodes[-1], "end_lineno", None)
    if first is None and isinstance(nodes[0], ast.match_case):
        return spans(nodes[0].body, line)
    return first is not None and last is not None and first <= line <= last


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
    for node in ast.walk(tree_of(file)):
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


def _statements(file: str, line: int) -> list[ast.AST]:
    """What holds the line, outermost first."""
    found: list[ast.AST] = [tree_of(file)]
    while inner := next(
        (
            child
            for child in ast.iter_child_nodes(found[-1])
            if isinstance(child, ast.stmt | ast.excepthandler) and spans([child], line)
        ),
        None,
    ):
        found.append(inner)
    return found


def is_asserted(frames: Sequence[Frame], *, or_raises: bool = True) -> bool:
    """Whether the test asserts what the call gives, or that it raises."""
    for file, line in frames:
        *outer, own = _statements(file, line)
        if isinstance(own, ast.Assert) or (
            isinstance(own, ast.Expr) and re.match(r"(?:\w+\.)?assert", ast.unparse(own))
        ):
            return True
        blocks = (item for node in outer if isinstance(node, ast.With) for item in node.items)
        if any(re.search(r"[rR]aises", ast.unparse(item)) for item in blocks):
            return or_raises
        if any(isinstance(use, ast.Assert) for use in _uses_of_result(outer, own)):
            return True
    return False


def is_optional(frames: Sequence[Frame]) -> bool:
    """Whether the test is written to go on if nothing is found: it loops over the result, or branches on it."""
    for file, line in frames:
        *outer, own = _statements(file, line)
        uses = [own, *_uses_of_result(outer, own)]
        if any(isinstance(use, ast.Assert) for use in uses):
            return False
        chooses = any(isinstance(node, ast.IfExp) and spans([node.test], line) for node in ast.walk(own))
        if chooses or any(isinstance(use, ast.For | ast.AsyncFor | ast.If | ast.While) for use in uses):
            return True
        if not isinstance(own, ast.Return):
            return False
    return False


def _uses_of_result(outer: Sequence[ast.AST], own: ast.AST) -> Iterator[ast.AST]:
    """The later statements that test or loop over the variable that this one sets."""
    names = {target.id for target in getattr(own, "targets", ()) if isinstance(target, ast.Name)}
    functions = [node for node in outer if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    for node in ast.walk(functions[-1]) if names and functions else ():
        subject = getattr(node, "test", None) or getattr(node, "iter", None) if isinstance(node, ast.stmt) else None
        if subject and any(isinstance(part, ast.Name) and part.id in names for part in ast.walk(subject)):
            yield node
