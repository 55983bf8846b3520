"""Open what format 1 stored. Its skills need no change; its recordings, alone or inside a case, do."""

from __future__ import annotations

from typing import Any


def upgrade_recording(old: dict[str, Any]) -> dict[str, Any]:
    """Tests shared it, so its key names no test. It knew the kinds of an action's effects, but not its requests."""
    shape, _, client, _ = old["key"].split("-")
    new = {**old, "key": ["", "", client, shape, old["key"]], "first_test": old["test"]}
    if old["purpose"] == "click":
        url, heading = old.get("lands") or ("", "")
        new["behaviour"] = {"effects": old.get("effects", []), "url": url, "heading": heading}
    return new


def upgrade_case(old: dict[str, Any]) -> dict[str, Any]:
    return {**old, "recording": upgrade_recording(old["recording"])} if old.get("recording") else old
