"""`evoskill evolve --llm`: the model words and suggests, and replay decides."""

import sys
from pathlib import Path

from llm_stand_in import StandIn, message
from markup import button

JOBS = {
    "water": "Start pump",
    "mow": "Mow paths",
    "feed": "Spread compost",
    "prune": "Trim hedge",
    "sow": "Sow beans",
    "dig": "Dig beds",
}
INTENT = "Buttons have new ids"


def test_only_what_replay_confirms_is_kept(project):
    buttons = "".join(button(label, f"id=«btn¦action»-{name}") for name, label in JOBS.items())
    project.site.pages["/jobs"] = f"<h1>Jobs</h1>{buttons}"
    clicks = "".join(f"    page.click('#btn-{name}')\n" for name in JOBS)
    project.write_tests(f"def test_jobs(page, url):\n    page.goto(url + '/jobs')\n{clicks}")
    for release in (0, 1):
        project.run("--evoskill", release=release).assert_all("passed")

    def evolve(model, *flags):
        with StandIn(model) as server:
            # The address in pytest's settings is the one to use; the other path would be refused.
            project.write("pytest.ini", f"[pytest]\nevoskill_llm_base_url = {server.url}\n")
            environment = server.environment | {"ANTHROPIC_BASE_URL": f"{server.url}/elsewhere"}
            done = project.command(str(Path(sys.executable).with_name("evoskill")), "evolve", *flags, **environment)
        assert done.returncode == 0, done.stderr
        return done.stdout, server.questions

    def renaming(was, now):
        return lambda _: message({"wordings": [], "renames": [{"was": was, "now": now, "intent": INTENT}]})

    def wording(question):
        return message({"wordings": [{"id": id, "intent": INTENT} for id in question["rules"]], "renames": []})

    alone, questions = evolve(wording, "--dry-run")
    assert questions == [] and "Would write 1 candidate" in alone
    output, _ = evolve(renaming("btn-", "action-, button"), "--llm", "--dry-run")
    assert "1 answer dropped" in output and output.endswith(alone)
    output, _ = evolve(renaming("btn-", "water"), "--llm", "--dry-run")
    assert "1 call," in output and output.endswith(alone)
    output, _ = evolve(renaming("btn-", "action-"), "--llm", "--dry-run")
    assert 'locator("#btn-{after}"): use locator("#action-{after}")' in output

    evolve(wording, "--llm")
    shown = project.evoskill("show", "rule").stdout
    assert f"intent: {INTENT}" in shown and "model: stand-in" in shown and "status: candidate" in shown
