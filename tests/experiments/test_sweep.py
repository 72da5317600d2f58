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
@pytest.mark.parametrize("typed", [["0.5,1"], [".5", "1"]])
def test_the_command_gives_a_row_without_self_training_and_one_for_each_threshold(make_task, typed):
    task = str(make_task("[crf]\nc2 = 0.1\n", POOL))
    options = ["--system", "crf", "--jobs", "1", "--json", "--thresholds", *typed]
    rows = json.loads(CliRunner().invoke(app, ["sweep", task, *options]).stdout)
    assert [(row["threshold"], row["added"]) for row in rows] == [(None, 0), (0.5, 2), (1, 0)]
    assert [row["mean_f"] for row in rows] == [1, 1, 1]
    assert pd.read_csv("submissions/tiny/sweep.csv")["rounds"].tolist() == [0, 1, 0]


def test_any_setting_can_be_swept_and_the_winner_is_given_as_toml(tiny):
    swept = sweep(Task.open(tiny), "crf", "crf.c2", ["100000", "0.1"], jobs=1)
    assert swept.table["mean_f"].tolist() == [0.5, 1]
    assert swept.winner == "[crf]\nc2 = 0.1"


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
