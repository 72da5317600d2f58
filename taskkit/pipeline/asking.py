"""Asks the members about a batch, and their slowest models only about the doubtful texts.

Where all the others are sure, one more opinion hardly ever changes the answer.
"""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.members.base import Prediction, Predictor
from taskkit.pipeline.stacking import average
from taskkit.text.bio import OUTSIDE

#: By member, how many of its first models are kept in reserve for doubtful texts.
Reserve = Mapping[str, int]

_SURE = 0.9


def ask(
    table: Table, members: Mapping[str, Sequence[Predictor]], reserve: Reserve
) -> dict[str, Prediction]:
    """Each member's prediction: for each text, the mean of its models that were asked."""
    answers = {
        name: [model.predict(table) for model in models[reserve.get(name, 0) :]]
        for name, models in members.items()
    }
    opinions = {name: average(each) for name, each in answers.items()}
    if reserve.keys().isdisjoint(members):
        return opinions
    batch, is_unsure = table.batch, _is_unsure(average(list(opinions.values())))
    is_doubtful = np.bincount(batch.owners, is_unsure, len(batch.docs)) > 0
    tokens = is_doubtful[batch.owners]
    doubtful = Table.of(list(compress(batch.docs, is_doubtful)), table.lexicon)
    for name in reserve.keys() & members if tokens.any() else ():
        more = [model.predict(doubtful) for model in members[name][: reserve[name]]]
        fuller = average([*more, *(answer.take(tokens) for answer in answers[name])])
        for whole, part in zip(opinions[name], fuller, strict=True):
            if whole is not None:
                whole[tokens] = part
    return opinions


def _is_unsure(mean: Prediction) -> Array:
    """Whether each token's tag is in doubt or, in a location, its type."""
    is_unsure = mean.probabilities.max(axis=1) < _SURE
    if mean.types is not None:
        is_unsure |= (mean.tags != OUTSIDE) & (mean.types.max(axis=1) < _SURE)
    return np.asarray(is_unsure)
