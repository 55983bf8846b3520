"""Write locators as code for one place in a file: with its variables, its quotes and its imports."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Mapping
from string import Formatter

from ..page.locators import BY, Link, Locator
from ..page.redaction import DIGEST
from ..page.templates import to_template
from .fitting import Variable
from .sources import Edit, Refusal, SourceFile
from .values import UNKNOWN, Class, Scope, Text, Thing, Value

_IMPORTS = {
    "ActionChains": "selenium.webdriver",
    "By": "selenium.webdriver.common.by",
    "expected_conditions": "selenium.webdriver.support",
    "WebDriverWait": "selenium.webdriver.support.ui",
}
_CASINGS = ("capitalize", "title", "upper", "lower")
_OPENING = re.compile(r"[A-Za-z]{0,2}('''|\"\"\"|'|\")")


class Holes:
    """The variables of one use, as the holes of a template."""

    def __init__(self, variables: list[Variable], redacted: Mapping[str, str]) -> None:
        self._redacted = redacted
        self.variables: dict[str, list[Variable]] = {}  # several expressions may hold one value
        self.values: dict[str, str] = {}
        for variable in variables:
            if variable.value and UNKNOWN not in variable.value:
                name = next((n for n, value in self.values.items() if value == variable.value), f"v{len(self.values)}")
                self.values[name] = variable.value
                self.variables.setdefault(name, []).append(variable)

    def template(self, locator: Locator, *, without: str | None = None) -> Locator:
        """A value may come back in another case, as the id `rope` does in the label `Rope`."""
        values = {name: value for name, value in self.values.items() if value != without}
        cased = {f"{name}_{casing}": getattr(value, casing)() for name, value in values.items() for casing in _CASINGS}
        cased = {name: value for name, value in reversed(cased.items()) if value not in self.values.values()}
        return to_template(locator, {**cased, **values})

    def spelled_out(self, text: str) -> str:
        text = DIGEST.sub(lambda found: self._redacted.get(found[0], found[0]), text)
        if DIGEST.search(text):
            raise Refusal("the new locator holds redacted text")
        return text


def hole_names(template: Locator) -> list[str]:
    texts = (text for link in template.links for text in (link.value, link.name))
    return [name.partition("_")[0] for text in texts for _, name, _, _ in Formatter().parse(text) if name]


def filled(template: Locator, values: Mapping[str, str]) -> Locator:
    """Raises KeyError for a value that is missing."""
    cased = {f"{name}_{casing}": getattr(value, casing)() for name, value in values.items() for casing in _CASINGS}
    return template.map_text(lambda text: text.format(**values, **cased))


class Speller:
    def __init__(self, scope: Scope, holes: Holes, names: Mapping[str, object] | None = None) -> None:
        self.scope, self.file, self.holes = scope, scope.file, holes
        self.names = scope.names if names is None else names
        self.imports: list[Edit] = []
        self.quote = _usual_quote(scope.file)
        self.may_inline = False  # whether a variable that is out of reach here may be written as its value

    def text(self, template: str, like: ast.expr | None = None) -> str:
        """A literal, an f-string or a variable, quoted as `like` is."""
        pieces: list[str | tuple[str, bool]] = []
        for literal, name, _, _ in Formatter().parse(template):
            pieces += [self.holes.spelled_out(literal), *([self._hole(name)] if name else [])]
        pieces = [piece for piece in pieces if piece]
        if len(pieces) == 1 and isinstance(pieces[0], tuple) and pieces[0][1]:
            return pieces[0][0]
        opening = _OPENING.match(self.file.code(like)) if like else None
        return _string(pieces, opening[1][0] if opening else self.quote)

    def literal(self, text: str, like: ast.expr | None = None) -> str:
        return self.text(text.replace("{", "{{").replace("}", "}}"), like)

    def chain(self, template: Locator, *, plural: bool = False) -> str:
        """The calls, to stand after a dot. `plural` makes the last Selenium find a `find_elements`."""
        calls: list[str] = []
        for at, link in enumerate(template.links):
            is_foreign = template.driver == "selenium" and link.kind not in (*BY, "shadow")
            if is_foreign or link.kind == "element" or link.value.startswith("internal:"):
                raise Refusal("the new locator has a part that cannot be written as Python")
            before = template.links[at - 1].kind if at else ""
            if link.kind == "frame" and before == "selector":
                calls[-1] = f"frame_{calls[-1]}"
            elif link.kind in BY:
                calls.append(f"find_element{'s' * (plural and at == len(template) - 1)}({self.pair(link)})")
            else:
                calls.append(self._call(link))
        return ".".join(calls)

    def pair(self, link: Link) -> str:
        return f"{self.imported('By')}.{BY[link.kind]}, {self.text(link.value)}"

    def _call(self, link: Link) -> str:
        if link.kind in ("nth", "frame", "shadow"):
            return link.code()
        stand_in = Link(link.kind, "VALUE", link.name and "NAME", link.exact, link.options).code()
        return re.sub('"(VALUE|NAME)"', lambda found: self.text(getattr(link, found[1].lower())), stand_in)

    def _hole(self, hole: str) -> str | tuple[str, bool]:
        """The code for a hole, and whether it is known to be a string; or else the hole's value."""
        name, _, casing = hole.partition("_")
        for variable in self.holes.variables[name]:
            text, node = variable.slot.text, variable.slot.node
            is_string = variable.is_argument or isinstance(getattr(text.node, "value", None), str)
            if variable.slot.scope.definition is self.scope.definition:
                code: str | None = ast.unparse(node)
            else:
                code = self.find(lambda value: isinstance(value, Text) and value.node is text.node)  # noqa: B023
            if code and casing:
                return f"{code if re.fullmatch(r'[A-Za-z0-9_.]+', code) else f'({code})'}.{casing}()", True
            if code:
                return code, is_string
        if not self.may_inline or UNKNOWN in self.holes.variables[name][0].slot.text.value:
            raise Refusal("the new locator needs a value that is not in reach where the locator is written")
        value = self.holes.values[name]
        return self.holes.spelled_out(getattr(value, casing)() if casing else value)

    def find(self, wanted: Callable[[Value], bool]) -> str | None:
        """The shortest expression here, such as `page` or `self.page`, whose value is wanted."""
        module = self.scope
        while module.outer:
            module = module.outer
        level: list[tuple[str, object]] = list(self.names.items())
        level += [(name, value) for name, value in module.names.items() if name not in self.names]
        for _ in range(3):
            level = [(code, value) for code, value in level if not callable(value)]
            if found := next((code for code, value in level if wanted(value)), None):  # type: ignore[arg-type]
                return found
            level = [(f"{code}.{name}", member) for code, value in level for name, member in _members(value).items()]
        return None

    def imported(self, name: str) -> str:
        """The name that this file has for it. An import is added if it has none."""
        imports = [node for node in self.file.tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        for alias in (alias for node in imports for alias in node.names):
            if alias.name == name or (alias.asname and alias.name.endswith(f".{name}")):
                return alias.asname or name
        own = "EC" if name == "expected_conditions" else name
        line = f"from {_IMPORTS[name]} import {name}{' as EC' * (own != name)}{self.file.newline}"
        kin = [node for node in imports if (getattr(node, "module", "") or "").startswith("selenium")]
        later = [node for node in kin if getattr(node, "module", "") > _IMPORTS[name]]
        body = self.file.tree.body
        above = kin or imports or body[: ast.get_docstring(self.file.tree) is not None]
        first = min(node.lineno for node in (body[0], *getattr(body[0], "decorator_list", [])))
        at = self.file.line_start(later[0].lineno if later else (above[-1].end_lineno or 0) + 1 if above else first)
        self.imports.append(Edit(self.file, at, at, line, rank=list(_IMPORTS).index(name) - len(_IMPORTS)))
        return own


def _members(value: object) -> dict[str, object]:
    cls = value.of if isinstance(value, Thing) else value if isinstance(value, Class) else None
    members: dict[str, object] = {}
    for base in reversed(list(cls.lineage())) if cls else []:
        members |= base.body.names
    return {**members, **value.attributes} if isinstance(value, Thing) and cls else members


def _usual_quote(file: SourceFile) -> str:
    return "'" if len(re.findall(r"[(\[,=] ?'", file.text)) > 2 * len(re.findall(r'[(\[,=] ?"', file.text)) else '"'


def _string(pieces: list[str | tuple[str, bool]], quote: str) -> str:
    """Text from a page is escaped piece by piece, so that it can neither end the literal nor open a field."""
    has_fields = any(isinstance(piece, tuple) for piece in pieces)
    whole = "".join(piece if isinstance(piece, str) else piece[0] for piece in pieces)
    other = "'" if quote == '"' else '"'
    quote = other if quote in whole and other not in whole else quote

    def escaped(text: str) -> str:
        text = "".join(f"\\{c}" if c == quote else c if c == other_quote else repr(c)[1:-1] for c in text)
        return text.replace("{", "{{").replace("}", "}}") if has_fields else text

    other_quote = "'" if quote == '"' else '"'
    body = "".join(escaped(piece) if isinstance(piece, str) else f"{{{piece[0]}}}" for piece in pieces)
    return f"{'f' * has_fields}{quote}{body}{quote}"
