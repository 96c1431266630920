PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The student's copy of the lessons.
DIR ?= my-course
# `make test PINS=` in a new checkout installs the latest release of every library.
PINS ?= --constraint constraints.txt --constraint constraints-dev.txt
INSTALL := $(BIN)/python -m pip install $(PINS) --editable
PYTEST := $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4
CHECK_VERSION := -c 'import sys; sys.exit(sys.version_info < (3, 15))'
# The newest Python for which gensim and hmmlearn both publish wheels.
PEER_PYTHON ?= 3.13
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --no-annotate --no-header

.PHONY: lab edit site test test-quick lint notebooks bench pins

lab: $(VENV)/.course
	$(BIN)/course-utils start "$(DIR)" -- $(LAB_ARGS)

edit: $(VENV)/.course
	$(BIN)/course-utils start notebooks -- $(LAB_ARGS)

site: $(VENV)/.course
	$(BIN)/course-utils site notebooks --out site

test: lint
	$(PYTEST)

test-quick: lint
	$(PYTEST) -m "not slow"

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: $(VENV)/.course
	$(BIN)/python -m course_utils.publish.outputs notebooks/*.ipynb

bench: $(VENV)/.dev .venv-peers/.installed
	$(BIN)/python -m benchmarks.classifiers
	$(BIN)/python -m benchmarks.mixtures
	$(BIN)/python -m benchmarks.optima
	$(BIN)/python -m benchmarks.hmms
	$(BIN)/python -m benchmarks.networks
	$(BIN)/python -m benchmarks.sizes
	$(BIN)/python -m benchmarks.waits
	$(BIN)/python -m benchmarks.steppers

# Resolve the latest releases for every platform, and split them into runtime and development pins.
pins: $(VENV)/.dev
	$(COMPILE) --extra dev > $(VENV)/all.txt
	$(COMPILE) --constraint $(VENV)/all.txt > $(VENV)/runtime.txt
	grep -vxFf $(VENV)/runtime.txt $(VENV)/all.txt > constraints-dev.txt
	cp $(VENV)/runtime.txt constraints.txt

# An environment that this rule created with an older Python is replaced.
$(VENV)/.course: pyproject.toml constraints.txt $(shell find jupyter -type f)
	@test -x $(BIN)/pip && $(BIN)/python $(CHECK_VERSION) || { \
	  $(PYTHON) $(CHECK_VERSION) || { \
	    echo "The course needs Python 3.15 or later. Run: make lab PYTHON=python3.15"; \
	    echo "Or use the README's uv command, which installs Python too."; exit 1; }; \
	  $(PYTHON) -m venv $(if $(wildcard $@),--clear) $(VENV); }
	$(INSTALL) .
	touch $@

$(VENV)/.dev: $(VENV)/.course constraints-dev.txt
	$(INSTALL) '.[dev]'
	touch $@

.venv-peers/.installed: benchmarks/peers/requirements.txt | $(VENV)/.dev
	$(BIN)/uv venv --clear --no-project --python $(PEER_PYTHON) .venv-peers
	$(BIN)/uv pip install --python .venv-peers --requirement $<
	touch $@
