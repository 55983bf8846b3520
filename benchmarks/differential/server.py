"""A site with dialogs, a frame, a popup, navigation and slow replies. The first part of a path names the sequence."""

from __future__ import annotations

import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MAIN = """<!doctype html><link rel=icon href=data:,><title>{name}</title><h1>{name}</h1>
<script>
  const send = (what, body) => fetch(what, {{method: "POST", body}}).then(() => top.out.textContent = what);
  const later = (work) => setTimeout(work, 30);
</script>
<p id=out>idle</p>
<button id=save onclick="send('save', note.value)">Save</button>
<button id=slow onclick="send('slow')">Archive</button>
<button id=ask onclick="send(confirm('Sure?') ? 'yes' : 'no')">Discard</button>
<button id=warn onclick="later(() => (alert('Low stock'), send('warned')))">Check stock</button>
<button id=redraw onclick="list.innerHTML += '<li>More</li>'; send('redrawn')">Add item</button>
<button id=grow onclick="later(() => slot.innerHTML = '<b id=late>Late</b>')">Load</button>
<button id=pop onclick="window.open('popup')">Preview</button>
<button id=log onclick="console.error('broken'); send('logged')">Report</button>
<button id=off disabled>Publish</button><button id=unseen hidden>Purge</button>
<label>Note <input id=note></label>
<select id=size onchange="send('size', this.value)"><option>S<option>M<option>L</select>
<ul id=list><li>One</li><li>Two</li></ul><div id=slot></div>
<a id=next href={other}>Next</a><form method=post action={other}><button id=submit>Submit</button></form>
<iframe name=side id=panel src=frame></iframe>"""
PAGES = {
    "first": MAIN.format(name="first", other="second"),
    "second": MAIN.format(name="second", other="first"),
    "frame": "<button id=inner onclick=\"top.eval('send')('inner')\">Pin</button><ul><li>Framed</li></ul>",
    "popup": "<link rel=icon href=data:,><h1>Preview</h1><p id=sheet>Sheet</p>",
}


class Site(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: dict[str, list[str]] = defaultdict(list)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_: object) -> None:
        pass  # a browser may leave in mid-reply


class _Handler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        sequence, _, name = self.path[1:].partition("/")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.requests[sequence].append(f"{self.command} {name} {body}".strip())
        time.sleep(0.15 if name == "slow" else 0)
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(PAGES.get(name, "").encode())

    do_POST = do_GET

    def log_message(self, *_: object) -> None:
        pass
