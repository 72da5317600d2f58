import json
import pickle
import shutil
from itertools import count, islice

import pandas as pd
import pytest

import taskkit
from taskkit import Doc, TaskkitError


@pytest.fixture(scope="module")
def every(neural_task):
    return taskkit.train(neural_task, "every", jobs=1)


@pytest.fixture
def model(crf_model, tmp_path):
    return shutil.copytree(crf_model, tmp_path / "model")


def test_a_saved_stack_tags_as_before_and_needs_no_cache(every, tmp_path, cold_cache, places):
    texts = [
        "Smoke in Sydney",
        "",
        "So proud of Kevin today",
        "Flooding near Alice Springs tonight",
    ]
    every.save(tmp_path / "model")
    docs = taskkit.load((tmp_path / "model").rename(tmp_path / "moved")).tag(texts)
    assert docs == every.tag(texts)
    assert places(docs) == [["Sydney"], [], [], ["Alice Springs"]]
    assert not cold_cache.exists()


def test_a_saved_model_is_data_only_and_names_no_path_of_this_machine(every, tmp_path, contents):
    every.save(tmp_path / "model")
    files = contents(tmp_path / "model")
    kinds = {name.rpartition(".")[2] for name in files}
    assert kinds == {"gz", "json", "npy", "npz", "safetensors", "trie"}
    assert [name for name, data in files.items() if bytes(tmp_path.parent) in data] == []


def test_a_model_can_be_saved_over_itself(model, contents):
    before = contents(model)
    taskkit.load(model).save(model)
    assert contents(model) == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda path, data: path.write_bytes(data[: len(data) // 2]),
        lambda path, data: path.write_bytes(bytes(len(data))),
        lambda path, data: path.unlink(),
    ],
    ids=["truncated", "zeroed", "missing"],
)
def test_damage_to_any_file_of_a_model_gets_a_message(model, contents, damage):
    for name, data in contents(model).items():
        damage(model / name, data)
        with pytest.raises(TaskkitError, match=name.rpartition("/")[2]):
            taskkit.load(model)
        (model / name).write_bytes(data)


def test_a_model_from_a_newer_taskkit_asks_for_an_upgrade(model):
    path = model / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    with pytest.raises(TaskkitError, match="Upgrade taskkit"):
        taskkit.load(model)


def test_texts_and_docs_are_tagged_in_order_across_batches(model, monkeypatch, places):
    monkeypatch.setattr("taskkit.pipeline.streams.BATCH_CHARACTERS", 50)
    docs = taskkit.load(model).tag(iter(["Smoke in Perth", Doc("x", ""), "Smoke in Hobart"]))
    assert [doc.id for doc in docs] == ["1", "x", "3"]
    assert places(docs) == [["Perth"], [], ["Hobart"]]


@pytest.mark.parametrize(("texts", "message"), [("in Perth", "a list"), (["a", None], "text 2")])
def test_what_is_not_a_list_of_texts_is_refused(model, texts, message):
    with pytest.raises(TaskkitError, match=message):
        taskkit.load(model).tag(texts)


def test_a_whole_frame_is_not_tagged_by_its_column_names(crf_model):
    tagger = taskkit.load(crf_model)
    for tag in (tagger.tag, tagger.tag_column):
        with pytest.raises(TaskkitError, match="not a whole frame"):
            tag(pd.DataFrame({"text": ["Smoke in Perth"]}))


def test_a_loaded_model_keeps_its_weights_when_its_folder_is_replaced(
    tiny, make_task, crf_model, tmp_path, contents
):
    texts, folder = ["Smoke in Perth", "Thanks Maria"], tmp_path / "model"
    taskkit.train(tiny, "crf", jobs=1).save(folder)
    loaded = taskkit.load(folder)
    sent = pickle.dumps(loaded)
    rows = "id,text,locations\n1,Thanks Maria,maria\n2,Smoke in Perth,NONE\n"
    files = {"train.csv": rows, "gazetteer/places.txt": "Maria\n"}
    taskkit.train(make_task(files=files), "crf", jobs=1).save(folder)

    assert (
        loaded.tag(texts) == taskkit.load(crf_model).tag(texts) != taskkit.load(folder).tag(texts)
    )
    loaded.save(tmp_path / "copy")
    assert contents(tmp_path / "copy") == contents(crf_model)
    with pytest.raises(TaskkitError, match="was replaced while"):
        pickle.loads(sent)  # as a worker that starts now would


def test_a_tagger_is_called_with_one_text(crf_model):
    tagger = taskkit.load(crf_model)
    assert isinstance(tagger, taskkit.Tagger)
    assert repr(tagger("Smoke in Perth")) == "Doc('1', 'Smoke in Perth', locations=['Perth'])"
    assert tagger(Doc("7", "Smoke in Perth")).id == "7"
    assert repr(tagger) == "Tagger(members=['crf'], labels=['LOC'], language='en')"
    with pytest.raises(TaskkitError, match=r"not a list.*tagger\.pipe"):
        tagger(["Smoke in Perth"])


def test_pipe_reads_only_a_batch_ahead_of_an_endless_stream(crf_model):
    tagger, numbers = taskkit.load(crf_model), count()
    docs = tagger.pipe((f"{number} crews in Perth" for number in numbers), batch_size=2)
    assert next(numbers) == 0
    assert list(islice(docs, 3)) == tagger.tag(f"{number} crews in Perth" for number in (1, 2, 3))
    assert next(numbers) == 5


def test_a_trained_tagger_holds_its_members_and_no_longer_needs_the_cache(tiny, cold_cache):
    tagger = taskkit.train(tiny, "crf", jobs=1)
    shutil.rmtree(cold_cache)
    assert tagger("Smoke in Perth").locations[0].text == "Perth"
    assert not cold_cache.exists()
