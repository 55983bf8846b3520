"""Take the data out of what an action did, so that it is the same in every run and holds no secret."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from msgspec.structs import replace

from ...matching.vocabulary import tokens
from ...page.elements import Page
from ...page.redaction import Redactor
from ...page.scenes import route_of
from ...skills.behaviour import Behaviour, Request


def abstracted(seen: Behaviour, page: Page, index: int, redactor: Redactor) -> Behaviour:
    """`page` is as it was just before the action on element `index`."""
    element = page.elements[index]
    texts = [page.heading, element.section, element.dialog, *element.record.split(" | ")[:2]]
    numbers = set(re.findall(r"\d\d+", " ".join([*texts, page.url])))
    names = {tokens(text) for text in texts[3:] if text != element.text}

    def route(path: str) -> str:
        parts = zip(redactor(path).split("/"), route_of(redactor(path)).split("/"), strict=False)
        return (
            "/".join(
                ":shown" if part in numbers else ":id" if part and tokens(part) in names else masked
                for part, masked in parts
            )
            or "/"
        )

    requests = seen.requests and tuple(
        replace(
            one,
            path=route(one.path),
            fields=one.fields and tuple(sorted({re.sub(r"\d+", "0", redactor(name)) for name in one.fields})),
            to_itself=one.kind == "form" and redactor(one.path) == page.url.partition("#")[0],
            status=one.status // 100 * 100,
        )
        for one in seen.requests
    )
    navigated, href = "navigation" in seen.effects, urlsplit(element.attrs.get("href", "")).path
    if navigated and requests == () and href.startswith("/"):  # a script followed the link
        requests = (Request("GET", route(href), "link"),)
    return replace(
        seen,
        requests=requests,
        url=route_of(redactor.url(seen.url)) if navigated else "",
        heading=redactor(seen.heading) if navigated else "",
        opened=() if navigated or any(one.writes for one in requests or ()) else tuple(map(redactor, seen.opened[:8])),
    )
