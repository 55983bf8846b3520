import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

from harness import Project, Site  # noqa: E402

# The tests open some 2,000 pages, and this build of Chromium opens one in half the time.
# Debian's launcher on PATH is a script, and a browser started through it outlives Selenium's quit().
HEADLESS_SHELL = "/usr/lib/chromium/chromium-headless-shell"
if Path(HEADLESS_SHELL).exists():
    os.environ.setdefault("CHROME_BINARY", HEADLESS_SHELL)


@pytest.fixture
def project(tmp_path):
    site = Site()
    (tmp_path / "project").mkdir()
    yield Project(tmp_path / "project", site)
    site.close()


@pytest.fixture(scope="module")
def shared_project(tmp_path_factory):
    """For a module whose tests read one run."""
    site = Site()
    yield Project(tmp_path_factory.mktemp("project"), site)
    site.close()
