"""Measure a model on labels that only language can judge: ANTHROPIC_API_KEY=... python benchmarks/llm.py

Each case is a small page before and after a change, drawn in a browser. In half of them the element was reworded;
in the others another feature took its place. The cases are model-written and model-labelled.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from pytest_evoskill.deciding.step import Memory, Step, View
from pytest_evoskill.diagnosis.advisor.claude import Claude
from pytest_evoskill.diagnosis.advisor.options import SetupError, read_key, read_options
from pytest_evoskill.healing.proposing.advice import offer_for
from pytest_evoskill.healing.proposing.choosing import choose
from pytest_evoskill.matching.context import remember
from pytest_evoskill.page.elements import Page
from pytest_evoskill.page.locators import parse
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.scenes import scene_of
from pytest_evoskill.page.snapshot import read_snapshot, snapshot_expression
from pytest_evoskill.skills.baseline import Key, Recording
from pytest_evoskill.skills.folders import Folders

sys.path.insert(0, str(Path(__file__).parents[1]))
from scripts.browser import launch_args

# By what the test does: the page, with the element as <... is>, and for each case its heading, its old label, a
# rewording, and the label of another feature.
PAGES = {
    "enter": "<form><p><label>Reference <input></label><p><label>{} <input is></label><p><label>Notes <input></label>",
    "click": "<button>Copy link</button> <button is>{}</button> <button>Help</button>",
    "read": "<p><b>Period</b> <span>May</span><p><b>{}</b> <span is>1,204</span><p><b>Owner</b> <span>Ops</span>",
}
CASES = {
    "enter": [
        ("Load test", "Spawn rate", "Ramp up", "Run time"),
        ("Job posting", "Salary", "Annual compensation", "Weekly hours"),
        ("Profile", "Nickname", "Alias", "Pronouns"),
        ("Shipment", "Carrier", "Courier", "Warehouse"),
        ("Task", "Due date", "Deadline", "Estimate"),
        ("Ticket", "Assignee", "Handled by", "Reporter"),
        ("Insurance policy", "Excess", "Deductible", "Premium"),
        ("Event", "Venue", "Where", "Speaker"),
    ],
    "click": [
        ("Message", "Snooze", "Remind me", "Translate"),
        ("Photo", "Crop", "Trim edges", "Rotate"),
        ("Article", "Bookmark", "Reading list", "Listen"),
        ("Editor", "Full screen", "Maximise", "Word count"),
        ("Route", "Directions", "Navigate", "Traffic"),
        ("Playlist", "Shuffle", "Random order", "Lyrics"),
        ("Document", "Spelling", "Proofread", "Outline"),
        ("Meeting", "RSVP", "Respond", "Agenda"),
    ],
    "read": [
        ("Accounts", "Turnover", "Revenue", "Profit"),
        ("Service", "Latency", "Response time", "Throughput"),
        ("Company", "Headcount", "Workforce", "Vacancies"),
        ("Product", "In stock", "Units available", "Reviews"),
        ("Newsletter", "Subscribers", "Audience size", "Bounces"),
        ("Loan", "Outstanding", "Balance owed", "Interest"),
        ("Van", "Mileage", "Odometer", "Payload"),
        ("Parcel", "Weight", "Mass", "Volume"),
    ],
}
ENDINGS = ("matcher picked it", "not asked", "model picked it", "model said none", "no sound answer")


def drawn() -> Iterator[tuple[str, bool, tuple[Step, Memory, View]]]:
    """Each case's name, whether the element is still there, and the step with its memory and the changed page."""
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(**launch_args()).new_page()

        def snapshot(purpose: str, heading: str, label: str) -> tuple[Page, int]:
            tab.set_content(f"<h1>{heading}</h1>{PAGES[purpose].format(label)}")
            page, (index,) = read_snapshot(tab.locator("[is]").evaluate_all(snapshot_expression()), Redactor())
            page.elements[index].attrs.pop("is", None)
            return page, index

        for purpose, cases in CASES.items():
            for heading, old, reworded, other in cases:
                page, index = snapshot(purpose, heading, old)
                recording = Recording(
                    key=Key("", "", "", "", ""),
                    locator='locator("#lost")',
                    scene=scene_of(page),
                    purpose=purpose,
                    sighting=remember(page, index),
                )
                step, memory = Step(parse(recording.locator), purpose), Memory(recording)
                for new in (reworded, other):
                    yield f"{old} to {new}", new == reworded, (step, memory, View(snapshot(purpose, heading, new)[0]))


def ending(claude: Claude, step: Step, memory: Memory, view: View) -> str:
    if choose(step, memory, view).targets:
        return "matcher picked it"
    if (offer := offer_for(step, memory, view, may_open=lambda _: False)) is None:
        return "not asked"
    if (answer := claude.ask(offer.question)) is None:
        return "no sound answer"
    return "model picked it" if answer.reply.choice in offer.indexes else "model said none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("model", "base-url", "timeout"):
        parser.add_argument(f"--{option}", default="", help=f"as evoskill_llm_{option.replace('-', '_')}")
    parser.add_argument("--budget", default="192", help="the most calls; the default allows every retry")
    given = vars(parser.parse_args())
    try:
        options = read_options(lambda name: given[name.removeprefix("evoskill_llm_")])
        claude = Claude(options, read_key(), Folders(Path.cwd()))
    except SetupError as error:
        parser.error(str(error))
    tally: Counter[tuple[str, bool]] = Counter()
    for name, same, situation in list(drawn()):
        end = ending(claude, *situation)
        if claude.spending.stopped:
            print(f"Stopped before the end. {claude.spending.stopped}")
            break
        tally[end, same] += 1
        if end.endswith("picked it") != same:
            print(f"{'missed' if same else 'WRONG':7}{name}: {end}")
    print(f"\n{'':20}{'reworded':>10}{'replaced':>10}")
    for end in ENDINGS:
        print(f"{end:20}{tally[end, True]:10}{tally[end, False]:10}")
    print(f"\nA pick is a heal under 'reworded', and a mistake under 'replaced'.\n{claude.spending}")
    sys.exit(bool(claude.spending.stopped))


if __name__ == "__main__":
    main()
