"""Types, from the training file to every output."""

from dataclasses import replace

import numpy as np
import pytest

import taskkit
from taskkit import Doc, Span
from taskkit.experiments.crossval import cross_validate
from taskkit.experiments.submit import submit
from taskkit.features.table import Table
from taskkit.formats import read_docs
from taskkit.members.base import Prediction
from taskkit.pipeline.folds import Fold
from taskkit.pipeline.heldout import HeldOut
from taskkit.pipeline.typer import Typer
from taskkit.scoring import score_files
from taskkit.tasks.task import Task
from taskkit.text.bio import Segments

OWN_MEMBER = """
import re
from taskkit import Span
from taskkit.members.base import Prediction

class Capitals:
    fit = load = classmethod(lambda cls, *_: cls())
    save = lambda self, folder: None

    def predict(self, table):
        found = (re.finditer(r"(?<=in )[A-Z].*", doc.text) for doc in table.batch.docs)
        spans = [[Span(match[0], *match.span()) for match in matches] for matches in found]
        return Prediction.from_spans(table.batch, spans)
"""


def typed(doc):
    return [(span.text, span.type) for span in doc.locations]


@pytest.mark.parametrize("system", ["crf", "rules", "mine", "both"])
def test_every_system_types_names_that_it_never_saw(make_typed_task, system, tmp_path):
    toml = '[members.mine]\nclass = "own.py:Capitals"\n[systems.both]\nmembers = ["crf", "mine"]\n'
    task = make_typed_task(toml, {"own.py": OWN_MEMBER})
    taskkit.train(task, system, jobs=1).save(tmp_path / "model")
    tagger = taskkit.load(tmp_path / "model", plugins=[task / "own.py"])
    assert tagger.description.labels == ("CITY", "LOC", "ST")
    docs = tagger.tag(["Smoke in Brisbane", "Smoke in Zorvath Road", "Thanks", ""])
    assert list(map(typed, docs)) == [[("Brisbane", "CITY")], [("Zorvath Road", "ST")], [], []]


def test_an_encoder_learns_types_beside_tags(make_typed_task, encoder_folder):
    toml = f"[encoder]\nmodels = ['{encoder_folder}']\nepochs = 40\nlearning_rate = 0.005\n"
    tagger = taskkit.train(make_typed_task(toml), "encoder", jobs=1)
    table = Table.of([Doc("1", "Smoke in Perth")], tagger.lexicon)
    prediction = tagger.ask_members(table)["encoder"]
    assert (prediction.tags.tolist(), prediction.types[2].argmax()) == ([0, 0, 1], 0)


@pytest.mark.parametrize("format", ["jsonl", "idrisi", "conll"])
def test_a_submission_carries_the_types(make_typed_task, format, in_scratch):
    task = make_typed_task('metric = "typed-f"\n[systems.two]\nmembers = ["crf", "rules"]\n')
    done = submit(Task.open(task), "two", split="dev", format=format, jobs=1)
    assert [span.type for doc in read_docs(done.path) for span in doc.spans][::3] == [
        "CITY",
        "ST",
        "LOC",
    ]
    assert done.dev.typed_f == 1
    if format != "conll":  # it has no ids
        assert score_files(task / "dev.jsonl", done.path).typed_f == 1


def test_a_type_that_is_seldom_a_place_counts_if_the_task_says_so(make_typed_task, in_scratch):
    task = make_typed_task('location_types = ["CITY", "ORG", "LOC"]\n')
    for name in ("train.jsonl", "dev.jsonl"):
        (task / name).write_text((task / name).read_text().replace('"ST"', '"ORG"'))
    assert submit(Task.open(task), "crf", jobs=1).dev.types["ORG"].f == 1


