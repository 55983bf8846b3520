"""The project's Python files, and edits to them.

Edits are ranges of text, not a reprinted syntax tree, so comments, quotes, encoding and line ends survive.
"""

from __future__ import annotations

import ast
import difflib
import io
import os
import re
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..skills.files import digest

Node = ast.expr | ast.stmt | ast.keyword
_LINE_END = re.compile(r"\r\n|\r|\n")
_NOT_OURS = frozenset(["node_modules", "site-packages", "__pycache__", "healing_rules"])


class Refusal(Exception):
    """This edit cannot be made safely. The message says why."""


class SourceFile:
    def __init__(self, name: str, raw: bytes) -> None:
        self.name, self.raw = name, raw
        self.encoding = tokenize.detect_encoding(io.BytesIO(raw).readline)[0]
        self.text = raw.decode(self.encoding)
        self.tree = _parse(self.text)
        self._starts = [0, *(end.end() for end in _LINE_END.finditer(self.text)), len(self.text)]

    @cached_property
    def digest(self) -> str:
        return digest(self.raw.replace(b"\r\n", b"\n"))

    @cached_property
    def newline(self) -> str:
        return found[0] if (found := _LINE_END.search(self.text)) else "\n"

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def line_start(self, line: int) -> int:
        return self._starts[line - 1]

    def start(self, node: Node) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Node) -> int:
        return self._offset(node.end_lineno or 0, node.end_col_offset or 0)

    def code(self, node: Node) -> str:
        return self.text[self.start(node) : self.end(node)]

    def replace(self, node: Node, text: str) -> Edit:
        return Edit(self, self.start(node), self.end(node), text)

    def indent_of(self, statement: ast.stmt) -> str:
        indent = self.text[self.line_start(statement.lineno) : self.start(statement)]
        if indent.strip() or self.code(statement).startswith("elif"):
            raise Refusal("the action shares its line with another statement or condition")
        return indent

    def before(self, statement: ast.stmt, lines: list[str], rank: int = 0) -> Edit:
        """New lines above a statement. A tab at the start of one is a further level of indentation."""
        indent, at = self.indent_of(statement), self.line_start(statement.lineno)
        level = "\t" if "\t" in indent else "    "
        return Edit(self, at, at, "".join(indent + line.replace("\t", level) + self.newline for line in lines), rank)

    def after(self, statement: ast.stmt, lines: list[str]) -> Edit:
        end = _LINE_END.search(self.text, self.end(statement))
        at = end.start() if end else len(self.text)
        return Edit(self, at, at, "".join(self.newline + self.indent_of(statement) + line for line in lines))

    def without(self, statement: ast.stmt) -> Edit | None:
        """Take a statement's lines out, unless they also hold something else, such as a comment."""
        first, last = self.line_start(statement.lineno), self.line_start((statement.end_lineno or 0) + 1)
        return Edit(self, first, last, "") if self.text[first:last].strip() == self.code(statement) else None

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file after these edits. Raises Refusal if they collide, or if the result is not Python."""
        pieces, at = [], 0
        for edit in sorted(dict.fromkeys(edits), key=lambda edit: (edit.start, edit.end, edit.rank)):
            if edit.start < at:
                raise Refusal("another skill edits the same code in another way")
            pieces += [self.text[at : edit.start], edit.text]
            at = edit.end
        text = "".join([*pieces, self.text[at:]])
        try:
            _parse(text)
        except (SyntaxError, ValueError):
            raise Refusal("the new code does not fit in that place") from None
        if self.text.encode(self.encoding) != self.raw:
            raise Refusal(f"saving {self.name} as {self.encoding} would change other bytes")
        return text.encode(self.encoding, "backslashreplace")  # new text is only ever inside a string literal

    def _offset(self, line: int, column: int) -> int:
        start = self._starts[line - 1]  # `ast` counts columns in UTF-8 bytes
        return start + len(self.text[start : self._starts[line]].encode()[:column].decode(errors="ignore"))


@dataclass(frozen=True)
class Edit:
    file: SourceFile
    start: int
    end: int
    text: str
    rank: int = 0  # orders insertions at one place


class Sources:
    """Files are parsed when first asked for. One that lies outside the project is never opened."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.problems: dict[str, str] = {}
        self._files: dict[Path, SourceFile | None] = {}

    def get(self, name: str) -> SourceFile | None:
        path = (self.root / name).resolve()
        if not path.is_relative_to(self.root) or _NOT_OURS & set(path.relative_to(self.root).parts):
            self.problems[name] = f"{name} is outside the project"
            return None
        if path not in self._files:
            self._files[path] = None
            try:
                self._files[path] = SourceFile(path.relative_to(self.root).as_posix(), path.read_bytes())
            except OSError as error:
                self.problems[name] = f"{name} cannot be read: {error.strerror}"
            except (SyntaxError, ValueError, RecursionError) as error:
                self.problems[name] = f"{name} is not valid Python: {error}"
        return self._files[path]

    def module(self, dotted: str, importer: str, level: int = 0) -> SourceFile | None:
        """The file that an import names. Of several, the nearest: pytest puts the tests' folders on the path."""
        wanted = tuple(filter(None, dotted.split(".")))
        here = tuple(importer.split("/"))
        if level:
            wanted = here[:-level] + wanted
        found = [
            (len(os.path.commonprefix([parts[: -len(wanted)], here])), -len(parts), name)
            for parts, name in self._modules.get(wanted[-1] if wanted else "", [])
            if (parts if level else parts[-len(wanted) :]) == wanted
        ]
        return self.get(max(found)[2]) if found else None

    @cached_property
    def names(self) -> list[str]:
        names: list[str] = []
        for folder, folders, files in os.walk(self.root):
            if "pyvenv.cfg" in files and Path(folder) != self.root:
                folders.clear()
                continue
            folders[:] = [name for name in folders if not name.startswith(".") and name not in _NOT_OURS]
            names += [Path(folder, name).relative_to(self.root).as_posix() for name in files if name.endswith(".py")]
        return sorted(names)

    @cached_property
    def _modules(self) -> dict[str, list[tuple[tuple[str, ...], str]]]:
        modules = defaultdict(list)
        for name in self.names:
            parts = tuple(name.removesuffix(".py").removesuffix("/__init__").split("/"))
            modules[parts[-1]].append((parts, name))
        return modules


def unified_diff(file: SourceFile, after: bytes) -> str:
    """A patch for `git apply`. Bytes that are not UTF-8 come back with `errors="surrogateescape"`."""
    old, new = ([line.decode(errors="surrogateescape") for line in io.BytesIO(raw)] for raw in (file.raw, after))
    name = file.name + "\t" * (" " in file.name)
    lines = difflib.unified_diff(old, new, f"a/{name}", f"b/{name}")
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # such as an invalid escape in the user's file
        return ast.parse(text)
