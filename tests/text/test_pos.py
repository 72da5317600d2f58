import gzip
import json
import random
import subprocess
import sys

import pytest
from nltk.tag import PerceptronTagger

from taskkit.text.pos import MODEL, as_prose, pos_tags


def tags(text):
    return " ".join(pos_tags(text.split()))


def test_a_plain_sentence_gets_penn_tags():
    assert tags("The fire is moving towards Perth .") == "DT NN VBZ VBG IN NNP ."


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_casing_does_not_change_the_tags_of_common_words(recase):
    assert tags(recase("they have been in the city")) == "PRP VBP VBN IN DT NN"


def test_whole_handles_hashtags_and_links_get_ritters_tags():
    assert tags("RT @desk_9 #qldfloods http://t.co/abc www.example.org") == "RT USR HT URL URL"


def test_a_sigil_does_not_hide_the_context_of_its_word():
    assert tags("We are in # Perth with @ Jane") == "PRP VBP IN HT NNP IN USR NNP"


def test_a_contraction_takes_the_tag_of_its_first_part():
    assert tags("I'm sure we can’t go") == "PRP JJ PRP MD VB"


def test_chatter_and_emoji_are_not_nouns():
    assert tags("OMG 🔥 :( !!! &amp; …") == "UH SYM UH . CC :"


def test_shouted_words_are_calmed_but_acronyms_are_kept():
    assert [as_prose(word) for word in ["FLOODS", "NSW", "U.S."]] == ["Floods", "NSW", "U.S."]


def test_every_word_gets_one_tag_however_odd():
    assert pos_tags([]) == []
    assert len(pos_tags(["", " ", "&#1;", "n't", "東京", "\ud83d"])) == 6


def test_importing_does_not_load_nltk():
    code = "import sys, taskkit.text.pos, taskkit.text.chunks; sys.exit('nltk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_prose_gets_the_tags_that_nltk_gives_with_the_same_weights():
    parts = json.loads(gzip.decompress(MODEL.read_bytes()))
    reference, chance = PerceptronTagger.decode_json_obj(parts), random.Random(0)
    words = "the fire floods Perth near is burning 2017 12 flood-hit , . that zorvath Quillby up to"
    for _ in range(300):
        sentence = chance.choices(words.split(), k=chance.randrange(9))
        assert pos_tags(sentence) == [tag for _, tag in reference.tag(sentence)]
