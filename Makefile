# Each target installs what it needs into .venv, at the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run demo test lint format lock

run: .venv/has-run  ## Serve Discord
	$(BIN)/forty-thieves run

demo: .venv/has-demo  ## Play in the browser, with no token
	$(BIN)/forty-thieves demo

test: .venv/has-dev  ## Run the tests
	$(BIN)/pytest --numprocesses 2

lint: .venv/has-dev  ## Check style, types and import layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/has-dev  ## Mend what ruff can
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

lock: .venv/has-dev  ## Move constraints.txt to the newest versions
	$(BIN)/uv pip compile pyproject.toml --quiet --upgrade --all-extras --universal \
		--python-version 3.11 --no-annotate --custom-compile-command "make lock" -o constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

EXTRAS_run := postgres
EXTRAS_demo := demo
EXTRAS_dev := postgres,demo,dev

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[$(EXTRAS_$*)]"
	@touch $@
