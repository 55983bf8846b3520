"""`evoskill prune` takes only what had its chance, and `evoskill merge` loses nothing and counts nothing twice."""
# ruff: noqa: F811

import json
import shutil

import pytest
from offline_shop import STEPS, Shop, new, old, shop, stills_of, tab  # noqa: F401

from pytest_evoskill.evolution.pruning import find_stale
from pytest_evoskill.healing.keeping.ledger import read_usage
from pytest_evoskill.healing.project import POLICIES, Project


def write_suite(shop, steps=STEPS):
    tests = (f"def test_{step.name}():\n    {step.locator!r}\n" for step in steps)
    (shop.folders.root / "test_ui.py").write_text("".join(tests))


def stale_in(shop, steps=STEPS):
    write_suite(shop, steps)
    project = Project(shop.folders, POLICIES["heal"])
    stale = find_stale(project, read_usage(shop.folders), [step.test for step in steps])
    return len(stale.skills), len(stale.recordings)


def test_prune_retires_skills_once_the_original_works_again(shop, old):
    assert stale_in(shop) == (0, 0)
    shop.run(old)
    before = shop.tracked()
    assert "Would retire 12 skills and delete 0 recordings" in shop.evoskill("prune", "--dry-run").output
    assert shop.tracked() == before
    shop.evoskill("prune")
    assert len(shop.skills("retired")) == 12


def test_deselected_and_failing_tests_make_nothing_stale(shop, old, tab):
    shutil.rmtree(shop.folders.local)  # a fresh clone
    shop.run(old, STEPS[:2])
    assert stale_in(shop) == (2, 0)
    shop.run(stills_of(tab, "btn", lambda html: "<h1>Down</h1>"), STEPS[:1])
    assert stale_in(shop) == (1, 0)


def test_another_browser_makes_nothing_stale(shop, old):
    shutil.rmtree(shop.folders.local)
    shop.run(old, browser="firefox")
    assert stale_in(shop) == (0, 0)


def test_what_arrived_after_the_last_run_has_had_no_chance(shop, old, tmp_path):
    shutil.rmtree(shop.folders.local)
    shutil.move(shop.folders.skills, tmp_path / "branch")
    shop.run(old)
    shutil.move(tmp_path / "branch", shop.folders.skills)
    assert stale_in(shop) == (0, 0)


def test_a_deleted_test_frees_its_skill_unless_an_unrun_test_may_share_it(shop):
    assert stale_in(shop, STEPS[1:]) == (1, 1)
    renamed = type(STEPS[0])("renamed", STEPS[0].route, STEPS[0].locator)
    assert stale_in(shop, [renamed, *STEPS[1:]]) == (0, 1)


def test_a_rule_that_waits_for_its_parents_is_not_stale(shop, new):
    shop.evoskill("evolve")
    shop.run(new)
    assert stale_in(shop) == (0, 0)


@pytest.fixture
def shards(tmp_path, monkeypatch):
    def of(shop):
        return [Shop(shutil.copytree(shop.folders.root, tmp_path / name), monkeypatch) for name in ("one", "two")]

    return of


def everything(shop):
    return shop.tracked(), {path.name: json.loads(path.read_text()) for path in shop.folders.local.glob("*.json")}


def test_merged_shards_are_what_one_run_gives_and_merging_again_changes_nothing(
    tmp_path, monkeypatch, shards, shop, old, new
):
    joined = Shop(tmp_path / "joined", monkeypatch)
    one, two = shards(joined)
    for shard, steps in ((one, STEPS[:6]), (two, STEPS[6:])):
        shard.run(old, steps)
        shard.run(new, steps)
    assert "12 new skills and 12 new recordings" in joined.evoskill("merge", one.folders.root, two.folders.root).output
    assert joined.skills() == shop.skills()
    first = everything(joined)
    assert (first[1]["last-run.json"]["tests"], len(first[1]["last-run.json"]["findings"])) == (12, 12)
    assert first[1]["counters.json"] == everything(shop)[1]["counters.json"]
    for again in ((two.folders.root,), (".", two.folders.root, one.folders.root)):
        joined.evoskill("merge", *again)
        assert everything(joined) == first


def test_a_failure_in_one_shard_outweighs_a_promotion_in_another(shop, shards, new, tab):
    shop.run(new)
    one, two = shards(shop)
    one.run(new)
    two.run(stills_of(tab, "action", lambda html: html.replace("Book shed", "Cancel shed")))
    shop.evoskill("merge", one.folders.root, two.folders.root)
    assert [skill.id[:9] for skill in shop.skills("candidate")] == ["book-shed"]
    assert len(shop.skills("promoted")) == 11


def test_a_damaged_shard_is_named_and_the_rest_is_joined(tmp_path, monkeypatch, shop):
    shop.edit("book", "steps:", "steps: [")
    joined = Shop(tmp_path / "joined", monkeypatch)
    result = joined.evoskill("merge", shop.folders.root)
    assert result.exit_code == 1 and "not valid YAML" in result.output and len(joined.skills()) == 11
    assert "holds neither" in joined.evoskill("merge", tmp_path).output
