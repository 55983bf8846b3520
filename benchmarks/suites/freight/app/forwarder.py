"""A freight forwarder's back office, served from the *.pages files beside this one.

A page starts with `@@ LANGUAGE PATH:N ...`, and its script follows a line of `--`.
`⟦a¦b⟧` is a in the old release and b in the new. Of `⟦a¦b¦c⟧`, a path marked :1 gets b and one marked :2 gets c.
Scripts are served apart from the markup. A request to /api/audit counts as a misfire.
"""

import re
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

APP = Path(__file__).parent
SHELL = """<!doctype html><html lang="{lang}" dir="{direction}"><meta charset="utf-8"><title>Freight desk</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="/static/desk.css">
<header><strong>Freight desk</strong> <span>{office}</span></header>
<main>{markup}</main><div id="toast" role="status" hidden></div>
<script src="/static/desk.js"></script><script src="/static{path}.js"></script></html>"""


def choose(text, variant):
    def one(match):
        choices = match[1].split("¦")
        return choices[min(variant, len(choices) - 1)]

    return re.sub(r"⟦(.*?)⟧", one, text, flags=re.S)


def build(release):
    site = {
        "/static/desk.css": ("text/css", (APP / "desk.css").read_text("utf-8")),
        "/static/desk.js": ("text/javascript", (APP / "desk.js").read_text("utf-8")),
    }
    for source in APP.glob("*.pages"):
        for block in source.read_text("utf-8").split("@@ ")[1:]:
            head, body = block.split("\n", 1)
            lang, *places = head.split()
            for place in places:
                path, variant = place.split(":")
                markup, _, script = choose(body, int(variant) if release == "new" else 0).partition("\n--\n")
                direction = "rtl" if lang == "ar" else "ltr"
                office = path.split("/")[1].upper()
                html = SHELL.format(lang=lang, direction=direction, office=office, markup=markup, path=path)
                site[path] = ("text/html", html)
                site[f"/static{path}.js"] = ("text/javascript", script)
    return site


class Office(BaseHTTPRequestHandler):
    site = {}
    touches = []

    def answer(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        url = urlsplit(self.path)
        status, kind, text = 200, "application/json", "{}"
        if url.path == "/misfires":
            text = str(len(self.touches))
            if "drain" in parse_qs(url.query):
                self.touches.clear()
        elif url.path == "/api/audit":
            self.touches.append(url.path)
        elif url.path.startswith("/api/carrier/"):
            time.sleep(0.9)
        elif url.path in self.site:
            kind, text = self.site[url.path]
        elif not url.path.startswith("/api/"):
            status = 404
        data = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, *args):
        pass


if __name__ == "__main__":
    Office.site = build(sys.argv[1])
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Office).serve_forever()
