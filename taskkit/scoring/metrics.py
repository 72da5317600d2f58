"""Each metric as counts per row, so that it can be summed, split or bootstrapped."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from taskkit.choices import METRICS
from taskkit.doc import Doc
from taskkit.errors import TaskkitError, unknown_name
from taskkit.scoring.pairing import alta_answers, have_offsets, in_gold_order, zindi_answers

Counts = NDArray[np.float64]


def objective(gold: Sequence[Doc], predicted: Sequence[Doc], metric: str) -> float:
    """The number to maximise: mean F, strict span F, or 1 - word error rate."""
    value = ratio(*row_counts(gold, predicted, metric).sum(axis=0))
    return 1 - value if metric == "wer" else value


def row_counts(gold: Sequence[Doc], predicted: Sequence[Doc], metric: str) -> Counts:
    """A (numerator, denominator) for each gold row; the ratio of the column sums is the metric.

    For `wer` that ratio is the error rate itself, so lower is better.
    """
    if metric not in METRICS:
        raise unknown_name("metric", metric, METRICS)
    predicted = in_gold_order(gold, predicted)
    if metric == "wer":
        return edit_counts(gold, predicted)
    if metric == "mean-f":
        return np.column_stack([word_scores(gold, predicted)[2], np.ones(len(gold))])
    if not have_offsets(gold, predicted):
        raise TaskkitError("span-f needs offsets into the same texts on both sides. Use mean-f.")
    expected, found, exact, _, _ = span_counts(gold, predicted).T
    return np.column_stack([2 * exact, expected + found])


def ratio(numerator: float, denominator: float) -> float:
    """A ratio of counts, where a denominator of 0 counts as 1."""
    return float(numerator / (denominator or 1))


def word_scores(gold: Sequence[Doc], predicted: Sequence[Doc]) -> tuple[Counts, Counts, Counts]:
    """Each row's P, R and F1 over location words: all 1 if both sides are empty, 0 if one is."""
    answers = alta_answers(gold, predicted)
    expected, found = (_column(map(len, side)) for side in answers)
    shared = _column(len({*a} & {*b}) if a and b else 0 for a, b in zip(*answers, strict=True))
    agreed_none = expected + found == 0
    return (
        shared / np.maximum(found, 1) + agreed_none,
        shared / np.maximum(expected, 1) + agreed_none,
        2 * shared / np.maximum(expected + found, 1) + agreed_none,
    )


def edit_counts(gold: Sequence[Doc], predicted: Sequence[Doc]) -> Counts:
    """Each row's word edits, and its gold words."""
    expected, found = zindi_answers(gold, predicted)
    edits = map(Levenshtein.distance, expected, found)
    return np.column_stack([_column(edits), _column(map(len, expected))])


def span_counts(gold: Sequence[Doc], predicted: Sequence[Doc]) -> Counts:
    """Each row's spans: gold, predicted, in both, gold that are touched, predicted that touch."""
    return np.array([*map(_span_row, gold, predicted)], np.float64)


def _column(counts: Iterable[int]) -> Counts:
    return np.fromiter(counts, np.float64)


def _span_row(gold: Doc, predicted: Doc) -> tuple[int, ...]:
    expected, found = ({(s.start, s.end) for s in doc.locations} for doc in (gold, predicted))
    exact = len(expected & found)
    return len(expected), len(found), exact, _touched(expected, found), _touched(found, expected)


def _touched(spans: set[tuple[int, int]], others: set[tuple[int, int]]) -> int:
    """How many of `spans` share a character with one of `others`."""
    ordered = sorted(others)
    reach = list(accumulate((end for _, end in ordered), max, initial=0))
    return sum(reach[bisect_left(ordered, (end,))] > start for start, end in spans)
