"""The numbers that a team may change, in an optional `healing_rules/settings.toml`."""

from __future__ import annotations

from typing import Annotated

import msgspec

from .files import StoreError
from .folders import Folders
from .schema import Share

Count = Annotated[int, msgspec.Meta(ge=1)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    most_heals: Count | None = None  # new heals on one page in one test
    score_memory: Share = 0.6  # score = this x old + (1 - this) x outcome
    passes_to_promote: Count = 3
    failures_to_probation: Count = 2
    retire_under: Share = 0.3
    specialise_under_rescue: Share = 0.6
    generalise_over_rescue: Share = 0.95
    generalise_under_coverage: Share = 0.2
    merge_over_overlap: Share = 0.8
    locators_for_a_rule: Count = 3  # fewer may be alike by chance
    rescue_weight: Share = 0.5  # the four terms of fitness
    coverage_weight: Share = 0.2
    false_trigger_weight: Share = 0.2
    added_time_weight: Share = 0.1


def read_settings(folders: Folders) -> Settings:
    path = folders.rules / "settings.toml"
    try:
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=Settings) if path.exists() else Settings()
    except (OSError, UnicodeError, msgspec.MsgspecError) as error:
        raise StoreError(f"{path}: {error}") from None
