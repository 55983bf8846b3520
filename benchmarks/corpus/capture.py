"""Open each screen in both releases, and keep its snapshots."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import msgspec
from filelock import FileLock
from playwright.sync_api import Browser, Error, Route, sync_playwright
from playwright.sync_api import Page as Tab

from pytest_evoskill.page.scenes import route_of
from pytest_evoskill.page.snapshot import snapshot_expression
from scripts.browser import launch_args

from . import captured
from .application import CACHE, VERSIONS, Screen, load
from .captured import Captured, Damaged, Pair
from .releases import install, served

_DAMAGE = Path(__file__).with_name("damage.js").read_text("utf-8").partition("\n")[2]
_HOLD = "(found, [key, first, most]) => (((window.held ??= {})[key] = found.slice(first, most)).length)"
_STYLED = """() => {
  const selectors = (rules) => [...rules].map((r) => `${r.selectorText} ${selectors(r.cssRules ?? r.styleSheet?.cssRules ?? [])}`);
  return [...new Set([...document.styleSheets].flatMap((sheet) => {
    try { return selectors(sheet.cssRules).join().match(/(?<=\\.)[\\w-]+/g) ?? [] } catch { return [] } }))] }"""  # noqa: E501
_USE = """(element) => { if (!element.isConnected) return;
  if (!element.matches("input[type=text], input:not([type]), textarea")) return element.click?.();
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(element), "value").set.call(element, "42");
  for (const name of ["input", "change"]) element.dispatchEvent(new Event(name, { bubbles: true, composed: true })) }"""
_GROUPS = 4  # so that most of the page is whole when a target is gone
_OTHER_WORDS = {
    "click": {
        "en": ["Transfer", "Reassign", "Escalate", "Mark as spam", "Request access", "Compare", "Withdraw", "Pin"],
        "de": ["Übertragen", "Zuweisen", "Eskalieren", "Als Spam markieren", "Vergleichen", "Zurückziehen"],
        "ja": ["譲渡する", "割り当て", "迷惑メール報告", "比較", "取り下げ", "アクセス申請"],
    },
    "enter": {
        "en": ["Cost centre", "Referral code", "Fax", "Internal memo", "Discount"],
        "de": ["Kostenstelle", "Empfehlungscode", "Faxnummer", "Rabatt"],
        "ja": ["原価部門", "紹介コード", "ファックス", "割引率"],
    },
}


def _snapshot(tab: Tab, keys: list[str]) -> tuple[str, dict[str, list[int]]]:
    """The script's reply, and the indexes in it of the elements that are held under each key."""
    reply = tab.evaluate(f"(keys) => ({snapshot_expression()})(keys.flatMap((key) => held[key]))", keys)
    found = iter(msgspec.json.decode(reply)["targets"])
    counts = tab.evaluate("(keys) => keys.map((key) => held[key].length)", keys)
    return reply, {key: [next(found) for _ in range(count)] for key, count in zip(keys, counts, strict=True)}


def _hold(tab: Tab, screen: Screen, version: str) -> dict[str, str]:
    """Have the page hold its targets. For each key, what the target is used for."""
    uses = {}
    for number, target in enumerate(screen.targets):
        selector = getattr(target, version)
        for at in range(target.each):
            key, most = f"{number}.{at}", 10_000 if target.use == "list" else at + 1
            found = tab.locator(selector or "no-such-tag").evaluate_all(_HOLD, [key, at, most])
            also = target.also if version == "new" else ""
            tab.locator(also or "no-such-tag").evaluate_all(_HOLD, [f"{key} also", 0, 20])
            if selector and not found:
                print(f"  {screen.name}, {version}: {selector} finds no element {at + 1}")
            else:
                uses[key] = target.use
    return uses


