"""Show a run: in the terminal, in a pull request and as a page."""
