"""A competitor's class, column and file of predictions."""

import json

import pytest

import taskkit
from taskkit import Doc, TaskkitError

MEMBER = """
import re
from taskkit import Span
from taskkit.members.base import Prediction

class Pattern:
    def __init__(self, pattern):
        self.pattern = pattern

    @classmethod
    def fit(cls, training, settings):
        return cls(settings["pattern"])

    def predict(self, table):
        found = (re.finditer(self.pattern, doc.text) for doc in table.batch.docs)
        spans = [[Span(match[0], *match.span()) for match in matches] for matches in found]
        return Prediction.from_spans(table.batch, spans)

    def save(self, folder):
        (folder / "pattern.txt").write_text(self.pattern)

    @classmethod
    def load(cls, folder):
        return cls((folder / "pattern.txt").read_text())
"""
COLUMN = """
from taskkit.features.table import word_column

@word_column
def is_long(word):
    return str(len(word) > 5)
"""
OWN_CLASS = '[members.mine]\nclass = "mine.py:Pattern"\npattern = "Z[a-z]+"\n'
OWN_COLUMN = 'plugins = ["mine.py"]\n[crf]\ntemplates = ["words", "mine"]\n'


def test_a_class_is_a_member_and_its_saved_model_needs_the_plugin(make_task, tmp_path, places):
    task = make_task(OWN_CLASS, {"mine.py": MEMBER})
    taskkit.train(task, "mine", jobs=1).save(tmp_path / "model")
    tagger = taskkit.load(tmp_path / "model", plugins=[task / "mine.py"])
    assert places(tagger.tag(["Perth or Zorvath"])) == [["Zorvath"]]
    with pytest.raises(TaskkitError, match=r"'Pattern'.*--plugin"):
        taskkit.load(tmp_path / "model").tag(["Zorvath"])


def test_an_edited_plugin_takes_effect_in_the_same_process(make_task, places):
    task = make_task(OWN_CLASS, {"mine.py": MEMBER})
    taskkit.train(task, "mine", jobs=1)
    (task / "mine.py").write_text(MEMBER.replace('settings["pattern"]', '"Perth"'))
    assert places(taskkit.train(task, "mine", jobs=1).tag(["Perth or Zorvath"])) == [["Perth"]]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, r"mine\.py: no such Python file"),
        ("", "no plugin defines the member class 'Pattern'"),
        (MEMBER.replace("def save", "def store"), "Pattern.*save"),
    ],
    ids=["no file", "no class", "no method"],
)
def test_a_mistake_in_a_plugin_is_named(make_task, source, message):
    with pytest.raises(TaskkitError, match=message):
        taskkit.train(make_task(OWN_CLASS, {"mine.py": source}), "mine", jobs=1)


def test_a_column_from_a_plugin_reaches_the_crf(make_task):
    files = {"mine.py": COLUMN, "features/mine.template": "U0:%x[0,is_long]\n"}
    tagger = taskkit.train(make_task(OWN_COLUMN, files), "crf", jobs=1)
    weights = tagger.members["crf"][0].weights
    assert "is_long[0]=True" in map(weights.describe, range(len(weights.features)))


def test_word_lists_from_outside_are_aligned_by_id(make_task, places, tmp_path):
    files = {"theirs.csv": "id,locations\n7,alice springs\n8,NONE\n"}
    task = make_task('[members.theirs]\npredictions = ["theirs.csv"]', files)
    taskkit.train(task, "theirs", jobs=1).save(tmp_path / "model")
    tagger = taskkit.load(tmp_path / "model")
    docs = [Doc("8", "in Perth"), Doc("7", "in Alice Springs")]
    assert places(tagger.tag(docs)) == [[], ["Alice Springs"]]
    with pytest.raises(TaskkitError, match="no row for id 9"):
        tagger.tag([Doc("9", "in Perth")])


def test_confidences_from_outside_are_kept(make_task):
    span = {"text": "Perth", "start": 3, "end": 8, "confidence": 0.75}
    files = {"theirs.jsonl": json.dumps({"id": "7", "locations": [span]})}
    task = make_task('[members.theirs]\npredictions = "theirs.jsonl"', files)
    (doc,) = taskkit.train(task, "theirs", jobs=1).tag([Doc("7", "in Perth")])
    assert doc.spans == (taskkit.Span("Perth", 3, 8, "LOC", 0.75),)


def outside(make_task, record):
    files = {"theirs.jsonl": json.dumps(record)}
    task = make_task('[members.theirs]\npredictions = "theirs.jsonl"', files)
    return taskkit.train(task, "theirs", jobs=1)


@pytest.mark.parametrize(("field", "key"), [("locations", "type"), ("ents", "label")])
def test_only_an_outside_systems_places_count_and_its_texts_are_not_kept(
    make_task, places, tmp_path, contents, field, key
):
    text = "Ann Rex Perth 0491570156"
    kinds = [(0, 3, "PERSON"), (4, 7, "ANIMAL"), (8, 13, "GPE")]
    spans = [{"start": start, "end": end, key: kind} for start, end, kind in kinds]
    outside(make_task, {"text": text, field: spans}).save(tmp_path / "model")
    assert places(taskkit.load(tmp_path / "model").tag([text])) == [["Perth"]]
    assert not any(b"0491570156" in content for content in contents(tmp_path / "model").values())


def test_outside_predictions_in_a_field_that_is_not_known_are_refused(make_task):
    with pytest.raises(TaskkitError, match="id 1 has no label"):
        outside(make_task, {"text": "in Perth", "found": "Perth"})
