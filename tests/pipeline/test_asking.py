from dataclasses import replace

import numpy as np
import pytest

import taskkit
from taskkit.members.base import Prediction
from taskkit.pipeline.asking import ask
from taskkit.tasks.systems import system_of
from taskkit.tasks.task import Task


class Fixed:
    """Gives each word its own chance of opening a location, and of the first of two types."""

    def __init__(self, chances, kind=None):
        self.chances, self.kind, self.asked = chances, kind, []

    def predict(self, table):
        self.asked += [doc.text for doc in table.batch.docs]
        rows = [[1 - self.chances[w], self.chances[w], 0] for w in table.batch.words.tolist()]
        types = self.kind and np.tile([self.kind, 1 - self.kind], (len(rows), 1))
        return Prediction.from_probabilities(np.array(rows).reshape(-1, 3), types)


def test_a_model_in_reserve_is_asked_only_where_the_others_doubt_or_disagree(table_of):
    crf = Fixed({"no": 0.0, "yes": 1.0, "maybe": 0.6, "split": 1.0})
    quick = Fixed({"no": 0.1, "yes": 0.9, "maybe": 0.6, "split": 0.0})
    slow = Fixed({"no": 0.3, "maybe": 0.2, "split": 0.8})
    table = table_of("no yes", "no maybe", "", "split")
    opinions = ask(table, {"crf": [crf], "pair": [slow, quick]}, {"pair": 1})
    assert slow.asked == ["no maybe", "split"]
    assert opinions["pair"].in_location == pytest.approx([0.1, 0.9, 0.2, 0.4, 0.4])
    assert opinions["pair"].tags.tolist() == [0, 1, 0, 0, 0]


@pytest.mark.parametrize(("kind", "asked"), [(0.95, []), (0.6, ["yes"])])
def test_doubt_about_a_places_type_counts_too(table_of, kind, asked):
    quick, slow = (Fixed({"no": 0.0, "yes": 1.0}, kind) for _ in range(2))
    ask(table_of("no", "yes"), {"pair": [slow, quick]}, {"pair": 1})
    assert slow.asked == asked


def test_only_the_default_encoders_of_best_have_one_in_reserve(tiny, make_task):
    named, seeded = (
        make_task(f"[encoder]\n{line}\n") for line in ("models = ['a', 'b']", "seeds = 2")
    )
    tried = [(tiny, "best"), (seeded, "best"), (named, "best"), (tiny, "max"), (tiny, "encoder")]
    reserves = [system_of(Task.open(task), name).reserve for task, name in tried]
    assert reserves == [{"encoder": 1}, {"encoder": 2}, {}, {}, {}]


def test_a_saved_model_keeps_its_reserve(crf_model, tmp_path):
    tagger = taskkit.load(crf_model)
    twice = {"crf": tagger.members["crf"] * 2}
    replace(tagger, members=twice, reserve={"crf": 1}).save(tmp_path / "model")
    assert taskkit.load(tmp_path / "model").reserve == {"crf": 1}
