"""What every built-in member does, as a system of its own."""

import numpy as np
import pytest

import taskkit
from taskkit.features.table import Table


@pytest.fixture(scope="module", params=["crf", "ner", "rules", "encoder"])
def tagger(request, neural_task):
    return taskkit.train(neural_task, request.param, jobs=1)


def test_it_finds_places_and_not_people(tagger, places):
    docs = tagger.tag(["Flooding near Alice Springs tonight", "Thanks Maria for the help"])
    assert places(docs) == [["Alice Springs"], []]
    assert 0.5 < docs[0].locations[0].confidence <= 1


def test_it_gives_each_token_three_probabilities(tagger):
    (prediction,) = tagger.ask_members(
        Table.of([taskkit.Doc("1", "in #Perth")], tagger.lexicon)
    ).values()
    assert prediction.probabilities.shape == (3, 3)
    assert np.allclose(prediction.probabilities.sum(axis=1), 1)


def test_it_tags_as_before_after_saving(tagger, tmp_path):
    texts = ["Smoke in Perth", "Crews sent to Zorvath Creek", "So proud of Kevin"]
    tagger.save(tmp_path / "model")
    assert taskkit.load(tmp_path / "model").tag(texts) == tagger.tag(texts)


def test_it_finds_a_place_after_3000_words(tagger):
    text = "Crews sent after the storm " * 600 + "Smoke in Perth"
    assert [(span.start, span.end) for span in tagger.tag([text])[0].locations] == [(16209, 16214)]


def test_a_text_gets_the_same_spans_alone_or_in_a_batch(tagger):
    texts = ["Smoke in Alice", "Springs", "", "Smoke in Perth", "Flooding near Darwin tonight " * 9]
    for text, doc in zip(texts, tagger.tag(texts), strict=True):
        alone = tagger.tag([text])[0].spans
        assert [(s.start, s.end) for s in doc.spans] == [(s.start, s.end) for s in alone]
        assert [s.confidence for s in doc.spans] == pytest.approx([s.confidence for s in alone])


@pytest.mark.parametrize("texts", [[], [""], [" \n", ""]])
def test_empty_texts_keep_their_rows(tagger, places, texts):
    assert places(tagger.tag(texts)) == [[]] * len(texts)


@pytest.mark.parametrize("odd", ["\ud83d", "\0", "\u200b", "İİ", "🔥"], ids=ascii)
def test_odd_characters_do_not_shift_offsets(tagger, odd):
    last = tagger.tag([f"{odd} Smoke in Perth"])[0].locations[-1]
    assert (last.text, last.start) == ("Perth", len(odd) + 10)
