"""The example application, as one variation serves it."""

from dataclasses import replace
from pathlib import Path

from lxml import html

from benchmarks.causes.editing import parse
from benchmarks.causes.variations import SESSION, Variation, signed_in_application
from example_suite.app.server import Request, Response

WATCH = (Path(__file__).parent / "watch.js").read_text("utf-8")


class Site:
    def __init__(self, variation: Variation, *, broken: bool, delay_ms: int) -> None:
        self.variation = variation
        self.broken = broken
        self.delay_ms = delay_ms
        self.root = f"/{variation.name}"
        self.application = signed_in_application(self.root)
        self.answers: dict[str, Response] = {}

    def respond(self, request: Request) -> Response:
        path, page = request.path.removeprefix(f"{self.root}/"), self.variation.target.path
        if path.startswith("elsewhere/"):
            return Response("<title>Elsewhere</title><h1>Another part of the desk</h1>")
        if request.method != "GET" or path not in (page, f"{page}/next"):
            return self.answers.get(path) or self.application.respond(replace(request, session=SESSION))

        original = self.application.respond(Request("GET", page, session=SESSION))
        step = 1 if path == page else 2
        edit = self.variation.edit(original.body, broken=self.broken, step=step, delay_ms=self.delay_ms)
        self.answers = edit.answers
        edit.document.body.append(script := parse("<script></script>"))
        script.text = WATCH
        answer = edit.answers.get(page, Response())
        body = html.tostring(edit.document, encoding="unicode", doctype="<!doctype html>")
        return replace(answer, body=answer.body or body)
