PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
# Semgrep's pins clash with those of the tests, so it has an environment of its own.
SEMGREP_VENV := $(abspath $(VENV))/semgrep
SEMGREP_VERSION := 1.190.0

export PATH := $(BIN):$(PATH)
export OPENMED_EFFECTS_SEMGREP := $(SEMGREP_VENV)/bin/semgrep
export SEMGREP_SEND_METRICS := off
export SEMGREP_ENABLE_VERSION_CHECK := 0

.PHONY: demo test lint semgrep bench

demo: $(VENV)/.installed
	$(BIN)/python examples/demo.py

test: $(VENV)/.dev-installed $(VENV)/.semgrep-installed $(VENV)/.validators-installed
	$(BIN)/pytest -n auto

lint: $(VENV)/.dev-installed $(VENV)/.semgrep-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/openmed-effects lint
	$(BIN)/openmed-effects rules --check

semgrep: $(VENV)/.semgrep-installed
	$(OPENMED_EFFECTS_SEMGREP) scan --config semgrep_rules --error --strict --disable-nosem

bench: $(VENV)/.dev-installed
	$(BIN)/python benchmarks/gate.py
	$(BIN)/python benchmarks/guard.py
	$(BIN)/python benchmarks/harness.py

$(VENV)/.installed: pyproject.toml runtime_guard/pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable . --editable runtime_guard
	$(BIN)/python -m compileall -q flake8_openmed_effects runtime_guard/src
	touch $@

$(VENV)/.dev-installed: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group dev
	touch $@

$(VENV)/.semgrep-installed: Makefile
	$(PYTHON) -m venv $(SEMGREP_VENV)
	$(SEMGREP_VENV)/bin/pip install --quiet semgrep==$(SEMGREP_VERSION)
	touch $@

$(VENV)/.validators-installed: tests/ci/fetch_validators.py | $(VENV)/.dev-installed
	$(BIN)/python $< $(VENV)/validators
	touch $@
