import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from taskkit import Doc, Span
from taskkit.text.batch import Batch
from taskkit.text.bio import segments_of, tags_of, with_spans
from taskkit.text.frequency import frequencies_of

FREQUENCIES = frequencies_of("en")


def test_neighbouring_locations_stay_apart_and_other_entities_are_outside():
    spans = Span("Jo", 0, 2, "PER", is_location=False), Span("Cape Town", 3, 12), Span("SA", 13, 15)
    assert tags_of(Batch.of([Doc("1", "Jo Cape Town SA", spans)], FREQUENCIES)).tolist() == [
        0,
        1,
        2,
        1,
    ]


def test_a_token_is_in_a_span_if_any_of_it_is():
    doc = Doc("1", "see Perthnow today", (Span("Perth", 4, 9),))
    assert tags_of(Batch.of([doc], FREQUENCIES)).tolist() == [0, 1, 0]


def test_a_span_never_runs_into_the_next_document(places):
    batch = Batch.of([Doc("1", "in Perth"), Doc("2", "Alice Springs")], FREQUENCIES)
    docs = with_spans(batch, segments_of(batch, np.array([0, 2, 2, 2])))
    assert places(docs) == [["Perth"], ["Alice Springs"]]


def test_a_span_is_as_sure_as_its_least_sure_token():
    batch = Batch.of([Doc("1", "Alice  Springs and Perth")], FREQUENCIES)
    segments = segments_of(batch, np.array([1, 2, 0, 1]))
    (doc,) = with_spans(batch, segments, np.array([0.9, 0.6, 0.1, 0.8]))
    assert doc.spans == (
        Span("Alice  Springs", 0, 14, "LOC", 0.6),
        Span("Perth", 19, 24, "LOC", 0.8),
    )


@given(st.lists(st.lists(st.sampled_from([[0], [1], [1, 2], [1, 2, 2]])), max_size=4))
def test_tags_survive_a_round_trip_through_spans(texts):
    rows = [[tag for stretch in text for tag in stretch] for text in texts]
    batch = Batch.of([Doc("1", "w " * len(row)) for row in rows], FREQUENCIES)
    tags = [tag for row in rows for tag in row]
    docs = with_spans(batch, segments_of(batch, np.array(tags, int)))
    assert tags_of(Batch.of(docs, FREQUENCIES)).tolist() == tags
