"""The second-level CRF, which takes the members' outputs as features."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.members.base import Prediction, Training
from taskkit.members.crf import Crf, CrfSettings
from taskkit.text.batch import Batch
from taskkit.text.bio import BEGIN, INSIDE, OUTSIDE, tags_of

STACKER = CrfSettings(templates=("stack",), c2=3.0, iterations=150, name_dropout=False)

_SMOOTHING = 0.002  # bounds the log odds of a member that is certain, or has no probabilities
_CHECKS = 4


def average(predictions: Sequence[Prediction]) -> Prediction:
    if len(predictions) == 1:
        return predictions[0]
    return Prediction.from_probabilities(np.mean([p.probabilities for p in predictions], axis=0))


def concatenate(predictions: Iterable[Prediction]) -> Prediction:
    return Prediction(*map(np.concatenate, zip(*predictions, strict=True)))


def stacker_inputs(predictions: Iterable[Prediction]) -> Array:
    """For each token and member: the log odds of B and of I against O."""
    inputs = []
    for prediction in predictions:
        logs = np.log(prediction.probabilities + _SMOOTHING)
        inputs += [(logs[:, [BEGIN, INSIDE]] - logs[:, [OUTSIDE]]) / 2]
    return np.hstack(inputs)


def cross_predict(held_out: Training, settings: CrfSettings, inputs: Array) -> Prediction:
    """The stacker's prediction for each held-out text, from a stacker that did not learn on it."""
    batch = held_out.table.batch
    result = Prediction.from_tags(np.full(len(batch), OUTSIDE, np.int8))
    parts, tags = np.arange(len(batch.docs)) % _CHECKS, tags_of(batch)
    for part in range(_CHECKS):
        inside = parts[batch.owners] == part
        if (tags[~inside] != OUTSIDE).any():
            rest = [doc for doc, other in zip(batch.docs, parts, strict=True) if other != part]
            stacker = Crf.fit(replace(held_out, docs=rest), settings, inputs[~inside])
            table = Table(Batch.of(batch.docs[part::_CHECKS]), held_out.lexicon)
            result.probabilities[inside], result.tags[inside] = stacker.predict(
                table, inputs[inside]
            )
    return result
