import pytest

pytest.register_assert_rewrite("harness")

from harness import Project, Site  # noqa: E402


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
