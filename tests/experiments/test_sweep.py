import json

import pandas as pd
import pytest
from typer.testing import CliRunner

from taskkit import TaskkitError
from taskkit.cli import app
from taskkit.experiments.sweep import sweep
from taskkit.tasks.task import Task

POOL = {"unlabelled.csv": "id,text\n1,Smoke in Sydney\n2,Flooding near Brisbane tonight\n"}


@pytest.mark.usefixtures("in_scratch")
@pytest.mark.parametrize("typed", [["0.01,1"], [".01", "1"]])
def test_the_command_gives_a_row_without_self_training_and_one_for_each_threshold(make_task, typed):
    task = str(make_task("[crf]\nc2 = 0.1\n", POOL))
    options = ["--system", "crf", "--jobs", "1", "--json", "--thresholds", *typed]
    rows = json.loads(CliRunner().invoke(app, ["sweep", task, *options]).stdout)
    assert [(row["threshold"], row["added"]) for row in rows] == [(None, 0), (0.01, 2), (1, 0)]
    assert [row["method"] for row in rows] == ["none", "paper", "paper"]
    assert [row["mean_f"] for row in rows] == [1, 1, 1]
    assert pd.read_csv("submissions/tiny/sweep.csv")["rounds"].tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("own", "asked", "ran", "added"),
    [
        ("method = 'agreement'", None, "agreement", 2),
        ("use = true\ndistil = true", None, "agreement", 2),
        ("", "agreement", "agreement", 2),
        ("method = 'agreement'", "paper", "paper", 3),
    ],
)
def test_a_method_that_is_named_is_the_one_swept(make_task, own, asked, ran, added):
    pool = {"unlabelled.csv": POOL["unlabelled.csv"] + "3,Thanks Oliver for the help\n"}
    task = Task.open(make_task(f"[crf]\nc2 = 0.1\n[self_training]\n{own}\n", pool))
    table = sweep(task, "crf", values=["0.01"], jobs=1, method=asked).table
    assert table[["method", "added"]].values.tolist() == [["none", 0], [ran, added]]


def test_a_winner_is_named_only_if_it_beats_every_other_row_by_more_than_noise(make_task):
    def swept(copies, values):
        rows = "".join(f"{100 + n},Smoke in Sydney,sydney\n" for n in range(copies))
        task = make_task(files={"dev.csv": "id,text,locations\n" + rows})
        return sweep(Task.open(task), "crf", "crf.c2", values, jobs=1)

    # Winning on each of n texts has a two-sided chance of 2 / 2**n: 0.125 for 4, 0.008 for 8.
    assert swept(8, ["100000", "0.1"]).winner == "[crf]\nc2 = 0.1"
    few = swept(4, ["100000", "0.1"])
    assert (few.table["mean_f"].tolist(), few.winner) == ([0, 1], None)
    assert swept(8, ["100000", "0.1", "0.2"]).verdict().endswith("best row: 0.1, 0.2.")
    assert swept(8, ["0.1"]).winner is None


@pytest.mark.usefixtures("cold_cache")
def test_a_longer_sweep_trains_only_its_new_rows(tiny, fits):
    sweep(Task.open(tiny), "crf", "crf.c2", ["1"], jobs=1)
    fits()
    sweep(Task.open(tiny), "crf", "crf.c2", ["1", "2"], jobs=1)
    assert fits() == ["crf"]


@pytest.mark.parametrize(
    ("setting", "values", "message"),
    [
        (None, [], "no text to self-train on"),
        (None, ["70"], "threshold must be at most 1.0, not 70"),
        ("crf.c3", ["1"], "unknown setting 'c3'"),
        ("crf.c2", [], "say which values"),
    ],
)
def test_a_sweep_that_cannot_run_says_why(tiny, setting, values, message):
    with pytest.raises(TaskkitError, match=message):
        sweep(Task.open(tiny), "crf", setting, values, jobs=1)
