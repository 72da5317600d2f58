"""Agreement on a name across a whole collection of tweets.

In a new disaster the same few places come up again and again. One tweet may leave a name in
doubt, but hundreds together seldom do.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.members.base import Prediction
from taskkit.text.batch import Column
from taskkit.text.bio import BEGIN, OUTSIDE

Weights = tuple[float, float, float, float]
Tally = Mapping[str, tuple[float, float]]

_UNCHANGED = (1.0, 0.0, 0.0, 0.0)
_SMOOTHING = 1e-3
_NOTABLE = 0.05  # a word that is never likelier than this to be a place is left out of the tally
_TEXTS_PER_GROUP = 1000  # support is scaled to this, so that it means the same in any collection


@dataclass(frozen=True)
class Agreement:
    """Revises each token's chance p of being in a location:

        logit(p') = w0 logit(p) + w1 logit(mean) + w2 log(1 + support) + w3

    Attributes:
        tally: For each name, its mean chance in the collection, and how often it was tagged.
    """

    weights: Weights
    tally: Tally

    def __call__(self, table: Table, prediction: Prediction) -> Prediction:
        """`prediction`, revised. B and I keep their proportions."""
        odds = np.exp((_evidence(table, prediction, self.tally) * self.weights).sum(axis=1))
        inner = prediction.probabilities[:, BEGIN:] + 1e-12
        inner *= (odds / (1 + odds) / inner.sum(axis=1))[:, None]
        return Prediction.from_probabilities(np.column_stack([1 / (1 + odds), inner]))


def tally(table: Table, prediction: Prediction) -> Tally:
    """Each notable name's mean chance in the collection, and how often it was tagged."""
    names, chances, docs = _names(table), prediction.in_location, table.batch.docs
    scale = min(1, _TEXTS_PER_GROUP * len({doc.group for doc in docs}) / len(docs))
    means = np.bincount(names.codes, chances) / np.bincount(names.codes)
    support = np.bincount(names.codes, chances > 0.5) * scale
    notable = np.unique(names.codes[chances > _NOTABLE])
    return {names.values[code]: (float(means[code]), float(support[code])) for code in notable}


def learn_weights(held_out: Table, prediction: Prediction, tags: Array) -> Weights:
    """Logistic regression on held-out predictions, with those texts as their own collection."""
    from sklearn.linear_model import LogisticRegression

    inside = tags != OUTSIDE
    if inside.all() or not inside.any():
        return _UNCHANGED
    evidence = _evidence(held_out, prediction, tally(held_out, prediction))
    fitted = LogisticRegression(fit_intercept=False, max_iter=500).fit(evidence, inside)
    return tuple(fitted.coef_[0].round(6).tolist())


def _evidence(table: Table, prediction: Prediction, known: Tally) -> Array:
    """A name outside the tally has only itself to go by."""
    names, chances = _names(table), prediction.in_location
    rows = np.array([known.get(name, (np.nan, np.nan)) for name in names.values]).reshape(-1, 2)
    alone = np.column_stack([chances, chances > 0.5])
    means, support = np.where(np.isnan(rows[names.codes]), alone, rows[names.codes]).T
    return np.column_stack([_logit(chances), _logit(means), np.log1p(support), np.ones_like(means)])


def _names(table: Table) -> Column:
    """Tokens agree if they are the same word, of the same name, and both or neither a fragment."""
    fragment = table["container"].map(lambda where: "" if where in ("-", "hashtag-whole") else "#")
    columns = (table["geo_name"], fragment, table["lower"])
    return Column.of(map(" ".join, zip(*(column.tolist() for column in columns), strict=True)))


def _logit(chances: Array) -> Array:
    return np.asarray(np.log((chances + _SMOOTHING) / (1 - chances + _SMOOTHING)))
