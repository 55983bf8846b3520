"""Ask through the Messages API, within a budget, and keep each request. After one failure nothing more is sent."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from ...page.elements import shorten
from ...skills.files import FORMAT, digest, write_atomically
from ...skills.folders import Folders
from .options import Options
from .questions import INSTRUCTIONS, Answer, Question, Reply, control_for, fault_in
from .spending import RECORDS, Spending

if TYPE_CHECKING:
    import anthropic

T = TypeVar("T", bound=msgspec.Struct)
_MOST_TOKENS = 4096  # a reply needs about 100; the rest is room for a model that thinks first
_INPUT_PARTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
_STATUS_HINTS = {
    401: "Check ANTHROPIC_API_KEY.",
    403: "Check what ANTHROPIC_API_KEY may use.",
    404: "Check evoskill_llm_model and evoskill_llm_base_url.",
    429: "The key has reached its rate limit.",
}


class Consulted(NamedTuple, Generic[T]):
    reply: T
    model: str
    record: str


class _Stop(Exception):
    """The model is of no more use in this run."""


class Claude:
    def __init__(self, options: Options, key: str, folders: Folders) -> None:
        self.options, self._key, self._folders = options, key, folders
        self.spending = Spending(options.model)
        self._answers: dict[bytes, Answer | None] = {}
        self._lock = threading.Lock()  # one question at a time, so that a refused key is sent once

    def ask(self, question: Question) -> Answer | None:
        """Tests that lose the same element on the same page share one answer, however they came there."""
        gist = msgspec.json.encode(replace(question, last_steps=[], past_cases=[]))
        with self._lock:
            if gist not in self._answers:
                self._answers[gist] = self._cross_examine(question)
            return self._answers[gist]

    def _cross_examine(self, question: Question) -> Answer | None:
        """A pick counts only from a model that can also say no to it. Opening a menu needs no such proof."""
        answer = self._put(question)
        if answer is None or answer.reply.choice not in question.candidates:
            return answer
        if (control := self._put(control_for(question))) is None:
            return None
        if control.reply.choice in question.candidates:
            self.spending.dropped += 1
            return None
        return answer

    def _put(self, question: Question) -> Answer | None:
        found = self.consult(INSTRUCTIONS, question, Reply, lambda reply: fault_in(reply, question))
        return Answer(*found) if found else None

    def consult(
        self, instructions: str, question: msgspec.Struct, kind: type[T], fault: Callable[[T], str]
    ) -> Consulted[T] | None:
        """A reply of this kind in which `fault` finds nothing. An unsound one is asked for once more."""
        if self.spending.stopped:
            return None
        texts = [msgspec.json.encode(question).decode()]
        try:
            for _ in range(2):
                text, model, record = self._exchange(self._request(instructions, texts, kind))
                try:
                    reply = msgspec.json.decode(text, type=kind)
                    wrong = fault(reply)
                except msgspec.MsgspecError:
                    wrong = "it is not a JSON object with exactly the parts asked for"
                if not wrong:
                    return Consulted(reply, model, record)
                texts.append(f"Your first reply could not be used: {wrong}. Reply once more.")
            self.spending.dropped += 1
        except _Stop as stop:
            self.spending.stopped = str(stop).replace(self._key, "(the key)")
        return None

    def _request(self, instructions: str, texts: list[str], kind: type[T]) -> dict[str, Any]:
        import anthropic

        parts = msgspec.json.schema_components([kind])[1]
        schema = parts.pop(kind.__name__) | ({"$defs": parts} if parts else {})
        for field in schema["properties"].values():
            field.setdefault("type", "string")  # msgspec gives a choice of words no type, and the SDK wants one
        return {
            "model": self.options.model,
            "max_tokens": _MOST_TOKENS,
            "system": instructions,
            "messages": [{"role": "user", "content": "\n\n".join(texts)}],
            "output_config": {"format": {"type": "json_schema", "schema": anthropic.transform_schema(schema)}},
        }

    def _exchange(self, request: dict[str, Any]) -> tuple[str, str, str]:
        """The reply's text, the model that gave it, and the file that keeps both."""
        if self.spending.calls >= self.options.budget:
            raise _Stop(f"Its budget, evoskill_llm_budget = {self.options.budget}, is spent.")
        record = f"{RECORDS}{digest(request)}.json"
        self._keep(record, request, None)  # first, so that nothing is sent that the user cannot look up
        self.spending.calls += 1
        message = self._send(request)
        self.spending.input_tokens += sum(getattr(message.usage, part, 0) or 0 for part in _INPUT_PARTS)
        self.spending.output_tokens += getattr(message.usage, "output_tokens", 0) or 0
        text = "".join(block.text for block in message.content if block.type == "text")
        self._keep(record, request, {"model": message.model, "stop_reason": message.stop_reason, "text": text})
        if message.stop_reason == "refusal":
            raise _Stop("It declined to answer.")
        if message.stop_reason != "end_turn":
            raise _Stop(f"Its reply was cut off ({message.stop_reason}).")
        return text, shorten(message.model or self.options.model, 80), record

    def _send(self, request: dict[str, Any]) -> anthropic.types.Message:
        import anthropic

        try:
            message = self._client.messages.create(**request)
        except anthropic.APITimeoutError:
            raise _Stop(f"No reply came within {self.options.timeout:g} s (evoskill_llm_timeout).") from None
        except anthropic.APIStatusError as error:
            said = error.body.get("error") if isinstance(error.body, dict) else None
            detail = str(said.get("message", "")).replace(self._key, "(the key)") if isinstance(said, dict) else ""
            status = f"{error.status_code} ({shorten(detail, 200)})" if detail else error.status_code
            raise _Stop(f"The API answered {status}. {_STATUS_HINTS.get(error.status_code, '')}".strip()) from None
        except anthropic.APIConnectionError:
            raise _Stop("The API could not be reached. Check the network and evoskill_llm_base_url.") from None
        except (anthropic.AnthropicError, ValueError):
            message = None
        if not isinstance(message, anthropic.types.Message) or not isinstance(message.content, list):
            raise _Stop("What came back is no reply of the Messages API. Check evoskill_llm_base_url.")
        return message

    @cached_property
    def _client(self) -> anthropic.Anthropic:
        import anthropic

        # The SDK's own retries would be calls that the budget does not see.
        options = self.options
        return anthropic.Anthropic(api_key=self._key, base_url=options.base_url, timeout=options.timeout, max_retries=0)

    def _keep(self, record: str, request: dict[str, Any], reply: dict[str, Any] | None) -> None:
        content = msgspec.json.encode({"format": FORMAT, "request": request, "reply": reply})
        try:
            self._folders.prepare_local()
            write_atomically(self._folders.root / record, msgspec.json.format(content) + b"\n")
        except OSError as error:
            raise _Stop(f"What is sent to it could not be kept: {error}.") from None
