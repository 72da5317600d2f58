import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("entity_ruler")
    ruler.add_patterns([{"label": "PERSON", "pattern": name} for name in ("Maria", "Alice")])
    nlp.add_pipe("taskkit")
    return nlp


def ents(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


def test_spacy_finds_the_component_with_no_import():
    code = "import spacy; n = spacy.blank('en'); n.add_pipe('taskkit'); print(n('In Perth').ents)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stdout == b"(Perth,)\n"


def test_places_join_other_entities_and_replace_those_that_they_overlap(nlp):
    doc = nlp("Thanks Maria! Smoke in Alice Springs")
    assert ents(doc) == [("Maria", "PERSON"), ("Alice Springs", "LOC")]
    assert [span._.confidence > 0.5 for span in doc.spans["locations"]] == [True]


def test_a_token_is_split_around_a_place_and_keeps_its_head(nlp):
    words = ["They", "fled", "Perth/Darwin"]
    doc = Doc(nlp.vocab, words, heads=[1, 1, 1], deps=["nsubj", "ROOT", "dobj"])
    doc = nlp.get_pipe("taskkit")(doc)
    assert ents(doc) == [("Perth", "LOC"), ("Darwin", "LOC")]
    assert (doc.text, doc[2].head.text) == ("They fled Perth/Darwin ", "fled")


def test_a_stream_a_saved_pipeline_and_a_saved_doc_agree(nlp, tmp_path):
    texts = ["Smoke in Perth", "", "Smoke in\nDarwin"]
    nlp.to_disk(tmp_path)
    docs = DocBin(store_user_data=True, docs=spacy.load(tmp_path).pipe(texts, batch_size=2))
    expected = [[("Perth", "LOC")], [], [("Darwin", "LOC")]]
    assert list(map(ents, docs.get_docs(nlp.vocab))) == expected


def test_it_takes_a_saved_model(crf_model):
    nlp = spacy.blank("en")
    assert list(nlp.add_pipe("taskkit", config={"model": str(crf_model)}).tagger.members) == ["crf"]
    assert ents(nlp("Smoke in Hobart")) == [("Hobart", "LOC")]
