"""Playwright's private message seam, in each of its four shapes. Nothing else here depends on the release.

1.45-1.52  _connection.Connection._send_message_to_server(obj, method, params, no_reply); timeout only if explicit
1.53-1.61  the same, with the timeout always in params
1.62-1.64  the same, with a timeout argument before no_reply
1.65-      connection.Connection.send_message_to_server(obj, method, params, options), returning a future
"""

from __future__ import annotations

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

import msgspec

__tracebackhide__ = True

_SHAPES = {
    ("object", "method", "params", "no_reply"): "in params",
    ("object", "method", "params", "timeout", "no_reply"): "as argument",
    ("object", "method", "params", "options"): "in options",
}
_INTERNAL_ZONE: dict[str, Any] = {"apiName": "", "frames": [], "title": None}


class UnknownRelease(Exception):
    pass


class Message(msgspec.Struct):
    """One call on its way to the driver. `rest` is whatever follows params in this release."""

    connection: Any
    receiver: Any
    method: str
    params: dict[str, Any]
    rest: tuple[Any, ...]


class Seam:
    def __init__(self) -> None:
        for prefix in ("", "_"):
            try:
                self.owner = import_module(f"playwright._impl.{prefix}connection").Connection
                self.locators = import_module(f"playwright._impl.{prefix}locator")
                self.name = f"{prefix}send_message_to_server"
                self.original = getattr(self.owner, self.name)
                self._shape = _SHAPES[tuple(inspect.signature(self.original).parameters)[1:]]
                self.locators.Locator, self.locators.test_id_attribute_name  # noqa: B018
                return
            except (ImportError, AttributeError, KeyError):
                continue
        raise UnknownRelease

    def hook(self, handle: Callable[[Message], Awaitable[Any] | None]) -> Callable[..., Any]:
        """A replacement for the method. `handle` returns None to let a message go as it is."""

        def send(connection: Any, receiver: Any, method: str, params: Any, *rest: Any, **named: Any) -> Any:
            if method in ("accept", "dismiss"):
                receiver._evoskill_answered = True
            # An error of one of the test's listeners is raised by its next call, in place of sending it.
            work = (
                None
                if named or connection._error
                else handle(Message(connection, receiver, method, params or {}, rest))
            )
            if work is None:
                return self.original(connection, receiver, method, params, *rest, **named)
            task: asyncio.Task[Any] = connection._loop.create_task(work)
            return task if self._shape == "in options" else _Callback(task)

        return send

    def timeout(self, message: Message) -> float:
        """In milliseconds; 0 is none."""
        if self._shape == "in options":
            return float(message.rest[0].get("timeout") or 0)
        if self._shape == "as argument":
            return float(message.rest[0] or 0)
        explicit = message.params.get("timeout")
        return float(message.receiver._page._timeout_settings.timeout() if explicit is None else explicit)

    def has_open_dialog(self, message: Message, page: Any) -> bool:
        """One that a listener of the test has been told of, and that nobody has answered."""
        dialogs = (one for one in list(message.connection._objects.values()) if one._type == "Dialog")
        return any(one.page is page and "_evoskill_answered" not in vars(one) for one in dialogs)

    def frames(self, message: Message) -> list[tuple[str, int]]:
        zone = message.rest[0] if self._shape == "in options" else message.connection._api_zone.get() or {}
        return [(frame["file"], frame["line"]) for frame in zone.get("frames") or ()]

    async def resend(self, message: Message, params: dict[str, Any], timeout: float | None = None) -> Any:
        """The user's own call, perhaps with other params or less time."""
        rest = message.rest
        if timeout is not None:
            params, rest = self._timed(params, timeout, rest)
        if self._shape == "in options":
            options, message.rest = rest[0], ({**message.rest[0], "call_id": None},)  # an id is used once
            rest = (options,)
        return await self._deliver(message, message.method, params, rest)

    async def ask(
        self, message: Message, method: str, params: dict[str, Any], timeout: float = 0, to: Any = None
    ) -> Any:
        """A call of our own, which stays out of traces."""
        rest: tuple[Any, ...] = ({"internal": True},) if self._shape == "in options" else ()
        if timeout or self._shape != "in params" or method == "waitForSelector":
            params, rest = self._timed(params, timeout, rest)
        if self._shape == "in options":
            return await self._deliver(message, method, params, rest, to)
        token = message.connection._api_zone.set(_INTERNAL_ZONE)
        try:
            return await self._deliver(message, method, params, rest, to)
        finally:
            message.connection._api_zone.reset(token)

    def _timed(
        self, params: dict[str, Any], timeout: float, rest: tuple[Any, ...]
    ) -> tuple[dict[str, Any], tuple[Any, ...]]:
        if self._shape == "in options":
            return params, ({**rest[0], "timeout": timeout},)
        return (
            (params, (timeout, *rest[1:])) if self._shape == "as argument" else ({**params, "timeout": timeout}, rest)
        )

    async def _deliver(self, message: Message, method: str, params: Any, rest: tuple[Any, ...], to: Any = None) -> Any:
        receiver = to or message.receiver
        # One that has come since the test's call began is for the call after it.
        error, message.connection._error = message.connection._error, None
        try:
            sent = self.original(message.connection, receiver, method, params, *rest)
        finally:
            message.connection._error = error
        if self._shape == "in options":
            return await sent
        try:
            return await sent.future
        except asyncio.CancelledError:
            if self._shape == "as argument":
                abort = {
                    "guid": receiver._guid,
                    "method": "__abort__",
                    "params": {"id": sent.id, "reason": "cancelled"},
                }
                message.connection._transport.send(abort)
            # The reply is still to come, and some releases trip over a cancelled future when they stop.
            sent.future = message.connection._loop.create_future()
            sent.future.add_done_callback(lambda reply: reply.cancelled() or reply.exception())
            raise


class _Callback:
    """What releases up to 1.64 expect back. Cancelling the user's task must stop ours, or the action still happens."""

    @property
    def id(self) -> int:
        """Read only by 1.62 to 1.64, to abort the call."""
        self.future.cancel()
        return -1

    def __init__(self, task: asyncio.Task[Any]) -> None:
        self.future = task
        if outer := asyncio.current_task():

            def stop(_: object) -> None:
                task.cancel()

            outer.add_done_callback(stop)
            task.add_done_callback(lambda _: outer.remove_done_callback(stop))
