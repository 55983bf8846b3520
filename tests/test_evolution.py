"""`evoskill evolve` and `evoskill train` keep only what replay shows to be better."""
# ruff: noqa: F811

import pytest
from offline import Step, Still
from offline_shop import Shop, new, old, shop, stills_of, tab  # noqa: F401

from pytest_evoskill.evolution import training
from pytest_evoskill.evolution.evolving import plan
from pytest_evoskill.evolution.fitness import Bench
from pytest_evoskill.evolution.mining import Rule
from pytest_evoskill.healing.project import POLICIES, Project
from pytest_evoskill.matching.ranker import Ranker

THINGS = ["beans", "leeks", "onions", "peas", "radishes", "turnips"]


@pytest.mark.parametrize(
    ("locator", "before", "after", "rule"),
    [
        ('locator("#btn-@")', "<button ! id=btn-@>Sow @", "<button ! id=do-@>Sow @", 'locator("#do-{x}")'),
        (
            'find_element(By.ID, "@Button")',
            "<button ! id=@Button>Sow @",
            "<button ! id=@Action>Sow @",
            'find_element(By.ID, "{x}Action")',
        ),
        (
            'locator("#card-@").get_by_role("button")',
            "<p id=card-@><button !>Sow @",
            "<p id=tile-@><button !>Sow @",
            'locator("#tile-{x}")',
        ),
        (
            'get_by_role("button", name="Add @ to basket")',
            "<button ! id=@>Add @ to basket",
            "<button ! id=@>Add @ to cart",
            'get_by_role("button", name="Add {x} to cart")',
        ),
    ],
)
def test_a_rule_is_found_for_each_kind_of_rename(tmp_path, monkeypatch, tab, locator, before, after, rule):
    def stills(item):
        items = (f"<div>{item}</button></div>".replace("!", "data-is=@").replace("@", thing) for thing in THINGS)
        return {"/": Still(tab, "/", f"<h1>Seeds</h1>{''.join(items)}")}

    shop, steps = Shop(tmp_path, monkeypatch), [Step(thing, "/", locator.replace("@", thing)) for thing in THINGS]
    shop.run(stills(before), steps)
    shop.run(stills(after), steps)
    assert f"use {rule}" in shop.evoskill("evolve").output
    shop.evoskill("promote", "rule")
    assert len(shop.skills("promoted", "candidate")) == 1
    assert shop.run(stills(after), steps, "strict").named("healed") == THINGS


def test_a_dry_run_writes_nothing_and_a_rejected_rule_is_not_proposed_again(shop):
    before = shop.tracked()
    assert "Would write 1 candidate" in shop.evoskill("evolve", "--dry-run").output
    assert shop.tracked() == before
    shop.evoskill("evolve")
    shop.evoskill("reject", "rule")
    assert "Nothing to evolve" in shop.evoskill("evolve").output


def test_a_rule_that_picks_what_a_person_rejected_is_not_kept(shop):
    shop.evoskill("reject", "book")
    output = shop.evoskill("evolve").output
    assert "Not kept" in output and "picks what a person rejected" in output
    assert {skill.scope for skill in shop.skills()} == {"scene"}


def test_a_rule_that_is_bad_in_one_scene_is_split(shop, new):
    shop.evoskill("evolve")
    shop.evoskill("promote", "rule")
    shop.evoskill("reject", "book")
    assert "split: 1 skill" in shop.evoskill("evolve").output
    first, second = shop.skills("candidate")
    shop.evoskill("promote", first.id)
    assert len(shop.skills("promoted")) == 2  # the whole stays until its last part is proven
    assert shop.verify(new).exit_code == 0
    assert sorted(skill.trigger.route for skill in shop.skills("promoted")) == ["/site", "/tools"]
    shop.evoskill("rollback", second.id)
    assert "*" in [skill.trigger.route for skill in shop.skills("promoted")]


