"""Serve a function from request to response on a free local port."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    fields: dict[str, str] = field(default_factory=dict)
    session: str = ""


@dataclass
class Response:
    body: str = ""
    status: int = 200
    content_type: str = "text/html"
    headers: dict[str, str] = field(default_factory=dict)


@contextmanager
def serve(respond: Callable[[Request], Response]) -> Iterator[str]:
    """Yield the server's URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            cookie = SimpleCookie(self.headers.get("Cookie", "")).get("session")
            fields = dict(parse_qsl(form or url.query))
            response = respond(Request(self.command, url.path, fields, cookie.value if cookie else ""))
            with suppress(ConnectionError):  # The browser may have moved on.
                self.send_response(response.status)
                self.send_header("Content-Type", f"{response.content_type}; charset=utf-8")
                for name, value in response.headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(response.body.encode())

        do_POST = do_GET

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
