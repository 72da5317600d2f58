import pytest

from taskkit.web.links import urls_in
from taskkit.web.markup import article_text, decode, paragraphs
from taskkit.web.sentences import sentences


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        ("Fire (http://a.test/x). See www.b.test!", ["http://a.test/x", "http://www.b.test"]),
        ("http://a.test/Perth_(WA)#top", ["http://a.test/Perth_(WA)"]),
        ("http://a.test/?x=1&amp;copy=2", ["http://a.test/?x=1&copy=2"]),
        ("http://a.test/x,https://b.test", ["http://a.test/x", "https://b.test"]),
        ("http://a.test/?to=http://b.test", ["http://a.test/?to=http://b.test"]),
        ("http://t.co/Ab1.Stay safe", ["http://t.co/Ab1"]),
        ("awww.so sad http://t.co/Ab…", []),
    ],
)
def test_urls_are_found_without_what_surrounds_them(text, urls):
    assert urls_in(text) == urls


@pytest.mark.parametrize(
    ("text", "encoding", "header"),
    [
        ('<meta charset="koi8-r">Омск', "koi8-r", None),
        ('<meta charset="koi8-r">Омск', "utf-8", "utf-8"),
        ("São Paulo", "utf-16", "utf-8"),
        ("“São Paulo”", "cp1252", "iso-8859-1"),
        ("São Paulo", "cp1252", None),
        ("São Paulo", "utf-8", "nonsense"),
    ],
)
def test_the_most_trusted_sign_of_the_encoding_decides(text, encoding, header):
    assert decode(text.encode(encoding), header and f"text/html; charset={header}") == text


@pytest.mark.parametrize("extract", [article_text, paragraphs])
def test_the_article_is_taken_without_the_furniture(extract):
    story = "Heavy rain flooded the east of the city on Monday, and the river is still rising."
    page = f"<nav><p>Home</p></nav><article><p>{story}</p></article><footer><p>Legal</p></footer>"
    assert extract(f"<html><body>{page}</body></html>") == story


def test_sentences_end_at_stops_and_lines_but_not_abbreviations():
    text = 'Mt. Isa got 2.5 cm. "Go!" The U.S. Navy left.\n\nRoads  shut\nWhy? he asked.'
    assert list(sentences(text)) == [
        "Mt. Isa got 2.5 cm.",
        '"Go!"',
        "The U.S. Navy left.",
        "Roads shut",
        "Why? he asked.",
    ]


@pytest.mark.parametrize(
    "parts",
    [
        ["東京で雨。", "「川を見るな！」", "と言った。"],
        ["بدأ الحريق.", "أين الإطفاء؟", "لا أحد يعلم."],
    ],
)
def test_sentences_end_in_scripts_that_have_no_capitals(parts):
    assert list(sentences(" ".join(parts))) == parts
