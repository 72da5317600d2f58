import random

import pytest
from nltk import RegexpParser
from nltk.chunk import tree2conlltags

from taskkit.text.chunks import GRAMMAR, chunk_tags


@pytest.mark.parametrize(
    ("pos", "chunks"),
    [
        ("DT JJ NN VBZ VBG IN NNP NNP .", "B-NP I-NP I-NP B-VP I-VP B-PP B-NP I-NP O"),
        ("PRP MD RB VB RP", "B-NP B-VP I-VP I-VP B-PRT"),
        ("NNS VBP RB JJ", "B-NP B-VP B-ADJP I-ADJP"),
    ],
)
def test_tags_group_into_phrases(pos, chunks):
    assert chunk_tags(pos.split()) == chunks.split()


def test_a_possessive_starts_a_new_noun_phrase():
    assert chunk_tags(["NNP", "POS", "NNS"]) == ["B-NP", "B-NP", "I-NP"]


def test_a_hashtag_is_part_of_its_noun_phrase():
    assert chunk_tags(["DT", "HT", "NNP", "NN", "URL"]) == ["B-NP", "I-NP", "I-NP", "I-NP", "O"]


def test_no_tags_give_no_chunks():
    assert chunk_tags([]) == []


def test_very_long_input_is_chunked_in_windows():
    assert chunk_tags(["JJ"] * 5000) == (["B-ADJP"] + ["I-ADJP"] * 99) * 50


def test_chunks_are_those_of_nltks_parser_with_the_same_grammar():
    parser, chance = RegexpParser(GRAMMAR), random.Random(0)
    tags = "PRP PRP$ PDT DT POS RB RBR JJ JJS VB VBG VBZ CD $ NN NNPS HT USR MD TO IN WRB RP . CC"
    for _ in range(300):
        pos = chance.choices(tags.split(), k=chance.randrange(1, 20))
        tree = parser.parse([("", tag) for tag in pos])
        assert chunk_tags(pos) == [chunk for _, _, chunk in tree2conlltags(tree)]
