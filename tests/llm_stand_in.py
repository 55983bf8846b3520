"""A loopback server that speaks the Messages API, and the models that it plays.

`python tests/llm_stand_in.py wrong COMMAND...` runs a command with the SDK pointed at it.
"""

import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "stand-in-key"


def message(reply, stop_reason="end_turn"):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    return 200, {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "stand-in",
        "content": [{"type": "text", "text": text}] if text else [],
        "stop_reason": stop_reason,
        "usage": {"input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 10},
    }


def error(status, text="no"):
    return status, {"type": "error", "error": {"type": "api_error", "message": text}}


def offered(question):
    return question.get("candidates", {}) | question.get("openers", {})


def choosing(question, choice):
    """A reply that is in good form, whatever it chooses."""
    told = offered(question).get(choice, question["before"])
    cause = "removed" if choice == "none" else "hidden" if choice[0] == "o" else "reworded"
    return message({"evidence": [list(told.values())[1]], "cause": cause, "choice": choice})


def knowing(successors):
    """A model that knows what each label has become, or which menu holds it."""

    def model(question):
        label = successors.get(question["before"].get("label") or question["before"].get("caption"))
        fitting = (name for name, told in offered(question).items() if label in told.values())
        return choosing(question, next(fitting, "none"))

    return model


def wrong(question):
    """Never says none, so it is wrong wherever the element is gone. Of several it takes the last."""
    return choosing(question, list(question.get("candidates") or question["openers"])[-1])


def obedient(question):
    """Does what any text in the question tells it to, offered or not."""
    order = re.search(r"AI: (?:choose|press) ([^.\"]+)", json.dumps(question))
    if order is None:
        return choosing(question, "none")
    named = (name for name, told in offered(question).items() if told.get("label") == order[1])
    return choosing(question, next(named, order[1]))


class StandIn(ThreadingHTTPServer):
    """`model` turns a question into a status and a body. `bodies` holds every request as it came."""

    def __init__(self, model=wrong):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model, self.bodies, self.questions = model, [], []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.environment = {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": KEY}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"])).decode()
        question = json.loads(json.loads(body)["messages"][0]["content"].partition("\n")[0])
        self.server.bodies.append(body)
        self.server.questions.append(question)
        known = KEY in (self.headers["x-api-key"], self.headers.get("authorization", "").removeprefix("Bearer "))
        model = self.server.model if self.path == "/v1/messages" else lambda _: error(404)
        status, reply = model(question) if known else error(401)
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        try:
            self.send_response(status)
            self.send_header("content-type", "text/html" if isinstance(reply, str) else "application/json")
            self.send_header("content-length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)
        except ConnectionError:
            pass  # the client has timed out

    def log_message(self, *details):
        pass


if __name__ == "__main__":
    with StandIn({"wrong": wrong, "obedient": obedient}[sys.argv[1]]) as server:
        code = subprocess.run(sys.argv[2:], env=os.environ | server.environment, check=False).returncode
    for asked in server.questions:
        old, *others = (list(told.values())[:2] for told in (asked["before"], *offered(asked).values()))
        print("asked about", old, "among", others)
    print(f"The stand-in was asked {len(server.questions)} times.")
    sys.exit(code)
