import json
from dataclasses import replace

import numpy as np
import pytest

import taskkit
from taskkit import Doc
from taskkit.experiments import picking
from taskkit.formats import read_docs
from taskkit.formats.options import Reading
from taskkit.members.base import Prediction
from taskkit.pipeline import streams

CHANCES = {"Quill": 0.55, "Zorvath": 0.4, "Perth": 0.99}
TEXTS = [
    "thanks for all the soup",
    "smoke in Perth",
    "the bridge at Quill is shut until further notice say police",
    "RT @desk: The bridge at Quill is shut until further notice, say police http://t.co/a",
    "wow! the bridge at Quill is shut until further no…",
    "  ",
    "crews leave Quill",
    "hail near Zorvath",
]


class Known:
    def predict(self, table):
        chances = table.batch.words.array(lambda word: CHANCES.get(word, 0), float)
        return Prediction.from_probabilities(np.column_stack([1 - chances, chances, 0 * chances]))


@pytest.fixture(scope="module")
def tagger():
    return replace(taskkit.load(), members={"known": [Known()]})


def picked(tagger, count):
    docs = (Doc(str(number), text) for number, text in enumerate(TEXTS))
    return picking.pick(tagger, docs, count)


def test_doubt_comes_first_and_no_near_copy_or_blank_ever(tagger, places):
    docs = picked(tagger, 20)
    assert (docs[0].id, places(docs[:1])) == ("2", [["Quill"]])
    assert sorted(doc.id for doc in docs) == ["0", "1", "2", "6", "7"]


def test_every_other_tweet_is_a_usual_one_and_a_name_is_not_asked_about_twice_running(tagger):
    texts = ["at Quill", "by Quill", "to Quill", "near Zorvath", *(f"soup {n}" for n in range(99))]
    docs = picking.pick(tagger, (Doc("", text) for text in texts), 4)
    assert [doc.text.split()[-1] for doc in docs[::2]] == ["Quill", "Zorvath"]
    assert [doc.text.split()[0] for doc in docs[1::2]] == ["soup", "soup"]


def test_the_most_useful_survive_when_candidates_are_thinned(tagger, monkeypatch):
    monkeypatch.setattr(picking, "_KEPT", 1)
    monkeypatch.setattr(streams, "BATCH_CHARACTERS", 200)
    docs = (Doc(str(n), "hail near Zorvath" if n == 3 else f"soup {n}") for n in range(200))
    assert [doc.id for doc in picking.pick(tagger, docs, 1)] == ["3"]


def test_a_sheet_reads_back_as_labels_and_label_studios_guesses_do_not(tagger, save, tmp_path):
    source = save("in.txt", "\n".join(TEXTS))
    picking.pick_from_file(tagger, source, 5, tmp_path / "a.xlsx", None, Reading())
    rows = [(doc.id, doc.word_list) for doc in read_docs(tmp_path / "a.xlsx")]
    assert sorted(rows) == [
        ("1", ()),
        ("2", ("perth",)),
        ("3", ("quill",)),
        ("7", ("quill",)),
        ("8", ()),
    ]

    picking.pick_from_file(tagger, source, 1, tmp_path / "a.json", "label-studio", Reading())
    (task,) = json.loads((tmp_path / "a.json").read_text())
    assert task["predictions"][0]["result"][0]["value"]["text"] == "Quill"
    assert not next(read_docs(tmp_path / "a.json")).labelled


def test_a_second_round_leaves_out_what_is_labelled_and_its_copies(tagger):
    docs = [Doc(str(number), text) for number, text in enumerate(TEXTS)]
    again = picking.pick(tagger, docs, 9, done=[docs[2], docs[7]])
    assert sorted(doc.id for doc in again) == ["0", "1", "6"]


def test_a_file_is_picked_again_until_someone_has_corrected_it(tagger, save, tmp_path):
    arguments = tagger, save("in.txt", "\n".join(TEXTS)), 5, tmp_path / "a.csv", None, Reading()
    picking.pick_from_file(*arguments)
    picking.pick_from_file(*arguments)
    corrected = (tmp_path / "a.csv").read_text().replace("Zorvath,NONE", "Zorvath,Zorvath")
    save("a.csv", corrected)
    with pytest.raises(taskkit.TaskkitError, match="may hold your corrections"):
        picking.pick_from_file(*arguments)
    assert (tmp_path / "a.csv").read_text() == corrected
