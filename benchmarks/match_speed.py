"""Time `remember` and `match` on tables of growing size: python benchmarks/match_speed.py

Each row has the same buttons, so the target has a twin in every row. Every timing is on a page not seen before.
"""

from __future__ import annotations

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
from playwright.sync_api import sync_playwright

from pytest_evoskill.matching.context import remember
from pytest_evoskill.matching.matcher import match
from pytest_evoskill.page.elements import Page
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.snapshot import read_snapshot, snapshot_expression

sys.path.insert(0, str(Path(__file__).parents[1]))
from scripts.browser import launch_args

PER_ROW = 10
REPEATS = 7


def table(rows: int, style: str) -> str:
    body = "".join(
        f'<tr class="{style}-row"><td><a href="/parts/{n}">Part {1000 + n}</a></td><td>Shelf {n % 37}</td>'
        f'<td>{n * 7 % 900}.50</td><td><button id="{style}-{n}" class="{style}"><i class="icon-edit"></i>Edit</button>'
        f'<button class="{style}"><span>Order</span></button></td></tr>'
        for n in range(rows)
    )
    return f"<h1>Parts</h1><table><tr><th>Part<th>Place<th>Price<th>Actions</tr>{body}</table>"


def milliseconds(job: Callable[[Page], object], page: Page) -> float:
    """The median processor time, which other programs on the machine disturb less than the clock."""
    times = []
    for _ in range(REPEATS):
        fresh = Page(page.elements, page.parents)
        started = time.process_time()
        job(fresh)
        times.append(1000 * (time.process_time() - started))
    return statistics.median(times)


def report(old: Page, new: Page, row: int) -> str:
    before, after = (
        next(i for i, e in enumerate(page.elements) if e.attrs.get("id") == f"{style}-{row}")
        for page, style in ((old, "btn"), (new, "action"))
    )
    sighting = remember(old, before)
    pick = match(sighting, new, "click").pick
    return (
        f"{len(new.elements):>8} {milliseconds(lambda page: remember(page, before), old):>11.1f} "
        f"{milliseconds(lambda page: match(sighting, page, 'click'), new):>8.1f} "
        f"{len(msgspec.json.encode(sighting)):>14} {'right' if pick and pick.index == after else 'MISSED':>6}"
    )


def main() -> None:
    print("elements remember ms match ms sighting bytes   pick")
    with sync_playwright() as driver:
        tab = driver.chromium.launch(**launch_args()).new_page()
        for size in (1_000, 5_000, 20_000, 50_000):
            pages = []
            for style in ("btn", "action"):
                tab.set_content(table(size // PER_ROW, style))
                pages.append(read_snapshot(tab.evaluate(snapshot_expression(), []), Redactor())[0])
            print(report(pages[0], pages[1], size // PER_ROW // 2))


if __name__ == "__main__":
    main()
