PYTHON ?= python3
WORKERS ?= 5
BIN := .venv/bin
# `bytecode` compiles on several cores, and pip on one.
PIP := $(BIN)/pip install --quiet --no-compile
# Half of the libraries' source, of which a program imports a few files at most.
SELDOM := /(tests|kubernetes/(aio|client/api|client/models)|transformers/models/(?!auto/)[^/]+|databricks)/
# Checks this machine for the local cluster, and installs missing system packages where it may.
PREFLIGHT := $(PYTHON) -m ebb.local.preflight

.PHONY: demo install test check lint bench bytecode python system system-for-tests
.NOTPARALLEL:
# With it, each worker would compile every test and its assertions anew.
unexport PYTHONDONTWRITEBYTECODE

demo: install
	@$(BIN)/python examples/demo.py

install: system .venv/with-examples bytecode

test: system-for-tests .venv/with-examples .venv/with-dev .venv/kubeflow-training bytecode
	$(BIN)/pytest --numprocesses $(if $(EBB_TEST_KUBECONFIG),0,$(WORKERS)) $(ARGS)

check: lint bytecode
	$(BIN)/pytest --numprocesses logical tests/faults tests/upgrade tests/pure $(ARGS)

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: system .venv/with-examples .venv/with-dev bytecode
	@rm -f .venv/lib/*/site-packages/ebb-tests-*.pth # a killed test run leaves it, and it would speed up pods
	$(BIN)/python -m benchmarks $(ARGS)

# Pods see Ebb and its libraries read-only, so without this each of them would compile what it imports.
# Libraries ship files that are not valid Python.
bytecode: | $(BIN)/pip
	@test -e .venv/compiled || find .venv/lib -name '*.py' -print0 \
		| xargs -0 -P 4 $(BIN)/python -W ignore -m compileall -qq -x 'site-packages.*$(SELDOM)'; touch .venv/compiled
	@$(BIN)/python -m compileall -q ebb functions

python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo 'Ebb needs Python 3.11 or newer. Name one with: make PYTHON=python3.12 ...'; exit 1; }

system: python
	@$(PREFLIGHT)

system-for-tests: python
	@$(PREFLIGHT) git git-lfs ssh sshd ompi_info docker-registry || echo 'The tests that need this will be skipped.'
	@$(PREFLIGHT) chromium || echo 'The tests of the report will be skipped.'

$(BIN)/pip: | python
	@$(PYTHON) -m venv .venv

# PyTorch goes first, so that no other package picks a different build of it.
.venv/with-examples: pyproject.toml | $(BIN)/pip
	@echo 'Installing PyTorch and lm-eval, which takes a few minutes the first time'
	@$(PIP) torch==2.13.0
	@$(PIP) --editable '.[compare,examples,storage]'
	@rm -f .venv/compiled; touch $@

.venv/with-dev: pyproject.toml | $(BIN)/pip
	@$(PIP) --editable '.[dev]'
	@$(PIP) --editable '.[collector]' || echo 'The tests that need an OTLP collector will be skipped.'
	@rm -f .venv/compiled; touch $@

# Upstream's client for PyTorchJob. It needs an older `kubernetes` than Ebb does, so it has a folder of its own.
.venv/kubeflow-training: | $(BIN)/pip
	@$(PIP) --no-compile --no-warn-conflicts --target $@ 'kubeflow-training==1.9.*'
