"""pytest's entry point. It declares the options, and imports the rest only when a mode is on."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

import pytest

MODES = ("off", "heal", "strict", "auto")
_CI_VARIABLES = (
    "CI",
    "GITHUB_ACTIONS",
    "GITLAB_CI",
    "TF_BUILD",
    "JENKINS_URL",
    "BUILDKITE",
    "CIRCLECI",
    "TEAMCITY_VERSION",
)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("evoskill", "self-healing UI tests")
    group.addoption(
        "--evoskill", action="store_true", help="record elements, heal broken locators, write healing_rules/"
    )
    group.addoption(
        "--evoskill-strict", action="store_true", help="use promoted skills only, and write nothing tracked"
    )
    group.addoption(
        "--evoskill-replay",
        action="store_true",
        help="use stored skills only and count the run, as `evoskill verify` does",
    )
    group.addoption("--evoskill-llm", action="store_true", help="heal, and ask Claude where the matcher is unsure")
    parser.addini("evoskill_llm_model", "the model that --evoskill-llm asks")
    parser.addini("evoskill_llm_base_url", "where it is asked; by default ANTHROPIC_BASE_URL, or else Anthropic's API")
    parser.addini("evoskill_llm_timeout", "seconds to wait for one reply")
    parser.addini("evoskill_llm_budget", "the most calls in one run, over all workers")
    parser.addini("evoskill_mode", "off, heal, strict, or auto: strict in CI and else heal", default="off")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "no_heal: pytest-evoskill neither records nor heals this test")
    mode, reason = _mode(config)
    named_rules = _named_rules(config)
    if mode != "off" or named_rules:
        sys.meta_path.insert(0, _OwnModules)
        config.add_cleanup(lambda: sys.meta_path.remove(_OwnModules))
    if mode != "off":
        from .running.hooks import start

        start(config, mode, reason)
    for rules in named_rules:
        from .evolution.regression import RegressionSkills

        config.pluginmanager.register(RegressionSkills(rules))


class _OwnModules:
    """pytest would rewrite the asserts in a plugin's whole package, which takes a second in each new environment."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, path) if name.startswith(f"{__package__}.") else None


def _named_rules(config: pytest.Config) -> set[Path]:
    """Each `healing_rules` folder that the arguments name, or name something in."""
    start = config.invocation_params.dir
    paths = (Path(os.path.normpath(start / str(arg).partition("::")[0])) for arg in config.args)
    return {folder for path in paths for folder in (path, *path.parents) if folder.name == "healing_rules"}


def _mode(config: pytest.Config) -> tuple[str, str]:
    """The mode, and what chose it."""
    configured = config.getini("evoskill_mode")
    if configured not in MODES:
        raise pytest.UsageError(f"evoskill_mode is {configured!r}. Choose one of: {', '.join(MODES)}.")
    for mode, flag in (("replay", "--evoskill-replay"), ("strict", "--evoskill-strict"), ("heal", "--evoskill")):
        if config.getoption(flag):
            return mode, flag
    if configured == "off" and config.getoption("--evoskill-llm"):
        return "heal", "--evoskill-llm"
    if configured != "auto":
        return configured, "evoskill_mode"
    for name in _CI_VARIABLES:
        in_pycharm = name == "TEAMCITY_VERSION" and "PYCHARM_HOSTED" in os.environ
        if os.environ.get(name, "").lower() not in ("", "0", "false") and not in_pycharm:
            return "strict", f"evoskill_mode is auto, and {name} is set"
    return "heal", "evoskill_mode is auto, and this is not CI"
