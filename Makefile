# Make sets up the environment and names each stage. What is stale is decided by taskkit itself.

TASK ?= sample
# python-crfsuite has no wheel for a later Python than this one, and building it takes a compiler.
PYTHON ?= $(shell command -v "python$$(cat .python-version)" || echo python3)
VENV ?= .venv
EXTRAS ?= neural
# On Linux, PyPI's torch brings gigabytes of CUDA. With no NVIDIA driver, take PyTorch's CPU build.
TORCH_INDEX ?= $(shell [ "$$(uname)" != Linux ] || command -v nvidia-smi >/dev/null \
	|| echo https://download.pytorch.org/whl/cpu)
NAME = $(notdir $(abspath $(TASK)))

TASKKIT = $(VENV)/bin/taskkit
PIP = $(VENV)/bin/python -m pip install --quiet --prefer-binary --constraint constraints.txt
READY = $(VENV)/.with-$(or $(EXTRAS),core)
ON_TASK = "$(TASK)" $(if $(DATA),--data "$(DATA)")
CORPORA = "$(or $(DATA),$(TASKKIT_DATA),$(error Set DATA= to the folder of corpora))"
WITH_SYSTEM = $(if $(SYSTEM),--system "$(SYSTEM)")

.PHONY: help submission model score conll gazetteer ablation cllda segmenter fetch sweep
.PHONY: crossval leaderboard report ready-made bench test lint

help:  ## List these targets. Most take TASK=, DATA= and SYSTEM=; ARGS= passes other options
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 14

submission: $(READY)  ## Train, tag the test split, write submissions/<task>-<system>.csv, print the dev score
	@$(TASKKIT) submit $(ON_TASK) $(WITH_SYSTEM) $(ARGS)

model: $(READY)  ## Save a model that runs without the task, in MODEL=
	@$(TASKKIT) train $(ON_TASK) $(WITH_SYSTEM) -o "$(or $(MODEL),build/$(NAME)-model)" $(ARGS)

score: $(READY)  ## Score SUBMISSION= against GOLD=
	@$(TASKKIT) score "$(or $(GOLD),$(error Set GOLD= to a labelled file))" \
		"$(or $(SUBMISSION),$(error Set SUBMISSION= to the file to score))" $(ARGS)

conll: $(READY)  ## Write every feature column, and the templates, for CRF++
	@$(TASKKIT) conll $(ON_TASK) -o "build/$(NAME)-conll" $(ARGS)

gazetteer: $(READY)  ## Compile gazetteer/sources.toml, or the dumps and lists in SOURCES=
	@$(TASKKIT) gazetteer $(or $(SOURCES),gazetteer/sources.toml) $(ARGS)

ablation: $(READY)  ## Print and save the ALTA paper's Tables 1 and 2 for the task
	@$(TASKKIT) ablate $(ON_TASK) $(WITH_SYSTEM) $(ARGS)

fetch: $(READY)  ## Get the articles behind the tweets' URLs, for self-training
	@$(TASKKIT) fetch $(ON_TASK) $(ARGS)

sweep: $(READY)  ## Try self-training at several thresholds: the ALTA paper's Table 3
	@$(TASKKIT) sweep $(ON_TASK) $(WITH_SYSTEM) $(ARGS)

cllda: $(READY)  ## Evaluate C-LLDA and T-NER by the paper's protocol, on lens17 or TASK=
	@$(TASKKIT) cllda evaluate "$(if $(filter file,$(origin TASK)),lens17,$(TASK))" \
		$(if $(DATA),--data "$(DATA)") $(ARGS)

segmenter: $(READY)  ## Train C-LLDA's segmenter again, on btc and wnut17
	@$(VENV)/bin/python recipes/segmenter.py $(if $(DATA),--data "$(DATA)") $(ARGS)

crossval: $(READY)  ## Score on held-out folds of the training split; ARGS=--by-group for events
	@$(TASKKIT) crossval $(ON_TASK) $(WITH_SYSTEM) $(ARGS)

leaderboard: $(READY)  ## Rank the task's runs on dev, or SUBMISSIONS= against GOLD=
	@$(TASKKIT) leaderboard $(if $(GOLD),"$(GOLD)",$(ON_TASK)) $(SUBMISSIONS) $(ARGS)

report: $(READY)  ## Write submissions/<task>/report.html: the scores and every error
	@$(TASKKIT) report $(ON_TASK) $(ARGS)

ready-made: $(READY)  ## Teach the ready-made tagger again, from the corpora in DATA=
	@$(VENV)/bin/python recipes/ready_made.py $(CORPORA) $(ARGS)

bench: $(VENV)/.with-bench  ## Time the toolkit beside its peers, on the corpora in DATA=
	@$(VENV)/bin/python benchmarks/tagging.py $(CORPORA) $(ARGS)

test: $(VENV)/.with-dev  ## Run the tests
	@$(VENV)/bin/pytest -q $(ARGS)

lint: $(VENV)/.with-dev  ## Check style and types
	@$(VENV)/bin/ruff check .
	@$(VENV)/bin/ruff format --check .
	@$(VENV)/bin/mypy

$(VENV)/.with-%: pyproject.toml constraints.txt | $(VENV)/bin/python
	@echo "Installing taskkit into $(VENV) ..." >&2
	@$(if $(and $(filter-out core cluster,$*),$(TORCH_INDEX)),\
		$(PIP) --no-deps --retries 1 --timeout 20 --index-url "$(TORCH_INDEX)" torch \
		|| echo "torch's CPU build could not be had: taking the one on your package index." >&2)
	@$(PIP) --editable ".$(if $(filter core,$*),,[$*])"
	@touch $@

$(VENV)/bin/python:
	@$(PYTHON) -m venv $(VENV)
