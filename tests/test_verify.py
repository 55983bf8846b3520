"""`evoskill verify` ends each skill one way or another, and says why."""
# ruff: noqa: F811

from offline_shop import STEPS, new, old, shop, stills_of, tab  # noqa: F401


def test_stable_skills_are_promoted_after_three_passes(shop, new):
    result = shop.verify(new)
    assert (result.exit_code, result.output.count("Run ")) == (0, 2)  # the healing run was the first pass
    assert len(shop.skills("promoted")) == 12
    assert shop.verify(new).output == "No skill is unproven.\n"


def test_a_skill_whose_element_has_gone_is_refuted_with_the_reason(shop, tab):
    result = shop.verify(stills_of(tab, "action", lambda html: html.replace("Book shed", "Cancel shed")))
    assert result.exit_code == 1 and "11 promoted, 1 refuted" in result.output
    [line] = [line for line in result.output.splitlines() if line.startswith("refuted")]
    assert "book-shed" in line and "Cancel shed" in line
    assert len(shop.skills("probation", "retired")) == 1


def test_a_skill_that_no_test_needs_is_not_exercised(shop, old):
    result = shop.verify(old, STEPS[1:])
    assert (result.exit_code, result.output.count("Run ")) == (1, 1)
    assert result.output.count("passed without it") == 11 and "test_beds was not collected" in result.output
    assert len(shop.skills("candidate")) == 12


def test_a_rule_is_tried_in_place_of_its_parents(shop, new):
    shop.evoskill("evolve")
    result = shop.verify(new)
    assert result.exit_code == 0 and "12 replaced" in result.output
    assert [skill.scope for skill in shop.skills("promoted")] == ["domain"]


def test_a_rule_that_fails_one_test_is_refuted_and_its_parents_get_their_turn(shop, tab):
    shop.evoskill("evolve")
    result = shop.verify(stills_of(tab, "action", lambda html: html.replace("action-gate", "latch")))
    assert 'it did not repair get_by_test_id("btn-gate")' in result.output
    assert {skill.scope for skill in shop.skills("promoted")} == {"scene"}


def test_a_pytest_that_cannot_start_or_finds_no_test_is_said_plainly(shop):
    result = shop.evoskill("verify", "--", "--no-such-option")
    assert result.exit_code == 2 and "unrecognized arguments: --no-such-option" in result.output
    result = shop.evoskill("verify")
    assert result.exit_code == 2 and "pytest collected none of the tests" in result.output


def test_only_the_tests_of_unproven_skills_run(shop):
    (shop.folders.root / "test_ui.py").write_text(
        "import pytest\ndef test_beds(): pytest.skip()\ndef test_rota(): assert 0\ndef test_other(): open('ran', 'w')"
    )
    result = shop.evoskill("verify")
    assert "test_beds was skipped" in result.output and "test_rota failed for another reason" in result.output
    assert not (shop.folders.root / "ran").exists()
