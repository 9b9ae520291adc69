# docs/pipeline.md gives each target's equivalent without make.
PYTHON ?= python3
VENV ?= .venv
PROFILE ?=
STAGE ?=
BENCH ?=

BIN := $(abspath $(VENV))/bin
INSTALLED := $(VENV)/.installed
RUN := PATH="$(BIN):$$PATH"
WORKSPACE := $(if $(PROFILE),$(RUN) python lib/stage.py workspace $(PROFILE),echo .)

.PHONY: repro setup download ship walkthroughs bench test test-slow lint lab

repro: $(INSTALLED)
	@workspace=$$($(WORKSPACE)) && cd "$$workspace" && $(RUN) dvc repro $(STAGE)
	$(if $(PROFILE),$(if $(STAGE),,@$(RUN) python lib/stage.py collect $(lastword $(PROFILE))))

setup: $(INSTALLED)

download: $(INSTALLED)
	@workspace=$$($(WORKSPACE)) && cd "$$workspace" && $(RUN) python lib/stage.py download

# The shipped model is package data, never a DVC output. Run the samples profile first.
ship:
	cp runs/samples/data/pooled/model/* lib/extsum/terms/pooled/

walkthroughs: $(INSTALLED)
	$(RUN) python lib/stage.py walkthroughs

bench: $(INSTALLED)
	$(RUN) python -m benchmarks.run $(BENCH)

test: lint
	$(RUN) pytest

test-slow: $(INSTALLED)
	$(RUN) pytest -m slow

lint: $(INSTALLED)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

lab: $(INSTALLED)
	$(RUN) jupyter lab notebooks

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info[:2] <= (3, 13) else "extsum needs Python 3.11 to 3.13, but $(PYTHON) is %d.%d. Name another: make PYTHON=python3.11" % sys.version_info[:2])'
	test -x "$(BIN)/python" || $(PYTHON) -m venv "$(VENV)"
	"$(BIN)/python" -m pip install --quiet --constraint constraints.txt --editable ".[pipeline,dev]"
	@touch "$@"
