"""The user's day: record, heal, reuse, promote, and guard CI."""

import subprocess
import sys

import pytest
import yaml
from markup import WATER, button

PUMP = """
    def test_pump(page, url):
        page.goto(url)
        page.locator("#pump").click()
"""


def test_with_no_flag_nothing_heavy_is_imported_and_nothing_written(project):
    project.write(
        "test_plain.py",
        """
        import sys
        def test_imports():
            ours = {name for name in sys.modules if name.startswith("pytest_evoskill")}
            assert ours == {"pytest_evoskill", "pytest_evoskill.plugin"}
            assert not {"numpy", "lxml", "msgspec", "sklearn", "anthropic"} & set(sys.modules)
        """,
    )
    project.commit()
    project.run().assert_all("passed")
    assert project.changes() == "" and not (project.root / ".evoskill").exists()


def test_from_recording_to_strict_ci(project):
    project.site.pages["/"] = "<h1>Watering</h1>" + button("Start pump", "id=«pump¦go¦go» data-testid=«t¦t¦run»")
    project.write_tests(PUMP)
    recorded = project.run("--evoskill")
    project.commit()
    assert "= evoskill =" not in recorded.output

    drift = project.run("--evoskill-strict", "--evoskill", release=1)
    drift.assert_all("failed")
    assert 'get_by_test_id("t")' in drift.output and drift.touches == {} and project.changes() == ""

    healed = project.run("--evoskill")
    healed.assert_all("passed")
    assert all(part in healed.output for part in ("test_ui.py:", "test_pump", "#pump", "evoskill verify"))
    (skill,) = project.skills()
    assert (skill["status"], skill["cause"], skill["tests"]) == ("candidate", "renamed", ["test_ui.py::test_pump"])
    assert yaml.safe_load(project.evoskill("show", skill["id"][:8]).stdout)["steps"][0]["do"] == "use"
    project.run("--evoskill-strict").assert_all("failed")

    project.evoskill("promote", skill["id"])
    project.commit()
    project.git("clean", "-fdx")
    project.run("--evoskill-strict").assert_all("passed")
    assert [finding["outcome"] for finding in project.run("--evoskill").findings] == ["reused"]
    assert project.run("--evoskill", release=0).findings == [], "the original wins when it works again"
    assert project.changes() == ""


def test_a_second_redesign_makes_a_new_version_and_a_rejection_sticks(project):
    project.site.pages["/"] = "<h1>Account</h1>" + button("«Sign out¦Log out¦Log off»", "«id=pump¦»", "out")
    project.write_tests(PUMP)
    project.run("--evoskill")
    project.run("--evoskill", release=1)
    project.evoskill("promote", "--all")

    project.run("--evoskill", release=2).assert_all("passed")
    second, first = project.skills()
    assert (first["status"], second["status"], second["version"]) == ("promoted", "candidate", 2)

    project.evoskill("reject", second["id"])
    refused = project.run("--evoskill")
    refused.assert_all("failed")
    assert "was rejected" in refused.output and refused.touches == {}


def test_one_skill_serves_every_value_and_no_missing_one(project):
    crops = ("leek", "beet", "kale")
    buttons = [button(crop.title(), f"«id=crop-{crop}¦data-crop={crop}»", crop) for crop in crops]
    project.site.pages["/"] = "<h1>Crops</h1>" + buttons[0] + buttons[1] + f"<span «¦hidden»>{buttons[2]}</span>"
    project.write_tests("""
        @pytest.mark.parametrize("crop", ["leek", "beet", "kale"])
        def test_crop(page, url, crop):
            page.goto(url)
            page.locator(f"#crop-{crop}").click()
    """)
    project.run("--evoskill").assert_all("passed")

    healed = project.run("--evoskill", release=1)

    assert list(healed.outcomes.values()) == ["passed", "passed", "failed"]
    assert healed.touches == {"": ["leek", "beet"]}
    assert [skill["locator"] for skill in project.skills()] == ['locator("#crop-{crop}")']


def test_a_green_run_is_quiet_whatever_the_ids_and_data(project):
    project.write_tests("""
        import random, uuid
        def test_order(page, url):
            name, number = random.choice("abcdefgh") + "".join(random.sample("ijklmnop", 6)), random.randrange(10**6)
            page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=f'''
                <h1>Order {number}</h1><button id=order-{number} class=css-{uuid.uuid4().hex[:7]}>Open {name}</button>'''))
            page.goto(f"{url}/orders/{uuid.uuid4()}?t={time.time()}")
            page.locator(f"#order-{number}").click()
            page.get_by_role("button", name=f"Open {name}").click()
            page.locator("button").click()
    """)
    project.run("--evoskill").assert_all("passed")
    assert len(project.recordings()) == 3
    project.commit()

    again = project.run("--evoskill")

    assert project.changes() == "" and again.findings == []


def test_a_heal_that_checked_out_is_kept_although_the_test_failed_later(project):
    project.site.pages["/"] = WATER + "<p id=later>«fine¦broken»"
    project.write_tests("""
        def test_pump(page, url):
            page.goto(url)
            page.locator("#pump").click()
            expect(page.locator("#out")).to_have_text("Start pump")
            assert page.locator("#later").inner_text() == "fine"
    """)
    project.run("--evoskill")

    project.run("--evoskill", release=1).assert_all("failed")

    (skill,) = project.skills()
    assert "0 verified passes" in project.evoskill("show", skill["id"]).stdout


def test_fixtures_unittest_and_the_marker(project):
    project.site.pages["/"] = WATER
    project.write_tests("""
        import os, unittest
        from scripts import browser

        @pytest.fixture
        def started(page, url):
            page.goto(url)
            page.locator("#pump").click()

        def test_in_a_fixture(started):
            pass

        @pytest.mark.no_heal
        def test_opted_out(started):
            pass

        class TestCase(unittest.TestCase):
            def setUp(self):
                self.driver = browser.new_chrome()
                self.addCleanup(self.driver.quit)
                self.driver.get(os.environ["SITE"])

            def test_in_a_class(self):
                self.driver.find_element(By.ID, "pump").click()
    """, "suite/test_ui.py")  # fmt: skip
    project.run("--evoskill", "--strict-markers", cwd="suite").assert_all("passed")

    healed = project.run("--evoskill", release=1, cwd="suite")

    assert healed.outcomes == {"test_in_a_fixture": "passed", "test_opted_out": "error", "test_in_a_class": "passed"}
    assert len(project.skills()) == 2


@pytest.mark.parametrize(
    ("ini", "flags", "environment", "header"),
    [
        ("heal", [], {}, "evoskill: heal"),
        ("auto", [], {}, "evoskill: heal"),
        ("auto", [], {"CI": "true"}, "evoskill: strict (evoskill_mode is auto, and CI is set)"),
        ("strict", ["--evoskill"], {}, "evoskill: heal (--evoskill)"),
        ("sometimes", [], {}, "Choose one of: off, heal, strict, auto"),
    ],
)
def test_the_mode_is_chosen_and_explained(project, ini, flags, environment, header):
    assert header in project.run("-o", f"evoskill_mode={ini}", *flags, **environment).output


def test_the_wheel_holds_the_scripts_and_data(tmp_path):
    import zipfile

    from harness import ROOT

    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    packed = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    files = (path for path in (ROOT / "pytest_evoskill").rglob("*.*") if path.suffix != ".pyc" and path.is_file())
    assert {path.relative_to(ROOT).as_posix() for path in files} <= packed
