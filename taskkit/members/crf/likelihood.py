"""Fits a CRF with an L2 penalty: CRFsuite's objective, worked out on arrays for SciPy's L-BFGS."""

import numpy as np
from threadpoolctl import threadpool_limits

from taskkit.arrays import Array, compiled
from taskkit.members.crf.examples import Examples
from taskkit.members.crf.weights import Weights
from taskkit.members.lattice import expectations
from taskkit.text.bio import TAG_NAMES

_TAGS = len(TAG_NAMES)
_CURVATURE = 0.3  # for each square root of a feature's count; chosen by how fast the loss falls
_MEMORIES = 10


def maximise(examples: Examples, c2: float, iterations: int) -> Weights:
    """The weights that minimise -log P(tags) + c2 * sum(weights ** 2).

    As in CRFsuite, a feature has a weight only for the tags that it was seen with.
    """
    from scipy.optimize import minimize  # slow to import, and tagging does not need it

    rows, tags, bounds = examples.rows.ravel(), examples.tags, examples.bounds
    # The transitions' rows come first. The last row, for "no feature", stays zero.
    table = np.zeros((_TAGS + len(examples.features) + 1, _TAGS))
    transitions, weights = table[:_TAGS], table[_TAGS:]

    def counts(chances: Array, pairs: Array) -> Array:
        """How often each cell of the table fires, if the tags have these chances."""
        result = np.zeros_like(table)
        result[:_TAGS] = pairs
        _count(rows, chances, result[_TAGS:])
        return result

    follows = np.setdiff1d(np.arange(len(tags)), bounds)
    pairs = np.bincount(tags[follows - 1] * _TAGS + tags[follows], minlength=_TAGS**2)
    gold = counts(np.eye(_TAGS)[tags], pairs.reshape(_TAGS, _TAGS))
    is_free = gold > 0
    is_free[:_TAGS], is_free[-1] = True, False
    free, unseen = np.flatnonzero(is_free), np.where(examples.seen, 0, -np.inf)
    observed = gold.take(free)
    # The loss curves far more sharply along a common feature than a rare one. In units that even
    # this out, L-BFGS needs about half as many steps.
    units = (2 * c2 + _CURVATURE * np.sqrt(gold.sum(axis=1)[free // _TAGS].clip(1))) ** -0.5

    def loss(point: Array) -> tuple[float, Array]:
        table.put(free, values := point * units)
        scores = np.tile(unseen, (len(tags), 1))
        _score(rows, weights, scores)
        log_total, *expected = expectations(scores, transitions, bounds)
        slope = counts(*expected).take(free) - observed + 2 * c2 * values
        return log_total + float(values @ (c2 * values - observed)), slope * units

    options = {"maxiter": iterations, "maxcor": _MEMORIES}
    with threadpool_limits(1):  # rounding must not depend on the number of cores
        best = minimize(loss, np.zeros(len(free)), method="L-BFGS-B", jac=True, options=options)
    table.put(free, best.x * units)
    return examples.as_model(weights[:-1], transitions.copy())


@compiled
def _score(rows: Array, weights: Array, scores: Array) -> None:
    width = len(rows) // len(scores)
    for token in range(len(scores)):
        outside = begin = inside = 0.0
        for row in rows[token * width : (token + 1) * width]:
            outside += weights[row, 0]
            begin += weights[row, 1]
            inside += weights[row, 2]
        scores[token, 0] += outside
        scores[token, 1] += begin
        scores[token, 2] += inside


@compiled
def _count(rows: Array, chances: Array, counts: Array) -> None:
    width = len(rows) // len(chances)
    for token in range(len(chances)):
        outside, begin, inside = chances[token, 0], chances[token, 1], chances[token, 2]
        for row in rows[token * width : (token + 1) * width]:
            counts[row, 0] += outside
            counts[row, 1] += begin
            counts[row, 2] += inside
