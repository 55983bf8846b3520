# Each target does all of its own set-up, in .venv.
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

INSTALLED := .venv/installed
# The seam that the plugin hooks has moved between these releases, so the tests run one of each kind.
OLDER_PLAYWRIGHTS := $(addprefix .venv/playwright-releases/,1.45 1.55 1.62)

.PHONY: demo test lint rules setup

demo: setup
	@$(BIN)/python -m scripts.demo

test: setup $(OLDER_PLAYWRIGHTS) .venv/oldest-selenium .venv/neighbours
	$(BIN)/pytest -n 2 --dist loadfile tests

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Make healing_rules/ anew: record the original release, heal the redesign, and replay what was learned.
rules: setup
	rm -rf healing_rules .evoskill
	EXAMPLE_RELEASE=original $(BIN)/pytest example_suite --evoskill
	EXAMPLE_RELEASE=redesign $(BIN)/pytest example_suite --evoskill
	EXAMPLE_RELEASE=redesign $(BIN)/evoskill verify -- example_suite

setup: $(INSTALLED)
	@bash scripts/install.sh browser

$(INSTALLED): pyproject.toml
	@bash scripts/install.sh project
	@touch $@

# Old releases pin a greenlet that has no wheel for new Pythons, so they share the one in .venv.
.venv/playwright-releases/%: | $(INSTALLED)
	@bash scripts/install.sh apart $@ --no-deps 'playwright==$*.*' pyee

.venv/oldest-selenium: | $(INSTALLED)
	@bash scripts/install.sh apart $@ 'selenium==4.2.*'

# These pin pytest and take the names of other plugins' options, so they are kept apart.
.venv/neighbours: | $(INSTALLED)
	@bash scripts/install.sh apart $@ 'seleniumbase>=4.40' pytest-selenium
