CORES ?= 8
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
READY := .venv/.ready
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: all extended env test lint ui

all extended: $(READY)
	.venv/bin/snakemake --cores $(CORES) $@

test: $(READY)
	.venv/bin/pytest --numprocesses 2 --dist loadgroup

lint: $(READY)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

ui: $(READY)
	@.venv/bin/vnfplace ui

env: $(READY)

$(READY): environment.yml requirements.txt pyproject.toml
	rm -rf .venv
ifneq ($(CONDA),)
	"$(CONDA)" env create --yes --quiet --prefix "$(CURDIR)/.venv" --file environment.yml
else
	python3.11 -m venv .venv
	.venv/bin/python -m pip install --quiet torch==2.13.0 -r requirements.txt -e .
endif
	touch $@
