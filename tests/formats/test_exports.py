"""What collectors and annotation tools export."""

import json

import pytest

from taskkit import Span, TaskkitError
from taskkit.formats import convert, json_values, read_with_texts

TEXT = "Ann left Cape Town"
ANN, CAPE = (
    {"start": 0, "end": 3, "text": "Ann", "labels": ["PER"]},
    {"start": 9, "end": 18, "text": "Cape Town", "labels": ["Urgent", "GPE"]},
)
CUT = {"id": "7", "text": "RT @desk: Ann left Ca…"}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def annotation(*values, **fields):
    return {"result": [{"value": value} for value in values], **fields}


@pytest.mark.parametrize(
    "fields",
    [
        {"label": [[0, 3, "PER"], [9, 18, "GPE"]]},
        {"any_name": [[0, 3, "PER"], [9, 18, "GPE"]]},
        {
            "entities": [
                {"id": 1, "label": "PER", "start_offset": 0, "end_offset": 3},
                {"id": 2, "label": "GPE", "start_offset": 9, "end_offset": 18},
            ],
            "relations": [],
        },
        {"ner": [ANN, CAPE], "annotation_id": 4},
        {"spans": [ANN, CAPE], "tokens": [{"start": 0, "end": 3}], "answer": "accept"},
        {"locations": [ANN, CAPE]},
        {"locations": "", "annotations": [annotation(ANN, CAPE)]},
        {
            "ents": [
                {"start": 0, "end": 3, "entity": "B-PER"},
                {"start": 9, "end": 18, "tag": "GPE"},
            ]
        },
        {
            "location_mentions": [
                {"text": "Ann", "type": "PER", "startIdx": 0, "endIdx": 3},
                {"text": "Cape Town", "type": "GPE", "startIdx": 9, "endIdx": 18},
            ]
        },
    ],
    ids=[
        "doccano",
        "shape",
        "relations",
        "json-min",
        "prodigy",
        "locations",
        "imported",
        "pipeline",
        "idrisi-ar",
    ],
)
def test_spans_are_read_in_every_shape_and_only_places_are_locations(read, fields):
    [doc] = read("a.jsonl", lines({"text": TEXT, **fields}))
    assert doc.spans == (Span("Ann", 0, 3, "PER", 1, False), Span("Cape Town", 9, 18, "GPE"))


@pytest.mark.parametrize(
    ("fields", "labelled"),
    [
        ({"label": []}, True),
        ({"annotation_id": 4}, True),
        ({"answer": "accept", "tokens": []}, True),
        ({"annotations": [annotation({"choices": ["calm"]})]}, True),
        ({"label": ["urgent"]}, False),
        ({"labels": [{"name": "fire"}], "annotations": {"a": 1}}, False),
        ({"answer": "accept", "spans": [CAPE | {"answer": "reject"}]}, True),
        ({"annotation_id": None}, False),
        ({"answer": "reject", "spans": [CAPE]}, False),
        ({"answer": "ignore", "tokens": []}, False),
        ({"annotations": [], "predictions": [annotation(CAPE)]}, False),
        ({"annotations": [annotation(CAPE, was_cancelled=True)]}, False),
        ({"entities": {"annotations": [{"start": 9, "end": 17, "type": "Place"}]}}, False),
    ],
)
def test_no_places_is_told_from_not_annotated(read, fields, labelled):
    [doc] = read("a.jsonl", lines({"text": TEXT, **fields}))
    assert (doc.spans, doc.labelled) == ((), labelled)


@pytest.mark.parametrize(
    "annotations",
    [
        [annotation(CAPE, updated_at="2024-02"), annotation(updated_at="2024-01")],
        [annotation(CAPE, ground_truth=True), annotation()],
        [annotation(CAPE), annotation(was_cancelled=True)],
    ],
)
def test_label_studio_gives_the_ground_truth_or_the_latest(read, places, annotations):
    task = {"id": 3, "annotations": annotations, "data": {"tweet_id": "70", "text": TEXT}}
    docs = read("a.json", json.dumps([task]))
    assert (docs[0].id, places(docs)) == ("70", [["Cape Town"]])


def test_label_studios_table_is_read_too(read, places):
    cell = json.dumps([ANN, CAPE]).replace('"', '""')
    docs = read("a.csv", f'annotation_id,id,label,text\n1,1,"{cell}",{TEXT}\n2,2,,Dry\n,3,,Wet\n')
    assert places(docs) == [["Cape Town"], [], []]
    assert [doc.labelled for doc in docs] == [True, True, False]


