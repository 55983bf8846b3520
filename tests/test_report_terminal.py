from report_samples import NEW, OLD, heal, hostile_run, proposal, refusal

from pytest_evoskill.healing.findings import Run
from pytest_evoskill.report.terminal import explanation, summary_lines
from pytest_evoskill.skills.schema import SkillStep


def summary(*findings, **fields):
    return "\n".join(summary_lines(Run(mode="heal", tests=9, findings=list(findings), **fields)))


def test_a_run_in_which_nothing_happened_is_silent():
    assert summary_lines(Run(mode="heal", tests=9)) == []


def test_a_miss_that_the_test_caught_is_no_bug():
    assert summary(refusal(test_passed=True)) == ""


def test_the_same_heal_in_many_tests_is_one_entry():
    lines = summary(*(heal(test=f"test_{n}") for n in range(5)), new_skills=["save-1"]).splitlines()
    assert lines[:5] == [
        "Healed (1)",
        '  renamed: the button "Save" has a new id',
        "    pages/profile.py:18 in test_0, test_1, test_2 and 2 more",
        f"    - {OLD}",
        f"    + {NEW}",
    ]
    assert "`evoskill verify`" in lines[-1]


def test_real_bugs_come_first_and_one_cause_is_told_once():
    down = {"cause": "environment", "summary": "GET /orders answered 500"}
    text = summary(
        heal(),
        refusal(cause="ambiguous", summary="two fit"),
        refusal(**down, test="test_a", locator='locator("#a")'),
        refusal(**down, test="test_b", locator='locator("#b")'),
    )
    assert text.count("answered 500") == 1
    assert text.index("answered 500") < text.index("#a") < text.index("#b") < text.index("two fit") < text.index(NEW)


def test_reuse_is_one_line():
    reused = [heal(outcome="reused", test=f"test_{n}", skill=f"s-{n % 2}", locator=str(n)) for n in range(30)]
    assert summary(*reused) == "Reused 2 stored skills in 30 tests."


def test_a_heal_whose_test_failed_is_not_sold_as_a_success():
    text = summary(heal(test_passed=False, skill=""))
    assert "the test still failed, and no skill was kept" in text
    assert "evoskill verify" not in text


def test_a_heal_with_the_wrong_effect_is_a_bug():
    text = summary(heal(wrong_effect=True, test_passed=False, cause="behaviour-changed"))
    assert text.startswith("Likely real bugs (1)")
    assert f"tried: use {NEW}" in text


def test_a_flow_repair_shows_its_steps_before_the_locator():
    text = summary(heal(cause="hidden", new_locator=OLD, steps=[SkillStep(do="reveal", locator='locator("#menu")')]))
    assert f'    + open locator("#menu")\n      {OLD}' in text


def test_status_changes_conflicts_and_warnings_are_listed():
    text = summary(
        heal(outcome="reused", conflicts=["save-2"]), status_changes=[("old-1", "probation")], warnings=["odd"] * 2
    )
    assert "Now on probation: old-1" in text
    assert "save-2 would pick something else" in text
    assert text.count("Warning: odd") == 1


def test_a_refusal_explains_itself_and_ends_with_the_next_step():
    assert explanation(refusal(diff=["- <button>"], next_step="Look at the page.")) == [
        f'evoskill did not heal {OLD} (pages/profile.py:18): the button "Save" is gone.',
        "  cause      removed",
        '  last seen  <button id="save">Save</button> in "Profile"',
        "  evidence   stayed: label, role",
        "  page diff  - <button>",
        '  near miss  0.04  get_by_role("button", name="Cancel")  (ruled out: it was there before)',
        "Look at the page.",
    ]


def test_a_proposal_shows_the_fix():
    *_, fix, advice = explanation(proposal())
    assert fix == f"  fix        use {NEW}  (confidence 0.97)"
    assert "line 18" in advice


def test_page_text_cannot_drive_the_terminal_or_the_ci_runner():
    for run in (hostile_run(), hostile_run("  ::error::forged")):
        lines = summary_lines(run) + [line for finding in run.findings for line in explanation(finding)]
        assert any("forged" in line for line in lines)
        for line in lines:
            assert line.isprintable()
            assert not line.lstrip().startswith("::")
            assert "##[" not in line
