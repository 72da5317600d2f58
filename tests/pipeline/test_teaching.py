import json
import subprocess
import sys

import numpy as np
import pytest

import taskkit
from taskkit.members import ready
from taskkit.pipeline.teaching import with_chances
from taskkit.tasks.systems import system_of
from taskkit.tasks.task import Task


def test_a_student_is_told_of_likely_and_unlikely_spans_with_their_chances(table_of):
    batch = table_of("Alice Springs or Best today").batch
    rows = [[0.1, 0.9, 0], [0.3, 0, 0.7], [1, 0, 0], [0.7, 0.3, 0], [0.95, 0.05, 0]]
    (doc,) = with_chances(batch, np.array(rows))
    told = [(span.text, span.confidence) for span in doc.spans]
    assert told == [("Alice Springs", pytest.approx(0.8)), ("Best", pytest.approx(0.3))]


def test_fast_is_taught_by_best_and_tags_with_types_without_torch(
    make_typed_task, encoder_folder, fits, caplog, tmp_path
):
    toml = f"self_training.use = true\n[encoder]\nmodels = ['{encoder_folder}']\nepochs = 20\n"
    task = make_typed_task(toml, {"unlabelled.txt": "Smoke in Toowoomba\nSo proud of Oliver\n"})
    taskkit.train(task, "fast", jobs=1).save(tmp_path / "model")
    assert "Labelling 2 texts for the student" in caplog.text
    assert {"encoder further", "the small student"} <= set(fits())
    assert not (tmp_path / "model/gazetteer/places").exists()

    code = "import sys; sys.modules['torch'] = None; from taskkit.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, "tag", "--model", tmp_path / "model"],
        input=b"Smoke in Sydney\nFlooding near Oak Road tonight\nThanks Kevin for the help\n",
        capture_output=True,
    )
    rows = [json.loads(line)["locations"] for line in done.stdout.splitlines()]
    found = [[(place["text"], place["type"]) for place in row] for row in rows]
    assert found == [[("Sydney", "CITY")], [("Oak Road", "ST")], []]


def test_a_tasks_own_system_called_fast_is_only_its_members(make_task):
    system = system_of(Task.open(make_task('[systems.fast]\nmembers = ["crf", "rules"]')), "fast")
    assert (list(system.members), system.student) == (["crf", "rules"], None)


def test_with_nothing_to_label_no_teacher_is_trained(tiny, fits, places):
    tagger = taskkit.train(tiny, "fast", jobs=1)
    assert fits() == ["the small student"]
    assert places([tagger("Smoke in Sydney")]) == [["Sydney"]]


def test_a_student_starts_as_the_ready_made_tagger_unless_that_has_seen_the_task(tiny, make_task):
    def start(task):
        return system_of(Task.open(task), "fast").student.settings

    assert start(tiny) == ready.FOLDER
    assert start("sample") is None
    assert start(make_task("language = 'de'")) is None
