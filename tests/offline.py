"""The real loop and store on pages that stand still: a browser takes each snapshot once, and no run needs it again."""

import asyncio
import json
from dataclasses import dataclass, field

from pytest_evoskill.evolution.child_run import Orders, Reply
from pytest_evoskill.evolution.trial import set_aside
from pytest_evoskill.healing import loop
from pytest_evoskill.healing.browser import Call, Presence
from pytest_evoskill.healing.context import begin
from pytest_evoskill.healing.journal import Healed, Journal
from pytest_evoskill.healing.keeping.ledger import store
from pytest_evoskill.healing.keeping.results import result_of
from pytest_evoskill.healing.project import POLICIES, Project
from pytest_evoskill.page.locators import parse
from pytest_evoskill.page.query import try_find
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.snapshot import read_snapshot, snapshot_expression

# `data-is` says what an element really is. It is taken off before the page is looked at.
TAKE = f"""() => {{
  const marked = [...document.querySelectorAll("[data-is]")], names = marked.map(element => element.dataset.is);
  marked.forEach(element => element.removeAttribute("data-is"));
  return [names, ({snapshot_expression()})(marked)];
}}"""


class Still:
    """One page in one release."""

    def __init__(self, tab, route, html):
        tab.set_content(html)
        names, reply = tab.evaluate(TAKE)
        self.url = f"http://localhost{route}"
        self.reply = json.dumps({**json.loads(reply), "url": self.url})
        self.page, indexes = read_snapshot(self.reply, Redactor())
        self.marked = dict(zip(names, indexes, strict=True))


@dataclass(frozen=True)
class Step:
    """A test of one step. It passes if the step reaches the element that is marked with its name."""

    name: str
    route: str
    locator: str
    purpose: str = "click"

    @property
    def test(self):
        return f"test_ui.py::test_{self.name}"


class StillBrowser:
    def __init__(self, still, locator, name):
        self._still, self._locator, self.name = still, locator, name

    def whereabouts(self):
        return None

    async def present(self, locator, witnesses, *, hurry):
        found = try_find(self._still.page, locator)
        return Presence(len(found), self._still.url, self._still.page.width, lambda _: True)

    async def evaluate(self, locator, function, argument):
        found = try_find(self._still.page, locator) if locator else []
        shown = any(self._still.page.elements[index].visible for index in found)
        reply = {"document": "", "version": "1", "loaded": True, "count": len(found), "visible": shown, "found": found}
        reply |= {"disabled": False, "covered": False, "root": None, "cover": -1, "styled": [], "moved": False}
        reply["caused"] = {"effects": ["change"]}
        return f'{json.dumps(reply)[:-1]}, "page": {self._still.reply if argument["op"] == "look" else "null"}}}'

    async def perform(self, locator, option, seconds):
        found = try_find(self._still.page, locator or self._locator)
        if len(found) != 1:
            raise LookupError("ambiguous" if found else "missing")
        return found[0]

    def problem(self, error):
        return error.args[0]

    async def pause(self, seconds):
        pass

    async def has_alert(self):
        return False

    async def console_errors(self):
        return []


@dataclass
class Outcome:
    ends: dict = field(default_factory=dict)  # by step: as written, healed, red or wrong
    used: dict = field(default_factory=dict)  # by step: the ids of skills

    def named(self, end):
        return [name for name, how in self.ends.items() if how == end]


def run(folders, mode, steps, stills, *, aside=(), browser="chromium"):
    """One run of the suite, stored as pytest would store it."""
    project, outcome = Project(folders, POLICIES[mode]), Outcome()
    set_aside(project, aside)

    async def one(step):
        journal, still, locator = Journal(project, step.test, Redactor()), stills[step.route], parse(step.locator)
        call = Call(locator, step.purpose, step.purpose, 1.0, [], spent=1.0, is_strict=True, needs_visible=True)
        try:
            hit = await loop.run(begin(journal, call, StillBrowser(still, locator, browser)))
            right = step.name in still.marked and still.page.contains(still.marked[step.name], hit)
            end = "wrong" if not right else "healed" if journal.all(Healed) else "as written"
        except LookupError:
            end = "red"
        result = result_of(journal, end in ("healed", "as written"), 0)
        assert not result.warnings, result.warnings
        project.learn(result)
        outcome.ends[step.name], outcome.used[step.name] = (
            end,
            [f.skill for f in result.findings if f.outcome in ("healed", "reused")],
        )
        return result

    # Playwright's sync API keeps a loop running in this thread, and nothing here ever waits.
    store(folders, mode, [_finish(one(step)) for step in steps], [])
    return outcome


def _finish(coroutine):
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    raise asyncio.InvalidStateError("a still page has nothing to wait for")


def in_place_of_pytest(steps, stills):
    """A stand-in for `run_pytest`, for `verify`."""

    def run_pytest(folders, orders: Orders, ours, theirs):
        chosen = [step for step in steps if step.test in orders.tests]
        ends = run(folders, "replay", chosen, stills, aside=orders.set_aside).ends
        return Reply(outcomes={s.test: "failed" if ends[s.name] in ("red", "wrong") else "passed" for s in chosen})

    return run_pytest
