"""What a run keeps about its dev answers, so that a report needs neither models nor tagging."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc, without_labels
from taskkit.features.table import Table
from taskkit.formats import location_names, read_docs, write_docs
from taskkit.formats.entity_types import OTHER_TYPES
from taskkit.members.base import Prediction
from taskkit.members.crf import Crf
from taskkit.pipeline.fitting import OnDisk
from taskkit.pipeline.tagger import Tagger
from taskkit.storage.atomic import writing
from taskkit.storage.values import write_json
from taskkit.text.bio import OUTSIDE, tags_of

EVIDENCE = "evidence.json"
_BINS = 10
_STRONGEST = 20


def member_file(number: int) -> str:
    """Where a member's dev answers are. Its name is the user's, and may not suit a file."""
    return f"dev-member-{number}.jsonl"


def read_tagged(path: Path) -> list[Doc]:
    """Answers that a run wrote. They are all locations, even if the task counts `ORG` as one."""
    return list(read_docs(path, location_types=OTHER_TYPES))


def save_evidence(folder: Path, tagger: Tagger, train: Sequence[Doc], dev: Sequence[Doc]) -> None:
    """Write each member's dev answers, the calibration, and the CRF's strongest features."""
    table = Table.of(without_labels(dev), tagger.lexicon)
    members = tagger.ask_members(table)
    if len(members) > 1:
        for number, prediction in enumerate(members.values()):
            with writing(folder / member_file(number)) as stream:
                write_docs(prediction.docs(table.batch), stream, "jsonl")
    truth = tags_of(table.batch, [doc.locations for doc in dev]) != OUTSIDE
    evidence = {
        "members": list(members) if len(members) > 1 else [],
        "calibration": calibration(tagger.combine(table, members), truth),
        "features": _features(tagger),
        "names": sorted(location_names(train)),
    }
    write_json(folder / EVIDENCE, evidence)


def calibration(prediction: Prediction, truth: Array) -> list[tuple[float, float, int]]:
    """For each tenth of probability: its mean, the share of tokens in a location, and how many."""
    chances = prediction.in_location
    bins = (chances * _BINS).astype(int).clip(0, _BINS - 1)
    return [
        (float(chances[held].mean()), float(truth[held].mean()), int(held.sum()))
        for held in (bins == number for number in np.unique(bins))
    ]


def _features(tagger: Tagger) -> list[tuple[str, float]]:
    """The CRF's features that most favour a location over O, and then those that least do."""
    models = (model for member in tagger.members.values() for model in member)
    crf = next((m.load() for m in models if isinstance(m, OnDisk) and m.kind == "crf"), None)
    if not isinstance(crf, Crf):
        return []
    weights = crf.weights.weights
    pull = weights[:, OUTSIDE + 1 :].max(axis=1) - weights[:, OUTSIDE]
    order = np.argsort(-pull, kind="stable").tolist()
    rows = dict.fromkeys(order[:_STRONGEST] + order[-_STRONGEST:])
    return [(crf.weights.describe(row), float(pull[row])) for row in rows]
