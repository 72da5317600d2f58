from dataclasses import replace

import numpy as np
import pytest

from taskkit import Doc
from taskkit.members.cllda import Cllda, ClldaSettings

TEXTS = [
    "Smoke in Alice Springs",
    "",
    "Thanks Maria for the help",
    "Flooding near Zorbleton tonight",
]


@pytest.fixture(scope="module")
def member(training):
    return Cllda.fit(training, ClldaSettings())


def test_places_get_a_probability_on_their_tokens_and_people_do_not(member, table_of, places):
    table = table_of(*TEXTS[:3])
    prediction = member.predict(table)
    assert places(prediction.docs(table.batch)) == [["Alice Springs"], [], []]
    assert prediction.probabilities.sum(axis=1) == pytest.approx(1)
    assert prediction.probabilities[2, 1] == prediction.probabilities[3, 2] > 0.5
    assert 0 < prediction.in_location[5] < 0.2


def test_context_types_a_name_never_seen(member, table_of):
    table = table_of("Flooding near Zorbleton tonight", "So proud of Zorbleton today")
    place, person = member.predict(table).in_location[[2, 7]]
    assert place > 2 * person > 0


def test_a_prediction_does_not_depend_on_its_batch(member, table_of):
    alone = np.concatenate([member.predict(table_of(text)).probabilities for text in TEXTS])
    assert np.array_equal(alone, member.predict(table_of(*TEXTS)).probabilities)


def test_a_saved_member_is_the_same_every_time(member, training, table_of, tmp_path, contents):
    folders = tmp_path / "a", tmp_path / "b"
    for folder, model in zip(folders, (member, Cllda.fit(training, ClldaSettings())), strict=True):
        folder.mkdir()
        model.save(folder)
    assert contents(folders[0]) == contents(folders[1])
    loaded, table = Cllda.load(folders[0]), table_of(*TEXTS)
    assert np.array_equal(loaded.predict(table).probabilities, member.predict(table).probabilities)


@pytest.mark.parametrize("texts", [[], [""], ["so it goes"], ["RT Smoke in Perth"] * 9])
def test_with_nothing_to_learn_from_the_dictionaries_decide(training, table_of, places, texts):
    member = Cllda.fit(replace(training, docs=[Doc("", text) for text in texts]), ClldaSettings())
    table = table_of("Smoke in Perth", "")
    assert not member.topics.names.items
    assert places(member.predict(table).docs(table.batch)) == [["Perth"], []]


def test_a_doubtful_entity_of_a_doubtful_class_is_left_out(member, table_of):
    table = table_of("we flew to Alice Springs today", "we flew to zorble today")

    def starts(least):
        segmenter = replace(member.segmenter, eagerness=3, least=least)
        return replace(member, segmenter=segmenter).recognise(table)[0].starts.tolist()

    assert (starts(0), starts(0.5)) == ([3, 9], [3])


def test_the_papers_method_has_no_anchors_and_reads_no_label(training, tmp_path):
    Cllda.fit(training, ClldaSettings(method="paper")).save(tmp_path)
    model = Cllda.load(tmp_path)
    assert (model.topics.anchors, model.topics.backoff) == (None, 0)
    assert (model.priors.power, model.priors.leak, model.priors.loc) == (1, 0, 1)
