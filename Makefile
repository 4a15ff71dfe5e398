PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
PORT_OPTION := $(if $(PORT),--port $(PORT))

.PHONY: run demo install test lint constraints clean

run: install
	$(BIN)/techtrends up $(PORT_OPTION)

demo: install
	$(BIN)/techtrends demo $(PORT_OPTION)

install: $(VENV)/.installed

# Where Python is told to write no bytecode, each process that a test starts would compile it anew.
# eatmydata, if it is installed, skips waiting for the disk, which only a power cut would notice.
test: $(VENV)/.installed-dev
	$(BIN)/python -m compileall -q techtrends
	$(shell command -v eatmydata) $(BIN)/pytest --numprocesses auto --dist loadfile

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry techtrends

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info[:2] <= (3, 13) else \
		"TechTrends needs Python 3.11 to 3.13. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
ifeq ($(wildcard /etc/alpine-release),)
	$(INSTALL) --editable .
else
	@echo "Alpine has no onnxruntime, so TechTrends is installed without embeddings."
	$(BIN)/python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
		print(*(line for line in project["dependencies"] if "onnxruntime" not in line), sep="\n")' \
		> $(VENV)/requirements.txt
	$(INSTALL) --requirement $(VENV)/requirements.txt
	$(INSTALL) --no-deps --editable .
endif
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.installed

# Pins the newest versions that fit. Run it with the oldest supported Python.
constraints:
	$(PYTHON) -m venv --clear build/constraints
	build/constraints/bin/pip install --quiet --editable '.[dev,uwsgi]'
	build/constraints/bin/pip freeze --exclude-editable > constraints.txt

clean:
	rm -rf $(VENV) build dist *.egg-info
