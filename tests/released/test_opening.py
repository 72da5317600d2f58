"""What a release saved must open in every later one. Each archive was saved from the tiny task."""

import zipfile
from pathlib import Path

import pytest

import taskkit
from taskkit.gazetteer.sources import open_index


@pytest.fixture(params=["0.1.0"])
def saved(request, tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name(f"{request.param}.zip")) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_a_self_trained_model_with_every_member_tags_as_it_did(saved, places):
    texts = ["Smoke in Sydney", "Thanks Kevin for the help", "Flooding near Alice Springs tonight"]
    docs = taskkit.load(saved / "model").tag(texts)
    assert places(docs) == [["Sydney"], [], ["Alice Springs"]]
    confidences = [span.confidence for doc in docs for span in doc.spans]
    assert confidences == pytest.approx([0.9802, 0.9749], abs=0.001)


def test_a_gazetteer_holds_what_it_did(saved):
    [name] = open_index(saved / "gazetteer").look_up("Sao Jose dos Campos")
    assert (name.place, name.population) == ("BR/27/São José dos Campos", 610_000)


def test_a_model_that_is_loaded_and_saved_again_tags_the_same(saved):
    (tagger := taskkit.load(saved / "model")).save(saved / "copy")
    texts = ["Smoke in Sydney", "Thanks Kevin for the help"]
    assert taskkit.load(saved / "copy").tag(texts) == tagger.tag(texts)
