import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taskkit import Doc, Span
from taskkit.formats import align, location_words, unaligned_words, word_key


def doc_naming(*names):
    return Doc("1", "", tuple(Span(name, 0, len(name)) for name in names))


def test_keys_are_lower_case_letters_and_digits():
    assert [*map(word_key, ["#N.S.W.", "Sa\u0303o", "I-95", "--"])] == ["nsw", "são", "i95", ""]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Perth", "New York", "#perth", "PERTH"], "perth new york perth2 perth3"),
        (["Route 66", "66"], "route 66 662"),
        (["M4", "M42", "M4"], "m4 m42 m43"),
    ],
)
def test_repeats_are_numbered_without_clashes(names, words):
    assert location_words(doc_naming(*names)) == words.split()


@pytest.mark.parametrize(
    ("text", "words", "found"),
    [
        ("hail in New South Wales", "new south wales", [("New South Wales", 8)]),
        ("Paris, Texas", "paris texas", [("Paris", 0), ("Texas", 7)]),
        ("Perth or perth", "perth perth2", [("Perth", 0), ("perth", 9)]),
        ("help us, US", "us", [("US", 9)]),
        ("New rain in New York", "new york", [("New York", 12)]),
        ("@PerthDesk in Perth", "perth", [("Perth", 14)]),
        ("#PrayForPerth #sydneyfloods", "perth sydney", [("Perth", 8), ("sydney", 15)]),
        ("#NewYork", "new york", [("New", 1), ("York", 4)]),
        ("http://a.au/darwin-rain", "darwin", [("darwin", 12)]),
        ("Gaza-Israel's", "gaza israel", [("Gaza", 0), ("Israel", 5)]),
        ("U.S. Gulf and St. Louis", "us gulf st louis", [("U.S. Gulf", 0), ("St. Louis", 14)]),
        ("M4 and M42", "m4 m42", [("M4", 0), ("M42", 7)]),
        ("M4 and M4", "m4 m42", [("M4", 0), ("M4", 7)]),
        ("Route 66 or 66", "route 66 662", [("Route 66", 0), ("66", 12)]),
        ("İİ in São Tome\u0301", "sao tomé", [("São Tome\u0301", 6)]),
        ("Perth to Darwin", "darwin perth", [("Perth", 0), ("Darwin", 9)]),
        ("in Melborne!", "melbourne", [("Melborne", 3)]),
    ],
)
def test_words_are_found_where_a_reader_would_look(text, words, found):
    spans, unaligned = align(text, words.split())
    assert ([(span.text, span.start) for span in spans], unaligned) == (found, [])


def test_words_that_are_not_in_the_text_are_listed():
    doc = Doc("1", "A virus in Perth", word_list=("us", "perth", "perth2"))
    assert unaligned_words(doc) == ["us", "perth2"]


def test_long_repetitive_text_is_aligned_in_full():
    spans, unaligned = align("Perth, perth. " * 2000, location_words(doc_naming(*["Perth"] * 4000)))
    assert (len(spans), unaligned) == (4000, [])


WORDS = ["Perth", "perth", "#Perth", "New", "York,", "N.S.W.", "66", "M4", "İzmir", "São", "🔥"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.booleans())))
def test_word_lists_survive_the_trip_through_spans(marked):
    text = " ".join(word for word, _ in marked)
    words = location_words(doc_naming(*(word for word, is_place in marked if is_place)))
    spans, _ = align(text, words)
    assert set(location_words(Doc("1", text, spans))) == set(words)


@settings(derandomize=True, deadline=None)
@given(st.text("aAİßﬁ½\u0301.# 2"), st.lists(st.text("aisf12", max_size=3)))
def test_spans_are_ordered_slices_of_the_text(text, words):
    end = 0
    for span in align(text, words)[0]:
        assert end <= span.start < span.end
        assert text[span.start : span.end] == span.text
        end = span.end
