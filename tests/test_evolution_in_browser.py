"""Twelve locators broken by one rename become one rule, which heals a thirteenth that the matcher refuses."""

from markup import button

JOBS = ["Water beds", "Order seeds", "Print rota", "Book shed", "Mow paths", "Turn compost"]
JOBS += ["Test valves", "Count tools", "Paint fence", "Email members", "Check gate", "Weigh harvest"]


def name_of(job):
    return job.split()[1]


def test_one_rename_becomes_one_rule_that_heals_what_the_matcher_refuses(project):
    groups = {"beds": JOBS[:4], "tools": JOBS[4:8], "site": JOBS[8:]}
    tests = []
    for page, jobs in groups.items():
        buttons = (button(job, f"data-testid=«btn¦action»-{name_of(job)}") for job in jobs)
        project.site.pages[f"/{page}"] = f"<h1>{page}</h1>{''.join(buttons)}"
        clicks = "".join(f'    page.get_by_test_id("btn-{name_of(job)}").click()\n' for job in jobs)
        tests.append(f'def test_{page}(page, url):\n    page.goto(url + "/{page}")\n{clicks}')
    # It loses its place, and gains a neighbour that looks just like it.
    twins = button("Frost alert", "data-testid=fx-action", "other") + button(
        "Frost alert", "data-testid=action-fx", "frost"
    )
    project.site.pages["/frost"] = (
        f"<h1>Frost</h1>«{button('Frost alert', 'data-testid=btn-fx', 'frost')}¦»<p>Cold nights ahead</p>«¦<footer>{twins}</footer>»"
    )
    tests.append(
        'def test_frost(page, url):\n    page.goto(url + "/frost")\n    page.get_by_test_id("btn-fx").click()\n'
    )
    project.write_tests("\n".join(tests))
    project.run("--evoskill", release=0).assert_all("passed")
    healed = project.run("--evoskill", release=1)
    assert healed.outcomes["test_frost"] == "failed" and "frost" not in healed.touches
    assert project.evoskill("promote", "--all").stdout.count("promoted") == 12

    project.commit()
    assert "generalise: 12 skills" in project.evoskill("evolve", "--dry-run").stdout
    assert not project.changes()
    assert 'get_by_test_id("btn-{x}"): use get_by_test_id("action-{x}")' in project.evoskill("evolve").stdout
    assert "Nothing to evolve" in project.evoskill("evolve").stdout

    project.write("healing_rules/settings.toml", "passes_to_promote = 1")
    verified = project.evoskill("verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    assert [(s["scope"], s["status"]) for s in project.skills() if s["status"] != "retired"] == [("domain", "promoted")]
    strict = project.run("--evoskill-strict")
    strict.assert_all("passed")
    assert strict.touches == {**groups, "frost": ["frost"]}
    assert list(project.run("healing_rules").outcomes.values()) == ["passed"]
