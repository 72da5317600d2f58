import pytest

from taskkit import Doc, Span, TaskkitError

TEXTS = {"1": Doc("1", "Smoke in Perth", author_location="WA"), "2": Doc("2", "All clear")}


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"Smoke, Perth"\n2,Rain\n',
        "ID;Text\r\n1;Smoke, Perth\r\n2;Rain",
        "Tweet ID\tFull Text\n1\tSmoke, Perth\n2\tRain\n",
        'Tweets\nExported on Monday,\n\nid,text\n1,"Smoke, Perth"\n,\n\n2,Rain\n',
        "sep=;\ntext;id;;\nSmoke, Perth;1;;\nRain;2\n",
        "tweet id, tweet, label\n'1',\"Smoke, Perth\",on-topic\n'2',\"Rain\",off-topic\n",
        'id,text\n1,"Smoke, Perth"\nid,text\n2,Rain\n',
        'text\n"Smoke, Perth"\nRain\n',
        ',text\n0,"Smoke, Perth"\n1,Rain\n',
        '"","text"\n"1","Smoke, Perth"\n"2","Rain"\n',
        '```csv\nid,text\n1,"Smoke, Perth"\n2,Rain\n```\n',
        "text;\nSmoke, Perth;\nRain;\n",
        'Tweets, event\nid,text\n1,"Smoke, Perth"\n2,Rain\n',
        '\ufeff"id","text"\n1,"Smoke, Perth"\n\ufeff"id","text"\n2,Rain\n',
    ],
)
@pytest.mark.parametrize("name", ["tweets.csv", "tweets"])
def test_tables_read_alike_however_they_were_saved(read, name, content):
    assert read(name, content) == [Doc("1", "Smoke, Perth"), Doc("2", "Rain")]


def test_ids_and_texts_come_out_as_typed(read):
    docs = read("a.csv", 'id,text\n0042,null\n902024749899030533," a\r\nb"\nNA,\n')
    assert docs == [Doc("0042", "null"), Doc("902024749899030533", " a\r\nb"), Doc("NA", "")]


def test_tsv_quotes_count_only_where_they_make_a_sound_row(read):
    docs = read(
        "a.tsv", 'id\ttext\n1\t"Run" he said\n2\t"open\n3\tshut"\n4\t"two\n""lines"""\n5\tok'
    )
    assert [doc.text for doc in docs] == ['"Run" he said', '"open', 'shut"', 'two\n"lines"', "ok"]


def test_location_beside_a_text_is_the_authors_profile(read):
    docs = read("a.csv", "id,keyword,location,text,event\n1,fire,Perth,Smoke in Perth,fires\n")
    assert docs == [Doc("1", "Smoke in Perth", author_location="Perth", group="fires")]


def test_zindis_location_is_a_label_for_every_occurrence(read):
    [doc] = read("a.csv", "tweet_id,text,location\nID_1,Perth to Darwin to Perth,Darwin Perth\n")
    assert [(span.text, span.start) for span in doc.spans] == [
        ("Perth", 0),
        ("Darwin", 9),
        ("Perth", 19),
    ]
    assert (doc.id, doc.labelled, doc.author_location) == ("ID_1", True, "")


def test_word_lists_are_aligned_to_the_texts(read):
    first, second = read("a.csv", "id,locations\n1,perth\n2,NONE\n", texts=TEXTS)
    assert (first.spans, first.author_location) == ((Span("Perth", 9, 14),), "WA")
    assert second == Doc("2", "All clear", labelled=True, word_list=())


def test_word_lists_are_brought_to_the_convention(read):
    docs = read("a.csv", "Id,Location\n1,Perth #N.S.W. perth\n2,None\n3,\n")
    assert [doc.word_list for doc in docs] == [("perth", "nsw", "perth2"), (), ()]


