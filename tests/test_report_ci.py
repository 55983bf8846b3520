import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree, html
from markdown_it import MarkdownIt
from report_samples import HOSTILE, NEW, OLD, add_skill, evoskill, heal, hostile_run, proposal, refusal, store_run

from pytest_evoskill.diagnosis.advisor.spending import Spending
from pytest_evoskill.healing.findings import Run
from pytest_evoskill.report.ci import junit_properties, publish
from pytest_evoskill.report.markdown import markdown
from pytest_evoskill.skills.files import write_json
from pytest_evoskill.skills.folders import Folders


@pytest.fixture
def root(tmp_path, monkeypatch):
    (tmp_path / "e2e" / ".evoskill").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "e2e")
    return tmp_path / "e2e"


@pytest.fixture
def github(tmp_path):
    return {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "sum")}


def test_github_gets_a_summary_and_annotations_from_the_workspace(root, github):
    Path(github["GITHUB_STEP_SUMMARY"]).write_text("earlier")
    error, warning = publish(Run(mode="heal", findings=[heal(), refusal()]), Folders(root), github)
    assert error.startswith("::error file=e2e/pages/profile.py,line=18,title=evoskill%3A likely real bug (removed)::")
    assert warning.startswith("::warning file=e2e/pages/profile.py,line=18,") and NEW in warning
    assert Path(github["GITHUB_STEP_SUMMARY"]).read_text().startswith("earlier\n## evoskill: 1 likely bug, 1 healed")


def test_nothing_is_published_for_a_quiet_run_or_off_github(root, github):
    assert publish(Run(mode="strict"), Folders(root), github) == []
    assert publish(Run(mode="heal", findings=[heal()]), Folders(root), github | {"GITHUB_ACTIONS": ""}) == []
    assert not Path(github["GITHUB_STEP_SUMMARY"]).exists()


def test_bugs_keep_their_annotations_when_there_are_too_many(root, github):
    findings = [*(proposal(locator=str(n)) for n in range(30)), refusal()]
    lines = publish(Run(mode="heal", findings=findings), Folders(root), github)
    assert len(lines) == 10
    assert "is gone" in lines[0]


def test_a_summary_that_cannot_be_written_costs_no_annotation(root, github):
    problem, annotation = publish(
        Run(mode="heal", findings=[heal()]), Folders(root), github | {"GITHUB_STEP_SUMMARY": str(root)}
    )
    assert "could not write the step summary" in problem
    assert annotation.startswith("::warning ")


def test_a_strict_failure_leaves_reports_and_the_next_green_run_removes_them(root):
    reports = [root / ".evoskill" / name for name in ("report.html", "report.md")]
    publish(Run(mode="strict", findings=[proposal()]), Folders(root), {})
    assert all("get_by_role" in report.read_text("utf-8") for report in reports)
    publish(Run(mode="strict"), Folders(root), {})
    assert not any(report.exists() for report in reports)


def test_page_text_cannot_forge_a_workflow_command(root, github):
    _, *lines = publish(hostile_run(), Folders(root), github)
    assert len(lines) == 3
    for line in lines:
        assert line.isprintable() and "##[" not in line
        assert re.match(r"::(error|warning) file=[^:,]+,line=1,title=[^:,]+::evoskill", line)
        assert "%250A" in line


def test_junit_properties_are_numbered_and_fit_in_xml():
    properties = dict(junit_properties([heal(), *hostile_run().findings]))
    assert (properties["evoskill.1.locator"], properties["evoskill.1.new_locator"]) == (OLD, NEW)
    assert properties["evoskill.2.outcome"] == "refused"
    for value in properties.values():
        assert etree.fromstring(etree.tostring(etree.Element("property", value=value))).get("value") == value


