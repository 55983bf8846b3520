"""The text that an expression makes: a literal, an f-string, `+`, `%` or `format`."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable
from string import Formatter

from .values import UNKNOWN, Scope, Slot, Text, Value

Evaluate = Callable[[ast.expr], Value]


def slot(node: ast.expr, value: Value, scope: Scope) -> Slot:
    return Slot(node, value if isinstance(value, Text) else Text(UNKNOWN, scope, node, passed=True), scope)


def joined(node: ast.expr, scope: Scope, pieces: Iterable[str | Slot]) -> Text:
    pieces = tuple(pieces)
    value = "".join(piece if isinstance(piece, str) else piece.text.value for piece in pieces)
    return Text(value, scope, node, pieces, any(isinstance(piece, Slot) and piece.text.passed for piece in pieces))


def from_f_string(node: ast.JoinedStr, scope: Scope, evaluate: Evaluate) -> Text:
    pieces: list[str | Slot] = []
    for piece in node.values:
        if isinstance(piece, ast.FormattedValue):
            value = evaluate(piece.value)
            plain = piece.conversion == -1 and piece.format_spec is None
            pieces.append(slot(piece.value, value, scope) if plain else slot(ast.JoinedStr([piece]), scope, scope))
        elif isinstance(piece, ast.Constant):
            pieces.append(str(piece.value))
    return joined(node, scope, pieces)


def from_sum(node: ast.BinOp, scope: Scope, left: Value, right: Value) -> Text:
    pieces: list[str | Slot] = []
    for side, value in ((node.left, left), (node.right, right)):
        if isinstance(value, Text) and isinstance(getattr(value.node, "value", None), int):
            return Text(UNKNOWN, scope, node, passed=True)  # arithmetic
        inline = isinstance(value, Text) and value.node is side and value.pieces
        pieces += value.pieces if inline and isinstance(value, Text) else [slot(side, value, scope)]
    return joined(node, scope, pieces)


def from_format(node: ast.expr, template: Text, slots: dict[str, Slot], scope: Scope) -> Text:
    """`template.format(...)` or `template % ...`. The slots are keyed by position or keyword."""
    percent = isinstance(node, ast.BinOp)
    pieces: list[str | Slot] = []
    try:
        positions = map(str, range(len(slots)))
        for literal, name in _percent_fields(template.value) if percent else _format_fields(template.value):
            pieces += [literal] if name is None else [literal, slots[name or next(positions)]]
    except (ValueError, KeyError, StopIteration):
        return Text(UNKNOWN, scope, node, passed=True)
    made = joined(node, scope, pieces)
    # A template that is defined elsewhere is the definition, and the place to edit.
    named = template.node not in ast.walk(node) and isinstance(template.node, ast.Constant)
    return Text(made.value, template.scope, template.node, made.pieces, made.passed) if named else made


def _format_fields(template: str) -> list[tuple[str, str | None]]:
    fields = list(Formatter().parse(template))
    if any(spec or conversion for _, _, spec, conversion in fields):
        raise ValueError(template)
    return [(literal, name) for literal, name, _, _ in fields]


def _percent_fields(template: str) -> list[tuple[str, str | None]]:
    *before, last = re.split(r"%[sd]", template)
    if "%" in "".join([*before, last]):
        raise ValueError(template)
    return [*((literal, "") for literal in before), (last, None)]
