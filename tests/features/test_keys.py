import pytest

from taskkit.features.keys import Macros, ids_of, vocabulary_of
from taskkit.features.templates import Macro, Templates
from taskkit.text.batch import Column


def value_ids(table, macro, vocabulary):
    return Macros(table, Templates(((macro,),), True), ids_of(vocabulary))[macro]


@pytest.mark.parametrize(
    ("row", "values"),
    [
        (0, "a b c d"),
        (-1, "_B-1 a b _B-1"),
        (-2, "_B-2 _B-1 a _B-2"),
        (1, "b c _B+1 _B+1"),
        (2, "c _B+1 _B+2 _B+2"),
        (8, "_B+6 _B+7 _B+8 _B+8"),
    ],
)
def test_a_macro_is_padded_at_each_texts_edges_as_in_crfpp(table_of, row, values):
    table = table_of("a b c", "", "d")
    vocabulary = vocabulary_of(table, ["word"])
    ids = value_ids(table, Macro(row, "word"), vocabulary)
    assert [vocabulary[id] for id in ids] == values.split()


def test_a_value_that_looks_like_padding_is_not_padding(table_of):
    table = table_of("a b")
    table.columns["mine"] = Column.of(["_B-1", "x"])
    padding, value = value_ids(table, Macro(-1, "mine"), vocabulary_of(table, ["mine"]))
    assert padding != value
