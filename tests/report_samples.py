"""Hand-made findings and skills for the tests of reports."""

from click.testing import CliRunner

from pytest_evoskill.cli import main
from pytest_evoskill.healing.findings import Finding, NearMiss, Run, Shape
from pytest_evoskill.page.elements import Element
from pytest_evoskill.skills.cases import Site
from pytest_evoskill.skills.files import FORMAT, write_json
from pytest_evoskill.skills.folders import Folders
from pytest_evoskill.skills.library import Library
from pytest_evoskill.skills.schema import Reflection, Skill, SkillStep, Trigger

OLD, NEW = 'locator("#save")', 'get_by_role("button", name="Save")'
HOSTILE = (
    '</noscript></script></svg>"\'><img src=x onerror="window.ran=1"><script>window.ran=1</script> @octocat #12 '
    "[a](https://example.test) ![b](//example.test/b.png) www.example.test | ``` ` **bold** &amp; %0A"
    "\n::error::forged\r\n# Heading\n/close ##[error]forged \x1b[2J\x00\u202e\uffff"
)


def heal(**changes):
    box = (400, 300, 80, 32)
    fields = {
        "test": "test_profile.py::test_save",
        "outcome": "healed",
        "cause": "renamed",
        "summary": 'the button "Save" has a new id',
        "locator": OLD,
        "new_locator": NEW,
        "route": "/profile",
        "site": Site("pages/profile.py", 18),
        "evidence": ["stayed: label, role"],
        "diff": ['- <button id="save">Save</button>', '+ <button id="store">Save</button>'],
        "confidence": 0.97,
        "near_misses": [NearMiss(0.04, 'get_by_role("button", name="Cancel")', "it was there before")],
        "before": Element("button", "button", "Save", "Save", attrs={"id": "save"}, box=box, section="Profile"),
        "after": Element("button", "button", "Save", "Save", attrs={"id": "store"}, box=box, section="Profile"),
        "around_before": [Shape((490, 300, 80, 32), "button", "Cancel")],
        "around_after": [Shape((300, 300, 80, 32), "button", "Cancel")],
        "test_passed": True,
        "skill": "save-1",
    }
    return Finding(**fields | changes)


def refusal(**changes):
    fields = {"outcome": "refused", "cause": "removed", "summary": 'the button "Save" is gone', "new_locator": ""}
    return heal(**fields | {"after": None, "confidence": 0, "test_passed": False, "skill": ""} | changes)


def proposal(**changes):
    return heal(**{"outcome": "proposed", "test_passed": False, "skill": ""} | changes)


def hostile_run(text=HOSTILE):
    """Every outcome, with `text` in every field that a page or a test can fill."""
    element = Element(text, text, text, text, attrs={"id": text}, box=(5, 5, 900, 30), record=text, column=text)
    names = ("test", "summary", "locator", "route", "model", "next_step", "skill")
    fields = dict.fromkeys(names, text) | {
        "new_locator": f"{text} ",
        "site": Site(text, 1),
        "steps": [SkillStep(do="reveal", locator=text), SkillStep(do="option", was=text, value=text)],
        "evidence": [text],
        "conflicts": [text],
        "diff": [text, f"-{text}", f"+{text}!"],
        "near_misses": [NearMiss(0.1, text, text)],
        "before": element,
        "after": element,
        "around_after": [Shape((5, 50, 900, 30), text, text)],
    }
    findings = [make(**fields) for make in (refusal, proposal, heal)]
    return Run(mode="strict", findings=findings, warnings=[text], status_changes=[(text, "retired")])


def add_skill(root, skill_id="save-1", case=None, **changes):
    fields = {
        "format": FORMAT,
        "id": skill_id,
        "version": 1,
        "status": "candidate",
        "score": 0.6,
        "scope": "scene",
        "intent": "Save the profile",
        "trigger": Trigger(route="/profile", locator=OLD),
        "steps": [SkillStep(do="use", locator=NEW)],
        "reflection": Reflection(cause="renamed", evidence=["stayed: label"], repair="use its name", confidence=0.9),
    }
    assert Library(Folders(root)).add(Skill(**fields | changes), case)


def store_run(root, *findings):
    write_json(Folders(root).last_run, Run(mode="heal", tests=len(findings), findings=list(findings)))


def evoskill(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)
