"""What a release saved must open in every later one, and give what it gave then.

Each archive was made by that release from tiny tasks. Its `ready` model has small weights in place
of the shipped ones.
"""

import zipfile
from pathlib import Path

import pytest

import taskkit
from taskkit import Doc, TaskkitError
from taskkit.experiments.cllda_alone import SavedCllda
from taskkit.experiments.rebuild import changes, rebuild
from taskkit.experiments.submit import submit
from taskkit.gazetteer.sources import open_gazetteer, open_index, recipe_of
from taskkit.report.page import write_report
from taskkit.runs.records import records
from taskkit.tasks.task import Task


@pytest.fixture(params=["0.1.0"])
def saved(request, tmp_path, in_scratch):
    with zipfile.ZipFile(Path(__file__).with_name(f"{request.param}.zip")) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_a_self_trained_model_with_every_member_tags_as_it_did(saved, places, contents):
    texts = ["Smoke in Sydney", "Thanks Kevin for the help", "Flooding near Alice Springs tonight"]
    before = contents(saved / "model")
    docs = taskkit.load(saved / "model").tag(texts)
    assert places(docs) == [["Sydney"], [], ["Alice Springs"]]
    confidences = [span.confidence for doc in docs for span in doc.spans]
    assert confidences == pytest.approx([0.9802, 0.9749], abs=0.001)
    assert contents(saved / "model") == before


def test_a_ready_member_that_relied_on_the_default_gazetteer_tags_as_it_did(saved):
    (span,) = taskkit.load(saved / "ready")("Smoke in Nairobi").spans
    assert (span.text, span.confidence) == ("Nairobi", pytest.approx(0.9876, abs=0.0001))


def test_a_cllda_model_finds_the_community_and_class_that_it_did(saved):
    doc = Doc("1", "Smoke in Darwin", author_location="Perth, WA")
    (row,) = SavedCllda.load(saved / "cllda").classify([doc])
    assert row["community"] == "AU/08/Perth"
    assert row["entities"][0]["classes"]["LOC"] == pytest.approx(0.9744, abs=0.0001)


def test_a_gazetteer_holds_what_it_did(saved):
    gazetteer = open_index(saved / "gazetteer")
    (place,) = gazetteer.look_up("Sao Jose dos Campos")
    assert (place.name, place.country, place.region) == ("São José dos Campos", "BR", "São Paulo")
    assert (place.population, place.lat) == (610_000, None)
    assert [place.feature_class for place in gazetteer.look_up("Victoria")] == ["A", "P"]


def test_a_gazetteer_is_whole_as_a_source_beside_another(saved, save):
    old = open_index(saved / "gazetteer")
    both = open_gazetteer(recipe_of([str(saved / "gazetteer"), str(save("n.txt", "Zorvath\n"))]))
    assert set(both.cased) == {*old.cased, "Zorvath"}
    for key, row in old.folded.items():
        assert both.records[both.folded[key]] == old.records[row]


def test_a_model_that_is_saved_again_tags_the_same_and_needs_no_cache(saved, monkeypatch):
    (tagger := taskkit.load(saved / "model")).save(saved / "model")
    monkeypatch.setenv("TASKKIT_CACHE", str(saved / "cache"))
    texts = ["Smoke in Sydney", "Thanks Kevin for the help"]
    assert taskkit.load(saved / "model").tag(texts) == tagger.tag(texts)
    assert not (saved / "cache").exists()


def test_a_damaged_model_is_refused_though_the_cache_has_a_copy(saved):
    taskkit.load(saved / "ready")
    (saved / "ready/lexicon.json").write_text("{}")
    with pytest.raises(TaskkitError, match=r"lexicon\.json is missing or has changed"):
        taskkit.load(saved / "ready")


def test_a_record_is_rebuilt_byte_for_byte_without_the_types_that_a_new_run_has(saved):
    (record,) = records(task := Task.open("task"))
    assert "the gazetteer" not in changes(task, record)
    assert b'"type": "LOC"' in rebuild(task, record, jobs=1).read_bytes()
    assert b'"type": "City/town"' in submit(task, "crf", jobs=1).path.read_bytes()
    assert record.name in write_report(task).read_text(encoding="utf-8")
