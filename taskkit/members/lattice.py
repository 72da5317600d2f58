"""Viterbi and forward-backward for a linear chain, over a whole batch at once."""

from functools import reduce

import numpy as np
from numba import njit

from taskkit.arrays import Array
from taskkit.text.bio import TAG_NAMES

_TAGS = len(TAG_NAMES)  # a constant, so that the compiler unrolls the loops over tags


@njit(cache=True)
def best_paths(scores: Array, transitions: Array, bounds: Array) -> Array:
    """The tags that maximise sum(scores[t, y[t]] + transitions[y[t - 1], y[t]]) in each text."""
    size, tags = scores.shape
    best, previous = scores.copy(), np.zeros((size, tags), np.int8)
    path = np.zeros(size, np.int8)
    for doc in range(len(bounds) - 1):
        start, end = bounds[doc], bounds[doc + 1]
        for t in range(start + 1, end):
            for tag in range(tags):
                top = -np.inf
                for before in range(tags):
                    arriving = best[t - 1, before] + transitions[before, tag]
                    if arriving > top:
                        top, previous[t, tag] = arriving, before
                best[t, tag] += top
        if start < end:
            path[end - 1] = best[end - 1].argmax()
        for t in range(end - 1, start, -1):
            path[t - 1] = previous[t, path[t]]
    return path


def marginals(scores: Array, transitions: Array, bounds: Array) -> Array:
    """Each tag's probability at each token, summed over all paths through its text."""
    tops = reduce(np.maximum, scores.T)  # far quicker than `max` along so short an axis
    return _forward_backward(np.exp(scores - tops[:, None]), np.exp(transitions), bounds)


@njit(cache=True, error_model="numpy")
def _forward_backward(weights: Array, moves: Array, bounds: Array) -> Array:
    forward, backward = weights.copy(), np.ones_like(weights)
    for doc in range(len(bounds) - 1):
        start, end = bounds[doc], bounds[doc + 1]
        for t in range(start, end):
            for tag in range(_TAGS if t > start else 0):
                arriving = 0.0
                for before in range(_TAGS):
                    arriving += forward[t - 1, before] * moves[before, tag]
                forward[t, tag] *= arriving
            _normalise(forward, t)
        for t in range(end - 2, start - 1, -1):
            for tag in range(_TAGS):
                leaving = 0.0
                for after in range(_TAGS):
                    leaving += moves[tag, after] * weights[t + 1, after] * backward[t + 1, after]
                backward[t, tag] = leaving
                forward[t, tag] *= leaving
            _normalise(backward, t)
            _normalise(forward, t)
    return forward


@njit(cache=True)
def path_probabilities(scores: Array, transitions: Array, bounds: Array, path: Array) -> Array:
    """The probability of each text's whole `path`."""
    result = np.ones(len(bounds) - 1)
    for doc in range(len(bounds) - 1):
        odds = np.ones(1)  # of ending in each tag, by any path, against following `path`
        for t in range(bounds[doc], bounds[doc + 1]):
            moves = np.ones((1, scores.shape[1]))
            if t > bounds[doc]:
                moves = np.exp(transitions - transitions[path[t - 1], path[t]])
            odds = (odds[:, None] * moves).sum(axis=0) * np.exp(scores[t] - scores[t, path[t]])
            result[doc] /= odds.sum()
            odds /= odds.sum()
    return result


@njit(cache=True, inline="always")
def _normalise(rows: Array, t: int) -> None:
    total = 0.0
    for tag in range(_TAGS):
        total += rows[t, tag]
    for tag in range(_TAGS):
        rows[t, tag] /= total
