# This task's stages. What is stale is decided by taskkit itself.

# The taskkit on your PATH, or else the one that made this folder.
MADE_BY = @PYTHON@ -m taskkit
TASKKIT ?= $(if $(shell command -v taskkit),taskkit,$(MADE_BY))
WITH_SYSTEM = $(if $(SYSTEM),--system "$(SYSTEM)")

.PHONY: help submission model crossval ablation fetch sweep leaderboard report

help:  ## List these targets. Most take SYSTEM=; ARGS= passes other options
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 14

submission:  ## Train, tag the test split, write a submission, print the dev score
	@$(TASKKIT) submit . $(WITH_SYSTEM) $(ARGS)

model:  ## Save a model that runs without the task, in model/
	@$(TASKKIT) train . $(WITH_SYSTEM) -o model $(ARGS)

crossval:  ## Score on held-out folds of the training split; ARGS=--by-group for events
	@$(TASKKIT) crossval . $(WITH_SYSTEM) $(ARGS)

ablation:  ## Measure what each feature set and step adds
	@$(TASKKIT) ablate . $(WITH_SYSTEM) $(ARGS)

fetch:  ## Download the articles behind the tweets' URLs
	@$(TASKKIT) fetch . $(ARGS)

sweep:  ## Try self-training at several thresholds
	@$(TASKKIT) sweep . $(WITH_SYSTEM) $(ARGS)

leaderboard:  ## Rank this task's runs on dev, or SUBMISSIONS= against GOLD=
	@$(TASKKIT) leaderboard "$(or $(GOLD),.)" $(SUBMISSIONS) $(ARGS)

report:  ## Write one HTML file with the scores and every error
	@$(TASKKIT) report . $(ARGS)
