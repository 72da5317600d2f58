import io
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from taskkit import Doc, Span, TaskkitError
from taskkit.formats import (
    FORMATS,
    convert,
    location_words,
    read_docs,
    save_submission,
    texts_for,
    write_docs,
)

PLACES = (Span("Perth", 0, 5, confidence=0.971234), Span("de Grey", 9, 16), Span("Perth", 18, 23))
DOCS = [Doc("7", "Perth to de Grey #Perth", PLACES, labelled=True), Doc("8", "", labelled=True)]


def written(docs, format, **options):
    stream = io.StringIO()
    write_docs(docs, stream, format, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("alta", "id,locations\n7,perth de grey perth2\n8,NONE\n"),
        ("zindi", "tweet_id,location\nID_7,de Grey Perth\nID_8, \n"),
        ("conll", "Perth\tB-LOC\nto\tO\nde\tB-LOC\nGrey\tI-LOC\n#\tO\nPerth\tB-LOC\n\n\tO\n\n"),
    ],
)
def test_each_format_has_its_exact_shape(format, expected):
    assert written(DOCS, format) == expected


def test_json_lines_have_their_exact_shape():
    docs = [replace(DOCS[0], spans=PLACES[:1])]
    assert written(docs, "jsonl") == (
        '{"id": "7", "locations": '
        '[{"text": "Perth", "start": 0, "end": 5, "confidence": 0.9712}]}\n'
    )
    assert written(docs, "idrisi") == (
        '{"tweet_id": "7", "location_mentions": '
        '[{"text": "Perth", "type": "LOC", "start_offset": 0, "end_offset": 5}]}\n'
    )


def test_conll_cuts_a_token_that_a_span_ends_inside():
    doc = Doc("1", "Keralas", (Span("Kerala", 0, 6, "Other locations"),))
    assert written([doc], "conll") == "Kerala\tB-Other_locations\ns\tO\n\n"


def test_a_mistyped_format_gets_the_nearest_name():
    with pytest.raises(TaskkitError, match="Did you mean 'conll'"):
        written(DOCS, "conl")


def test_conll_survives_a_trip_through_jsonl(save, tmp_path):
    source = save("a.conll", "Ann\tB-PER\nin\tO\nAlice\tB-GPE\nSprings\tI-GPE\n\n")
    convert(source, tmp_path / "b.jsonl", "jsonl")
    convert(tmp_path / "b.jsonl", tmp_path / "c.conll", "conll")
    assert (tmp_path / "c.conll").read_text() == source.read_text()


def test_an_unaligned_word_survives_a_trip_through_jsonl(save, tmp_path):
    convert(save("a.csv", "id,text,locations\n1,in Perth,perth hobart\n"), tmp_path / "b", "jsonl")
    convert(tmp_path / "b", tmp_path / "c", "alta")
    assert (tmp_path / "c").read_text() == "id,locations\n1,perth hobart\n"


def test_a_failed_conversion_leaves_the_old_file(save, tmp_path):
    target = save("b.jsonl", "old")
    with pytest.raises(TaskkitError, match="id 2 has location words but no text"):
        convert(save("a.csv", "id,locations\n1,NONE\n2,perth\n"), target, "jsonl")
    assert (target.read_text(), len([*tmp_path.iterdir()])) == ("old", 2)


@pytest.mark.parametrize("format", FORMATS)
def test_a_submission_is_saved_in_the_order_of_the_test_set(tmp_path, format):
    save_submission(DOCS[::-1], tmp_path / "out.csv", format, ["7", "8"])
    assert [bool(location_words(doc)) for doc in read_docs(tmp_path / "out.csv")] == [True, False]


@pytest.mark.parametrize(
    ("docs", "ids", "message"),
    [
        (DOCS, ["7", "8", "9"], "is missing id 9"),
        (DOCS * 2, ["7", "8"], "repeats ids 7, 8"),
        ([Doc(" 7", "")], [" 7"], "would not read back the same"),
    ],
)
def test_an_invalid_submission_is_not_written(tmp_path, docs, ids, message):
    with pytest.raises(TaskkitError, match=message):
        save_submission(docs, tmp_path / "out.csv", "alta", ids)
    assert not [*tmp_path.iterdir()]


