"""The work that a run is spared, and that sparing it loses nothing. Timings are in benchmarks/."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markup import button, field, later
from msgspec.structs import replace
from test_storage import SKILL, saved

from pytest_evoskill.healing.project import POLICIES, Project
from pytest_evoskill.page.locators import Link, chain, parse
from pytest_evoskill.page.templates import to_template
from pytest_evoskill.skills import library, yaml_file
from pytest_evoskill.skills.folders import Folders
from pytest_evoskill.skills.retrieval import Retriever, fit

# Prints what the plugin asks of the page under Playwright.
SPY = """
from pytest_evoskill.drivers.playwright_browser import PlaywrightBrowser as Browser
ask = Browser._ask
def spy(self, method, params, *args, **named):
    print("asked", "snapshot" if '"op": "look"' in params.get("expression", "") else method)
    return ask(self, method, params, *args, **named)
Browser._ask = spy
"""


def test_pytest_does_not_rewrite_the_plugins_modules(project):
    project.write("conftest.py", "import pytest\npytest.register_assert_rewrite('pytest_evoskill.healing')")
    project.write(
        "test_plain.py",
        """
        def test_loader():
            from pytest_evoskill.healing import loop
            assert type(loop.__loader__).__name__ == "SourceFileLoader"
        """,
    )
    project.run("--evoskill").assert_all("passed")


def test_a_step_is_looked_up_once_in_a_run_and_still_heals_if_it_breaks_later(project):
    swap = """<script>if (location.search.includes("new")) pump.textContent = "Start the pump"</script>"""
    project.site.pages["/"] = "<h1>Watering</h1>" + button("Start pump", "id=pump") + "«¦¦" + swap + "»"
    project.write("spy.py", SPY)
    project.write_tests("""
        @pytest.mark.parametrize("query", ["a", "b", "new"])
        def test_pump(page, url, query):
            page.goto(f"{url}/?{query}")
            page.get_by_role("button", name="Start pump").click()
    """)
    project.run("--evoskill").assert_all("passed")

    green, broken = (project.run("--evoskill", "-s", "-p", "spy", release=release) for release in (1, 2))

    assert green.output.count("asked ") == 1
    broken.assert_all("passed")
    assert [finding["outcome"] for finding in broken.findings] == ["healed"]
    assert broken.touches == {"": ["Start pump"] * 3}


def test_the_fields_of_a_form_are_looked_up_together_unless_one_has_changed(project):
    names = ["crop", "row", "depth", "spacing"]
    own, other = field("Sown", "«sown¦sown¦sown-on»", "name=sown"), field("Harvested", "sown", "name=harvested")
    project.site.pages["/"] = (
        "<h1>Sowing</h1>" + "".join(field(n.title(), n, f"name={n}") for n in names) + own + f"«¦¦{other}»"
    )
    project.write("spy.py", SPY)
    project.write_tests("""
        def test_form(page, url):
            page.goto(url)
            page.get_by_label("Crop").fill("1")
            page.locator("#row").fill("1")
            page.locator("#depth").fill("1")
            page.get_by_role("textbox", name="Spacing").fill("1")
            page.locator("#sown").fill("1")
            assert page.evaluate("document.querySelector('[name=sown]').value") == "1"
    """)
    project.run("--evoskill").assert_all("passed")

    green, swapped = (project.run("--evoskill", "-s", "-p", "spy", release=release) for release in (1, 2))

    assert green.output.count("asked ") == 2
    swapped.assert_all("failed")
    assert [(finding["outcome"], finding["cause"]) for finding in swapped.findings] == [("proposed", "wrong-element")]


def test_a_skill_is_reused_with_one_snapshot_unless_the_words_have_changed(project):
    sizes = "".join(button(f"Pot {size}", f"data-testid=«pot¦size»-{size}") for size in "SM")
    sizes += button("«Pot L¦Pot L¦Pot XL»", "data-testid=«pot¦size»-L")
    late = later(300, "shed.innerHTML = `" + button("Open shed", "id=«open¦unlock»") + "`")
    project.site.pages.update({"/": f"<h1>Pots</h1>{sizes}", "/late": f"<h1>Shed</h1><p id=shed></p>{late}"})
    project.write("spy.py", SPY)
    project.write_tests("""
        @pytest.mark.parametrize("size", "SML")
        def test_pot(page, url, size):
            page.goto(url)
            page.get_by_test_id(f"pot-{size}").click()

        def test_late(page, url):
            page.goto(url + "/late")
            page.locator("#open").click(timeout=3000)
    """)
    for release in (0, 1):
        project.run("--evoskill", release=release).assert_all("passed")
    assert project.evoskill("promote", "--all").stdout.count("promoted") == 2

    reused, reworded = (project.run("--evoskill-strict", "-s", "-p", "spy", release=release) for release in (1, 2))

    reused.assert_all("passed")
    assert reused.output.count("asked snapshot") == 4
    assert reworded.outcomes["test_pot[L]"] == "failed" and reworded.touches[""] == ["Pot S", "Pot M"]


def test_a_borrowed_skill_needs_one_snapshot_and_never_takes_what_was_always_there(project):
    sign_in = button("«Sign in¦Log in»", "id=«sign-in¦log-in»", "in")
    project.site.pages.update({f"/{name}": f"<h1>{name}</h1>{sign_in}" for name in ("beds", "seeds")})
    staff = "<footer><h2>Staff</h2>" + button("Log in", "id=«staff¦staff¦log-in»", "staff") + "</footer>"
    own = button("Sign in", "id=sign-in", "in")
    project.site.pages["/office"] = f"<h1>Office</h1>«{own}¦{own}¦»{staff}"
    project.write("spy.py", SPY)
    project.write_tests("""
        @pytest.mark.parametrize("path", ["beds", "seeds", "office"])
        def test_in(page, url, path):
            page.goto(f"{url}/{path}")
            page.locator("#sign-in").click()
    """)
    for release in (0, 1):
        project.run("--evoskill", release=release).assert_all("passed")
    assert project.evoskill("promote", "--all").stdout.count("promoted") == 1

    reused, removed = (project.run("--evoskill-strict", "-s", "-p", "spy", release=release) for release in (1, 2))

    reused.assert_all("passed")
    assert reused.output.count("asked snapshot") == 2
    assert removed.outcomes["test_in[office]"] == "failed" and "office" not in removed.touches


@pytest.mark.parametrize(
    ("link", "rest"),
    [('get_by_text("{}")', "inner_text()"), ('locator("li").filter(has_text="{}")', 'get_by_role("button").click()')],
    ids=["read", "record"],
)
def test_a_rule_never_changes_the_words_that_a_test_insists_on(project, link, rest):
    project.site.pages["/"] = f"<h1>Beds</h1><ul><li>North bed <b>«Watered¦Parched»</b> {button('Harvest')}</ul>"
    old, new = link.format("Watered"), link.format("Parched")
    project.write_tests(f"def test_pump(page, url):\n    page.goto(url)\n    page.{old}.{rest}")
    project.run("--evoskill").assert_all("passed")
    rule = SKILL.replace("candidate", "promoted").replace("scope: scene", "scope: domain")
    saved(project.root, rule.replace('locator("#pump")', old).replace('get_by_role("button", name="Start pump")', new))

    result = project.run("--evoskill-strict", release=1)

    result.assert_all("failed")
    assert result.touches == {} and "pump.yaml" not in result.output


def many_skills(root):
    for n in range(library._FEW + 1):
        text = SKILL.replace("pump", f"pump{n}").replace("\n", "\r\n" if n % 2 else "\n")
        saved(root, text).rename(root / f"healing_rules/skills/{n}.yaml")


def test_a_large_library_is_parsed_as_it_is_needed(tmp_path, monkeypatch):
    many_skills(tmp_path)
    parsed, read = [], yaml_file.read_skill
    monkeypatch.setattr(yaml_file, "read_skill", lambda path: parsed.append(path.name) or read(path))

    project = Project(Folders(tmp_path), POLICIES["strict"])

    found = [fit.skill.id for n in (7, 8, 7) for fit in project.skills.fits(parse(f'locator("#pump{n}")'))]
    assert found == [f"start-pump{n}-1a2b3c" for n in (7, 8, 7)] and parsed == ["7.yaml", "8.yaml"]
    assert len(project.lifecycle.library.skills) == len(parsed) == library._FEW + 1


@pytest.mark.parametrize(("flag", "body"), [("--evoskill", "pass"), ("--evoskill-strict", "assert False")])
def test_a_mistake_in_a_large_library_is_named_although_no_test_asked_for_it(project, flag, body):
    many_skills(project.root)
    saved(project.root, SKILL.replace("candidate", "promted"))
    project.write("test_plain.py", f"def test_plain(): {body}")
    assert "pump.yaml:5: status" in project.run(flag).output


@pytest.fixture(scope="module")
def skill(tmp_path_factory):
    return yaml_file.read_skill(saved(tmp_path_factory.mktemp("skill")))


WORDS = st.text("ab1_-é {}'\"\\\n#:", max_size=6)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(WORDS, WORDS, WORDS, st.sampled_from(["text", "selector", "test_id", "id"]))
def test_the_words_of_a_trigger_rule_out_no_locator_that_it_fits(skill, before, value, after, kind):
    locator = chain(Link(kind, before + value + after))
    trigger = replace(skill.trigger, locator=str(to_template(locator, {"x": value})))
    skill = replace(skill, trigger=trigger)
    line = library._TRIGGER_LINE.search(yaml_file.skill_text(skill).encode())
    for written in (trigger.locator, line[1].decode()):
        retriever = Retriever([])
        retriever.offer(written, lambda: skill)
        assert retriever.fits(locator) == [fit(skill, locator)]
