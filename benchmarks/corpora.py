"""The corpora that the ready-made tagger never learned from, and scoring and training on them."""

from collections.abc import Sequence
from pathlib import Path

import taskkit
from taskkit import Doc, Tagger
from taskkit.doc import without_labels
from taskkit.formats import LOCATION_TYPES, read_docs, texts_for, write_docs
from taskkit.scoring import score
from taskkit.storage.atomic import scratch, writing

#: The file of each, with `{}` for the split, and its metric.
CORPORA = {
    "GeoCorpora": ("geocorpora/{}.csv", "mean_f"),
    "HumAID": ("outside/humaid.jsonl", "mean_f"),
    "NEEL": ("outside/neel.jsonl", "mean_f"),
    "HarveyNER": ("harveyner/{}.bio", "mean_f"),
    "LGL": ("linking/lgl/{}.jsonl", "strict_f"),
    "xLiMe": ("xlime-es/{}.jsonl", "strict_f"),
}
_TYPES = (*LOCATION_TYPES, "POINT", "AREA", "ROAD", "RIVER")


def corpus(data: Path, name: str, split: str) -> list[Doc]:
    path = data / CORPORA[name][0].format(split)
    return list(read_docs(path, texts=texts_for(path), location_types=_TYPES))


def score_on(name: str, gold: Sequence[Doc], tagger: Tagger) -> float:
    return 100 * score(gold, tagger.tag(without_labels(gold))).as_dict()[CORPORA[name][1]]


def trained(docs: Sequence[Doc], system: str) -> Tagger:
    """The system, trained on `docs` as a user's task."""
    with scratch() as task:
        with writing(task / "train.jsonl") as file:
            write_docs(docs, file, "jsonl", with_text=True)
        (task / "task.toml").write_text("typed = false")
        return taskkit.train(task, system, jobs=1)