def test_a_rule_that_is_wrong_for_one_role_is_specialised(tmp_path, monkeypatch, tab):
    def as_link(html):
        return html.replace("<button data-is=shed", "<a href=/shed data-is=shed").replace("shed</button>", "shed</a>")

    shop = Shop(tmp_path, monkeypatch)
    shop.run(stills_of(tab, "btn", as_link))
    shop.run(stills_of(tab, "action", as_link))
    shop.evoskill("evolve")
    shop.evoskill("promote", "rule")
    shop.evoskill("reject", "book")
    assert "specialise: 1 skill" in shop.evoskill("evolve").output
    [narrow] = shop.skills("candidate")
    assert (narrow.constraints.role, len(narrow.parents), len(narrow.tests)) == ("button", 12, 11)


def test_one_repair_that_workers_learned_in_three_scenes_is_merged(tmp_path, monkeypatch, tab):
    def stills(name):
        link = f"<nav aria-label=Main><a href=/help id={name} data-is=@>Help</a></nav><h2>Plots</h2>"
        return {f"/{page}": Still(tab, f"/{page}", link.replace("@", page)) for page in "abc"}

    steps = [Step(page, f"/{page}", 'locator("#help")') for page in "abc"]
    shards = [Shop(tmp_path / step.name, monkeypatch) for step in steps]
    for shard, step in zip(shards, steps, strict=True):
        shard.run(stills("help"), [step])
        shard.run(stills("support"), [step])
    shop = Shop(tmp_path / "all", monkeypatch)
    shop.evoskill("merge", *(shard.folders.root for shard in shards))
    assert "merge: 3 skills" in shop.evoskill("evolve").output
    assert shop.verify(stills("support"), steps).exit_code == 0
    assert [skill.trigger.route for skill in shop.skills("promoted")] == ["*"]
    assert shop.run(stills("support"), steps, "strict").named("healed") == list("abc")


def test_suggested_rules_pass_the_same_replay_and_lend_their_intent(shop):
    suggested = [
        Rule('get_by_test_id("btn-{x}")', 'get_by_test_id("action-{x}")', "Buttons became actions", "some-model"),
        Rule('get_by_test_id("btn-{x}")', 'get_by_role("button").first'),
        Rule("import os", "{y}"),
    ]
    [proposal] = plan(Bench(Project(shop.folders, POLICIES["heal"])), suggested)
    assert (proposal.skills[0].intent, proposal.skills[0].reflection.model) == ("Buttons became actions", "some-model")


def test_training_needs_verified_cases_and_can_be_undone(shop, new):
    assert "Too little to learn from" in shop.evoskill("train").output
    shop.evoskill("promote", "--all")
    timid = training.shipped()
    Ranker(timid.format, timid.features, timid.bias - 8, timid.weights, timid.trees).save(shop.folders.ranker)
    before = shop.folders.ranker.read_bytes()
    assert "would be adopted" in shop.evoskill("train", "--dry-run").output
    assert shop.folders.ranker.read_bytes() == before
    assert "Adopted" in shop.evoskill("train").output
    assert len(Project(shop.folders, POLICIES["heal"]).ranker.trees) > len(timid.trees)
    assert "do not improve" in shop.evoskill("train").output
    shop.evoskill("train", "--undo")
    assert shop.folders.ranker.read_bytes() == before
    assert "shipped ranker" in shop.evoskill("train", "--undo").output and not shop.folders.ranker.exists()
    assert shop.evoskill("train", "--undo").exit_code == 1


def test_a_ranker_that_loses_a_stored_case_is_not_adopted(shop, monkeypatch):
    shop.evoskill("promote", "--all")
    good = training.shipped()
    monkeypatch.setattr(training.fitting, "fit", lambda *_, **__: Ranker(1, good.features, -40, good.weights, []))
    monkeypatch.setattr(training, "_loss", lambda ranker, _: len(ranker.trees))
    assert "it does worse on" in shop.evoskill("train").output
    assert not shop.folders.ranker.exists()
