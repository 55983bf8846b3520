"""Under xdist only the controller talks to the model, and workers send it their questions over a channel.

So one budget holds for all of them, and a remote worker needs no key, no SDK and no shared disk.
"""

from __future__ import annotations

import threading
from contextlib import closing, suppress
from typing import Any

import msgspec

from .questions import Advisor, Answer, Question


def serve(advisor: Advisor, channel: Any) -> None:
    """Answer one worker until it goes."""

    def answer() -> None:
        with closing(channel), suppress(EOFError, OSError):
            for data in channel:
                channel.send(msgspec.json.encode(advisor.ask(msgspec.json.decode(data, type=Question))))

    threading.Thread(target=answer, name="evoskill-advisor", daemon=True).start()


class Relay:
    """The worker's end."""

    def __init__(self, channel: Any) -> None:
        self._channel = channel
        self._lock = threading.Lock()
        self._owed = 0

    def ask(self, question: Question) -> Answer | None:
        with self._lock, suppress(EOFError, OSError):
            self._channel.send(msgspec.json.encode(question))
            self._owed += 1
            # A test that was timed out while it waited has left its answer in the channel.
            while self._owed:
                data = self._channel.receive()
                self._owed -= 1
            answer: Answer | None = msgspec.json.decode(data, type=Answer | None)
            return answer
        return None
