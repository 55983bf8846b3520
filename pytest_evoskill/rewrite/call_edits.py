"""Where the pieces of a driver call lie in the text, and edits that reshape one."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from itertools import pairwise

from ..page.locators import BY, Locator
from .driver_calls import SHORTCUTS
from .sources import Edit, Refusal, SourceFile
from .spelling import Speller
from .tracing import Trace
from .values import Part, Slot, Text, Use

BUILT_AT_RUN_TIME = "the locator is built at run time"
_WAITS_FOR_ELEMENT = ("presence", "visibility", "element_to_be_clickable")


def takes_selector(part: Part, old: Locator) -> bool:
    return (
        (0, "value") in part.arguments
        and all(link.kind in ("selector", "nth") for link in old.links)
        and (old.links[0].kind == "selector")
    )


def has_twin(part: Part) -> bool:
    return part.form != "shortcut" or _member(part.node).attr in SHORTCUTS


def named_selector(part: Part) -> Text | None:
    """The selector, if the call takes it from a constant or a parameter."""
    argument = part.arguments.get((0, "value"))
    if argument is None or part.links[0].kind not in ("selector", *BY):
        return None
    is_inline = argument.text.node in ast.walk(part.node) and argument.text.pieces
    return None if is_inline else argument.text


def is_written_out(argument: Slot) -> bool:
    return bool(argument.text.pieces) or not isinstance(argument.node, ast.Call | ast.Starred)


def _member(node: ast.expr) -> ast.Attribute:
    member = node.func if isinstance(node, ast.Call) else node
    if not isinstance(member, ast.Attribute):
        raise Refusal(BUILT_AT_RUN_TIME)
    return member


def one_expression(parts: tuple[Part, ...]) -> bool:
    return all(_member(after.node).value is before.node for before, after in pairwise(parts))


def name_start(file: SourceFile, node: ast.expr) -> int:
    member = _member(node)
    return file.end(member) - len(member.attr)


def removal(file: SourceFile, node: ast.expr) -> Edit:
    """Take `.name(...)` out of a chain, with its line if it has one to itself."""
    receiver = file.end(_member(node).value)
    dot = file.text.rindex(".", receiver, name_start(file, node))
    kept = file.text[receiver:dot].rstrip()  # a comment, or a closing bracket
    is_last_on_line = file.text[file.end(node)] in "\r\n" if "#" in kept else True
    return Edit(file, receiver + len(kept) if is_last_on_line else dot, file.end(node), "")


def as_locator_call(part: Part, chain: str, file: SourceFile) -> Edit:
    """`fill("#a", text)` becomes `get_by_label("A").fill(text)`."""
    call = part.node
    if not (isinstance(call, ast.Call) and call.args and has_twin(part)) or "strict" in [k.arg for k in call.keywords]:
        raise Refusal("this call can only take a selector")
    rest = [*call.args[1:], *call.keywords]
    if not rest:
        return Edit(file, name_start(file, call), file.end(call), f"{chain}.{_member(call).attr}()")
    after = file.text.index(",", file.end(call.args[0])) + 1
    after += len(file.text[after:]) - len(file.text[after:].lstrip(" "))
    return Edit(file, name_start(file, call), after, f"{chain}.{_member(call).attr}(")


def selenium_chain(use: Use, template: Locator, speller: Speller, trace: Trace) -> list[Edit]:
    """One find becomes several, which may lead through a shadow root or into a frame."""
    file, part = speller.file, use.parts[-1]
    plural = "elements" in use.action
    if part.form == "pair":
        if any(link.kind == "frame" for link in template.links) or not use.action.startswith(_WAITS_FOR_ELEMENT):
            raise Refusal("a (By, text) pair cannot lead into a frame or a shadow root")
        return [file.replace(part.node, f"lambda driver: driver.{speller.chain(template, plural=plural)}")]
    doors = [at for at, link in enumerate(template.links) if link.kind == "frame"]
    inner = speller.chain(template[doors[-1] + 1 :] if doors else template, plural=plural)
    edits = [Edit(file, name_start(file, part.node), file.end(part.node), inner)]
    if doors:
        frame = use.frames[0] if use.frames else None
        kept = frame is None or not isinstance(frame.statement, ast.Expr | ast.Assert | ast.Assign)
        later = [other for other in trace.sharing([part.node]) if other.frames[:1] != (frame,)]
        if frame is None or kept or len(use.chain.parts) > 1 or any(other.lookup is use for other in later):
            raise Refusal("the element is now in a frame, and is used beyond this statement")
        driver = file.code(use.subject or part.node)
        ways = [template[start + 1 : end] for start, end in zip([-1, *doors], doors, strict=False)]
        enter = [f"{driver}.switch_to.frame({driver}.{speller.chain(way)})" for way in ways]
        leave = [f"{driver}.switch_to.parent_frame()"] * len(ways)
        edits += [file.before(frame.statement, enter, rank=1), file.after(frame.statement, leave)]
    return edits


def unread_assignments(use: Use, edits: Mapping[SourceFile, list[Edit]]) -> Iterator[Edit]:
    """Remove a local variable that held the start of this chain, once the edits leave nothing that reads it."""
    for index, part in enumerate(use.parts[:-1]):
        file, function = part.scope.file, part.scope.definition
        line = file.parents[part.node]
        if not (isinstance(line, ast.Assign) and part.scope.function and one_expression(use.parts[: index + 1])):
            continue
        name, own = getattr(line.targets[0], "id", ""), edits.get(file, [])
        reads = [n for n in ast.walk(function) if isinstance(n, ast.Name) and n.id == name and n is not line.targets[0]]
        is_pure = not any(isinstance(node, ast.Call) for node in ast.walk(_member(use.parts[0].node).value))
        is_read = not all(
            any(e.start <= file.start(n) < e.end and name not in e.text.split(".") for e in own) for n in reads
        )
        if reads and is_pure and not is_read and len(line.targets) == 1 and (edit := file.without(line)):
            yield edit
