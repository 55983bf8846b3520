"""Whether a healed action did what the recorded one did."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ..matching.vocabulary import tokens
from ..matching.wording import says_the_same
from ..matching.words import conflict, likeness
from ..page.redaction import DIGEST
from ..skills.behaviour import Behaviour, Request
from ..skills.retrieval import is_on
from ..skills.schema import Effect

_WORDS = {
    "navigation": "opened another page",
    "request": "sent a request",
    "dialog": "opened a dialog",
    "change": "changed the page",
    "error": "showed an error",
}
_PREFIX = re.compile(r"api|rest|v\d+|")
_TELEMETRY = re.compile(r"track|analytic|collect|event|metric|telemetr|\blogs?\b|beacon|ping|\brum\b|stats")


def difference(
    before: Behaviour | None, now: Behaviour, *, must_open_the_same: bool = False, final: bool = True
) -> str:
    """In words; nothing if there is none. Until it is `final`, a request that a timer sent may still come."""
    is_recorded = any(_is_same_address(old, new) for old in _own_requests(before) for new in now.requests or ())
    if now.requests and all(map(_is_incidental, now.requests)) and not (is_recorded or _only_incidental(before)):
        now = replace(now, effects=tuple(effect for effect in now.effects if effect != "request"))
    if before is None:
        return "it ended in an error" if "error" in now.effects else "" if now.effects else "it caused nothing at all"
    return (
        _other_requests(before, now, final)
        or _other_effects(before, now, final)
        or _elsewhere(before, now)
        or _other_state(before, now)
        or (_other_opening(before, now) if must_open_the_same else "")
    )


def in_words(effects: Collection[Effect]) -> str:
    return " and ".join(_WORDS[effect] for effect in effects) or "caused nothing"


def _is_incidental(request: Request) -> bool:
    """A page may count every click, and that shows nothing about the control."""
    return request.kind == "beacon" or bool(request.writes and _TELEMETRY.search(request.path))


def _own_requests(behaviour: Behaviour | None) -> list[Request]:
    return [one for one in (behaviour and behaviour.requests) or () if not _is_incidental(one)]


def _only_incidental(behaviour: Behaviour | None) -> bool:
    return behaviour is not None and "request" in behaviour.effects and not _own_requests(behaviour)


def _telling(requests: Sequence[Request]) -> list[Request]:
    """A beacon, or a call to another host, counts only where the action sent nothing else."""
    return [one for one in requests if one.kind != "beacon" and not one.foreign] or list(requests)


def _other_requests(before: Behaviour, now: Behaviour, final: bool) -> str:
    if before.requests is None or now.requests is None:
        return ""
    recorded = _telling(before.requests)
    for old in recorded:
        alike = [new for new in now.requests if _is_same_request(old, new)]
        if old.writes and not alike and (final or not old.late):
            others = [str(new) for new in _telling(now.requests) if not any(_is_same_request(o, new) for o in recorded)]
            now_sent = "it with other fields" if str(old) in others else others[0] if others else "no such request"
            return f"the original sent {old}, but this sent {now_sent}"
        if alike and min(new.status for new in alike) >= 400 > old.status:
            return f"{alike[0]} was answered {alike[0].status}, and the original was not"
    sent = Counter(
        new for new in now.requests if new.writes and new.method and new.kind != "beacon" and not new.foreign
    )
    for new in sent:
        same_route = [old for old in before.requests if _is_same_address(old, new)]
        # A command that was fetched, such as /logout, may rightly be posted now.
        is_a_command = new.method == "POST" and ":" not in new.path.rpartition("/")[2]
        times = sum(count for other, count in sent.items() if str(other) == str(new))
        if times > sum(old.writes or is_a_command for old in same_route) and not _TELEMETRY.search(new.path):
            return f"this sent {new}{' more often than' if same_route else ', unlike'} the original"
    return ""


def _is_same_request(old: Request, new: Request) -> bool:
    # A form can only post, so one that became a script may put or patch.
    methods = {old.method, new.method} - {""}
    same_method = len(methods) < 2 or ("form" in (old.kind, new.kind) and old.kind != new.kind and "GET" not in methods)
    return same_method and _is_same_address(old, new) and _has_same_fields(old.fields, new.fields)


def _has_same_fields(old: Sequence[str] | None, new: Sequence[str] | None) -> bool:
    """A form may gain and lose fields. The operation that it names must stay."""
    if old is None or new is None:
        return True
    before, after = ({"".join(tokens(field)) for field in side} for side in (old, new))
    same_operation = {field for field in old if "=" in field} <= set(new)
    return same_operation and 2 * len(before & after) >= min(len(before), max(len(after), 1))


def _is_same_address(old: Request, new: Request) -> bool:
    return (old.to_itself and new.to_itself) or _is_same_route(old.path, new.path)


def _is_same_route(old: str, new: str) -> bool:
    """Data in an address is not behaviour, and nor is the prefix that a whole API stands under."""
    before, after = ([part for part in path.split("/") if not _PREFIX.fullmatch(part)] for path in (old, new))
    if len(before) != len(after):
        short, long = sorted((before, after), key=len)
        return bool(short) and long[-len(short) :] == short and not short[0].startswith(":")
    for at, (one, other) in enumerate(zip(reversed(before), reversed(after), strict=True)):
        follows_a_plural = 0 < at < len(before) - 1 and before[-at - 2].endswith("s")
        is_data = (
            one == ":id"
            or (one == ":shown" and other != ":id" and other.startswith(":"))
            or follows_a_plural
            and one != ":shown"
        )
        if not (
            is_data
            or one == other
            or (other.startswith(":") and one != ":shown" and at > 0)
            or _is_respelled(one, other)
        ):
            return False
    return True


def _is_respelled(one: str, other: str) -> bool:
    return not one.startswith(":") and not other.startswith(":") and "".join(tokens(one)) == "".join(tokens(other))


def _other_effects(before: Behaviour, now: Behaviour, final: bool) -> str:
    if "error" in now.effects and "error" not in before.effects:
        return "it ended in an error, and the original did not"
    old, new = set(before.effects) - {"error"}, set(now.effects) - {"error"}
    if not final and before.requests and all(request.late for request in before.requests):
        return ""
    reaching = {"navigation", "request"}
    if before.requests and now.requests and any(request.writes for request in before.requests):
        # The same writes were sent. A page may show that in another way, or only once they are answered.
        is_waiting = any(request.kind == "script" and not request.status for request in now.requests)
        if is_waiting or new - {"request"}:
            return ""
    agrees = (
        not old
        or ("dialog" in old & new)
        or (
            bool(old & reaching) <= bool(new & reaching)
            and bool(old - {"request"}) <= bool(new - {"request"})
            and ("navigation" not in new or bool(old & reaching))
            # It used to ask first. To go ahead at once is something else.
            and not ("dialog" in old and not old & reaching and new & reaching)
        )
    )
    return "" if agrees else f"the original {in_words(before.effects)}, but this {in_words(now.effects)}"


def _elsewhere(before: Behaviour, now: Behaviour) -> str:
    """A redesign may change a page's address or its heading. Both at once make it another page."""
    if not (before.url and now.url) or is_on(before.url, now.url) or is_on(now.url, before.url):
        return ""
    old, new = (DIGEST.sub("", side.heading) for side in (before, now))
    if old and new and likeness(old, new) >= 0.7 and not conflict(old, new):
        return ""
    words = [set(side.url.split("/")) - {"", ":id"} for side in (before, now)]
    if not (old and new) and (words[0] <= words[1] or words[1] <= words[0]):
        return ""
    return f"the original led to {before.url}, but this led to {now.url}"


def _other_state(before: Behaviour, now: Behaviour) -> str:
    if before.switched and now.switched and before.switched != now.switched:
        return f"the original left the switch {before.switched}, but this left it {now.switched}"
    if (before.dialog, now.dialog) == ("closed", "stayed"):
        return "the original closed its dialog, but this did not"
    both_opened = "dialog" in before.effects and "dialog" in now.effects and before.opened and now.opened
    if both_opened and (reason := _is_another_dialog(before.opened, now.opened)):
        return f'it opened "{now.opened[0]}", not "{before.opened[0]}": {reason}'
    return ""


def _is_another_dialog(before: Sequence[str], now: Sequence[str]) -> str | None:
    shared = set(before) & set(now)
    return conflict(before[0], now[0]) if 2 * len(shared) < len(before) and before[0] not in now else None


def _other_opening(before: Behaviour, now: Behaviour) -> str:
    kept = sum(any(says_the_same(old, new) for new in now.opened) for old in before.opened)
    if 2 * kept >= len(before.opened) or kept >= 3:
        return ""
    return f'the original showed "{before.opened[0]}", but this did not'
