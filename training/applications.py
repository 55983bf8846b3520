"""Install packaged applications, each in several releases or themes, and save their pages as static files."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path

_APPS = Path(__file__).parent / "apps"
_FLASK = ["flask-admin==1.6.1", "flask==3.0.3", "flask-sqlalchemy==3.1.1", "wtforms==3.1.2"]

# Application: its releases, each as (script or page, packages, arguments).
RELEASES: dict[str, list[tuple[str, list[str], list[str]]]] = {
    "django": [("django_admin.py", [f"django=={version}"], []) for version in ("3.2.25", "5.2.1")],
    "flask-admin": [("flask_admin_site.py", _FLASK, [mode]) for mode in ("bootstrap2", "bootstrap4")],
    "sphinx": [
        ("sphinx_site.py", ["sphinx==7.4.7", "furo==2024.8.6", "sphinx-rtd-theme==3.0.2"], [theme])
        for theme in ("classic", "sphinx_rtd_theme", "furo")
    ],
    "datasette": [("datasette_site.py", [f"datasette=={v}", "setuptools<80"], []) for v in ("0.65.1", "1.0a19")],
    "quill": [("quill.html", [f"quill@{version}"], []) for version in ("1.3.7", "2.0.3")],
}


def saved_pages(cache: Path) -> dict[str, list[Path]]:
    """For each application, the folder of each release. Needs `uv` and `npm` the first time."""
    folders: dict[str, list[Path]] = {}
    for name, releases in RELEASES.items():
        for number, (source, packages, arguments) in enumerate(releases):
            folder = cache / f"{name}-{number}"
            folders.setdefault(name, []).append(folder)
            if (folder / "done").exists():
                continue
            folder.mkdir(parents=True, exist_ok=True)
            if source.endswith(".py"):
                extras = [f"--with={package}" for package in packages]
                command = ["uv", "run", "-q", "--no-project", "--isolated", *extras, str(_APPS / source), *arguments]
            else:
                shutil.copy(_APPS / source, folder)
                command = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", ".", *packages]
            subprocess.run(command, cwd=folder, check=True)
            (folder / "done").touch()
    return folders
