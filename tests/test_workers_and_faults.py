"""Many workers give what one would, and a fault in the run loses and corrupts nothing."""

import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from markup import WATER

TESTS = """
    @pytest.mark.parametrize("path", ["north", "south", "south", "east"], ids=list("abcd"))
    def test_pump(page, url, path):
        page.goto(f"{url}/{path}")
        page.locator("#pump").click(timeout=9000)
"""


@pytest.fixture
def recorded(project):
    project.site.pages.update({"/north": WATER, "/east": WATER.replace("Start", "Prime")})
    project.site.pages["/south"] = WATER.replace("Start", "Drain")
    project.write_tests(TESTS)
    project.run("--evoskill").assert_all("passed")
    project.commit()
    project.site.release = 1
    return project


def stored(project):
    files = sorted(project.root.glob("healing_rules/skills/**/*.yaml"))
    texts = {path.name: path.read_text() for path in files}
    project.git("clean", "-fdx")
    return texts


def test_local_and_remote_workers_give_the_skills_of_a_serial_run(recorded, tmp_path):
    recorded.run("--evoskill").assert_all("passed")
    serial = stored(recorded)
    assert len(serial) == 3

    recorded.run("--evoskill", "-n", "3").assert_all("passed")
    assert stored(recorded) == serial

    elsewhere = shutil.copytree(recorded.root, tmp_path / "elsewhere")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
    with subprocess.Popen(command, cwd=elsewhere, env=recorded.environment(), stdout=subprocess.PIPE) as worker:
        try:
            worker.stdout.readline()
            recorded.run("--evoskill", "-d", "--tx", f"socket={address}//chdir={elsewhere}").assert_all("passed")
        finally:
            worker.kill()
    assert stored(recorded) == serial
    assert not list(elsewhere.glob("healing_rules/skills/*"))


def test_two_runs_at_once_lose_nothing(recorded):
    pytest_command = [sys.executable, "-m", "pytest", "--evoskill"]
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda ids: recorded.command(*pytest_command, "-k", ids), ["not d]", "d] or c]"]))
    assert [run.returncode for run in runs] == [0, 0]
    shown = {skill["route"]: recorded.evoskill("show", skill["id"]).stdout for skill in recorded.skills()}
    assert {route: re.search(r"(\d) verified", text)[1] for route, text in shown.items()} == {
        "/north": "1",
        "/south": "2",
        "/east": "1",
    }


def test_branches_that_heal_different_locators_merge_with_no_conflict(recorded):
    recorded.git("branch", "-M", "main")
    for branch, tests in (("north", "a]"), ("east", "d]")):
        recorded.git("checkout", "-qb", branch, "main")
        recorded.git("clean", "-fdx")
        recorded.run("--evoskill", "-k", tests).assert_all("passed")
        recorded.evoskill("promote", "--all")
        recorded.commit()

    assert "Merge made" in recorded.git("merge", "--no-edit", "north")

    assert sorted(skill["route"] for skill in recorded.skills()) == ["/east", "/north"]
    recorded.run("--evoskill-strict", "-k", "a] or d]").assert_all("passed")
    assert recorded.changes() == ""


@pytest.mark.parametrize(
    ("fault", "flags", "said"),
    [
        ("raise KeyboardInterrupt", [], "KeyboardInterrupt"),
        ("os._exit(1)", ["-n", "1"], "crashed"),
        ('page.context.browser.close(); page.locator("#pump").click()', [], "has been closed"),
    ],
)
def test_what_was_learned_before_a_crash_is_kept(recorded, fault, flags, said):
    recorded.write("test_zz.py", f"import os\ndef test_fault(page):\n    {fault}\n")

    result = recorded.run("--evoskill", "-k", "a] or fault", *flags)

    assert said in result.output and "Internal fault" not in result.output
    assert [skill["route"] for skill in recorded.skills()] == ["/north"]


@pytest.mark.parametrize("error", ["ENOSPC", "EROFS"])
def test_a_write_that_failed_is_said_aloud(recorded, error):
    recorded.write(
        "full_disk.py",
        f"""
        import errno, os, pathlib
        write = pathlib.Path.write_bytes
        def write_half(path, content):
            write(path, content[:20])
            raise OSError(errno.{error}, os.strerror(errno.{error}), str(path))
        pathlib.Path.write_bytes = write_half
        """,
    )

    result = recorded.run("--evoskill", "-p", "full_disk", "-k", "a]")

    result.assert_all("passed")
    assert "was not all saved" in result.output
    assert recorded.changes() == "?? full_disk.py\n"