def test_offsets_that_count_an_emoji_as_two_are_mended_by_the_spans_own_text(read):
    span = {"start": 5, "end": 10, "text": "Perth", "labels": ["LOC"]}
    [doc] = read("a.jsonl", lines({"text": "🔥🔥 Perth", "label": [span]}))
    assert doc.spans == (Span("Perth", 3, 8),)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"label": [[9, 19, "LOC"]]}, "the text at 9-19 is past the end"),
        ({"entities": [{"text": "Cape Town", "start": 9}]}, "cannot read the mention"),
        ({"gold": [CAPE], "guess": [ANN]}, "both `gold` and `guess` hold spans"),
        ({"annotations": ["done"]}, "cannot read the labels"),
    ],
)
def test_labels_that_are_not_understood_are_refused(read, fields, message):
    with pytest.raises(TaskkitError, match=f"a.jsonl:1: {message}"):
        read("a.jsonl", lines({"text": TEXT, **fields}))


@pytest.mark.parametrize(
    "record",
    [
        CUT | {"retweeted_status": {"id": 6, "text": "…", "extended_tweet": {"full_text": TEXT}}},
        {"id": 7, "rawContent": CUT["text"], "retweetedTweet": {"id": 6, "rawContent": TEXT}},
        CUT | {"referenced_tweets": [{"type": "retweeted", "id": "6", "text": TEXT}]},
        {
            "data": CUT | {"referenced_tweets": [{"type": "retweeted", "id": "6"}]},
            "includes": {"tweets": [{"id": "6", "text": TEXT}]},
        },
    ],
    ids=["v1.1", "snscrape", "twarc", "v2"],
)
def test_a_retweet_has_the_whole_original_under_its_own_id(read, record):
    [doc] = read("a.jsonl", lines(record))
    assert (doc.id, doc.text, doc.is_retweet) == ("7", TEXT, True)


def test_a_quote_and_a_labelled_retweet_keep_their_own_texts(read):
    quote = CUT | {"referenced_tweets": [{"type": "quoted", "id": "6", "text": TEXT}]}
    labelled = CUT | {"retweeted_status": {"text": TEXT}, "label": [[10, 13, "PER"]]}
    assert [doc.text for doc in read("a.jsonl", lines(quote, labelled))] == [CUT["text"]] * 2


def test_notices_and_empty_pages_are_not_rows(read):
    notices = {"limit": {"track": 1}}, {"delete": {"status": {"id": 1}}}, {"errors": [], "meta": {}}
    assert [doc.id for doc in read("a.jsonl", lines(*notices, CUT, *notices))] == ["7"]