def _damaged(tab: Tab, screen: Screen, keys: list[str], pairs: list[Pair]) -> Iterator[Damaged]:
    chance = Random(screen.name)
    for how, groups in (("removed", _GROUPS), ("swapped", _GROUPS // 2)):
        uses = _OTHER_WORDS if how == "swapped" else ("click", "enter", "read", "see")
        usable = [at for at, pair in enumerate(pairs) if pair.new and pair.use in uses]
        for group in filter(None, (usable[start::_GROUPS] for start in range(groups))):
            words = [chance.choice(_OTHER_WORDS[pairs[at].use][screen.language]) for at in group * (how == "swapped")]
            done = tab.evaluate(
                f"([keys, words]) => ({_DAMAGE})(keys.map((key) => [...held[key], ...held[key + ' also']]), words)",
                [[keys[at] for at in group], words or None],
            )
            yield Damaged(how, _snapshot(tab, [])[0], [at for at, was in zip(group, done, strict=True) if was])
            tab.evaluate("repair()")


def _effects(tab: Tab, keys: list[str]) -> list[set[str]]:
    """Use each target in turn. No request arrives. A page reports a handler with `console.log("did", …)`."""
    effects: list[set[str]] = []

    def note(route: Route) -> None:
        request = route.request
        if request.resource_type in ("document", "xhr", "fetch"):
            fields = sorted(set(re.findall(r'(?:^|&|name=")([\w.-]+)(?:=|")', request.post_data or "")))
            parts = urlsplit(request.url)
            effects[-1].add(f"{request.method} {route_of(parts.path)} {parts.query} {fields}")
        route.fulfill(status=204)

    effects.append(set())
    tab.context.route("**", note)
    tab.on("console", lambda line: effects[-1].add(line.text) if line.text.startswith("did ") else None)
    for key in keys:
        effects.append(set())
        with suppress(Error):
            tab.evaluate(f"(key) => ({_USE})(held[key][0])", key)
            tab.wait_for_timeout(30)
    tab.context.unroute_all(behavior="ignoreErrors")
    return effects[1:]


def _opened(browser: Browser, origin: str, screen: Screen, version: str) -> Tab:
    context = browser.new_context(base_url=origin, locale=screen.language, viewport={"width": 1280, "height": 900})
    context.route(lambda url: not url.startswith(origin), lambda route: route.abort())
    context.set_default_timeout(15_000)
    tab = context.new_page()
    screen.open(tab, version)
    tab.wait_for_function("document.getAnimations().every((a) => a.playState != 'running' || a.currentTime > 600)")
    return tab


def _screen(browser: Browser, origins: list[str], screen: Screen) -> Captured:
    tabs = [_opened(browser, origin, screen, version) for origin, version in zip(origins, VERSIONS, strict=True)]
    old_uses, new_uses = (_hold(tab, screen, version) for tab, version in zip(tabs, VERSIONS, strict=True))
    keys = [key for key in old_uses if key in new_uses]
    (old, before), (new, after) = (_snapshot(tab, keys + [f"{key} also" for key in keys]) for tab in tabs)
    pairs = [Pair(old_uses[key], before[key], after[key], after[f"{key} also"]) for key in keys]
    classes = set(re.findall(r"[\w-]+", old))
    styled = sorted(classes.intersection(tabs[1].evaluate(_STYLED)))
    damaged = list(_damaged(tabs[1], screen, keys, pairs))
    used = [at for at, pair in enumerate(pairs) if pair.new and pair.use in ("click", "enter")]
    old_effects, new_effects = (_effects(tab, [keys[at] for at in used]) for tab in tabs)
    for at, one, other in zip(used, old_effects, new_effects, strict=True):
        pairs[at].was_run = bool(one) and one == other and old_effects.count(one) == 1
    for tab in tabs:
        tab.context.close()
    return Captured(screen.name, screen.language, old, new, styled, pairs, damaged)


def capture(name: str, only: list[str]) -> None:
    """All the screens of one application, or only those that are named."""
    application = load(name)
    releases = [application.old, application.new]
    folders = [install(name, version, release) for version, release in zip(VERSIONS, releases, strict=True)]
    kept = {screen.screen: screen for screen in captured.read(name)} if only and captured.exists(name) else {}
    # One browser at a time, however many of these commands run.
    with FileLock(CACHE / "browser.lock"), ExitStack() as stack:
        origins = [stack.enter_context(served(*pair)) for pair in zip(folders, releases, strict=True)]
        browser = stack.enter_context(sync_playwright()).chromium.launch(**launch_args())
        for screen in application.screens:
            if screen.name in only or not only:
                try:
                    kept[screen.name] = _screen(browser, origins, screen)
                except Error as error:
                    print(f"  {screen.name} failed: {error.message[:400]}")
    captured.write(name, [kept[screen.name] for screen in application.screens if screen.name in kept])
