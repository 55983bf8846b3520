import os
import subprocess
import sys
from contextlib import suppress

import pytest
from report_samples import HOSTILE, NEW, OLD, add_skill, evoskill, heal, store_run

from pytest_evoskill.matching.verdict import Sighting
from pytest_evoskill.page.elements import Page
from pytest_evoskill.skills.cases import Case, Site
from pytest_evoskill.skills.files import FORMAT
from pytest_evoskill.skills.folders import Folders
from pytest_evoskill.skills.library import Library
from pytest_evoskill.skills.schema import Reflection

SOURCE = f"def test_save(page):\n    page.{OLD}.click()\n"


@pytest.fixture
def root(tmp_path, monkeypatch):
    (tmp_path / "pytest.ini").touch()
    (tmp_path / "test_profile.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def add_healed_skill(root):
    button = heal().after
    case = Case(
        format=FORMAT,
        skill="save-1",
        locator=OLD,
        purpose="click",
        page=Page([button], [-1]),
        answer=[0],
        after=Sighting(button),
        calls=[Site("test_profile.py", 2)],
    )
    add_skill(root, case=case, tests=["test_profile.py::test_save"])


def statuses(root):
    return [skill.status for skill in Library(Folders(root)).skills.values()]


def review_in_a_terminal(typed):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from pytest_evoskill.cli import main; main()", "review"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs), os.fdopen(ours, "rb", 0) as screen:
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        with suppress(OSError):  # Linux ends a terminal with an error, and macOS with no data
            while chunk := screen.read(4096):
                shown += chunk
    return shown.decode()


def test_each_answer_is_kept_and_enter_decides_nothing(root):
    for number in range(5):
        add_skill(root, f"save-{number}")
    shown = review_in_a_terminal("what\na\nREJECT\n\nq\n")
    assert statuses(root) == ["promoted", "rejected", "candidate", "candidate", "candidate"]
    assert "1 accepted, 1 rejected, 3 left as they were" in shown
    assert "[5/5]" not in shown


def test_the_source_edit_is_shown_before_the_question_and_survives_an_interruption(root):
    add_healed_skill(root)
    add_skill(root, "save-2", status="probation")
    shown = review_in_a_terminal("a\n\x04")
    assert shown.index(f"+    page.{NEW}.click()") < shown.index("[a]ccept")
    assert statuses(root) == ["promoted", "probation"]
    assert (root / "test_profile.py").read_text() == SOURCE


def test_without_a_terminal_it_shows_everything_and_changes_nothing(root):
    add_healed_skill(root)
    result = evoskill("review")
    for words in (f"- {OLD}\n+ {NEW}", "test_profile.py:2", '<button id="store">', "0 of 3", f"+    page.{NEW}"):
        assert words in result.stdout
    assert (result.exit_code, statuses(root)) == (0, ["candidate"])


def test_the_last_run_adds_the_page_diff_and_the_runner_up(root):
    add_healed_skill(root)
    store_run(root, heal())
    shown = evoskill("review", "save").stdout
    assert 'page diff  - <button id="save">' in shown
    assert 'name="Cancel"' in shown


def test_a_damaged_case_is_named_and_the_review_goes_on(root):
    add_healed_skill(root)
    add_skill(root, "save-2")
    (Folders(root).cases / "save-1.json").write_text("{")
    result = evoskill("review")
    assert result.exit_code == 1
    assert "save-1.json" in result.output and "[2/2] save-2" in result.output


def test_a_skill_cannot_drive_the_terminal(root):
    add_skill(root, intent=HOSTILE, reflection=Reflection(cause="renamed", evidence=[HOSTILE], repair=HOSTILE))
    shown = evoskill("review").stdout
    assert r"\x1b[2J" in shown
    assert all(line.isprintable() and not line.startswith("::") for line in shown.split("\n"))


def test_promoted_skills_need_no_review(root):
    add_skill(root, status="promoted")
    assert evoskill("review").stdout == "No candidates to review.\n"
