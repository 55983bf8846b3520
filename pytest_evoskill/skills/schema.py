"""A skill: one verified repair, as a reviewer reads it. docs/skills.md describes each field."""

from __future__ import annotations

from typing import Annotated, Literal

import msgspec

from ..page.locators import parse
from ..page.scenes import Device

Cause = Literal[
    "renamed",
    "reworded",
    "restructured",
    "ambiguous",
    "wrong-element",
    "hidden",
    "obstructed",
    "not-ready",
    "option-changed",
    "reordered",
    "removed",
    "behaviour-changed",
    "environment",
]
Status = Literal["candidate", "promoted", "probation", "retired", "rejected"]
Scope = Literal["scene", "domain", "general"]
Effect = Literal["navigation", "request", "dialog", "change", "error"]
SkillId = Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9][a-z0-9-]*\Z", max_length=80)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]

ANYWHERE = "*"


class _Part(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Trigger(_Part, kw_only=True):
    route: str  # ANYWHERE for a domain or general skill
    locator: str = ""  # may have {holes}; in a domain skill it matches any run of links in a chain
    element: str = ""  # what the locator used to find
    device: Device = "desktop"
    title: str = ""
    landmarks: list[str] = []
    words: list[str] = []  # general skills: the page, or the layer in the way, says one of these


class SkillStep(_Part, kw_only=True):
    """reveal and dismiss click `locator`, hover points at it, wait waits until it has gone (with no locator: until
    the target is ready), scroll pages down until the target is there, refind finds a stale element again, option
    chooses `value` in place of `was`, label clicks `locator` in place of the box it covers, and use is the new locator.
    """

    do: Literal["reveal", "hover", "scroll", "dismiss", "wait", "refind", "option", "label", "use"]
    locator: str = ""
    fallbacks: list[str] = []
    was: str = ""
    value: str = ""
    prefer: list[str] = []  # general skills: the labels to press, best first


class Constraints(_Part, kw_only=True):
    """What the new locator must find for the skill to be used."""

    role: str = ""  # a rule may allow several, as "button|link"
    label: str = ""
    record: str = ""
    never: list[str] = []  # general skills: words that forbid it


class Reflection(_Part, kw_only=True):
    cause: Cause
    evidence: Annotated[list[str], msgspec.Meta(min_length=1)]
    repair: Annotated[str, msgspec.Meta(min_length=1)]
    confidence: Share = 0.0
    model: str = ""  # the language model that proposed it, if one did


class Skill(_Part, kw_only=True):
    format: int
    id: SkillId
    version: Annotated[int, msgspec.Meta(ge=1)]
    parents: list[SkillId] = []
    status: Status
    score: Share  # as of the last change of status; the running score is in .evoskill/
    retired_from: Status | None = None  # the status that `rollback` gives back
    scope: Scope
    intent: str
    trigger: Trigger
    steps: Annotated[list[SkillStep], msgspec.Meta(min_length=1)]
    constraints: Constraints = msgspec.field(default_factory=Constraints)
    post_checks: list[Effect] = []
    reflection: Reflection
    avoid: list[str] = []  # elements not to pick, as Element.markup() gives them
    tests: list[str] = []

    @property
    def new_locator(self) -> str:
        """The locator that the repair ends on."""
        return next((step.locator for step in self.steps if step.do in ("use", "label")), self.trigger.locator)

    def mistake(self) -> tuple[str, str] | None:
        """The field and the problem, for what the types alone cannot say."""
        locators = [("trigger.locator", self.trigger.locator, self.scope != "general")]
        for at, step in enumerate(self.steps):
            needed = self.scope != "general" and step.do in ("reveal", "hover", "dismiss", "label", "use")
            locators.append((f"steps[{at}].locator", step.locator, needed))
            locators += [(f"steps[{at}].fallbacks[{n}]", code, True) for n, code in enumerate(step.fallbacks)]
        for field, code, needed in locators:
            try:
                if code or needed:
                    parse(code)
            except ValueError as error:
                return field, str(error)
        return None
