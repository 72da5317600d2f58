"""Bootstrap confidence intervals and paired randomisation tests, on `row_counts`.

Rows have few distinct counts, so each draw says how many of each kind to take, not which rows.
"""

import numpy as np

from taskkit.scoring.metrics import Counts

RESAMPLES = 2000
LEVEL = 0.05


def interval(counts: Counts) -> tuple[float, float]:
    """A seeded 95% interval for the ratio of the column sums of `row_counts`."""
    kinds, weights = _distinct(counts)
    draws = np.random.default_rng(0).multinomial(len(counts), weights / len(counts), RESAMPLES)
    low, high = np.quantile(_ratios(draws @ kinds), [LEVEL / 2, 1 - LEVEL / 2])
    return float(low), float(high)


def p_value(ours: Counts, theirs: Counts) -> float:
    """The two-sided chance of so large a gap, if each row's two answers were swapped at random."""
    kinds, weights = _distinct(theirs - ours)
    swaps = np.random.default_rng(0).binomial(weights, 0.5, (RESAMPLES, len(kinds)))
    moved = np.vstack([np.zeros(2), swaps @ kinds])  # the first is what was observed
    gaps = np.abs(_ratios(ours.sum(axis=0) + moved) - _ratios(theirs.sum(axis=0) - moved))
    return float(np.mean(gaps >= gaps[0] - 1e-12))


def _distinct(counts: Counts) -> tuple[Counts, np.ndarray]:
    """The distinct rows and how often each comes. As complex numbers they sort far faster."""
    kinds, weights = np.unique(counts[:, 0] + 1j * counts[:, 1], return_counts=True)
    return np.column_stack([kinds.real, kinds.imag]), weights


def _ratios(sums: Counts) -> Counts:
    tops, bottoms = sums.T
    return np.asarray(tops / np.where(bottoms, bottoms, 1))
