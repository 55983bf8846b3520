"""What a real strict run leaves for GitHub Actions, through xdist."""

import xml.etree.ElementTree as ET

PAGE = """<h1>Water</h1><button id=«pump¦motor» onclick="did('start')">Start pump</button>"""
NEW = 'get_by_role("button", name="Start pump"'


def test_a_strict_failure_is_annotated_summarised_and_left_to_upload(project):
    workspace, summary = project.root.parent, project.root.parent / "summary.md"
    project.site.pages["/water"] = PAGE
    project.write("test_ui.py", 'def test_pump(page, url):\n    page.goto(url + "/water")\n    page.click("#pump")\n')
    github = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(workspace), "GITHUB_STEP_SUMMARY": str(summary)}
    project.run("--evoskill", release=0, **github).assert_all("passed")
    assert not summary.exists()

    result = project.run("--evoskill-strict", "-n", "1", release=1, **github)

    result.assert_all("failed")
    [annotation] = [line for line in result.output.splitlines() if line.startswith("::")]
    assert annotation.startswith("::error file=project/test_ui.py,line=3,") and NEW in annotation
    assert summary.read_text("utf-8").count("## evoskill: 1 with a fix proposed") == 1
    assert NEW in (project.root / ".evoskill/report.md").read_text("utf-8")
    assert "Start pump" in (project.root / ".evoskill/report.html").read_text("utf-8")
    properties = {p.get("name"): p.get("value") for p in ET.parse(workspace / "project.xml").iter("property")}
    assert (properties["evoskill.1.outcome"], properties["evoskill.1.location"]) == ("proposed", "test_ui.py:3")
    assert NEW in properties["evoskill.1.new_locator"]
