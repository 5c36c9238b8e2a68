PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin

export PATH := $(BIN):$(PATH)

.PHONY: demo test lint bench

demo: $(VENV)/.installed
	$(BIN)/python examples/demo.py

test: $(VENV)/.dev-installed
	$(BIN)/pytest -n auto

lint: $(VENV)/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/openmed-effects check

bench: $(VENV)/.dev-installed
	$(BIN)/python benchmarks/gate.py
	$(BIN)/python benchmarks/guard.py
	$(BIN)/python benchmarks/harness.py

$(VENV)/.installed: pyproject.toml runtime_guard/pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable . --editable runtime_guard
	touch $@

$(VENV)/.dev-installed: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group dev
	touch $@
