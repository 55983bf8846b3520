"""Green runs change no file, and branches merge."""

from markup import button, field


def test_values_that_differ_in_each_run_write_nothing(project):
    project.site.pages |= {
        "/new": f"""<h1>New bed</h1>{field("Name", "«kqzx¦wvjm»-name")}<button id=add
            onclick="location = '/' + document.querySelector('input').value.toLowerCase().replace(' ', '-')">Add</button>""",
        **dict.fromkeys(("/old-oak", "/far-willows"), "<h1>Bed</h1>" + button("Due «Montag¦Dienstag»", "", "due")),
    }  # fmt: skip
    project.write_tests("""
        import os

        def test_bed(page, url):
            page.goto(url + "/new")
            page.locator("#" + page.locator("label").get_attribute("for")).fill(os.environ["BED"])
            page.locator("#add").click()
            page.get_by_role("button", name="Due " + os.environ["DAY"]).click()
    """)
    project.run("--evoskill", BED="Old Oak", DAY="Montag").assert_all("passed")
    project.commit()

    project.run("--evoskill", release=1, BED="Far Willows", DAY="Dienstag").assert_all("passed")

    assert project.changes() == ""


def test_branches_that_record_one_test_and_heal_one_locator_merge(project):
    page = "<h1>Gate</h1><p>Branch {}</p>" + button("Open gate", "id=«gate¦open-gate»") + button("Ring", "id=ring")
    project.site.pages["/"] = page.format("none")
    test = 'def test_gate(page, url):\n    page.goto(url)\n    page.locator("#gate").click()\n'
    project.write_tests(test)
    project.run("--evoskill").assert_all("passed")
    project.write_tests(test + '    page.locator("#ring").click()\n')
    project.commit()
    project.git("branch", "start")
    for branch in ("one", "two"):
        project.git("checkout", "-qb", branch, "start")
        project.git("clean", "-qfdx")
        project.site.pages["/"] = page.format(branch)
        project.run("--evoskill", release=1).assert_all("passed")
        project.commit()

    project.git("merge", "--no-edit", "one")

    assert project.changes() == "" and len(project.skills()) == 2 and len(project.recordings()) == 2
    project.evoskill("promote", "--all")
    project.run("--evoskill-strict").assert_all("passed")
