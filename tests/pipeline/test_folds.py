import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskkit import Doc, TaskkitError
from taskkit.pipeline.folds import FoldSettings, make_folds, partition


def docs_of(count):
    return [Doc(str(id), f"text {id}", group="abc"[id % 3]) for id in range(count)]


@given(st.integers(2, 40), st.integers(2, 6), st.integers(0, 99))
def test_every_text_is_held_out_once_and_trained_on_otherwise(count, parts, seed):
    docs = docs_of(count)
    folds = partition(docs, parts, seed)
    assert sorted(int(doc.id) for fold in folds for doc in fold.held_out) == list(range(count))
    assert all(
        fold.held_out and set(fold.train) == set(docs) - set(fold.held_out) for fold in folds
    )


@given(st.integers(0, 99))
def test_a_retweet_stays_with_its_original(seed):
    twins = {Doc("a", "Smoke in Perth"), Doc("b", "RT @jo: smoke in Perth! https://t.co/x")}
    folds = partition([*docs_of(9), *twins], 4, seed)
    assert sorted(len(twins & set(fold.held_out)) for fold in folds) == [0, 0, 0, 2]


def test_groups_can_be_held_out_whole():
    folds = make_folds(docs_of(12), FoldSettings(by="group"), 0)
    groups = sorted("".join(doc.group for doc in fold.held_out) for fold in folds)
    assert groups == ["aaaa", "bbbb", "cccc"]


def test_large_data_gets_one_slice_in_place_of_folds():
    (fold,) = make_folds(docs_of(100), FoldSettings(size=10), 0)
    assert (len(fold.train), len(fold.held_out)) == (90, 10)


def test_the_seed_decides_the_folds():
    docs = docs_of(20)
    assert partition(docs, 2, 1) == partition(docs, 2, 1) != partition(docs, 2, 2)


def test_one_text_cannot_be_split():
    with pytest.raises(TaskkitError, match="at least two texts"):
        partition(docs_of(1), 4, 0)
