# Each target installs what it needs into .venv, at the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
# The tests start many processes, which are quicker with bytecode kept. The bot's workers have a
# low priority, and would starve unless the tests had it too.
PYTEST := PYTHONDONTWRITEBYTECODE= nice -n 19 $(BIN)/pytest --numprocesses 3 --dist loadfile

.PHONY: help demo run install test test-slow lint format bench pictures catalogues lock

help:  ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-10s %s\n", $$1, $$2 }' Makefile

demo: .venv/has-demo  ## Play in the browser, with no token
	$(BIN)/forty-thieves demo

run: .venv/has-run  ## Serve Discord
	$(BIN)/forty-thieves run

install: .venv/has-run  ## Only install, as for a service

test: .venv/has-dev  ## Run the tests, except the slow ones
	$(PYTEST) -m "not slow"

test-slow: .venv/has-dev  ## Run the tests of whole processes and games, the browser and long searches
	$(PYTEST) -m slow

lint: .venv/has-dev  ## Check style, types and import layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/has-dev  ## Mend what ruff can
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: .venv/has-dev  ## Run the benchmarks
	$(BIN)/python -m bench

pictures: .venv/has-dev  ## Redraw the pictures in the docs
	$(BIN)/python -m docs.redraw

catalogues: .venv/has-dev  ## Update the translators' catalogues from the source
	$(BIN)/python -m tools.catalogues $(NEW)

lock: .venv/has-dev  ## Move constraints.txt to the newest versions
	$(BIN)/uv pip compile pyproject.toml --quiet --upgrade --all-extras --universal \
		--python-version 3.11 --no-annotate --custom-compile-command "make lock" -o constraints.txt

# A .venv works only where it was made, so a folder that was moved or copied gets a new one.
VENV_HERE := .venv/made-in-$(firstword $(shell pwd -P | cksum))

$(VENV_HERE):
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 16))' || \
		{ echo "This needs Python 3.11 to 3.15. Name one, as in: make PYTHON=python3.13"; exit 1; }
	$(PYTHON) -m venv --clear .venv
	@touch $@

EXTRAS_run := postgres
EXTRAS_demo := demo
EXTRAS_dev := postgres,demo,dev

.venv/has-%: pyproject.toml constraints.txt $(VENV_HERE)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[$(EXTRAS_$*)]"
	@touch $@
