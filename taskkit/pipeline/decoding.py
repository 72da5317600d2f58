"""Decoding for the best expected mean F, in place of the best path.

Mean F rewards each text on its own, and all or nothing when it has no place. So a doubtful word
is worth adding beside two sure ones, but not in a text that is probably empty.
"""

import numpy as np

from taskkit.arrays import Array
from taskkit.members.base import Prediction
from taskkit.text.batch import Batch
from taskkit.text.bio import BEGIN, INSIDE

_NEGLIGIBLE = 0.02
_DOUBT = (0.2, 0.7)  # outside this range, no context changes the decision on a word
_DRAWS, _RUNS = 512, 64
# The same evenly spread draws serve every text, so that a text's result never depends on others.
_UNIFORM = np.random.default_rng(0).permuted(
    np.tile((np.arange(_DRAWS) + 0.5) / _DRAWS, (_RUNS, 1)), axis=1
)


def expected_f_tags(batch: Batch, prediction: Prediction) -> Array:
    """For each text, the tags of its likeliest k tokens, with the k that maximises expected F."""
    chances = prediction.in_location
    continues = prediction.probabilities[:, INSIDE] > prediction.probabilities[:, BEGIN]
    is_word = batch.words.array(str.isalnum) | ~batch.glued
    weights = is_word & ~(continues & batch.glued)
    chosen = chances >= _DOUBT[1]
    for doc in np.unique(batch.owners[(chances > _DOUBT[0]) & ~chosen]):
        start, end = batch.bounds[doc : doc + 2]
        tokens = start + np.flatnonzero(chances[start:end] > _NEGLIGIBLE)
        runs = np.cumsum(~continues[tokens] | (np.diff(tokens, prepend=-2) > 1))
        chosen[tokens] = chances[tokens] >= best_threshold(chances[tokens], weights[tokens], runs)
    return np.asarray(np.where(continues, INSIDE, BEGIN) * chosen, np.int8)


def best_threshold(chances: Array, weights: Array, runs: Array) -> float:
    """The least chance that a token needs for the text's expected F to be highest.

    Different runs of tokens are independent. Within a run they stand or fall together, as far as
    their chances allow.
    """
    order = np.argsort(-chances, kind="stable")
    chances, weights, runs = chances[order], weights[order], runs[order]
    true = (_UNIFORM[runs % _RUNS] < chances[:, None]) * weights[:, None]
    hits = np.vstack([np.zeros(_DRAWS), true.cumsum(axis=0)])
    sizes = np.append(0, weights.cumsum())[:, None] + hits[-1]
    expected = np.where(sizes > 0, 2 * hits / sizes.clip(1), 1).mean(axis=1)
    return float(np.append(np.inf, chances)[expected.argmax()])
