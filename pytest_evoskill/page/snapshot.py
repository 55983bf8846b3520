"""Turn the snapshot script's reply into a `Page`. This is the one place where page text is redacted."""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files

import msgspec

from .elements import Element, Failure, Page
from .redaction import Redactor
from .uncollected import uncollected

MOST_ELEMENTS = 100_000
_ORIGIN = re.compile(r"\bhttps?://(?:[^/\s@]*@)?(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?")


class PageTooLarge(Exception):
    """The page is past the limits of size or depth within which healing works."""


class _Reply(msgspec.Struct):
    too_large: str = ""
    url: str = ""
    title: str = ""
    status: int = 200
    redirected: bool = False
    width: int = 0
    failed: list[tuple[str, int, str]] = []
    fetched: list[str] = []
    secrets: list[str] = []
    targets: list[int] = []
    strings: list[str] = []
    rows: list[tuple[int, int, tuple[int, int, int, int], list[int], list[int]]] = []


@cache
def script(name: str) -> str:
    """The function in one of this package's .js files, without its comment lines."""
    lines = files(__package__).joinpath(f"{name}.js").read_text("utf-8").splitlines()
    return "\n".join(line.strip() for line in lines if not line.lstrip().startswith("//"))


def snapshot_expression() -> str:
    """A JavaScript function from a list of elements to the reply that `read_snapshot` takes."""
    return f"(targets) => ({script('snapshot')})(targets, {{}}, {MOST_ELEMENTS})"


@uncollected()
def read_snapshot(reply: str | msgspec.Raw, redactor: Redactor) -> tuple[Page, list[int]]:
    """The page, and the indexes in it of the elements that were handed to the script (-1 for one it skipped)."""
    raw = msgspec.json.decode(reply, type=_Reply)
    if raw.too_large:
        raise PageTooLarge(f"the page {raw.too_large}")
    redactor.learn(raw.secrets)
    plain = raw.strings
    # The port of a local server changes from run to run.
    safe = [_ORIGIN.sub("", text) if "://" in text else text for text in map(redactor, plain)]
    elements: list[Element] = []
    for parent, flags, box, (tag, step, role, *texts, paint, picture), attrs in raw.rows:
        name, text, own_text, caption, section, record, column, dialog, scope, inner = [safe[i] for i in texts]
        elements.append(
            Element(
                plain[tag],
                plain[role],
                name,
                text,
                own_text,
                {plain[attrs[i]]: safe[attrs[i + 1]] for i in range(0, len(attrs), 2)},
                box,
                f"{elements[parent].path if parent >= 0 else ''}/{plain[step]}",
                caption,
                section,
                record,
                column,
                dialog,
                scope,
                inner,
                visible=bool(flags & 1),
                interactive=bool(flags & 2),
                disabled=bool(flags & 4),
                is_dialog=bool(flags & 8),
                fixed=bool(flags & 16),
                unreachable=bool(flags & 32),
                paint=plain[paint],
                picture=plain[picture],
            )
        )
    page = Page(
        elements,
        [row[0] for row in raw.rows],
        url=redactor.url(raw.url),
        title=redactor(raw.title),
        status=raw.status,
        redirected=raw.redirected,
        width=raw.width,
        failures=[Failure(redactor.url(url), status, kind) for url, status, kind in raw.failed],
        fetched=[redactor.url(url) for url in raw.fetched],
    )
    return page, raw.targets