@pytest.mark.parametrize("name", ["tweets.js", "a"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrap", [lambda tweet: tweet, lambda tweet: {"tweet": tweet}])
def test_an_archive_is_read_as_tweets(read, name, indent, wrap):
    tweets = [wrap({"id_str": id, "full_text": TEXT}) for id in "78"]
    docs = read(name, f"window.YTD.tweets.part0 = {json.dumps(tweets, indent=indent)};\n")
    assert [(doc.id, doc.text) for doc in docs] == [("7", TEXT), ("8", TEXT)]


def test_an_array_over_many_lines_may_be_of_any_size_but_must_be_whole(read, monkeypatch):
    monkeypatch.setattr(json_values, "MAX_LINE_LENGTH", 200)
    monkeypatch.setattr(json_values, "_LINES_AT_ONCE", 3)
    whole = json.dumps([CUT] * 50, indent=1)
    assert len(read("a.json", whole)) == 50
    with pytest.raises(TaskkitError, match="json:201: this is not valid JSON"):
        read("a.json", whole.removesuffix("\n]"))
    with pytest.raises(TaskkitError, match="json:4: this is not valid JSON"):
        read("a.json", whole.replace('"text":', '"text"', 1))


def test_only_twarcs_tables_have_escaped_line_breaks(read):
    assert read("a.csv", "id,text,__twarc.version\n1,a\\nb,2\n")[0].text == "a\nb"
    assert read("a.csv", "id,text,version\n1,C:\\new,2\n")[0].text == "C:\\new"


LINK = {"url": "https://t.co/x", "expanded_url": "https://news.test/a,b"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", lines(CUT | {"entities": {"hashtags": [], "urls": [LINK]}})),
        (
            "a.jsonl",
            lines(CUT | {"extended_tweet": {"entities": {"urls": [LINK]}}, "entities": {}}),
        ),
        ("a.jsonl", lines(CUT | {"retweeted_status": {"text": "", "entities": {"urls": [LINK]}}})),
        ("a.jsonl", lines(CUT | {"links": [{"url": LINK["expanded_url"], "tcourl": LINK["url"]}]})),
        ("a.tsv", f"id\ttext\tentities.urls\n7\tHail\t{json.dumps([LINK])}\n"),
        ("a.tsv", f"id\ttext\turls\n7\tHail\t{[LINK['expanded_url']]}\n"),
    ],
)
def test_expanded_links_are_kept(read, name, content):
    assert read(name, content)[0].links == ("https://news.test/a,b",)


@pytest.mark.parametrize(
    "content",
    [
        "Sentence #,Word,POS,Tag\nSentence: 1,in,IN,O\n,Cape,N,B-geo\n,Town,N,I-geo\n"
        'Sentence: 2,",",",",O\n',
        'id,word,tag\n7,in,O\n7,Cape,B-LOC\n7,Town,I-LOC\n8,",",O\n',
        "sentence_id;words;labels\n0;in;O\n0;Cape;B-LOC\n0;Town;I-LOC\n1;,;O\n",
        "Tokens\n\nTag\tToken\tTweet ID\nO\tin\t1\nB-LOC\tCape\t1\nI-LOC\tTown\t1\n\nO\t,\t2\n",
    ],
)
def test_a_table_of_tokens_is_cut_where_the_sentence_changes(read, places, content):
    docs = read("a.csv", content)
    assert [(doc.id, doc.text) for doc in docs] == [("1", "in Cape Town"), ("2", ",")]
    assert places(docs) == [["Cape Town"], []]


def test_a_table_of_tweets_with_a_count_of_words_is_not_one_of_tokens(read):
    [doc] = read("a.csv", "tweet_id,text,words,label\n1,Smoke in Perth,3,on-topic\n")
    assert doc.text == "Smoke in Perth"


def test_a_document_marker_may_hold_anything(read, places):
    content = "-DOCSTART- -7/a- O O\n\n#Köln\tNE\tI-NE\tB-location-city\n!\t$.\tI-$.\tO\n"
    assert places(read("dev.conll2003", content)) == [["#Köln"]]


def test_a_blank_that_was_selected_with_a_name_is_not_part_of_it(read):
    [doc] = read("a.jsonl", lines({"text": "in Perth now", "label": [[2, 9, "LOC"]]}))
    assert doc.spans == (Span("Perth", 3, 8),)


@pytest.mark.parametrize("offsets", [(6, 11), (8, 13)], ids=["code points", "UTF-16"])
@pytest.mark.parametrize("end", ["", " today"])
def test_bare_offsets_after_emoji_are_read_the_way_that_cuts_no_word(read, offsets, end):
    [doc] = read("a.jsonl", lines({"text": "🔥🔥 in Perth" + end, "label": [[*offsets, "LOC"]]}))
    assert doc.spans == (Span("Perth", 6, 11),)


@pytest.mark.parametrize(
    "fields",
    [
        {"annotations": [annotation({"text": ["Cape Town"]})]},
        {"place": "Cape Town", "annotation_id": 1},
        {"where": ["Cape Town"], "entities": []},
    ],
)
def test_an_export_with_no_span_at_all_is_not_taken_for_no_places(save, tmp_path, fields):
    with pytest.raises(TaskkitError, match="no row has a span"):
        convert(save("a.jsonl", lines({"text": TEXT, **fields})), tmp_path / "b", "alta")


def test_an_archive_beside_a_file_of_ids_gives_its_tweets_and_never_its_lines(save):
    save("tweets.js", 'window.YTD.tweets.part0 = [\n{"tweet": {"id": "2", "full_text": "Hail"}}\n]')
    assert [doc.text for doc in read_with_texts(save("a.csv", "id\n2\n"))] == ["Hail"]
    with pytest.raises(TaskkitError, match="id 1 has no text"):
        list(read_with_texts(save("a.csv", "id\n1\n2\n3\n")))
