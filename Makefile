# Every target makes the virtual environment that it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
GRADER := $(BIN)/grader
PIP_INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check

# Values reach the shell through the environment, so any file name is safe in them.
ARGUMENTS := SUBMISSION CLASS OUT ASSIGNMENT PART DAYS_LATE DUE HANDED_IN SEED JSON HTML JUNIT JOBS ROSTER ROWS
$(foreach name,$(ARGUMENTS),$(eval override $(name) := $$(value $(name))))
export $(ARGUMENTS)
export GRADER_COMMAND ?= $(GRADER)
option = $(if $($(2)),$(1)="$$$(2)")
require = $(if $($(1)),,$(error give $(1), as in: make $@ $(1)=$(2)))
COMMON = $(call option,--assignment,ASSIGNMENT) $(call option,--seed,SEED)
UNCONTAINED = $(if $(filter 1 yes true,$(ALLOW_UNCONTAINED)),--allow-uncontained)

.PHONY: help grade check class mark verify test lint bench
.SILENT:

help:
	echo 'make grade SUBMISSION=dir [ASSIGNMENT=name] [PART=part5] [DAYS_LATE=2] [JSON=file] [HTML=file]'
	echo 'make check SUBMISSION=dir PART=part5     the first thing to fix'
	echo 'make class CLASS=download.zip OUT=dir    gradebook and feedback for a class'
	echo 'make mark OUT=dir                        mark that class against its rubric'
	echo 'make verify | test | lint | bench'

grade: $(VENV)/.installed
	$(call require,SUBMISSION,path/to/folder)
	$(GRADER) grade $(COMMON) $(UNCONTAINED) $(call option,--part,PART) \
	  $(call option,--days-late,DAYS_LATE) $(call option,--due,DUE) \
	  $(call option,--handed-in,HANDED_IN) $(call option,--json,JSON) \
	  $(call option,--html,HTML) $(call option,--junit,JUNIT) -- "$$SUBMISSION"

check: $(VENV)/.installed
	$(call require,SUBMISSION,path/to/folder)
	$(GRADER) check $(COMMON) $(call option,--part,PART) -- "$$SUBMISSION"

class: $(VENV)/.installed
	$(call require,OUT,results)
	$(GRADER) batch $(COMMON) $(UNCONTAINED) $(call option,--out,OUT) $(call option,--jobs,JOBS) \
	  $(call option,--due,DUE) $(call option,--roster,ROSTER) $(if $(CLASS),-- "$$CLASS")

mark: $(VENV)/.installed
	$(call require,OUT,results)
	$(GRADER) mark -- "$$OUT"

verify: $(VENV)/.installed
	$(GRADER) verify $(if $(ASSIGNMENT),"$$ASSIGNMENT")

test: $(VENV)/.installed-test
	env -u GRADER_COMMAND $(BIN)/pytest -q -n auto

lint: $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy grader
	for folder in specs/*/referee reference/*; do $(BIN)/mypy "$$folder" || exit; done
	$(BIN)/lint-imports

bench: $(VENV)/.installed
	$(BIN)/python -m compileall -q grader specs
	$(BIN)/python tests/bench/run.py $$ROWS

$(VENV)/.installed: pyproject.toml
	echo 'Setting up $(VENV) (once)...' >&2
	$(PYTHON) -m venv $(VENV) >&2 || { echo 'Python 3.10 or later is needed, with its venv module (apt install python3-venv).' >&2; exit 1; }
	$(PIP_INSTALL) --editable . >&2
	$(BIN)/python -m compileall -q grader specs >&2
	touch $@

$(VENV)/.installed-%: $(VENV)/.installed
	$(PIP_INSTALL) --editable '.[$*]' >&2
	touch $@
