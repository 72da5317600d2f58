from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskkit.members.lattice import best_paths, marginals, path_probabilities


def by_enumeration(scores, transitions):
    paths = list(product(range(3), repeat=len(scores)))
    totals = [
        sum(scores[t, tag] for t, tag in enumerate(path))
        + sum(transitions[move] for move in pairwise(path))
        for path in paths
    ]
    chances = np.zeros_like(scores)
    for path, weight in zip(paths, np.exp(totals) / np.exp(totals).sum(), strict=True):
        chances[range(len(path)), path] += weight
    return list(paths[np.argmax(totals)]), chances, np.exp(max(totals)) / np.exp(totals).sum()


@given(st.lists(st.integers(0, 4), max_size=3), st.integers(0, 10**6), st.booleans())
def test_paths_and_marginals_equal_those_from_enumeration(sizes, seed, forbid_inside):
    random, bounds = np.random.default_rng(seed), np.cumsum([0, *sizes])
    scores, transitions = random.normal(0, 2, (bounds[-1], 3)), random.normal(0, 2, (3, 3))
    if forbid_inside:
        scores[:, 2] = -np.inf
    tags, chances = best_paths(scores, transitions, bounds), marginals(scores, transitions, bounds)
    assert len(tags) == len(chances) == sum(sizes)
    wholes = path_probabilities(scores, transitions, bounds, tags)
    for whole, (start, end) in zip(wholes, pairwise(bounds), strict=True):
        path, expected, expected_whole = by_enumeration(scores[start:end], transitions)
        assert tags[start:end].tolist() == path
        assert chances[start:end] == pytest.approx(expected)
        assert whole == pytest.approx(expected_whole)


def test_a_long_text_with_large_scores_does_not_overflow():
    scores = np.tile([1000.0, 1000.0, 0.0], (5000, 1))
    chances = marginals(scores, np.full((3, 3), 5.0), np.array([0, 5000]))
    assert np.allclose(chances, [0.5, 0.5, 0])
