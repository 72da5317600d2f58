import shutil
import subprocess
import sys

import pytest

from taskkit import TaskkitError
from taskkit.tasks.scaffold import init
from taskkit.tasks.task import Task

TRAIN = "id,text,locations\n" + "".join(f"{n},Fire {n} in Perth,perth\n" for n in range(10))
TEST = "id,text\n70,Smoke in Darwin\n"


def test_files_are_found_by_name_and_none_is_altered(save, tmp_path, contents):
    save('My "training" [set] $(x).csv', TRAIN)
    save("test_tweets.csv", TEST)
    save("Makefile", "mine")
    save("features/words.template", "mine")
    before = contents(tmp_path)
    init(tmp_path, {})
    assert before.items() < contents(tmp_path).items()
    assert (len(Task.open(tmp_path).train), len(Task.open(tmp_path).test)) == (10, 1)
    assert init(tmp_path, {}) == []


def test_given_files_are_copied_in_and_dev_can_be_held_out(save, tmp_path):
    init(tmp_path / "new", {"train": save("a.csv", TRAIN), "test": save("b.csv", TEST)}, True)
    task = Task.open(tmp_path / "new")
    assert (len(task.train), len(task.dev), len(task.test)) == (8, 2, 1)
    assert task.dev[0].locations[0].text == "Perth"


def test_an_empty_folder_gets_the_sample(tmp_path):
    init(tmp_path / "new", {})
    assert len(Task.open(tmp_path / "new").train) == 260


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"train.csv": TEST}, "has no label"),
        ({"train.xlsx": ""}, "cannot be read as a spreadsheet"),
        ({"labels.numbers": ""}, "Save it as CSV"),
        ({"data/train.csv": TRAIN}, "is in a subfolder"),
        ({"data.csv": TRAIN}, "Give one with --train"),
        ({"train1.csv": TRAIN, "train2.csv": TRAIN}, "Choose with --train"),
    ],
)
def test_nothing_is_written_for_data_that_will_not_do(save, tmp_path, contents, files, message):
    for name, text in files.items():
        save(name, text)
    with pytest.raises(TaskkitError, match=message):
        init(tmp_path, {})
    assert contents(tmp_path).keys() == files.keys()


def test_a_copy_never_lands_on_another_file(save, tmp_path):
    mine = save("task/train.csv", "mine")
    with pytest.raises(TaskkitError, match="holds something else"):
        init(tmp_path / "task", {"train": save("a.csv", TRAIN)})
    assert mine.read_text() == "mine"


def test_the_makefile_finds_the_python_that_made_it_by_any_name(save, tmp_path, monkeypatch):
    python = save("it's #1, $(x)/python", '#!/bin/sh\necho "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    init(tmp_path / "task", {})
    command = [shutil.which("make"), "-s", "-C", tmp_path / "task", "report"]
    assert subprocess.check_output(command, env={"PATH": "/none"}) == b"-m taskkit report .\n"