@pytest.mark.parametrize(("name", "content"), [("a.csv", "id\n2\n"), ("a.txt", "2\n\n")])
def test_ids_alone_take_their_texts_and_stay_unlabelled(read, name, content):
    assert read(name, content, texts=TEXTS) == [Doc("2", "All clear")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n9.02025E+17,Smoke\n", "csv:2: a spreadsheet has rounded the id"),
        ('id,text\n1,"a\nb"\n2,Smoke, Perth\n', "csv:4: the row has 3 cells"),
        ('id,text\n1,"Smoke\n2,Rain\n', "csv:2: a quoted cell is not closed"),
        ("id,text,\n1,Smoke, Perth,\n", "csv:2: the row has 4 cells and the header has 2"),
        ("id,text,locations\n1,Smoke, they say,\n", "csv:2: the row has 4 cells"),
        ("id,text\n,Smoke\n", "csv:2: the row has no id"),
        ("id,text,Text\n1,a,b\n", "csv:1: two columns are called 'text'"),
        ("1,Smoke\n2,Rain\n", "csv:1: no header row"),
        ("id,locations\n9,perth\n", "csv:2: id 9 has no text"),
        ("id,text\n1," + "a" * 1_000_001, "csv:2: the text is longer than 1,000,000"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_refused_with_their_line(read, content, message):
    with pytest.raises(TaskkitError, match=message):
        read("a.csv", content, texts=TEXTS)


def test_a_text_column_under_an_unknown_name_is_not_read_as_empty(read):
    with pytest.raises(TaskkitError, match="id 1 has no text"):
        read("a.csv", "id,words\n1,Smoke\n")


def test_a_title_above_a_lone_column_is_not_a_row(read):
    assert read("a.csv", "Tweets\n\ntext\nRain\n") == [Doc("1", "Rain")]


@pytest.mark.parametrize("cell", ["NA", "N/A", "#N/A", "NaN", "nan", "null"])
def test_what_programs_write_for_an_empty_cell_is_no_location(read, cell):
    [doc] = read("a.csv", f"id,text,locations\n1,Gonna nap now,{cell}\n")
    assert (doc.labelled, doc.word_list, doc.spans) == (True, (), ())


def test_nan_is_a_place_where_the_text_names_it(read):
    [doc] = read("a.csv", "id,text,locations\n1,Floods in Nan,nan\n")
    assert doc.spans == (Span("Nan", 10, 13),)


@pytest.mark.parametrize(
    "cell", ["perth,1,000 islands", "Perth;1000 Islands", "perth|1000|islands"]
)
def test_other_separators_part_location_words_too(read, cell):
    [doc] = read("a.csv", f'id,locations\n1,"{cell}"\n')
    assert doc.word_list == ("perth", "1000", "islands")


@pytest.mark.parametrize("content", ["\n2\n", '"2"\n', "'2'\n", "2,\n", ",id\n0,2\n"])
def test_a_list_of_ids_is_known_however_it_was_saved(read, content):
    assert read("a.txt", content, texts=TEXTS) == [Doc("2", "All clear")]


@pytest.mark.parametrize("content", ["9\n2\n", "Test set\n1\n2\n", "8\n9\n"])
def test_ids_are_never_tagged_as_if_they_were_tweets(read, content):
    with pytest.raises(TaskkitError, match=r"txt:1: id .* has no text"):
        read("a.txt", content, texts=TEXTS)


@pytest.mark.parametrize(
    "content",
    [
        "id,text,locations\n1,in Alice Springs Darwin,Darwin; Alice Springs\n",
        "tweet_id,text,location\nID_1,in Alice Springs Darwin,Darwin;Alice Springs\n",
        "tweet_id\ttext\tlocation\nID_1\tin Alice Springs Darwin\t['Alice Springs', 'Darwin']\n",
        '{"text": "in Alice Springs Darwin", "locations": ["Alice Springs", "Darwin"]}',
    ],
)
def test_a_semicolon_parts_names_that_stand_side_by_side(read, places, content):
    assert places(read("a", content)) == [["Alice Springs", "Darwin"]]


def test_an_id_that_became_a_number_finds_its_tweet(read):
    assert read("a.csv", "id\n2.0\n", texts=TEXTS) == [Doc("2.0", "All clear")]
    assert read("a.csv", "id\n2\n", texts={"2.0": TEXTS["2"]}) == [Doc("2", "All clear")]


COLUMNS = {"id_column": "Ref", "text_column": "post.said", "label_column": "where"}


@pytest.mark.parametrize(
    "content",
    [
        "id,ref,text,post.said,where\n1,a7,x,in Perth,Perth\n",
        '{"id": 1, "ref": "a7", "text": "x", "post": {"said": "in Perth"}, "where": "Perth"}',
    ],
)
def test_named_columns_replace_the_usual_ones_and_must_be_there(read, content):
    [doc] = read("a", content, **COLUMNS)
    assert (doc.id, doc.spans) == ("a7", (Span("Perth", 3, 8),))
    for option in COLUMNS:
        with pytest.raises(TaskkitError, match="a:1: there is no column called 'typo'"):
            read("a", content, **COLUMNS | {option: "typo"})


def test_a_named_column_is_never_looked_for_in_plain_text(read):
    with pytest.raises(TaskkitError, match="no header row names a 'said'"):
        read("a.txt", "Smoke in Perth\n", text_column="said")


def test_spans_in_a_cell_are_read_as_pandas_prints_them(read, places):
    cell = [{"text": "Perth", "start": 3, "end": 8}]
    assert places(read("a.tsv", f"text\tlocations\nin Perth\t{cell}\n")) == [["Perth"]]
