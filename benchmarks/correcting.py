"""Plots the score against the number of corrected tweets: python benchmarks/correcting.py DATA.

A corpus's training split stands for the analyst's tweets, and its labels for their corrections.
Scores are on dev, without the tweets that repeat one of the training split.
"""

import random
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from corpora import corpus, score_on, trained
from matplotlib.figure import Figure

import taskkit
from taskkit.doc import Doc, without_labels
from taskkit.experiments.picking import pick
from taskkit.pipeline.folds import content_of

COUNTS, DRAWS = (50, 100, 200, 400), 3
PICTURE = Path(__file__).parents[1] / "docs/images/correcting.png"


def curves(data: Path, name: str) -> dict[str, list[float]]:
    pool = corpus(data, name, "train")
    seen, by_id = set(map(content_of, pool)), {doc.id: doc for doc in pool}
    dev = [doc for doc in corpus(data, name, "dev") if content_of(doc) not in seen]
    picked = [by_id[doc.id] for doc in pick(taskkit.load(), without_labels(pool), max(COUNTS))]
    drawn = [random.Random(seed).sample(pool, max(COUNTS)) for seed in range(DRAWS)]

    def curve(system: str, orders: Sequence[Sequence[Doc]]) -> list[float]:
        return [mean(score_on(name, dev, trained(o[:n], system)) for o in orders) for n in COUNTS]

    return {
        "as shipped": [score_on(name, dev, taskkit.load())] * len(COUNTS),
        "ready, picked": curve("ready", [picked]),
        "ready, random": curve("ready", drawn),
        "crf, picked": curve("crf", [picked]),
        "crf, random": curve("crf", drawn),
    }


def main(data: Path) -> None:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    for name, axes in zip(("HarveyNER", "GeoCorpora"), figure.subplots(1, 2), strict=True):
        for label, scores in curves(data, name).items():
            print(f"{name}, {label}:", *(f"{each:.1f}" for each in scores), flush=True)
            colour = {"ready": "C0", "crf": "C1"}.get(label.partition(",")[0], "grey")
            style = "-o" if "picked" in label else "--o" if "random" in label else ":"
            axes.plot(COUNTS, scores, style, color=colour, label=label)
        axes.set(title=name, xlabel="corrected tweets", ylabel="mean F", xticks=COUNTS)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right")
    figure.savefig(PICTURE, dpi=110)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
