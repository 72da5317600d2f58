import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from taskkit import Doc
from taskkit.text.batch import Batch, Column
from taskkit.text.frequency import frequencies_of
from taskkit.text.tokens import tokenise

FREQUENCIES = frequencies_of("en")

PIECES = ["#PrayFor", "@", "http://", "&amp;", "Perth", " ", "\u3000", "\x1c", "\ud83d", "\0", "🔥"]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join), max_size=5))
def test_a_batch_tokenises_as_each_text_would_alone(texts):
    batch = Batch.of([Doc("1", text) for text in texts], FREQUENCIES)
    tokens = list(zip(batch.words.tolist(), batch.starts, batch.ends, strict=True))
    expected = [[token[:3] for token in tokenise(text)] for text in texts]
    assert [tokens[share] for share in batch.slices()] == expected


def test_tokens_know_their_documents_past_an_empty_one():
    batch = Batch.of([Doc("1", "a, b"), Doc("2", ""), Doc("3", "    c!")], FREQUENCIES)
    assert batch.sentences() == [["a", ",", "b"], [], ["c", "!"]]
    assert batch.owners.tolist() == [0, 0, 0, 2, 2]
    assert batch.glued.tolist() == [False, True, False, False, True]
    assert batch.tokens_of(np.array([2, 0])).tolist() == [3, 4, 0, 1, 2]


def test_a_column_maps_each_distinct_value_once():
    asked = []
    column = Column.of("abab").map(lambda value: asked.append(value) or value.upper())
    assert (column.tolist(), asked) == (["A", "B", "A", "B"], ["a", "b"])
