import os

project = "Tidegauge"
copyright = "2020, Tidegauge project"
version = release = "1.4"
master_doc = "index"
html_theme = "classic" if os.environ["VERSION"] == "old" else "furo"
