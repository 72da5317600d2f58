from itertools import chain, product
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskkit import Doc
from taskkit.members.base import Prediction
from taskkit.pipeline.decoding import expected_f_tags, likely_spans, with_unlikely
from taskkit.text.batch import Batch
from taskkit.text.bio import segments_of
from taskkit.text.frequency import frequencies_of

FREQUENCIES = frequencies_of("en")


def decode(*texts):
    """Which words are chosen, given each one's chance of being a place on its own."""
    batch = Batch.of([Doc("1", "w " * len(chances)) for chances in texts], FREQUENCIES)
    rows = np.array([[1 - chance, chance, 0] for chances in texts for chance in chances])
    return expected_f_tags(batch, Prediction.from_probabilities(rows)).tolist()


def expected_f(answer, chances):
    total = 0
    for truth in product([0, 1], repeat=len(chances)):
        size = sum(answer) + sum(truth)
        f = 2 * np.dot(answer, truth) / size if size else 1
        total += f * prod(p if true else 1 - p for p, true in zip(chances, truth, strict=True))
    return total


CHANCES = st.lists(st.integers(0, 100).map(lambda n: n / 100), min_size=1, max_size=4)


@given(CHANCES)
def test_the_answer_is_within_sampling_error_of_the_best_by_enumeration(chances):
    best = max(expected_f(answer, chances) for answer in product([0, 1], repeat=len(chances)))
    assert expected_f(decode(chances), chances) == pytest.approx(best, abs=0.025)


def test_two_doubtful_words_are_worth_answering_where_one_is_not():
    assert decode([0.48]) == [0]
    assert decode([0.45, 0.45]) == [1, 1]  # 0.5325, against 0.3025 for answering nothing


@given(CHANCES, CHANCES)
def test_a_text_is_decoded_without_regard_to_its_neighbours(first, second):
    assert decode(first, second) == decode(first) + decode(second)


def test_the_words_of_one_name_stand_or_fall_together():
    rows = np.array([[0.55, 0.45, 0], [0.55, 0, 0.45]])
    batch = Batch.of([Doc("1", "Alice Springs")], FREQUENCIES)
    assert expected_f_tags(batch, Prediction.from_probabilities(rows)).tolist() == [0, 0]


def spans_from(rows, typing=None, texts=None):
    batch = Batch.of([Doc("1", text) for text in texts or ["w " * len(rows)]], FREQUENCIES)
    prediction = Prediction.from_probabilities(np.array(rows).reshape(-1, 3))
    return np.transpose(likely_spans(batch, prediction, typing)).tolist()


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([[0.6, 0.4, 0]], [[0, 1]]),  # likelier wrong than right, and still worth giving
        ([[0.7, 0.3, 0]], []),
        ([[0, 1, 0], [0.4, 0, 0.6]], [[0, 2]]),
        ([[0, 1, 0], [0.6, 0, 0.4]], [[0, 1]]),
        # Surely a place, but it may end at any of four tokens.
        ([[0, 1, 0], [0.25, 0, 0.75], [0.5, 0, 0.5], [0.75, 0, 0.25]], []),
        ([[1, 0, 0], [0, 0, 1]], [[1, 2]]),
        ([], []),
    ],
)
def test_a_span_is_given_if_it_is_likely_enough_as_a_whole(rows, expected):
    assert spans_from(rows) == expected


def test_a_span_whose_type_is_a_guess_is_not_worth_giving():
    chances = np.array([[0.5, 0.5], [0.9, 0.1]])
    assert spans_from([[0.5, 0.5, 0]] * 2, lambda segments: chances) == [[1, 2]]


@given(st.lists(st.lists(st.sampled_from([0, 1, 2]), max_size=6), min_size=1, max_size=4))
def test_sure_tags_give_their_own_spans(texts):
    tags, words = np.array([*chain(*texts)], int), ["w " * len(text) for text in texts]
    batch = Batch.of([Doc("1", text) for text in words], FREQUENCIES)
    expected = np.transpose(segments_of(batch, tags)).tolist()
    assert spans_from(np.eye(3)[tags], texts=words) == expected


def test_an_unlikely_span_is_added_unless_it_is_only_the_edge_of_a_likely_one(table_of):
    batch = table_of("Greater Sydney or Perth", "Best").batch
    chances = np.array([0.4, 0.9, 0, 0.9, 0.4])
    prediction = Prediction.from_probabilities(np.column_stack([1 - chances, chances, 0 * chances]))
    assert with_unlikely(batch, prediction, prediction.tags, 0.3).starts.tolist() == [1, 3, 4]
