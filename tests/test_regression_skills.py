"""`pytest healing_rules` replays each promoted skill, and a bad edit fails its test."""
# ruff: noqa: F811

import subprocess
import sys

from offline import Step, Still
from offline_shop import Shop, new, old, shop, tab  # noqa: F401

from pytest_evoskill.evolution.checks import cases_of, faults
from pytest_evoskill.skills.library import Library


def pytest_in(shop, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", *arguments]
    return subprocess.run(command, cwd=shop.folders.root, capture_output=True, text=True, check=False).stdout


def faults_of(shop, prefix):
    library = Library(shop.folders)
    skill = library.find(prefix)
    return " ".join(fault for case in cases_of(library, skill) for fault in faults(skill, case))


def test_skills_run_only_when_their_path_is_named(shop):
    shop.evoskill("promote", "water", "order")
    assert "no tests ran" in pytest_in(shop, "--evoskill", ".")
    before = shop.tracked()
    assert "1 passed in" in pytest_in(shop, "--evoskill", shop.path_of("water"))
    assert shop.tracked() == before


def test_each_bad_edit_and_damaged_file_fails_its_own_test(shop):
    shop.evoskill("promote", "--all")
    shop.edit("water", 'get_by_test_id("action-beds")', 'get_by_test_id("action-seeds")')
    shop.edit("order", 'get_by_test_id("action-seeds")', 'get_by_test_id("action-sedes")')
    shop.edit("print", "label: Print rota", "label: Print all")
    shop.edit("book", "route: /beds", "route: /sheds")
    shop.edit("mow", 'get_by_test_id("action-paths")', 'get_by_role("button")')
    (shop.folders.cases / f"{shop.path_of('turn').stem}.json").unlink()
    shop.edit("test", 'get_by_test_id("action-valves")', 'get_by_text("Test valves")')  # a good edit
    shop.edit("count", "status: promoted", "status: candidate")
    shop.edit("paint", "steps:", "<<<<<<< ours\nsteps:")
    output = pytest_in(shop, "healing_rules")
    assert "7 failed, 4 passed, 1 skipped" in output
    for words in ('finds button "Order seeds"', "does not find", "rule out", "trigger does not fit", "has no case"):
        assert words in output
    assert "merge-conflict marker" in output


def test_a_rule_replays_the_cases_of_the_skills_that_it_replaces(shop):
    shop.evoskill("evolve")
    shop.evoskill("promote", "rule")
    assert faults_of(shop, "rule") == ""
    shop.edit("rule", "action-{x}", "action-{x}s")
    assert faults_of(shop, "rule").count("does not find") == 12


def test_a_skill_that_is_edited_to_take_any_button_still_takes_no_other(tmp_path, monkeypatch, tab):
    html = "<button data-is=beds id=water-beds-button>Water beds</button><button id=water-paths>Water paths</button>"
    shop, steps = Shop(tmp_path, monkeypatch), [Step("beds", "/", 'get_by_test_id("water-beds")')]
    assert shop.run({"/": Still(tab, "/", html)}, steps).named("healed")  # with no recording
    [skill] = shop.skills()
    shop.edit(skill.id, skill.new_locator, 'get_by_role("button").first')
    assert faults_of(shop, skill.id) == ""
    shop.edit(skill.id, "  label: Water beds\n", "")
    without_it = {"/": Still(tab, "/", "<button id=water-paths>Water paths</button>")}
    assert shop.run(without_it, steps).ends == {"beds": "red"}
