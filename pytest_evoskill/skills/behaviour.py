"""What one action did. It holds the names of things, and never a value."""

from __future__ import annotations

from typing import Literal

import msgspec

from .schema import Effect


class Request(msgspec.Struct, omit_defaults=True, frozen=True):
    method: str  # empty where the page hid it
    path: str  # a route, with `:id` for data and `:shown` for the number of the record on the page
    kind: Literal["script", "form", "link", "beacon"] = "script"
    fields: tuple[str, ...] | None = ()  # None where they could not be read
    status: int = 0  # 0 while it is in flight; stored by its class, as 200, 400 or 500
    foreign: bool = False  # to another host
    to_itself: bool = False  # to the address of the page that sent it
    late: bool = False  # sent by a timer or after a reply, not by the event itself

    @property
    def writes(self) -> bool:
        return self.method not in ("GET", "HEAD", "OPTIONS")

    def __str__(self) -> str:
        operations = (field for field in self.fields or () if "=" in field)
        return " ".join(filter(None, (self.method, self.path, *operations)))


class Behaviour(msgspec.Struct, omit_defaults=True, frozen=True):
    effects: tuple[Effect, ...] = ()
    requests: tuple[Request, ...] | None = None  # None where they could not be seen
    url: str = ""  # after a navigation, the route that it led to
    heading: str = ""  # and that page's heading
    opened: tuple[str, ...] = ()  # labels in what it showed
    switched: str = ""  # the state that a switch was left in
    dialog: Literal["", "closed", "stayed"] = ""  # what became of a dialog that was open
