PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# Hundreds of tests start the command, which would otherwise compile the engine each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: site serve verify test lint bench

site: .venv/installed
	$(BIN)/nomic tally
	$(BIN)/nomic build

serve: .venv/installed
	$(BIN)/nomic tally
	$(BIN)/nomic serve --port $(PORT)

verify: .venv/installed
	$(BIN)/nomic verify

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: .venv/installed-dev
	$(BIN)/python tests/bench/one_vote.py 100
	$(BIN)/python tests/bench/one_vote.py 10000
	$(BIN)/python tests/bench/scale.py
	$(BIN)/python tests/bench/worst_proposals.py
	$(BIN)/python tests/bench/browser.py 10000

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