def test_types_that_differ_only_in_spelling_are_one_and_one_type_is_none(make_typed_task):
    def labels(*changes, toml=""):
        task = make_typed_task(toml)
        text = (task / "train.jsonl").read_text()
        for change in changes:
            text = text.replace(*change)
        (task / "train.jsonl").write_text(text)
        return Task.open(task).training().lexicon.description.labels

    assert labels(('"CITY"', '"City"', 1)) == ("CITY", "LOC", "ST")
    assert labels(('"ST"', '"city"'), ('"LOC"', '"CITY"')) == ("LOC",)
    assert labels(toml="typed = false\n") == ("LOC",)


@pytest.fixture(scope="module")
def typed_training(make_typed_task):
    return Task.open(make_typed_task()).training()


def in_one(name, type):
    return Doc(name, name, (Span(name, 0, len(name), type),), labelled=True)


@pytest.mark.parametrize("shown", [["ST"], ["CITY", "ST"], ["LOC", "ST"], ["CITY", "LOC", "ST"]])
def test_a_type_that_a_fold_lacks_is_never_given(typed_training, shown):
    names = dict(zip(shown, ["Abc", "Def", "Ghi"], strict=False))
    training = replace(typed_training, docs=[in_one(name, type) for type, name in names.items()])
    segments = Segments(np.arange(len(shown)), np.arange(len(shown)) + 1)
    chances = Typer.fit(training).chances(training.table, [], segments)
    assert [training.types[best] for best in chances.argmax(axis=1)] == shown
    assert chances[:, np.isin(training.types, shown)].sum(axis=1) == pytest.approx(1)


def test_a_members_opinion_is_weighed_with_the_typers(table_of):
    typer, table = Typer({"bias": 0}, np.log([[0.8, 0.2]])), table_of("a")
    opinion = Prediction.from_probabilities(np.array([[0, 1, 0]]), np.array([[1 / 37, 36 / 37]]))
    chances = typer.chances(table, [opinion], Segments(np.array([0]), np.array([1])))
    assert chances[0] == pytest.approx([0.25, 0.75])  # the root of odds of 4 times 1/36


def test_held_out_text_is_typed_by_a_typer_that_never_saw_it(typed_training):
    halves = [[in_one("Abc", type)] for type in ("CITY", "ST")]
    held = HeldOut(typed_training, [Fold(*halves), Fold(*halves[::-1])], [{}, {}])
    chances = held.typing(Segments(np.array([0, 1]), np.array([1, 2])))
    assert [typed_training.types[best] for best in chances.argmax(axis=1)] == ["CITY", "ST"]
    assert [doc.spans[0].type for doc in held.answered.training.docs] == ["ST", "CITY"]


def test_cross_validation_reports_the_typed_metric(make_typed_task):
    table = cross_validate(Task.open(make_typed_task('metric = "typed-f"\n')), "crf", 2, jobs=1)
    assert 0.5 < table["typed_f"].iloc[-1] <= 1


def test_a_distilled_model_keeps_its_types(make_typed_task):
    files = {"unlabelled.csv": "id,text\n1,Smoke in Toowoomba\n"}
    task = make_typed_task(
        "metric = 'typed-f'\n[self_training]\nuse = true\ndistil = true\n", files
    )
    tagger = taskkit.train(task, "crf", jobs=1)
    assert typed(tagger("Smoke in Perth")) == [("Perth", "CITY")]
    assert (tagger.post.steps, tagger.post.types_count) == (("likely_spans",), True)


def test_correcting_one_type_trains_the_members_again(make_typed_task, fits):
    toml = '[members.mine]\nclass = "own.py:Capitals"\n'
    train = (task := make_typed_task(toml, {"own.py": OWN_MEMBER})) / "train.jsonl"
    taskkit.train(task, "mine", jobs=1)
    fits()
    train.write_text(train.read_text().replace('"CITY"', '"ST"', 1))
    taskkit.train(task, "mine", jobs=1)
    assert fits() == ["mine"]


def test_the_typed_metric_is_submitted_in_a_format_that_holds_types(make_typed_task, in_scratch):
    done = submit(Task.open(make_typed_task(), metric="typed-f"), "crf", jobs=1)
    assert typed(next(iter(read_docs(done.path)))) == [("Brisbane", "CITY")]
