import re
import shutil

import pytest

import taskkit
from taskkit.members.crf import Crf
from taskkit.progress import roughly

CRFS = ["crf", "crf, fold 1", "crf, fold 2"]
TWO = '[systems.two]\nmembers = ["rules", "crf"]\n'


@pytest.mark.usefixtures("cold_cache")
def test_a_long_run_says_how_long_the_fits_that_are_left_will_take(make_task, caplog, monkeypatch):
    def guesses(task):
        caplog.clear()
        taskkit.train(task, "two", jobs=1)
        return re.findall("will take about (.+) on this machine", caplog.text)

    caplog.set_level("INFO", "taskkit")
    assert guesses(make_task(TWO)) == []
    monkeypatch.setattr(Crf, "seconds", lambda training, _: 8 * len(training.docs))
    task = make_task(TWO + "[crf]\nc2 = 2.0\n")
    assert guesses(task) == ["8 minutes"]  # 30 texts, and two folds of 15
    (task / "dev.csv").unlink()
    assert guesses(task) == []


@pytest.mark.parametrize(
    ("minutes", "said"),
    [(1.2, "1 minute"), (7.4, "7 minutes"), (33, "35 minutes"), (140, "2.5 hours")],
)
def test_a_guess_at_a_time_is_rounded(minutes, said):
    assert roughly(60 * minutes) == said


def test_a_template_edit_retrains_only_the_crf(neural_task, tmp_path, fits):
    task = shutil.copytree(neural_task, tmp_path / "tiny")
    taskkit.train(task, "every", jobs=1)
    fits()
    (task / "features").mkdir()
    (task / "features" / "extra.template").write_text("U0:%x[0,suffix]/%x[1,case]\n")
    taskkit.train(task, "every", jobs=1)
    assert {title.partition(",")[0] for title in fits()} == {"crf"}


@pytest.mark.parametrize(
    ("name", "old", "new", "retrained"),
    [
        ("train.csv", "", "", []),
        ("dev.csv", "Smoke", "Hail", []),
        ("train.csv", "Smoke", "Haze!", ["crf"]),
        ("train.csv", "in Perth,perth", "in Perth,NONE", ["crf"]),
        ("task.toml", "[ner]", "[crf]\nc2 = 1.25\n[ner]", ["crf"]),
        ("task.toml", "epochs = 40", "epochs = 41", []),
        ("gazetteer/places.txt", "Hobart", "Hobarton", ["crf"]),
    ],
)
def test_a_member_retrains_only_when_what_it_reads_changes(
    make_task, fits, name, old, new, retrained
):
    task = make_task()
    taskkit.train(task, "crf", jobs=1)
    fits()
    (task / name).write_bytes((task / name).read_bytes().replace(old.encode(), new.encode()))
    taskkit.train(task, "crf", jobs=1)
    assert fits() == retrained


@pytest.mark.usefixtures("cold_cache")
def test_an_interrupted_run_goes_on_from_its_last_finished_stage(make_task, fits, monkeypatch):
    task, fit = make_task(TWO), Crf.fit

    def interrupted_in_the_folds(training, settings):
        if len(training.docs) < 30:
            raise KeyboardInterrupt
        return fit(training, settings)

    with monkeypatch.context() as patch:
        patch.setattr(Crf, "fit", interrupted_in_the_folds)
        with pytest.raises(KeyboardInterrupt):
            taskkit.train(task, "two", jobs=1)
    assert fits() == ["rules", "rules, fold 1", "rules, fold 2", "crf"]
    taskkit.train(task, "two", jobs=1)
    assert fits() == ["crf, fold 1", "crf, fold 2"]
