"""A small application for tests of the library's upkeep, which run offline. Import its fixtures by name."""

import pytest
from click.testing import CliRunner
from offline import Step, Still, in_place_of_pytest, run

from pytest_evoskill.cli import main
from pytest_evoskill.evolution import verifying
from pytest_evoskill.skills.folders import Folders
from pytest_evoskill.skills.library import Library

JOBS = {
    "/beds": ["Water beds", "Order seeds", "Print rota", "Book shed"],
    "/tools": ["Mow paths", "Turn compost", "Test valves", "Count tools"],
    "/site": ["Paint fence", "Email members", "Check gate", "Weigh harvest"],
}
STEPS = [
    Step(job.split()[1], route, f'get_by_test_id("btn-{job.split()[1]}")') for route in JOBS for job in JOBS[route]
]


def stills_of(tab, prefix, change=lambda html: html):
    def html(route):
        buttons = (
            f"<button data-is={j.split()[1]} data-testid={prefix}-{j.split()[1]}>{j}</button>" for j in JOBS[route]
        )
        return change(f"<main><h1>{route[1:]}</h1>{''.join(buttons)}</main>")

    return {route: Still(tab, route, html(route)) for route in JOBS}


class Shop:
    def __init__(self, root, monkeypatch):
        root.mkdir(exist_ok=True)
        self.folders, self._monkeypatch = Folders(root), monkeypatch
        (root / "pytest.ini").write_text("[pytest]\nasyncio_default_fixture_loop_scope = function\n")

    def run(self, stills, steps=STEPS, mode="heal", **more):
        return run(self.folders, mode, steps, stills, **more)

    def evoskill(self, *words):
        self._monkeypatch.chdir(self.folders.root)
        return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)

    def verify(self, stills, steps=STEPS):
        self._monkeypatch.setattr(verifying, "run_pytest", in_place_of_pytest(steps, stills))
        return self.evoskill("verify")

    def skills(self, *statuses):
        return [skill for skill in Library(self.folders).skills.values() if skill.status in statuses or not statuses]

    def path_of(self, prefix):
        library = Library(self.folders)
        return library.path_of(library.find(prefix).id)

    def edit(self, prefix, old, new):
        text = (path := self.path_of(prefix)).read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    def tracked(self):
        return {path: path.read_bytes() for path in self.folders.rules.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_page() as tab:
        yield tab


@pytest.fixture(scope="module")
def old(tab):
    return stills_of(tab, "btn")


@pytest.fixture(scope="module")
def new(tab):
    return stills_of(tab, "action")


@pytest.fixture
def shop(tmp_path, monkeypatch, old, new):
    """Recorded, renamed and healed: twelve candidates."""
    shop = Shop(tmp_path / "shop", monkeypatch)
    shop.run(old)
    assert len(shop.run(new).named("healed")) == len(STEPS)
    return shop
