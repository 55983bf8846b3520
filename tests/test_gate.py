"""What holds whichever way a repair is proposed, beyond the stories that stay red."""

import sys
import textwrap

import pytest
from markup import button
from test_no_hidden_bug import RULE

from pytest_evoskill.deciding.gate import Admitted
from pytest_evoskill.healing.observing.catching import is_caught

MANAGERS = """
import contextlib, threading

@contextlib.contextmanager
def optional():
    try:
        yield
    except Exception:
        pass

@contextlib.contextmanager
def timed():
    try:
        yield
    finally:
        pass

class Soft:
    def __enter__(self): pass
    def __exit__(self, *error): return True

class Step:
    def __enter__(self): pass
    def __exit__(self, *error): pass

def wrapped():
    return optional()

def run(ask):
    with MANAGER:
        return ask()
"""
CATCHES = {"optional()": True, "Soft()": True, "wrapped()": True, "contextlib.suppress(Exception)": True}
CATCHES |= {"timed()": False, "Step()": False, "threading.Lock()": False, "contextlib.suppress(KeyError)": False}


@pytest.mark.parametrize("manager", CATCHES)
def test_a_miss_that_a_context_manager_catches_is_a_probe(manager, tmp_path):
    def ask():
        frame = sys._getframe(1)
        return is_caught([(frame.f_code.co_filename, frame.f_lineno)], [frame])

    path, names = tmp_path / "steps.py", {"__name__": "steps"}
    path.write_text(MANAGERS.replace("MANAGER", manager))
    exec(compile(path.read_text(), str(path), "exec"), names)

    assert names["run"](ask) is CATCHES[manager]


def test_only_the_gate_admits():
    with pytest.raises(TypeError, match="only the gate"):
        Admitted(None, None, "", object())


def test_a_rejection_stops_a_rule_and_a_borrowed_skill(project):
    for name in ("north", "south"):
        project.site.pages[f"/{name}"] = "<h1>Tank</h1>" + button("Drain", "id=«btn¦ui»-drain")
        project.write_tests(
            f"""
            def test_{name}(page, url):
                page.goto(url + "/{name}")
                page.locator("#btn-drain").click()
            """,
            f"test_{name}.py",
        )
    project.run("--evoskill").assert_all("passed")
    project.run("--evoskill", "test_north.py", release=1).assert_all("passed")
    (north,) = project.skills()
    path = next(project.root.glob("healing_rules/skills/*/*.yaml"))
    project.write(
        "healing_rules/skills/south.yaml", path.read_text().replace(north["id"], "south").replace("/north", "/south")
    )
    spelling = {"old": 'locator("#btn-{x}")', "new": 'locator("#ui-{x}")', "tests": "test_south.py::test_south"}
    project.write("healing_rules/skills/rule.yaml", RULE.format(driver="playwright", **spelling))
    project.evoskill("promote", "--all")
    project.evoskill("reject", "south")

    result = project.run("--evoskill-strict")

    assert result.outcomes == {"test_north": "passed", "test_south": "failed"} and list(result.touches) == ["north"]


def test_what_is_no_behaviour_fails_no_heal_and_no_test_runs_twice(project):
    send = "fetch('/did/orders/«1041¦2977»', {method: 'POST', body: ''}); out.textContent = 'Sent'"
    project.site.pages |= {
        "/poll": "",
        "/orders": f"""<h1>Orders</h1><button id=«send¦dispatch» onclick="{send}">Send</button>
            «<script>setInterval(() => fetch('/poll'), 5)</script>¦»""",
        "/tabs": "<h1>Plot</h1><div id=tabs>«¦" + button("Pests") + "»" + button("Crops") + "</div>",
    }
    project.write_tests(
        textwrap.dedent("""
            def test_orders(page, url):
                page.goto(url + "/orders")
                page.locator("#send").click()

            def test_tabs(page, url):
                page.goto(url + "/tabs")
                page.locator("#tabs button").first.click()
                assert page.locator("#out").inner_text() == "Crops"

            def test_paused(page, url):
                page.goto(url + "/orders")
                with pytest_evoskill.paused():
                    page.locator("#send").hover(timeout=700)
        """)
    )
    project.run("--evoskill").assert_all("passed")

    result = project.run("--evoskill", release=1)

    assert result.outcomes == {"test_orders": "passed", "test_tabs": "failed", "test_paused": "failed"}
    assert result.touches == {"orders": [""], "tabs": ["Pests"]}
    (suspect,) = result.of("test_tabs")
    assert (suspect["outcome"], suspect["cause"]) == ("proposed", "wrong-element") and "Crops" in suspect["new_locator"]
