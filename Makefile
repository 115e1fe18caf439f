# Each target sets up what it needs in .venv. Pass options with ARGS: make demo ARGS="--ruleset bands"
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo run test lint bench docs screenshots lock

demo: .venv/.has-demo
	$(BIN)/bowshot demo $(ARGS)

run: .venv/.has-bot
	$(BIN)/bowshot run

test: .venv/.has-test
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.has-test
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/.has-demo
	$(BIN)/python -m docs.generate $(ARGS)

screenshots: .venv/.has-dev
	$(BIN)/python -m docs.screenshots $(ARGS)

# Needs uv. Add ARGS=--upgrade to move the pins.
lock:
	uv pip compile pyproject.toml --quiet --universal --all-extras --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --output-file constraints.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"Bowshot needs Python 3.11 or newer; name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.has-bot: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/.has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable ".[$*]"
	@touch $@
