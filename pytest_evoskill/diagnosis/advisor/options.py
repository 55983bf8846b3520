"""How to reach the model, checked before the first test runs."""

from __future__ import annotations

import os
from collections.abc import Callable
from importlib.util import find_spec
from typing import Annotated

import msgspec


class SetupError(Exception):
    """The model cannot be asked. The message says what to do."""


class Options(msgspec.Struct, frozen=True):
    """Each field is the ini option `evoskill_llm_<field>`."""

    model: str = "claude-sonnet-5-6"
    base_url: Annotated[str, msgspec.Meta(pattern=r"^https?://\S+\Z")] = "https://api.anthropic.com"
    timeout: Annotated[float, msgspec.Meta(gt=0, le=600)] = 30.0
    budget: Annotated[int, msgspec.Meta(ge=0)] = 40


_EXPECTED = {
    "model": "the name of a model",
    "base_url": "an address that starts with http:// or https:// (its default is ANTHROPIC_BASE_URL)",
    "timeout": "a number of seconds, above 0 and at most 600",
    "budget": "a whole number of calls, 0 or more",
}


def read_options(getini: Callable[[str], str]) -> Options:
    given = {name: getini(f"evoskill_llm_{name}") for name in Options.__struct_fields__}
    given["base_url"] = given["base_url"] or os.environ.get("ANTHROPIC_BASE_URL", "")
    given = {name: value for name, value in given.items() if value}
    for name, value in given.items():
        try:
            msgspec.convert({name: value}, Options, strict=False)
        except msgspec.ValidationError:
            raise SetupError(f"evoskill_llm_{name} must be {_EXPECTED[name]}.") from None
    return msgspec.convert(given, Options, strict=False)


def read_key() -> str:
    """The SDK is only looked for: importing it takes most of a second, which a green run should not pay."""
    if find_spec("anthropic") is None:
        raise SetupError("Asking Claude needs the anthropic package. Run: pip install 'pytest-evoskill[claude]'")
    key = os.environ.get("ANTHROPIC_API_KEY", "").strip()
    if not key:
        raise SetupError("Asking Claude needs an API key. Set ANTHROPIC_API_KEY.")
    if not (key.isascii() and key.isprintable()):
        raise SetupError("ANTHROPIC_API_KEY holds characters that no API key has. Copy it again.")
    return key
