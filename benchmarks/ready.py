"""Scores the ready-made tagger, and checks its confidences: python benchmarks/ready.py DATA."""

import sys
from pathlib import Path

import numpy as np
from corpora import CORPORA, corpus, score_on

import taskkit
from taskkit.doc import without_labels
from taskkit.scoring import score

EDGES = (0.1, 0.3, 0.5, 0.7, 0.9, 1.01)
TWEETS = ("GeoCorpora", "HumAID", "NEEL")


def main(data: Path) -> None:
    golds = {name: corpus(data, name, "dev") for name in CORPORA}
    for name, gold in golds.items():
        print(f"{name}: {CORPORA[name][1]} {score_on(name, gold, taskkit.load()):.1f}")

    gold = [doc for name in TWEETS for doc in golds[name]]
    tagged = taskkit.load(min_confidence=EDGES[0]).tag(without_labels(gold))
    rows = [
        (span.confidence, any(g.start < span.end and span.start < g.end for g in right.locations))
        for right, doc in zip(gold, tagged, strict=True)
        for span in doc.spans
    ]
    confidences, hits = np.array(rows).T
    print("confidence from, its mean, the share that overlap a labelled place, how many")
    for band, edge in enumerate(EDGES[:-1], 1):
        own = np.digitize(confidences, EDGES) == band
        print(f"  {edge}: {confidences[own].mean():.2f} {hits[own].mean():.2f} {own.sum()}")

    gold = golds["GeoCorpora"]
    print("--min-confidence on GeoCorpora: precision and recall of spans that overlap")
    for least in EDGES[:-1]:
        scores = score(gold, taskkit.load(min_confidence=least).tag(without_labels(gold))).as_dict()
        print(f"  {least}: {scores['partial_precision']:.1%} {scores['partial_recall']:.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
