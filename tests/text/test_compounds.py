import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskkit.text.tokens import tokenise


def words_in(compound):
    return [token.text for token in tokenise(f"#{compound}")[1:]]


@pytest.mark.parametrize(
    "words",
    ["Pray For Perth", "sydney floods", "NSW fires", "NSW Fires", "Harvey 2017", "I95 crash"],
)
def test_a_compound_splits_into_its_words(words):
    assert words_in(words.replace(" ", "")) == words.split()


@pytest.mark.parametrize("word", ["earthquake", "zorvath", "42nd", "Zürich", "ab" * 5000])
def test_common_unknown_and_endless_words_stay_whole(word):
    assert words_in(word) == [word]


@given(st.text("aeinstNSW019é٣", min_size=1))
def test_the_words_join_to_give_the_compound_back(compound):
    words = words_in(compound)
    assert all(words)
    assert "".join(words) == compound