@st.composite
def corpora(draw):
    docs = []
    for number, text in enumerate(draw(st.lists(st.text('aZé🔥 ,;"\t\r\n\u2028#.'), max_size=4))):
        cuts = sorted(draw(st.sets(st.integers(0, len(text)), max_size=4)))
        spans = tuple(Span(text[a:b], a, b) for a, b in zip(cuts[::2], cuts[1::2], strict=False))
        docs.append(Doc(f"0{number}", text, spans, labelled=True))
    return docs


@pytest.mark.parametrize("format", ["jsonl", "idrisi", "alta"])
@settings(
    derandomize=True,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(corpora())
def test_documents_read_back_as_they_were_written(read, format, docs):
    copies = read("a", written(docs, format, with_text=True))
    views = [[(doc.id, doc.text, location_words(doc)) for doc in side] for side in (docs, copies)]
    assert views[0] == views[1]
    assert format == "alta" or copies == docs


@pytest.mark.parametrize(
    ("target", "message"),
    [("a.csv", "one of the input"), ("Tweets.csv", "one of the input"), ("a.gz", "plain text")],
)
def test_a_conversion_never_lands_on_its_inputs(save, tmp_path, contents, target, message):
    source = save("a.csv", "id,locations\n1,perth\n")
    save("Tweets.csv", "id,text\n1,Smoke in Perth\n")
    before = contents(tmp_path)
    with pytest.raises(TaskkitError, match=message):
        convert(source, tmp_path / target, "alta", texts=texts_for(source))
    assert contents(tmp_path) == before


def test_a_corpus_s_own_tokens_are_never_cut_or_changed(read):
    [doc] = read("a.conll", "#KatyFlood\tO\nI-10/I-45\tO\n10 000\tO\n")
    spans = Span("Katy", 1, 5), Span("I-10", 11, 15), Span("I-45", 16, 20)
    expected = "#KatyFlood\tB-LOC\nI-10/I-45\tB-LOC\n10 000\tO\n\n"
    assert written([replace(doc, spans=spans)], "conll") == expected


@pytest.mark.parametrize("format", ["alta", "zindi", "conll"])
def test_no_label_is_invented_for_an_unlabelled_row(save, tmp_path, format):
    source = save("a.csv", "id,text,where\n1,in Perth,Perth\n")
    with pytest.raises(TaskkitError, match=r"id 1 has no label.*--label-column"):
        convert(source, tmp_path / "b", format)
    convert(source, tmp_path / "b", "jsonl")
    assert (tmp_path / "b").read_text() == '{"id": "1", "text": "in Perth"}\n'


def test_types_that_are_not_known_are_not_converted_to_no_places(save, tmp_path):
    source = save("a.conll", "Katy\tB-AREA\n")
    with pytest.raises(TaskkitError, match="types AREA"):
        convert(source, tmp_path / "b", "jsonl")
    convert(source, tmp_path / "b", "alta", location_types=["area"])
    assert (tmp_path / "b").read_text() == "id,locations\n1,katy\n"


def test_a_row_with_no_text_and_links_survive_a_trip_through_jsonl(save, tmp_path):
    rows = "tweet_id,text,location,urls\nID_1,,Cairns,\nID_2,Perth Perth,Perth,http://a.test/b\n"
    convert(source := save("a.csv", rows), tmp_path / "b.jsonl", "jsonl")
    assert list(read_docs(tmp_path / "b.jsonl")) == list(read_docs(source))


@pytest.mark.parametrize("mark", ["=", "+", "-", "@", "=@"])
def test_no_cell_opens_as_a_formula_would(mark):
    text = f"{mark}Perth"
    doc = Doc("-7", text, (Span(text, 0, len(text)),), labelled=True)
    assert written([doc], "zindi").endswith("\nID_-7,Perth\n")
    assert written([doc], "alta").endswith("\n-7,perth\n")
    for format in ("alta", "zindi"):
        with pytest.raises(TaskkitError, match="would run the id"):
            written([replace(doc, id=f"{mark}SUM(A1)")], format)