PIECES = [*"`\\|*_[]()<>!#@&~$:/-. \n\t", "``", "```", "a", "www.a.b", "a@b.c", "http://a", "<b>", "GH-1", "deadbeef"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join))
@example(HOSTILE)
def test_page_text_adds_no_markup_link_or_mention_to_markdown(text):
    def rendered(text):
        page = html.fromstring(MarkdownIt("js-default", {"html": True}).render(markdown(hostile_run(text), {})))
        etree.strip_elements(page, "code", with_tail=False)
        return page

    page = rendered(text)
    assert [element.tag for element in page.iter()] == [element.tag for element in rendered("plain").iter()]
    assert not re.search(r"[@#`<\[$~|]|www\.\w|//|GH-\d|deadbeef|:\w+:", page.text_content())


def test_markdown_of_a_huge_run_fits_a_comment_and_keeps_the_bugs():
    findings = [*(heal(locator=f'locator("#é{n}")') for n in range(1000)), refusal()]
    text = markdown(Run(mode="heal", findings=findings), {})
    left_out = int(re.search(r"\*\*(\d+) more did not fit", text)[1])
    assert len(text.encode()) < 65_536
    assert "is gone" in text
    assert text.count("```diff") + left_out == 1000


def test_json_has_the_documented_fields_and_the_lineage(root):
    add_skill(root, "save-0", status="retired")
    add_skill(root, version=2, parents=["save-0"])
    store_run(root, heal(summary=HOSTILE), refusal())
    printed = evoskill("report", "--format", "json").stdout
    report = json.loads(printed)
    assert printed.isascii() and "##[" not in printed
    assert (report["format"], report["counts"]["bug"], report["findings"][1]["summary"]) == (1, 1, HOSTILE)
    assert report["skills"][0]["ancestors"] == [{"id": "save-0", "version": 1, "status": "retired", "new_locator": NEW}]
    manual = (Path(__file__).parents[1] / "docs" / "ci.md").read_text("utf-8")
    assert [name for name in (*report, *report["findings"][0], *report["skills"][0]) if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(("name", "start"), [("r.html", "<!doctype"), ("r.json", "{"), ("new/r.md", "## evoskill")])
def test_the_output_file_chooses_the_format(root, name, start):
    store_run(root, heal(summary="保存"))
    assert evoskill("report", "-o", name).exit_code == 0
    assert (root / name).read_text("utf-8").startswith(start)


def test_a_saved_run_is_reported_with_the_status_of_today(root):
    add_skill(root)
    store_run(root, heal())
    Folders(root).last_run.rename("saved.json")
    assert "candidate, 0 of 3 verified passes" in evoskill("report", "--run", "saved.json").stdout
    evoskill("promote", "--all")
    assert "version 1: promoted" in evoskill("report", "--run", "saved.json").stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "Run `pytest --evoskill` first"), ("{", "last-run.json"), ('{"format":99}', "newer")],
)
def test_a_missing_or_unreadable_run_is_one_line(root, content, message):
    if content:
        Folders(root).last_run.write_text(content)
    result = evoskill("report")
    assert result.exit_code == 1
    assert message in result.output and result.output.count("\n") == 1


def test_what_pytest_and_the_command_line_import_is_light():
    modules = "pytest_evoskill.report.ci, pytest_evoskill.report.terminal, pytest_evoskill.cli"
    code = f"import sys, {modules}; print(*{{'jinja2', 'rich', 'libcst', 'numpy'}} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_each_report_says_what_was_asked_of_the_model_over_all_shards(root, tmp_path):
    for name, calls in (("one", 2), ("two", 3)):
        (tmp_path / name / ".evoskill").mkdir(parents=True)
        write_json(Folders(tmp_path / name).last_run, Run(mode="heal", asked=Spending("a-model", calls, 10, 1)))
    evoskill("merge", str(tmp_path / "one"), str(tmp_path / "two"))

    reports = {kind: evoskill("report", "--format", kind).stdout for kind in ("json", "markdown", "html")}

    assert json.loads(reports.pop("json"))["asked"]["input_tokens"] == 20
    assert all("5 calls" in report for report in reports.values())
