"""Look at a release in your own browser: python -m example_suite.app redesign"""

import argparse

from example_suite.app.server import serve
from example_suite.app.views import PASSWORD, RELEASES, USERNAME, Application

parser = argparse.ArgumentParser(description="Serve the example application.")
parser.add_argument("release", nargs="?", choices=RELEASES, default="original")
with serve(Application(parser.parse_args().release).respond) as url:
    input(f"{url}  (sign in as {USERNAME}, password {PASSWORD}). Press Enter to stop. ")
