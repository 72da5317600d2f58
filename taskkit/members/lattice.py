"""Viterbi and forward-backward for a linear chain, over a whole batch at once."""

from functools import reduce

import numpy as np
from numba.extending import register_jitable

from taskkit.arrays import Array, compiled
from taskkit.text.bio import TAG_NAMES

_TAGS = len(TAG_NAMES)  # a constant, so that the compiler unrolls the loops over tags


def best_paths(scores: Array, transitions: Array, bounds: Array) -> Array:
    """The tags that maximise sum(scores[t, y[t]] + transitions[y[t - 1], y[t]]) in each text."""
    path = np.zeros(len(scores), np.int8)
    _viterbi(scores.copy(), transitions, bounds, np.zeros(scores.shape, np.int8), path)
    return path


def marginals(scores: Array, transitions: Array, bounds: Array) -> Array:
    """Each tag's probability at each token, summed over all paths through its text."""
    weights, moves = _weights(scores), np.exp(transitions)
    forward, totals = weights.copy(), np.empty(len(scores))
    _forward(forward, moves, bounds, totals)
    _backward(forward, moves, bounds, totals, weights)
    return forward


def expectations(scores: Array, transitions: Array, bounds: Array) -> tuple[float, Array, Array]:
    """The log of all paths' summed weight, the `marginals`, and how often each move is expected."""
    weights, moves = _weights(scores), np.exp(transitions)
    forward, totals = weights.copy(), np.empty(len(scores))
    _forward(forward, moves, bounds, totals)
    leaving = forward.copy()
    leaving[bounds[1:] - 1] = 0
    _backward(forward, moves, bounds, totals, weights)
    pairs = moves * (leaving[:-1].T @ (weights[1:] / totals[1:, None]))
    return float(np.log(totals).sum() + _tops(scores).sum()), forward, pairs


def path_probabilities(scores: Array, transitions: Array, bounds: Array, path: Array) -> Array:
    """The probability of each text's whole `path`."""
    weights, moves, totals = _weights(scores), np.exp(transitions), np.empty(len(scores))
    owners = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    steps = np.where(np.diff(owners, prepend=-1), 1, moves[np.roll(path, 1), path])
    along = weights[np.arange(len(path)), path] * steps
    _forward(weights, moves, bounds, totals)
    with np.errstate(divide="ignore"):  # a path may be impossible
        return np.exp(np.bincount(owners, np.log(along / totals), len(bounds) - 1))


def _weights(scores: Array) -> Array:
    return np.asarray(np.exp(scores - _tops(scores)[:, None]))


def _tops(scores: Array) -> Array:
    return np.asarray(reduce(np.maximum, scores.T))  # far quicker than `max` along so short an axis


@compiled
def _viterbi(best: Array, transitions: Array, bounds: Array, previous: Array, path: Array) -> None:
    for doc in range(len(bounds) - 1):
        start, end = bounds[doc], bounds[doc + 1]
        for t in range(start + 1, end):
            for tag in range(_TAGS):
                top, origin = -np.inf, 0
                for before in range(_TAGS):
                    arriving = best[t - 1, before] + transitions[before, tag]
                    if arriving > top:
                        top, origin = arriving, before
                best[t, tag], previous[t, tag] = best[t, tag] + top, origin
        for tag in range(_TAGS if start < end else 0):
            if best[end - 1, tag] > best[end - 1, path[end - 1]]:
                path[end - 1] = tag
        for t in range(end - 1, start, -1):
            path[t - 1] = previous[t, path[t]]


@compiled
def _forward(chances: Array, moves: Array, bounds: Array, totals: Array) -> None:
    """Turn the weights into each tag's chance given the tokens so far. `totals` scaled them."""
    for doc in range(len(bounds) - 1):
        for t in range(bounds[doc], bounds[doc + 1]):
            total = 0.0
            for tag in range(_TAGS):
                if t > bounds[doc]:
                    chances[t, tag] *= _dot(chances[t - 1], moves[:, tag])
                total += chances[t, tag]
            totals[t] = total
            for tag in range(_TAGS):
                chances[t, tag] /= total


@compiled
def _backward(chances: Array, moves: Array, bounds: Array, totals: Array, weights: Array) -> None:
    """Bring the later tokens to bear on `_forward`'s chances. The `weights` take them in too."""
    for doc in range(len(bounds) - 1):
        for t in range(bounds[doc + 1] - 2, bounds[doc] - 1, -1):
            scale = 1 / totals[t + 1]
            for tag in range(_TAGS):
                leaving = _dot(moves[tag], weights[t + 1]) * scale
                weights[t, tag] *= leaving
                chances[t, tag] *= leaving


@register_jitable
def _dot(left: Array, right: Array) -> float:
    total = 0.0
    for tag in range(_TAGS):
        total += left[tag] * right[tag]
    return total
