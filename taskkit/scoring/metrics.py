"""Each metric as counts per row, so that it can be summed, split or bootstrapped."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from taskkit.choices import METRICS
from taskkit.doc import UNTYPED, Doc
from taskkit.errors import TaskkitError, unknown_name
from taskkit.formats.entity_types import spellings_of_types, type_key
from taskkit.scoring.pairing import (
    WORD_LISTS,
    alta_answers,
    convention_of,
    have_offsets,
    in_gold_order,
    zindi_answers,
)

Counts = NDArray[np.float64]
_Typed = set[tuple[int, int, str]]


def objective(gold: Sequence[Doc], predicted: Sequence[Doc], metric: str) -> float:
    """The number to maximise: mean F, strict or typed span F, or 1 - word error rate."""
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
        raise TaskkitError(f"{metric} needs offsets into the same texts on both sides. Use mean-f.")
    if metric == "typed-f" and gold_has_types(gold, predicted):
        if convention_of(predicted) in WORD_LISTS:
            raise TaskkitError("typed-f needs types, and word lists have none. Use jsonl or conll.")
        sizes = [(len(a & b), len(a) + len(b)) for a, b in _typed_rows(gold, predicted)]
        return np.array(sizes, np.float64) * [2, 1]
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


def gold_has_types(gold: Sequence[Doc], predicted: Sequence[Doc]) -> bool:
    """Whether types can be wrong. Gold with one type has none, unless the answers tell it apart."""
    ours, theirs = ({*spellings_of_types(side)} for side in (gold, predicted))
    return len(ours) > 1 or all(side - {type_key(UNTYPED)} for side in (ours, theirs))


def type_counts(gold: Sequence[Doc], predicted: Sequence[Doc]) -> dict[str, tuple[int, int, int]]:
    """Each type's spans: gold, predicted, and in both. The commonest in the gold comes first."""
    expected, found, exact = Counter[str](), Counter[str](), Counter[str]()
    for ours, theirs in _typed_rows(gold, predicted):
        for counts, spans in ((expected, ours), (found, theirs), (exact, ours & theirs)):
            counts.update(key for *_, key in spans)
    names = spellings_of_types(predicted) | spellings_of_types(gold)
    keys = sorted(names, key=lambda key: (-expected[key], key))
    return {names[key]: (expected[key], found[key], exact[key]) for key in keys}


def _typed_rows(gold: Sequence[Doc], predicted: Sequence[Doc]) -> Iterator[tuple[_Typed, _Typed]]:
    def spans(doc: Doc) -> _Typed:
        return {(span.start, span.end, type_key(span.type)) for span in doc.locations}

    return zip(map(spans, gold), map(spans, predicted), strict=True)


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
