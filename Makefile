PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup run test lint soak

setup: .venv/.installed

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[train,fetch,dev]"
	touch $@

run: setup
	$(BIN)/peermap demo

test: setup
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: setup
	$(BIN)/pytest -m soak
