"""Whatever happens to a library, no version is lost and strict mode uses only what is promoted."""
# ruff: noqa: F811

import random

import pytest
from offline_shop import STEPS, new, old, shop, stills_of, tab  # noqa: F401

from pytest_evoskill.skills.library import Library
from pytest_evoskill.skills.lifecycle import Lifecycle
from pytest_evoskill.skills.settings import Settings


@pytest.fixture(scope="module")
def newer(tab):
    return stills_of(tab, "job", lambda html: html.replace("<button", "<a href=#").replace("button>", "a>"))


def count_run(shop, skill_id, **outcome):
    lifecycle = Lifecycle(Library(shop.folders), Settings())
    lifecycle.count_run(skill_id, **outcome)
    lifecycle.save()
    return lifecycle.library.skills[skill_id].status


@pytest.mark.parametrize("seed", range(5))
def test_random_histories_lose_no_version_and_strict_mode_uses_only_promoted_skills(shop, new, newer, seed):
    rng, seen, page, rejected = random.Random(seed), {}, new, set()
    for _ in range(25):
        skills = shop.skills()
        rules = [skill for skill in skills if skill.parents]
        chosen = rng.choice(rules if rules and rng.random() < 0.5 else skills)
        match event := rng.choice(["pass", "fail", "fail", "promote", "reject", "evolve", "rollback", "redesign"]):
            case "pass" | "fail":
                count_run(shop, chosen.id, failure="it failed" * (event == "fail"))
            case "evolve":
                shop.evoskill("evolve")
            case "redesign":
                shop.run(page := rng.choice([new, newer]))
            case _:
                shop.evoskill(event, chosen.id)
        rejected = rejected | {chosen.id} if event == "reject" else rejected - {chosen.id if event == "promote" else ""}

        library = Library(shop.folders)
        assert not library.problems
        now = {id: (s.version, s.parents, s.trigger, s.steps) for id, s in library.skills.items()}
        assert seen.items() <= now.items()
        assert all(parent in now for skill in library.skills.values() for parent in skill.parents)
        assert {library.skills[id].status for id in rejected} <= {"rejected"}
        seen, tracked = now, shop.tracked()
        steps = [step for step in STEPS if step.test in chosen.tests][:2]
        strict = shop.run(page, steps, "strict")
        assert {library.skills[id].status for ids in strict.used.values() for id in ids} <= {"promoted"}
        assert not strict.named("wrong") and shop.tracked() == tracked


def test_two_failures_in_a_row_end_trust_and_a_false_trigger_bars_promotion(shop):
    first, second = (skill.id for skill in shop.skills()[:2])
    assert [count_run(shop, first) for _ in range(3)] == ["candidate", "promoted", "promoted"]
    assert [count_run(shop, first, failure="gone") for _ in range(3)] == ["promoted", "probation", "retired"]
    count_run(shop, second, failure="it did something else", false_trigger=True)
    assert {count_run(shop, second) for _ in range(5)} == {"candidate"}


def test_rolling_a_rule_back_restores_its_parents_as_they_were(shop):
    shop.evoskill("promote", "water")
    before = {skill.id: skill.status for skill in shop.skills()}
    for words in (["evolve"], ["promote", "rule"], ["rollback", "rule"]):
        shop.evoskill(*words)
    assert {skill.id: skill.status for skill in shop.skills() if skill.scope == "scene"} == before
