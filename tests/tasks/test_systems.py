import json

import pytest

import taskkit
from taskkit import TaskkitError
from taskkit.members.kinds import Kind
from taskkit.tasks.systems import system_name, system_of
from taskkit.tasks.task import Task


@pytest.fixture
def core_install(monkeypatch):
    monkeypatch.setattr(
        Kind, "is_installed", lambda kind, to_train=True: not (kind.packages or kind.trains_with)
    )


def test_the_command_outranks_the_task_which_outranks_the_default(tiny, make_task):
    own = Task.open(make_task('system = "rules"'))
    assert (system_name(own, "crf"), system_name(own)) == ("crf", "rules")
    assert (system_name(Task.open(tiny)), system_name(Task.open("sample"))) == ("best", "stack")


@pytest.mark.usefixtures("core_install")
def test_a_core_install_defaults_to_the_crf_and_refuses_a_stack(tiny, caplog):
    caplog.set_level("INFO", "taskkit")
    assert system_name(Task.open(tiny)) == "crf"
    assert "[neural]" in caplog.text
    with pytest.raises(TaskkitError, match="ner member needs the neural extra"):
        system_of(Task.open(tiny), "stack")


@pytest.mark.parametrize(
    ("toml", "name", "message"),
    [
        ("", "stak", "Did you mean 'stack'"),
        ('[systems.mine]\nmembers = ["crf", "rule"]', "mine", "Did you mean 'rules'"),
        ("[systems.mine]", "mine", "has no members"),
        ('[members.mine]\nclas = "a.py:A"', "mine", "needs either `class"),
        ('[members.mine]\npredictions = ["gone.csv"]', "mine", r"gone\.csv, which does not exist"),
    ],
)
def test_a_mistake_in_a_system_is_named(make_task, toml, name, message):
    with pytest.raises(TaskkitError, match=message):
        system_of(Task.open(make_task(toml)), name)


@pytest.mark.parametrize(("test_group", "sizes"), [("a", ["4", "4"]), ("new", ["2", "6"])])
def test_groups_are_held_out_when_the_test_groups_are_new(make_task, caplog, test_group, sizes):
    def rows(group, ids):
        span = {"text": "Perth", "start": 0, "end": 5}
        row = {"group": group, "locations": [span]}
        return "".join(
            json.dumps(row | {"id": id, "text": f"Perth {id} {test_group}"}) + "\n" for id in ids
        )

    caplog.set_level("INFO", "taskkit")
    files = {"a.jsonl": rows("a", "12"), "b.jsonl": rows("b", "345678")}
    files["c.jsonl"] = rows(test_group, "9")
    toml = '[files]\ntrain = ["a.jsonl", "b.jsonl"]\ntest = "c.jsonl"\n'
    task = make_task(toml + '[systems.two]\nmembers = ["crf", "rules"]', files)
    taskkit.train(task, "two", jobs=1)
    done = [line.split() for line in caplog.messages if "crf, fold" in line and "done" in line]
    assert sorted(words[5] for words in done) == sizes
