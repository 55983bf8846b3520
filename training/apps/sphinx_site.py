"""Build a small manual, in the Sphinx theme given as the argument, into the current folder."""

import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import main

CHAPTERS = {"install": "textwrap", "usage": "shlex", "recipes": "fnmatch", "changes": "bisect"}

with tempfile.TemporaryDirectory() as folder:
    source = Path(folder)
    source.joinpath("conf.py").write_text(
        f"project = 'Toolbox'\nextensions = ['sphinx.ext.autodoc']\nhtml_theme = {sys.argv[1]!r}\n"
    )
    source.joinpath("index.rst").write_text("Toolbox\n=======\n\n.. toctree::\n\n   " + "\n   ".join(CHAPTERS))
    for chapter, module in CHAPTERS.items():
        body = f"See :doc:`index`.\n\nReference\n---------\n\n.. automodule:: {module}\n   :members:\n"
        source.joinpath(f"{chapter}.rst").write_text(f"{chapter.title()}\n==========\n\n{body}")
    main(["-Q", "-d", str(source / "trees"), str(source), "."])
for unused in ("genindex", "py-modindex", "install", "changes", "search"):
    Path(f"{unused}.html").unlink(missing_ok=True)
