"""Bootstrap confidence intervals."""

import numpy as np

from taskkit.scoring.metrics import Counts

RESAMPLES = 2000


def interval(counts: Counts) -> tuple[float, float]:
    """A seeded 95% interval for the ratio of the column sums of `row_counts`."""
    kinds, weights = np.unique(counts, axis=0, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(counts), weights / len(counts), RESAMPLES)
    tops, bottoms = (draws @ kinds).T
    low, high = np.quantile(tops / np.where(bottoms, bottoms, 1), [0.025, 0.975])
    return float(low), float(high)
