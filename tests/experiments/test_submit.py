from pathlib import Path

import pytest

import taskkit
from taskkit import TaskkitError
from taskkit.experiments.submit import submit
from taskkit.tasks.task import Task

pytestmark = pytest.mark.usefixtures("in_scratch")


def test_a_submission_is_written_and_dev_is_scored(tiny):
    done = submit(Task.open(tiny), "crf", jobs=1)
    assert done.path == Path("submissions/tiny-crf.csv")
    assert done.path.read_bytes() == b"id,locations\n201,brisbane\n202,NONE\n"
    assert (done.dev.rows, done.dev.mean_f) == (6, 1)


def test_the_task_can_choose_the_format(make_task):
    done = submit(Task.open(make_task('format = "zindi"')), "crf", jobs=1)
    assert done.path.read_text().splitlines()[1] == "ID_201,Brisbane"


def test_a_rerun_trains_nothing_and_an_edit_to_the_test_split_shows(make_task, monkeypatch):
    task = make_task()
    first = submit(Task.open(task), "crf", jobs=1).path.read_text()
    with monkeypatch.context() as patch:
        patch.delattr("taskkit.experiments.training.train")
        assert submit(Task.open(task), "crf", jobs=1).path.read_text() == first
    (task / "test.csv").write_text("id,text\n7,Smoke in Cairns\n")
    assert submit(Task.open(task), "crf", jobs=1).path.read_text() == "id,locations\n7,cairns\n"


def test_a_system_that_trained_on_dev_is_not_scored_on_it(tiny):
    assert submit(Task.open(tiny), "crf", with_dev=True, jobs=1).dev is None
    with pytest.raises(TaskkitError, match="would have trained on dev"):
        submit(Task.open(tiny), "crf", with_dev=True, split="dev")


def test_a_tasks_own_file_is_never_written_over(make_task):
    task = make_task()
    with pytest.raises(TaskkitError, match="one of the task's own files"):
        submit(Task.open(task), "crf", output=task / "test.csv")


def test_repeated_test_ids_leave_no_file(make_task, tmp_path):
    task = make_task(files={"test.csv": "id,text\n7,in Perth\n7,in Darwin\n"})
    with pytest.raises(TaskkitError, match="7"):
        submit(Task.open(task), "crf", jobs=1)
    assert list(tmp_path.rglob("*.csv")) == []


def test_the_sample_trains_a_crf_that_finds_new_names_and_looks_inside_hashtags(places):
    assert submit(Task.open("sample"), "crf", jobs=1).dev.mean_f > 0.75
    cases = {
        "Storm Hits Perth Tonight": ["Perth"],
        "Evacuations in Zorvath Creek tonight": ["Zorvath Creek"],
        "#PrayForBrisbane": ["Brisbane"],
        "#sydneyfloods": ["sydney"],
    }
    assert places(taskkit.train("sample", "crf", jobs=1).tag(cases)) == list(cases.values())
