import numpy as np
import pytest

from taskkit.members.cllda import ClldaSettings
from taskkit.members.cllda.anchors import Anchors
from taskkit.members.cllda.documents import Documents
from taskkit.members.cllda.entity_types import TYPES
from taskkit.members.cllda.inference import classes_of
from taskkit.members.cllda.topics import Topics
from taskkit.text.batch import Column

PLACE, PERSON, AWARD, PRODUCT = (
    np.eye(19)[TYPES.index(t)] for t in ("location", "person_combined", "award.award", "product")
)
UNLISTED = np.full(19, 1 / 19)


def corpus(*names):
    """Documents and shares, from each name's shares and words."""
    tokens = [(str(n), "", word) for n, (_, words) in enumerate(names) for word in words]
    columns = map(Column.of, zip(*tokens, strict=True))
    return Documents(*columns), np.array([shares for shares, _ in names])


def test_a_much_tweeted_place_is_not_lost_to_a_type_that_has_no_names_of_its_own():
    storm = ["storm", "surge", "_ floods", "hits _"] * 50
    documents, shares = corpus(
        (0.8 * PLACE + 0.2 * AWARD, storm),
        *[(PLACE, ["in _", "_ today"] * 5)] * 20,
        *[(PERSON, ["with _", "_ said"] * 5)] * 20,
        *[(PRODUCT, ["new _", "_ costs"] * 5)] * 20,
        *[(PLACE, storm[:4])] * 5,
    )

    def as_place(method):
        topics = Topics.fit(documents, shares, ClldaSettings(method=method), 0)
        return classes_of(topics.names.shared[:1])[0, 0] / len(storm)

    assert as_place("paper") < 0.1
    assert as_place("anchored") > 0.6


def test_unlisted_names_teach_their_words_to_the_class_that_they_resemble():
    documents, shares = corpus(
        *[(PLACE, ["in _"])] * 20,
        *[(PERSON, ["with _"])] * 20,
        *[(UNLISTED, ["in _", "[creek]"])] * 20,
        *[(UNLISTED, ["with _", "[smith]"])] * 20,
    )
    words = Anchors.fit(documents, shares, 0.1).words
    place, _, person, _ = words[documents.words.values.index("[creek]")]
    assert place > 4 * person
    assert words.sum(axis=0) == pytest.approx(1)


def test_an_unlisted_name_leans_to_the_types_of_the_listed_ones():
    documents, shares = corpus(*[(PLACE, ["a"])] * 9, (PERSON, ["a"]))
    either = (PLACE + PERSON) / 2
    unlisted, listed = Anchors.fit(documents, shares, 0.1).weighted(np.array([UNLISTED, either]))
    assert unlisted @ PLACE / (unlisted @ PERSON) == pytest.approx(3, abs=0.001)
    assert unlisted @ AWARD < 0.01
    assert listed.tolist() == either.tolist()
