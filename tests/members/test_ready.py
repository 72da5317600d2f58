import json
import subprocess
import sys

import pandas as pd
import pytest

import taskkit
from taskkit import TaskkitError
from taskkit.members import ready
from taskkit.members.small.model import VECTORS
from taskkit.storage.sealed import verify
from taskkit.tasks.systems import system_of
from taskkit.tasks.task import Task

CASES = {
    "Storm Hits Perth Tonight": ["Perth"],
    "flooding in DARWIN, power out across hobart": ["DARWIN", "hobart"],
    "Landslide near Sao Jose dos Campos": ["Sao Jose dos Campos"],
    "The UK sent us aid": ["UK"],
    "hail in New South Wales": ["New South Wales"],
    "Flooding in Cairns (road shut)": ["Cairns"],
    "Evacuations in Zorvath Creek tonight": ["Zorvath Creek"],
    "alert:Perth update:Darwin": ["Perth", "Darwin"],
    "Family trapped at 12 Elm Street, please help": ["12 Elm Street"],
    "Shelter open at Lakeview High School": ["Lakeview High School"],
    "Пожар в городе Москва": ["Москва"],
    "東京で地震がありました": ["東京"],
    "Floods in München and Bombay": ["München", "Bombay"],
    "Thanks Maria for the soup": [],
    "http://example.org/a" + "?" * 80: [],
    "": [],
    " \t": [],
}


@pytest.fixture(scope="module")
def tagger():
    return taskkit.load()


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_it_finds_places_however_they_are_written(tagger, places, text, expected):
    assert places(tagger.tag([text])) == [expected]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("İİ smoke in Perth", 12),
        ("@PerthDesk smoke in Perth", 20),
        ("🔥 &amp; http://t.co/x smoke in Perth", 31),
        ("and so on " * 1000 + "smoke in Perth", 10_009),
    ],
    ids=["dotted capitals", "handle", "emoji, entity and link", "long"],
)
def test_offsets_count_code_points_in_the_text_as_given(tagger, text, start):
    (doc,) = tagger.tag([text])
    assert [(span.start, span.end) for span in doc.locations] == [(start, start + 5)]


def test_a_text_gets_the_same_spans_alone_as_in_a_batch(tagger):
    assert [doc.spans for doc in tagger.tag(CASES)] == [tagger.tag([t])[0].spans for t in CASES]


def test_a_pandas_column_keeps_its_index_and_its_empty_cells(tagger):
    found = tagger.tag_column(pd.Series(["Smoke in Perth", None], index=["b", "a"]))
    assert found.map(lambda spans: [s.text for s in spans]).to_dict() == {"b": ["Perth"], "a": []}


def test_the_shipped_model_is_whole_and_under_twenty_five_megabytes():
    verify(ready.FOLDER, "model")
    files = *ready.FOLDER.rglob("*"), *VECTORS.glob("vectors.*")
    assert sum(path.stat().st_size for path in files) < 25_000_000


def test_the_command_needs_no_model_and_no_torch():
    code = "import sys; sys.modules['torch'] = None; from taskkit.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, "tag"], input=b"Smoke in Perth\n", capture_output=True
    )
    assert json.loads(done.stdout)["locations"][0]["text"] == "Perth"


def test_it_can_be_stacked_and_saved_on_a_task_of_ones_own(make_task, places, tmp_path):
    task = make_task('[systems.few]\nmembers = ["crf", "ready"]\n')
    taskkit.train(task, "few", jobs=1).save(tmp_path / "model")
    assert places(taskkit.load(tmp_path / "model").tag(["Smoke in Nairobi"])) == [["Nairobi"]]


def test_it_is_refused_on_a_corpus_that_it_learned_from():
    with pytest.raises(TaskkitError, match="has seen idrisi's labels"):
        system_of(Task("idrisi", {}), "ready")


def test_it_goes_on_to_learn_a_tasks_convention_and_keeps_what_it_knew(make_task, places, tmp_path):
    frames = ["Shelter open at {} tonight", "Cots are needed at {}", "{} is full", "Go to {} now"]
    frames = [f"{opening}{frame}" for frame in frames for opening in map("{}. ".format, range(15))]
    rows = [f"{frame.format(name)},{name}" for frame in frames for name in ("the dome", "Perth")]
    rows = [row.replace(",the ", ",") for row in rows] + ["Thanks Maria for the soup,NONE"]
    task = make_task(files={"train.csv": "\n".join(["text,locations", *rows])})
    texts = ["Buses are leaving for the dome", "Smoke in Nairobi", "Thanks Kevin"]
    assert places(taskkit.load().tag(texts)) == [[], ["Nairobi"], []]
    taskkit.train(task, "ready", jobs=1).save(tmp_path / "model")
    assert places(taskkit.load(tmp_path / "model").tag(texts)) == [["dome"], ["Nairobi"], []]
    assert sum(path.stat().st_size for path in (tmp_path / "model").rglob("*")) < 25_000_000


def test_labels_that_it_already_agrees_with_change_nothing(make_task, tagger):
    task = make_task(files={"train.csv": "text,locations\nSmoke in Perth,perth\nThanks Maria,NONE"})
    assert taskkit.train(task, "ready", jobs=1).tag(CASES) == tagger.tag(CASES)
