PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup run test lint soak bench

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

# make bench DATA=FOLDER. It takes half an hour, and needs wrk and a PostgreSQL with pgvector.
bench: setup
	@test -d "$(DATA)" || { echo "Name a data folder: make bench DATA=FOLDER"; exit 2; }
	$(BIN)/pip install --quiet --editable ".[bench]"
	rm -rf .bench
	$(BIN)/python -m benchmarks.train "$(DATA)" .bench
	$(BIN)/python -m benchmarks.searches .bench
	$(BIN)/python -m benchmarks.texts .bench
	$(BIN)/python -m benchmarks.interfaces "$(DATA)" .bench
	PEERMAP_HOME=.bench $(BIN)/python -m benchmarks.setn_epoch "$(DATA)"
	$(BIN)/python -m benchmarks.returns_model "$(DATA)"
	PEERMAP_HOME=.bench $(BIN)/python -m benchmarks.approximations "$(DATA)"
	$(BIN)/python -m benchmarks.scale_training
	$(BIN)/python -m benchmarks.scale_serving .bench
