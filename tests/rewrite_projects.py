"""A small project with made-up skills, for the tests of `diff`, `apply` and `audit`."""

from textwrap import dedent

import pytest
from click.testing import CliRunner

from pytest_evoskill.cli import main
from pytest_evoskill.healing.findings import Finding, Run
from pytest_evoskill.healing.observing.keys import shape_of
from pytest_evoskill.matching.verdict import Sighting
from pytest_evoskill.page.elements import Element, Page
from pytest_evoskill.page.locators import parse
from pytest_evoskill.page.redaction import Redactor
from pytest_evoskill.page.scenes import Scene
from pytest_evoskill.page.templates import to_template
from pytest_evoskill.skills.baseline import Baseline, Key, Recording
from pytest_evoskill.skills.cases import Case, Site
from pytest_evoskill.skills.files import FORMAT, digest, write_json
from pytest_evoskill.skills.folders import Folders
from pytest_evoskill.skills.library import Library
from pytest_evoskill.skills.schema import Reflection, Skill, SkillStep, Trigger

SAVE = Element("button", "button", "Save", "Save", attrs={"id": "store"}, path="/html[1]/button[1]")
TEST = "test_it.py::test_it"


class Project:
    def __init__(self, root):
        self.root, self.folders, self.findings = root, Folders(root), []
        self.folders.prepare_local()

    def write(self, **files):
        for name, text in files.items():
            path = self.root / f"{name.replace('__', '/')}.py"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())

    def read(self, name="test_it"):
        return (self.root / f"{name.replace('__', '/')}.py").read_text()

    def sources(self):
        return {path: path.read_bytes() for path in self.root.rglob("*.py")}

    def run(self, *arguments):
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def apply(self):
        """Applies twice, since the second time must change nothing."""
        first = self.run("apply")
        once = self.sources()
        second = self.run("apply")
        assert (first.exit_code, self.sources()) == (0, once)
        assert second.stderr.count("Not edited") == first.stderr.count("Not edited"), second.stderr
        return first

    def record(self, locator, test=TEST, route="/", target=SAVE, purpose="click", sturdy=""):
        key = Key(test, "", "client", shape_of(parse(locator), {}, Redactor()), digest(route, locator))
        recording = Recording(
            key=key,
            locator=locator,
            scene=Scene(route),
            purpose=purpose,
            sighting=Sighting(target),
            sturdy=sturdy,
        )
        Baseline(self.folders).add([recording])
        return recording

    def heal(
        self,
        old,
        new="",
        *,
        steps=(),
        tests=(TEST,),
        at=(),
        values=None,
        route="/",
        status="promoted",
        now=None,
        dead=(),
    ):
        """A skill and its case. `at` has a piece of each line of the call's stack, innermost first."""

        def template(code):
            return code and str(to_template(parse(code), values or {}))

        steps = [
            SkillStep(do=step[0], locator=template(step[1])) if isinstance(step, tuple) else step for step in steps
        ]
        skill = Skill(
            format=FORMAT,
            id=f"skill-{digest(old, route, tests)}",
            version=1,
            status=status,
            score=1.0,
            scope="scene",
            intent="press Save",
            trigger=Trigger(route=route, locator=template(old)),
            steps=steps + [SkillStep(do="use", locator=template(new))] * bool(new),
            reflection=Reflection(cause="renamed", evidence=["its id changed"], repair="use the new locator"),
            tests=list(tests),
        )
        calls = [self._site(piece) for piece in at] or [Site(tests[0].partition("::")[0], 1)]
        now = now or Element("button", path=SAVE.path)
        case = Case(
            format=FORMAT,
            skill=skill.id,
            locator=old,
            parameters=values or {},
            purpose="click",
            recording=self.record(old, tests[0], route),
            page=Page([Element("html", path="/html[1]"), now], [-1, 0]),
            answer=[1],
            dead_prefixes=list(dead),
            after=Sighting(now),
            calls=calls,
            sources={s.file: digest((self.root / s.file).read_bytes().replace(b"\r\n", b"\n")) for s in calls},
        )
        Library(self.folders).add(skill, case)
        return skill.id

    def found(self, test, locator, outcome="refused", cause="removed", **more):
        self.findings.append(Finding(test=test, outcome=outcome, cause=cause, summary="", locator=locator, **more))
        write_json(self.folders.last_run, Run(mode="heal", findings=self.findings))

    def _site(self, piece):
        return next(
            Site(path.relative_to(self.root).as_posix(), number)
            for path, raw in sorted(self.sources().items())
            for number, line in enumerate(raw.splitlines(), 1)
            if piece.encode() in line
        )


@pytest.fixture(name="project")
def project_fixture(tmp_path, monkeypatch):
    (tmp_path / "suite").mkdir()
    monkeypatch.chdir(tmp_path / "suite")
    return Project(tmp_path / "suite")
