from dataclasses import replace
from itertools import batched, product

import numpy as np
import pytest

import taskkit
from taskkit import Doc
from taskkit.experiments.training import train
from taskkit.members.base import Prediction
from taskkit.members.lattice import path_probabilities
from taskkit.pipeline import selftraining
from taskkit.pipeline.agreement import Agreement, tally
from taskkit.pipeline.selftraining import SelfTraining, usable
from taskkit.pipeline.stacking import Stacker
from taskkit.pipeline.tagger import Tagger
from taskkit.tasks.systems import system_of
from taskkit.tasks.task import Task

POOL = (
    "id,text\n1,Smoke in Sydney\n2,Flooding near Brisbane tonight\n3,Thanks Oliver for the help\n"
)


def trained(make_task, settings, files=None):
    toml = f"[crf]\nc2 = 0.1\n[self_training]\n{settings}\n"
    task = Task.open(make_task(toml, {"unlabelled.csv": POOL} | (files or {})))
    return train(task, system_of(task, "crf"), jobs=1)


def test_a_paths_probability_equals_its_share_of_all_paths():
    chance = np.random.default_rng(0)
    scores, moves = chance.normal(size=(4, 3)), chance.normal(size=(3, 3))

    def weight(path):
        return np.exp(scores[range(4), path].sum() + moves[path[:-1], path[1:]].sum())

    path = np.array([1, 2, 0, 0], np.int8)
    share = weight(path) / sum(weight(np.array(other)) for other in product(range(3), repeat=4))
    assert path_probabilities(scores, moves, np.array([0, 0, 4]), path) == pytest.approx([1, share])


def test_the_papers_method_adds_every_sure_text_and_then_stops(make_task):
    done = trained(make_task, "use = true\nmethod = 'paper'\nthreshold = 0.0")
    assert (done.rounds, done.added) == (1, 3)


@pytest.mark.parametrize("method", ["paper", "agreement"])
def test_nothing_is_added_at_a_threshold_that_no_text_reaches(make_task, method):
    done = trained(make_task, f"use = true\nmethod = '{method}'\nthreshold = 1.0")
    assert (done.rounds, done.added) == (0, 0)


def test_our_method_adds_only_texts_that_name_a_place(make_task):
    assert trained(make_task, "use = true\nthreshold = 0.5").added == 2


def test_test_texts_are_used_only_where_the_settings_allow(make_task):
    settings, files = "use = true\nmethod = 'paper'\nthreshold = 0.0", {"unlabelled.csv": None}
    assert trained(make_task, settings, files).added == 0
    assert trained(make_task, settings + "\nsources = ['test']", files).added == 1  # 1 is in train


def test_by_default_it_is_off_unless_held_out_text_gains(make_task):
    done = trained(make_task, "")
    assert done.choices() == ["self_training is off: +0.00 ± 0.00 points on held-out text"]
    assert done.tagger.student is None


@pytest.mark.parametrize("folds", ["count = 2", "count = 2\nsize = 20"])
def test_the_held_out_check_fits_nothing_on_the_labels_that_it_scores(
    make_task, monkeypatch, folds
):
    events = []

    def watch(owner, name, texts):
        def watched(*args):
            events.append((name, {doc.text for doc in texts(*args)}))
            return real(*args)

        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, watched)

    folder = make_task('[systems.pair]\nmembers = ["crf", "rules"]\n', {"unlabelled.csv": POOL})
    toml = folder / "task.toml"
    toml.write_text(toml.read_text().replace("count = 2", folds))
    watch(selftraining, "learn_weights", lambda table, *_: table.batch.docs)
    watch(Stacker, "fit", lambda answered, _: answered.training.docs)
    watch(Tagger, "tag", lambda _, docs: docs)
    taskkit.train(folder, "pair", jobs=1)
    names = [name for name, _ in events]
    assert names[-8:] == ["fit", "learn_weights", "tag", "tag"] * 2
    for (_, stacked), (_, weighed), (_, scored), _ in batched(events[-8:], 4, strict=True):
        assert scored
        assert scored.isdisjoint(stacked | weighed)


def test_a_self_trained_model_tags_the_same_after_saving(make_task, tmp_path):
    tagger = trained(make_task, "use = true\nthreshold = 0.5").tagger
    tagger.save(tmp_path / "model")
    texts = ["Smoke in Sydney", "", "Oliver is in Toowoomba"]
    assert taskkit.load(tmp_path / "model").tag(texts) == tagger.tag(texts)


def test_the_pool_drops_repeats_and_training_texts_and_keeps_to_its_limit(training):
    texts = ["a", "a", " ", training.docs[0].text, "b", "c"]
    docs = [Doc(str(i), text) for i, text in enumerate(texts)]
    settings = SelfTraining()
    assert [doc.text for doc in usable(docs, training, settings)] == ["a", "b", "c"]
    assert [doc.text for doc in usable(docs, training, replace(settings, limit=2))] == ["a", "c"]


def test_a_doubtful_name_is_settled_by_its_other_mentions(table_of):
    def chances(*values):
        return Prediction.from_probabilities(np.array([[1 - p, p, 0] for p in values]))

    known = tally(table_of("Zorvath", "zorvath", "ZORVATH", "soup"), chances(0.9, 0.9, 0.3, 0.01))
    assert known == {"-  zorvath": (pytest.approx(0.7), 2)}
    by_mean_alone = Agreement((0, 1, 0, 0), known)
    revised = by_mean_alone(table_of("Zorvath Blim"), chances(0.2, 0.2))
    assert revised.in_location == pytest.approx([0.7, 0.2], abs=0.002)


def test_distilling_leaves_only_the_crf_that_the_stack_taught(make_task, places):
    toml = "[crf]\nc2 = 0.1\n[self_training]\nuse = true\ndistil = true\nthreshold = 0.5\n"
    toml += '[systems.pair]\nmembers = ["crf", "rules"]\n'
    tagger = taskkit.train(make_task(toml, {"unlabelled.csv": POOL}), "pair", jobs=1)
    assert (list(tagger.members), tagger.stacker) == (["crf"], None)
    assert places(tagger.tag(["Smoke in Sydney"])) == [["Sydney"]]
