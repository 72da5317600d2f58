from dataclasses import replace

import numpy as np
import pytest

import taskkit
from taskkit.members.base import Prediction
from taskkit.members.plugins import load_plugins
from taskkit.pipeline.stacking import (
    STACKER,
    Answered,
    cross_predict,
    mixture_shares,
    stacker_inputs,
)
from taskkit.text.bio import tags_of

# Perfect on the texts that it trained on, and blind on all others.
MEMORISER = """
import json
from taskkit import Span
from taskkit.members.base import Prediction

ASKED = []

class Memoriser:
    def __init__(self, seen):
        self.seen = seen

    @classmethod
    def fit(cls, training, settings):
        return cls({d.text: [(s.text, s.start, s.end) for s in d.spans] for d in training.docs})

    def predict(self, table):
        docs = table.batch.docs
        ASKED.extend((doc, doc.text in self.seen) for doc in docs)
        spans = [[Span(*span) for span in self.seen.get(doc.text, ())] for doc in docs]
        return Prediction.from_spans(table.batch, spans)

    def save(self, folder):
        (folder / "seen.json").write_text(json.dumps(self.seen))

    @classmethod
    def load(cls, folder):
        return cls(json.loads((folder / "seen.json").read_text()))
"""
TOML = '[members.memory]\nclass = "memory.py:Memoriser"\n[systems.two]\nmembers = ["memory", "crf"]'


@pytest.fixture
def stack(make_task):
    """Train a stack; give it and what the memoriser was asked meanwhile."""

    def stack(folds=""):
        # The comment keeps each stack's predictions from being found in the cache.
        task = make_task(files={"task.toml": f"{TOML}\n[folds]\n{folds}"})
        (task / "memory.py").write_text(f"# {task}\n{MEMORISER}")
        tagger = taskkit.train(task, "two", jobs=1)
        return tagger, list(load_plugins([task / "memory.py"])[0].ASKED)

    return stack


@pytest.mark.parametrize(("folds", "held_out"), [("count = 3", 30), ("size = 5", 5)])
def test_the_stacker_learns_only_from_text_that_members_did_not_train_on(stack, folds, held_out):
    _, asked = stack(folds)
    assert len(asked) == len({doc.id for doc, _ in asked}) == held_out
    assert [doc.id for doc, was_seen in asked if was_seen] == []


def test_members_are_not_shown_the_labels_of_held_out_text(stack):
    _, asked = stack()
    assert {(doc.spans, doc.word_list) for doc, _ in asked} == {((), None)}


def test_a_member_that_only_memorises_does_not_outvote_one_that_generalises(stack, places):
    tagger, _ = stack()
    assert places(tagger.tag(["Smoke in Sydney"])) == [["Sydney"]]


def test_inputs_are_half_the_smoothed_log_odds_of_each_member():
    unsure = Prediction.from_probabilities(np.array([[0.198, 0.798, 0.004]]))
    sure = Prediction.from_tags(np.array([0]))
    expected = np.log([4, 0.03, 1 / 501, 1 / 501]) / 2
    assert stacker_inputs([unsure, sure])[0] == pytest.approx(expected)


def test_steps_are_chosen_on_predictions_from_a_stacker_that_did_not_see_the_label(training):
    inputs = {"gold": Prediction.from_tags(tags_of(training.table.batch))}
    relabelled = replace(training, docs=[replace(training.docs[0], spans=()), *training.docs[1:]])
    before, after = (
        cross_predict(Answered(t, inputs), STACKER).in_location for t in (training, relabelled)
    )
    assert before[:3].tolist() == after[:3].tolist()  # the first text
    assert before[3:].tolist() != after[3:].tolist()


def test_each_members_share_of_the_mean_is_how_often_it_alone_is_right():
    first, second = (Prediction.from_tags(np.array(tags)) for tags in ([1, 1, 1, 0], [0, 0, 0, 1]))
    assert mixture_shares([first, second], np.ones(4, int)) == pytest.approx([0.75, 0.25], abs=1e-3)
