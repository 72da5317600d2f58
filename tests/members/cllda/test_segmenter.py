from dataclasses import replace

import numpy as np
import pytest

from taskkit import Doc, Span, TaskkitError
from taskkit.members.cllda.mentions import Role, own_words, role_of
from taskkit.members.cllda.segmenter import Segmenter, entities, load_segmenter
from taskkit.members.cllda.word_classes import WordClasses
from taskkit.text.batch import Column


@pytest.fixture(scope="module")
def shipped():
    return load_segmenter()


def test_words_that_are_used_alike_share_a_class(shipped):
    words = Column.of(["kevin", "jason", "banana", "zzqxv", "\ud83d"])
    kevin, jason, banana, *unknown = shipped.classes.columns(words)["coarse"].tolist()
    assert kevin == jason != banana
    assert unknown == ["-", "-"]


def test_a_name_has_its_own_words_and_the_classes_of_its_ends(shipped):
    names = ["pier 39 zzqxv", ""]
    assert own_words(names, None) == [["[pier]", "[0]", "[zzqxv]"], []]
    words, none = own_words(names, shipped.classes)
    assert list(map(role_of, words)) == [Role.OWN] * 3 + [Role.CLASS] * 4
    assert "[last name -]" in words
    assert none == []


def test_a_plain_name_is_likelier_than_a_doubtful_one(shipped, table_of):
    table = table_of("we flew to New Zealand today", "", "we flew to zorble today")
    (starts, ends), (plain, doubtful) = replace(shipped, eagerness=3).with_chances(table)
    assert (starts.tolist(), ends.tolist()) == ([3, 9], [5, 10])
    assert 0 < doubtful < 0.6 < plain <= 1


def test_a_bare_crf_opens_as_a_segmenter_that_gives_its_best_path(shipped, tmp_path):
    shipped.weights.save(tmp_path)
    bare = Segmenter.load(tmp_path)
    assert (bare.eagerness, bare.least, len(bare.classes.words)) == (0, 0, 0)
    assert np.array_equal(bare.weights.weights, shipped.weights.weights)


def test_at_names_are_not_entities():
    spans = Span("@ann", 0, 4), Span("bob", 6, 9), Span("Perth", 12, 17)
    assert entities(Doc("", "@ann @bob @ Perth", spans)) == [spans[2]]


def test_nor_is_a_name_whose_at_sign_is_marked_beside_it():
    assert entities(Doc("", "@ ann", (Span("@", 0, 1), Span("ann", 2, 5)))) == []


def test_the_segmenter_reads_clusters_only_if_there_are_some(training):
    def columns(clusters):
        lexicon = replace(training.lexicon, clusters=clusters)
        return Segmenter.train(training.docs, lexicon, WordClasses.none()).weights.templates.columns

    assert set(columns({"perth": "0110"})) - set(columns({})) == {"cluster"}


def test_a_folder_that_is_no_segmenter_is_refused(tmp_path):
    with pytest.raises(TaskkitError, match="is not a segmenter"):
        load_segmenter(tmp_path)
