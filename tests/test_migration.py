"""What format 1 stored still works. The files are those that commit df2ba67 made for the example suite."""

import json
import shutil

import msgspec
import pytest
import yaml
from harness import ROOT

from pytest_evoskill.page.redaction import digest_of
from pytest_evoskill.skills.baseline import Baseline
from pytest_evoskill.skills.cases import read_case
from pytest_evoskill.skills.folders import Folders
from pytest_evoskill.skills.library import Library
from pytest_evoskill.skills.typed_digests import drop_typed_digests

STORED = Folders(ROOT / "tests/format_1")


def plain(value):
    return json.loads(msgspec.json.encode(value))


def assert_whole(old, recording):
    new, behaviour = plain(recording), recording.behaviour
    assert (recording.key.turn, recording.test) == (old.pop("key"), old.pop("test"))
    assert list(behaviour.effects if behaviour else ()) == old.pop("effects", [])
    assert ([behaviour.url, behaviour.heading] if behaviour and behaviour.url else None) == old.pop("lands", None)
    del old["format"], old["values"]  # the second is a digest of the locator, which is there in full
    assert {name: new[name] for name in old} == old


def test_every_file_opens_whole(tmp_path):
    folders = Folders(shutil.copytree(STORED.root, tmp_path / "copy"))
    baseline, library = Baseline(folders), Library(folders)

    assert (len(baseline.inherited), len(library.skills), baseline.problems, library.problems) == (31, 13, [], [])
    for key, recording in baseline.inherited.items():
        assert_whole(json.loads((folders.baseline / f"{key.turn}.json").read_bytes()), recording)
    for id, skill in library.skills.items():
        assert plain(skill) == yaml.safe_load(library.path_of(id).read_text("utf-8"))
        old, case = json.loads((folders.cases / f"{id}.json").read_bytes()), read_case(folders, id)
        assert_whole(old.pop("recording"), case.recording)
        assert {name: plain(case)[name] for name in old} == old


@pytest.fixture
def example(project):
    shutil.copytree(ROOT / "example_suite", project.root / "example_suite")
    shutil.copy(ROOT / "conftest.py", project.root)
    shutil.copytree(STORED.rules, project.root / "healing_rules")
    project.commit()
    return project


def test_its_skills_keep_their_status_and_pass_in_strict_mode(example):
    example.run("example_suite", "--evoskill-strict", EXAMPLE_RELEASE="redesign").assert_all("passed")
    example.run("healing_rules").assert_all("passed")

    assert [skill["status"] for skill in example.skills()] == ["promoted"] * 13 and example.changes() == ""


def test_its_recordings_heal_a_redesign(example):
    for folder in ("skills", "cases"):
        shutil.rmtree(example.root / "healing_rules" / folder)

    healed = example.run("example_suite", "--evoskill", EXAMPLE_RELEASE="redesign")

    healed.assert_all("passed")
    assert all("before" in finding for finding in healed.findings if finding["outcome"] == "healed")


def test_the_digests_of_typed_values_are_dropped(example):
    def stored():
        return "".join(path.read_text("utf-8") for path in example.root.glob("healing_rules/*/**/*.*"))

    digest = digest_of("demo")
    assert digest in stored()

    example.run("example_suite", "--evoskill", EXAMPLE_RELEASE="redesign").assert_all("passed")

    assert digest not in stored()
    example.run("example_suite", "--evoskill-strict", EXAMPLE_RELEASE="redesign").assert_all("passed")
    example.run("healing_rules").assert_all("passed")


def test_tests_that_share_a_skill_each_keep_it_without_the_digest(tmp_path):
    folders = Folders(shutil.copytree(STORED.root, tmp_path / "copy"))
    path, digest = Library(folders).path_of("btn-ship-35c55f"), digest_of("4821")
    text = path.read_text("utf-8").replace("{number}", digest).partition("tests:")[0]
    path.write_text(text + "tests: [a.py::one, a.py::two]\n", "utf-8")
    one, two = {"a.py::one": {digest: ("‹typed1›", "‹typed0a›")}}, {"a.py::two": {digest: ("‹typed3›", "‹typed0b›")}}

    drop_typed_digests(Library(folders), one)
    assert digest in path.read_text("utf-8")  # the other test would lose it
    drop_typed_digests(Library(folders), one | two)

    copies = [skill for id, skill in Library(folders).skills.items() if id.startswith("btn-ship")]
    assert sorted((skill.status, skill.constraints.record) for skill in copies) == [
        ("promoted", "‹typed1›"),
        ("promoted", "‹typed3›"),
    ]
