import pytest

from taskkit import TaskkitError
from taskkit.experiments.crossval import cross_validate
from taskkit.tasks.task import Task


def test_every_training_tweet_is_scored_once(tiny):
    table = cross_validate(Task.open(tiny), "crf", folds=3, jobs=1)
    assert table["held_out"].tolist() == ["fold 1", "fold 2", "fold 3", "all"]
    assert table["rows"].tolist() == [10, 10, 10, 30]
    assert table["mean_f"].iloc[-1] == pytest.approx(table["mean_f"][:3].mean())


def test_a_held_out_event_is_not_learnt_from(make_task):
    # The two events label the same words in opposite ways, so each teaches the wrong answer.
    events = {"fire": "alpha", "flood": "beta"}
    rows = [f"{n},alpha beta,{word},{event}\n" for event, word in events.items() for n in range(20)]
    task = make_task(files={"train.csv": "id,text,locations,event\n" + "".join(rows)})
    table = cross_validate(Task.open(task), "crf", by_group=True, jobs=1).set_index("held_out")
    assert table["mean_f"].to_dict() == {"fire": 0, "flood": 0, "all": 0}


def test_holding_out_groups_needs_groups(tiny):
    with pytest.raises(TaskkitError, match="id 1 of the training split has no group"):
        cross_validate(Task.open(tiny), "crf", by_group=True)
