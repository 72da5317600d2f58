import io

import pytest

from taskkit import TaskkitError
from taskkit.doc import Token
from taskkit.formats import write_conll_rows


def names(docs):
    return [[span.text for span in doc.locations] for doc in docs]


@pytest.mark.parametrize(
    "tags",
    ["I-LOC I-LOC B-LOC O", "B-LOC I-LOC B-LOC O", "B-GPE E-GPE S-GPE O", "B-CITY L-CITY U-CITY O"],
)
@pytest.mark.parametrize("name", ["a.conll", "a.txt", "a.tsv", "a"])
def test_every_scheme_keeps_neighbours_apart(read, name, tags):
    rows = map("{} {}\n".format, ["Cape", "Town", "Durban", "wet"], tags.split())
    assert names(read(name, "".join(rows))) == [["Cape Town", "Durban"]]


def test_hashes_are_tokens_and_docstart_and_comments_are_not(read):
    docs = read("a", "-DOCSTART-\tO\n\n# sent_id = 1\n#Perth\tB-LOC\n\t\n#\tO\nDarwin\tB-LOC\n")
    assert [(doc.id, doc.text) for doc in docs] == [("1", "#Perth"), ("2", "# Darwin")]
    assert docs[1].tokens == (Token("#", 0, 1), Token("Darwin", 2, 8))


@pytest.mark.parametrize(
    "content",
    [
        "in IN B-PP O\nPerth NNP B-NP B-LOC\n",
        "in O 0.9\nPerth B-LOC 0.8\n",
        "word\ttag\nin\tO\nPerth\tB-LOC\n",
        "in\tO\n \n\tO\nPerth\tB-LOC\n",
        "1\tin\tO\n2\tPerth\tB-LOC\n",
        "in\tO\nPerth\tLOCATION\n",
        "word,tag\nin,O\nPerth,B-LOC\n,\n",
        '"in";"O";\n"Perth";"B-LOC";\n',
        '"in"\t"O"\n"Perth"\t"B-LOC"\n',
        ",word,tag\n0,in,O\n1,Perth,B-LOC\n",
    ],
)
def test_extra_columns_headings_and_blank_tokens_are_passed_over(read, content):
    [doc] = read("a.txt", content)
    assert (doc.text, names([doc])) == ("in Perth", [["Perth"]])


def test_columns_between_word_and_tag_stay_with_the_token(read):
    [doc] = read("a.conll", "Perth NNP B-NP B-LOC\n")
    assert doc.tokens[0].columns == ("NNP", "B-NP")


def test_all_types_are_kept_and_a_setting_picks_the_locations(read):
    content = "Ann B-person\nQantas B-ORG\nPerth B-Location\n"
    [doc] = read("a.conll", content)
    assert [(span.type, span.is_location) for span in doc.spans] == [
        ("person", False),
        ("ORG", False),
        ("Location", True),
    ]
    assert names(read("a.conll", content, location_types=["org"])) == [["Qantas"]]


def test_tokens_without_tags_are_unlabelled(read):
    [doc] = read("a.conll", "in\nPerth\n")
    assert (doc.text, doc.labelled) == ("in Perth", False)


def test_a_row_without_a_tag_is_refused(read):
    with pytest.raises(TaskkitError, match="conll:4: 'Perth' is not a token and a tag"):
        read("a.conll", "a O\nfire O\nin O\nPerth\n")


def test_feature_rows_have_no_blank_or_empty_cell():
    stream = io.StringIO()
    write_conll_rows([[("New York", "", "B-LOC")], [], [("wet", "JJ", "O")]], stream)
    assert stream.getvalue() == "New_York\t_\tB-LOC\n\nwet\tJJ\tO\n\n"
