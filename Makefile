# Each target does all of its own set-up, in .venv.
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

INSTALLED := .venv/installed
# The seam that the plugin hooks has moved between these releases, so the tests run one of each kind.
OLDER_PLAYWRIGHTS := $(addprefix .venv/playwright-releases/,1.45 1.55 1.62)

.PHONY: demo test lint rules setup

demo: setup
	@$(BIN)/python -m scripts.demo

test: setup $(OLDER_PLAYWRIGHTS)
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

.venv/playwright-releases/%: | $(INSTALLED)
	@bash scripts/install.sh playwright $* $@
