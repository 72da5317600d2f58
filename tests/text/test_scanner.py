"""The scanner against a regular expression, and its compiled loops against Python's reading."""

import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskkit import arrays
from taskkit.text.frequency import frequencies_for, frequencies_of
from taskkit.text.scanner import scan
from taskkit.text.shapes import Shapes
from taskkit.text.tokens import tokenise

# Latin prose, outside hashtags, handles and links, as released models expect it to be split.
LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
PROSE = re.compile(
    rf"""  &(?:amp|lt|gt|quot|apos|\#\d+);
         | (?:[A-Za-z]\.){{2,9}}(?!{LETTER}) | [A-Za-z](?:\.[A-Za-z]){{1,5}}(?!{LETTER})
         | \d+(?:[.,:]\d+)+
         | ['’][sS](?!{LETTER})
         | {LETTER}+ (?:['’](?![sS](?!{LETTER})){LETTER}+)*
         | (\S) \1* [\ufe0f\u200d]*""",
    re.VERBOSE,
)
LATIN = [*"aUsS.,:'’19 é\u0301!_-;🔥\ufe0f\n", "U.", "&amp;", "&#39;", "Perth"]
ANY = [*LATIN, "#", "@", "http://", "https://t.co/", "www.", "sydneyfloods", "東京", "น้ำ", "مصر"]


def texts_from(pieces, count):
    chance = random.Random(0)
    return ["".join(chance.choices(pieces, k=chance.randrange(12))) for _ in range(count)]


def test_latin_prose_is_split_as_the_regular_expression_splits_it():
    texts = texts_from(LATIN, 3000)
    found = scan(texts, frequencies_of("en"))
    expected = [match.span() for text in texts for match in PROSE.finditer(text)]
    assert list(zip(found.starts.tolist(), found.ends.tolist(), strict=True)) == expected


def test_the_compiled_loops_give_what_python_gives(monkeypatch):
    texts, results = texts_from(ANY, 1000), []
    for threshold in (10**30, 0):
        monkeypatch.setattr(arrays, "_WORTH_COMPILING", threshold)
        results.append([list(part) for part in scan(texts, frequencies_of("en"))])
    assert results[0] == results[1]


def test_a_text_is_split_the_same_whatever_its_neighbours():
    texts = texts_from(ANY, 300)
    found = scan(texts, frequencies_of("en"))
    alone = [[token.text for token in tokenise(text)] for text in texts]
    assert [found.words[code] for code in found.codes] == [w for words in alone for w in words]
    assert np.diff(found.bounds).tolist() == list(map(len, alone))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("東京タワーでM5の地震。", "東 京 タ ワ ー で M5 の 地 震 。"),
        ("น้ำท่วม", "น้ ำ ท่ ว ม"),
        ("서울에서", "서 울 에 서"),
        ("दिल्ली में बाढ़।", "दिल्ली में बाढ़ ।"),
        ("في الإسكندريّة، #مرفأ_بيروت", "في الإسكندريّة ، # مرفأ _ بيروت"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("#ПожарМосква", "# Пожар Москва"),
    ],
)
def test_other_scripts_keep_their_marks_and_go_by_letter_where_they_have_no_blanks(text, words):
    assert [token.text for token in tokenise(text)] == words.split()


def test_another_language_cuts_its_own_hashtags_and_elisions():
    tokens = tokenise("l'Italie #inondationsparis", frequencies_for(["fr"], size="small"))
    assert [token.text for token in tokens] == ["l", "'", "Italie", "#", "inondations", "paris"]


@given(st.lists(st.text(st.sampled_from("aAßǅ1Ⅷ.") | st.characters(), min_size=1), min_size=1))
def test_shapes_agree_with_pythons_own_tests(words):
    shapes = Shapes.of(words)
    assert shapes.are_alpha.tolist() == [word.isalpha() for word in words]
    assert shapes.are_upper.tolist() == [word.isupper() for word in words]
