"""Scores C-LLDA over several seeds: `python benchmarks/cllda_quality.py typing|stacking DATA`."""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import pandas as pd

from taskkit.doc import without_labels
from taskkit.experiments.cllda_evaluation import evaluate
from taskkit.pipeline.system import train_system
from taskkit.report.cllda import as_in_paper
from taskkit.scoring import score
from taskkit.tasks.systems import specs_of, system_of
from taskkit.tasks.task import Task

SIZES = (200, 1000, None)


def typing(task: Task, seed: int) -> pd.DataFrame:
    """The table of `cllda evaluate`."""
    return as_in_paper(evaluate(task.with_settings(seed=seed), task.data))


def stacking(task: Task, seed: int) -> pd.DataFrame:
    """Mean F on dev, with a sample of train's labels. The rest of train serves as unlabelled text.

    A stack also has a stacker and chosen post-processing, so `crf` twice over shows what those add.
    """
    alone = system_of(task, "crf")
    partners = {"crf + crf": "crf", "crf + cllda": "cllda"}
    systems = {"crf": alone} | {
        name: replace(alone, members={**alone.members, "partner": specs_of(task, partner)})
        for name, partner in partners.items()
    }
    docs, rows = random.Random(seed).sample(task.train, len(task.train)), {}
    for size in (size or len(docs) for size in SIZES):
        rest = [*task.unlabelled, *without_labels(docs[size:])]
        training = replace(task.training(), docs=docs[:size], unlabelled=rest, seed=seed)
        row = {}
        for name, system in systems.items():
            answers = train_system(system, training).tagger.tag(without_labels(task.dev))
            row[name] = score(task.dev, answers).mean_f
        rows[size] = row | {"gain over crf": row["crf + cllda"] - row["crf"]}
    return pd.DataFrame(rows).T.rename_axis("labelled tweets")


def main() -> None:
    benchmarks = {"typing": typing, "stacking": stacking}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--task", help="by default, lens17 for typing and GeoCorpora for stacking")
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()

    usual = "lens17" if options.benchmark == "typing" else options.data / "geocorpora"
    task = Task.open(options.task or usual, options.data)
    runs = pd.concat(benchmarks[options.benchmark](task, seed) for seed in range(options.seeds))
    by_row = (100 * runs).groupby(level=runs.index.names, sort=False)
    for title, table in {"Mean": by_row.mean(), "Standard deviation": by_row.std()}.items():
        print(f"{title} over {options.seeds} seeds\n{table.round(1).to_string()}\n")


if __name__ == "__main__":
    main()
