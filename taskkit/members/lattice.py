"""Viterbi and forward-backward for a linear chain, over a whole batch at once."""

import numpy as np
from numba import njit

from taskkit.arrays import Array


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


@njit(cache=True)
def marginals(scores: Array, transitions: Array, bounds: Array) -> Array:
    """Each tag's probability at each token, summed over all paths through its text."""
    size, tags = scores.shape
    moves, weights = np.exp(transitions), np.empty((size, tags))
    forward, backward = np.ones((size, tags)), np.ones((size, tags))
    for doc in range(len(bounds) - 1):
        start, end = bounds[doc], bounds[doc + 1]
        for t in range(start, end):
            top = scores[t].max()
            for tag in range(tags):
                weights[t, tag] = np.exp(scores[t, tag] - top)
                arriving = 1.0 if t == start else 0.0
                for before in range(tags if t > start else 0):
                    arriving += forward[t - 1, before] * moves[before, tag]
                forward[t, tag] = arriving * weights[t, tag]
            _normalise(forward, t)
        for t in range(end - 2, start - 1, -1):
            for tag in range(tags):
                leaving = 0.0
                for after in range(tags):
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
    for tag in range(rows.shape[1]):
        total += rows[t, tag]
    for tag in range(rows.shape[1]):
        rows[t, tag] /= total
