"""The clinic's back office: clinic.py old|new PORT.

pages/*.txt hold the pages. Each starts with `== PATH LANGUAGE TITLE`, and ⟦a¦b⟧ is a on old and b on new.
Two kinds of line are for the server alone, and apply to the requests that the page makes:

    !never REGEX                  a request ("METHOD PATH BODY") that counts as a misfire on new
    !reply STATUS SECONDS REGEX   how to answer such a request
"""

import re
import sys
import time
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote_plus, urlsplit

APP = Path(__file__).parent
NEW = sys.argv[1] == "new"
ASSETS = {"/clinic.js": "text/javascript", "/clinic.css": "text/css"}
RECORDS = ("/patients/", "/raporlar/", "/lab/", "/diagnostics/")
WORDS = {
    "en": ("Front desk", "Done."),
    "es": ("Recepción", "Hecho."),
    "pl": ("Recepcja", "Gotowe."),
    "ru": ("Регистратура", "Готово."),
    "tr": ("Danışma", "İşlem tamam."),
    "zh": ("前台", "操作成功。"),
}
misfires = []


class Page:
    def __init__(self, language, title, source=""):
        self.language, self.title = language, title
        self.never = re.findall(r"^!never (.+)", source, re.M)
        self.replies = re.findall(r"^!reply (\d+) (\S+) (.+)", source, re.M)
        self.body = re.sub(r"^!.*\n", "", source, flags=re.M)

    def html(self, finished=False):
        home, done = WORDS[self.language]
        notice = f'<p id="notice" role="status" {"" if finished else "hidden"}>{done if finished else ""}</p>'
        return (
            f'<!doctype html><html lang="{self.language}" data-done="{done}"><meta charset="utf-8">'
            f'<title>{self.title}</title><link rel="icon" href="data:,"><link rel="stylesheet" href="/clinic.css">'
            f'<script src="/clinic.js"></script><body><header><nav><a href="/">{home}</a></nav></header>'
            f"<main><h1>{self.title}</h1>{self.body}</main>{notice}</body></html>"
        )


PAGES = {"/": Page("en", "Veterinary clinic and pharmacy")}
for file in sorted(APP.glob("pages/*.txt")):
    text = re.sub("⟦(.*?)¦(.*?)⟧", r"\2" if NEW else r"\1", file.read_text("utf-8"), flags=re.S)
    for section in re.split(r"^== ", text, flags=re.M)[1:]:
        heading, source = section.split("\n", 1)
        path, language, title = heading.split(" ", 2)
        PAGES[path] = Page(language, title, source)


class Handler(BaseHTTPRequestHandler):
    def send(self, status, body="", kind="text/html", location=None):
        data = body.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(data)))
        if location:
            self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(data)

    def answer(self):
        url = urlsplit(self.path)
        origin = urlsplit(self.headers.get("Referer", "/")).path
        page = PAGES.get(origin, PAGES["/"])
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = unquote_plus(f"{self.command} {self.path} {body}")
        if NEW and any(re.search(pattern, request) for pattern in page.never):
            misfires.append(request)
        status, seconds = next(((int(s), float(t)) for s, t, p in page.replies if re.search(p, request)), (200, 0))
        time.sleep(seconds)
        if url.path == "/misfires":
            time.sleep(0.15)  # let the last click's request arrive
            self.send(200, str(len(misfires)), "text/plain")
            misfires.clear()
        elif url.path in ASSETS:
            self.send(200, (APP / url.path[1:]).read_text("utf-8"), ASSETS[url.path])
        elif url.path.startswith("/api/"):
            self.send(status, '{"ok": true}' if status < 400 else '{"ok": false}', "application/json")
        elif self.command == "POST":
            self.send(303, location=f"{origin}?done=1")
        elif url.path in PAGES:
            self.send(200, PAGES[url.path].html(finished=url.query == "done=1"))
        elif url.path.startswith(RECORDS):
            title = escape(" ".join(url.path.split("/")[-2:]).title())
            self.send(200, Page(page.language, title, '<article id="record">…</article>').html())
        else:
            self.send(404, "Not found")

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, *args):
        pass


ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Handler).serve_forever()
