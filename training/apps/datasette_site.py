"""Save pages of Datasette, with its static files, into the current folder."""

import shutil
import sqlite3
import subprocess
from pathlib import Path

import datasette

with sqlite3.connect("birds.db") as db:
    db.execute("create table if not exists sightings (id integer primary key, species text, place text, seen integer)")
    for number, species in enumerate(["Avocet", "Bittern", "Curlew", "Dunlin", "Eider", "Fulmar"], 1):
        db.execute(
            "replace into sightings values (?, ?, ?, ?)", (number, species, ["Marsh", "Cliff"][number % 2], number * 7)
        )
for name, route in {"database": "/birds", "table": "/birds/sightings?_facet=place"}.items():
    html = subprocess.run(["datasette", "birds.db", "--get", route], check=True, capture_output=True).stdout
    Path(f"{name}.html").write_bytes(html.replace(b'"/-/static/', b'"static/'))
shutil.copytree(Path(datasette.__file__).parent / "static", "static", dirs_exist_ok=True)
