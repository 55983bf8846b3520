"""Stored files as people save them, and as faults leave them."""

import json
import os
import signal
import subprocess
import sys
import textwrap

import pytest
import yaml
from msgspec.structs import replace

from pytest_evoskill.skills.files import StoreError
from pytest_evoskill.skills.folders import Folders
from pytest_evoskill.skills.library import Library
from pytest_evoskill.skills.yaml_file import read_skill, update_fields

SKILL = """\
# Checked against the March release. 豆
format: 1
id: start-pump-1a2b3c
version: 1
status: candidate  # until the pump is back
score: 0.5
scope: scene
intent: Click the button "Start pump" on /
trigger:
  route: /
  locator: locator("#pump")
steps:
- do: use
  locator: get_by_role("button", name="Start pump")
reflection:
  cause: renamed
  evidence:
  - the id "pump" is gone
  repair: use its name
tests:
- test_ui.py::test_pump  # the first
"""


def saved(tmp_path, text=SKILL, encoding="utf-8"):
    path = tmp_path / "healing_rules/skills/pump.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_a_change_of_status_keeps_every_other_byte(tmp_path, newline, encoding):
    path = saved(tmp_path, SKILL.replace("\n", newline), encoding)

    update_fields(path, status="promoted", tests=["test_ui.py::test_other", "test_ui.py::test_pump"])

    wanted = SKILL.replace("candidate", "promoted") + "- test_ui.py::test_other\n"
    assert path.read_bytes() == wanted.replace("\n", newline).encode(encoding)
    assert read_skill(path).status == "promoted"


LAYOUTS = {
    "mixed line ends": SKILL.replace("\n", "\r\n", 6),
    "mixed the other way": SKILL.replace("\n", "\r\n").replace("\r\n", "\n", 21) + "# end\r\n",
    "no last line end": SKILL.rstrip(),
    "document marks": f"---\n{SKILL}...\n",
    "indented": textwrap.indent(SKILL, "  "),
    "an empty field": SKILL.replace("scope:", "retired_from:\nscope:"),
    "no tests": SKILL.partition("tests:")[0],
    "JSON": json.dumps(yaml.safe_load(SKILL)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_takes_a_change_of_status(tmp_path, layout):
    path = saved(tmp_path, LAYOUTS[layout])
    before = read_skill(path)
    changes = {"status": "retired", "retired_from": "candidate", "tests": [*before.tests, "test_ui.py::test_more"]}

    update_fields(path, **changes)

    assert read_skill(path) == replace(before, **changes)


def test_a_label_stays_text_without_quotes(tmp_path):
    skill = read_skill(saved(tmp_path, SKILL + "constraints: {label: No, record: 1042}\n"))
    assert (skill.constraints.label, skill.constraints.record) == ("No", "1042")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("status: candidate", "status: promted", r"pump.yaml:5: status: .*promted.*one of: candidate, probation"),
        ("  route: /", "  rout: /", r"pump.yaml:10: trigger.rout: "),
        ('name="Start pump")', 'name="Start pump"', r"pump.yaml:14: steps\[0\].locator: .* is not a locator"),
        ("  repair: use its name\n", "", r"pump.yaml:15: reflection.repair: "),
        ("  route: /", "\troute: /", r"pump.yaml:10: not valid YAML.*\\troute"),
        ("- do: use", "- do: Use", r"pump.yaml:13: steps\[0\].do: .*one of: dismiss"),
        ("scope: scene", "scope: scene\n---", r"pump.yaml:9: a second document"),
        ("scope: scene", "scope: scene\nscope: domain", r"pump.yaml:8: scope: given twice"),
        ("format: 1", "format: 3\nnovelty: 1", r"pump.yaml: format 3 is newer"),
        ("score: 0.5", "<<<<<<< HEAD\nscore: 0.5\n=======\nscore: 1\n>>>>>>> b", r"pump.yaml:6: merge-conflict marker"),
        ("id: start-pump-1a2b3c", "id: ../../outside", r"pump.yaml:3: id: "),
        ("scope: scene", "scope: &a scene\navoid: [*a]", r"pump.yaml:8: YAML aliases"),
        ("scope: scene", "scope: " + "[" * 5000, r"nest"),
        ("scope: scene", "scope: !!python/object/apply:os.getcwd []", r"pump.yaml:7: not valid YAML"),
        ("# Checked", "#" * 300_000, r"larger than"),
    ],
    ids=range(15),
)
def test_a_mistake_is_named_and_the_file_left_alone(tmp_path, old, new, message):
    path = saved(tmp_path, SKILL.replace(old, new))
    before = path.read_bytes()

    with pytest.raises(StoreError, match=message):
        update_fields(path, status="promoted")

    assert path.read_bytes() == before
    assert Library(Folders(tmp_path)).skills == {}


def test_a_damaged_skill_is_said_by_pytest_and_the_command_line(project):
    saved(project.root, SKILL.replace("candidate", "promted"))
    project.write("test_plain.py", "def test_nothing(): pass")

    run, status = project.run("--evoskill"), project.evoskill("status")

    run.assert_all("passed")
    assert "pump.yaml:5: status" in run.output and "pump.yaml:5: status" in status.stderr and status.returncode == 1


def test_a_skill_is_shown_whatever_the_outputs_encoding(project):
    saved(project.root)
    shown = project.command(
        sys.executable, "-c", "from pytest_evoskill.cli import main; main()", "show", "start", PYTHONIOENCODING="cp1252"
    )
    assert shown.returncode == 0 and "March release. \\u8c46" in shown.stdout


def test_an_edit_is_seen_although_the_file_was_cached(tmp_path):
    saved(tmp_path)
    Library(Folders(tmp_path))
    saved(tmp_path, SKILL.replace("0.5", "0.6"))
    assert Library(Folders(tmp_path)).find("start").score == 0.6


@pytest.mark.parametrize("route", ["/../../etc", "/CON", "/a:b*c?/" + "x" * 400, "/豆"])
def test_a_route_makes_a_portable_path_inside_the_store(tmp_path, route):
    skill = read_skill(saved(tmp_path / "other"))
    skill.trigger.route = route
    library = Library(Folders(tmp_path))

    library.add(skill)

    folder, name = library.path_of(skill.id).relative_to(tmp_path / "healing_rules/skills").parts
    assert folder.replace("-", "").isalnum() and folder.isascii() and "-" in folder and len(folder + name) < 100


def test_a_kill_in_mid_write_leaves_the_file_whole(tmp_path):
    path = saved(tmp_path)
    writer = """if True:
        import itertools, pathlib, sys
        from pytest_evoskill.skills.yaml_file import update_fields
        for turn in itertools.count():
            update_fields(pathlib.Path(sys.argv[1]), score=turn % 2)
            print(flush=True)"""
    for turns in (1, 7, 20):
        with subprocess.Popen([sys.executable, "-c", writer, path], stdout=subprocess.PIPE) as process:
            process.stdout.read(turns)
            os.kill(process.pid, signal.SIGKILL)
        library = Library(Folders(tmp_path))
        assert library.problems == [] and library.find("start").score in (0, 1)
