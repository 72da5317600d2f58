from dataclasses import FrozenInstanceError

import pytest
from bs4 import BeautifulSoup

from taskkit import Doc, Span
from taskkit.doc import new_doc, new_span


def test_a_repr_is_short_and_tells_no_places_from_no_labels():
    perth = Span("Perth", 9, 14)
    assert (
        repr(Doc("1", "Smoke in Perth", (perth,)))
        == "Doc('1', 'Smoke in Perth', locations=['Perth'])"
    )
    assert repr(Doc("1", "Smoke", labelled=True)) == "Doc('1', 'Smoke', locations=[])"
    assert repr(Doc("1", "Smoke")) == "Doc('1', 'Smoke')"
    assert len(repr(Doc("1", "Smoke in Perth" * 999, (perth,) * 999))) < 150


def test_a_notebook_shows_the_marked_text_and_never_as_markup():
    text = "<img src=x> & <b>Perth, Elm Road"
    spans = Span("<b>Perth", 14, 22), Span("Elm Road", 24, 32, "<i>"), Span("Road", 28, 32)
    page = BeautifulSoup(Doc("<a>", text, spans)._repr_html_(), "html.parser")
    assert [tag.name for tag in page.find_all()] == ["p", "mark", "mark", "small"]
    assert [mark.text for mark in page.find_all("mark")] == ["<b>Perth", "Elm Road <i>"]
    assert page.text == f"{text} <i>"


def test_a_quickly_made_doc_is_a_doc_like_any_other():
    quick = new_doc("1", "Perth", (new_span("Perth", 0, 5),), group="wa")
    assert type(quick) is Doc
    assert {quick} == {Doc("1", "Perth", (Span("Perth", 0, 5),), group="wa")}
    with pytest.raises(FrozenInstanceError):
        quick.text = ""
