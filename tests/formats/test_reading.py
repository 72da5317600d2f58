import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from taskkit import Doc, TaskkitError


def test_blank_lines_of_plain_text_are_rows(read):
    assert read("a.txt", "Smoke\n\n Rain \n") == [
        Doc("1", "Smoke"),
        Doc("2", ""),
        Doc("3", " Rain "),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Crash on I-95",
        "Avoid I-10\nAvoid I-45",
        "Time for plan B",
        "Call, text, or email us",
        "Message",
        "Help, message, group, call us",
        "{breaking} Smoke in Perth",
        '"Smoke in Perth',
        "Smoke\ntext\nRain",
    ],
)
def test_prose_is_not_taken_for_another_format(read, text):
    assert [doc.text for doc in read("a", text)] == text.split("\n")


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.conll", "a.txt"])
def test_an_empty_file_has_no_rows(read, name):
    assert read(name, "") == []


PIECES = [
    *',;\t\n\r "{}[]:#\0é1O',
    *("id,text\n", "id\tlocations\n", "tweet_id,location\nID_", " B-LOC\n", " O\n", "null"),
    *('{"text": ', '{"id": 1, "locations": ', '{"data": ', '"start": 1', '"a"', "}\n"),
]


@settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.sampled_from(["a", "a.csv", "a.jsonl", "a.conll"]), st.lists(st.sampled_from(PIECES)))
def test_any_file_gives_documents_or_a_message(read, name, pieces):
    with suppress(TaskkitError):
        read(name, "".join(pieces))


def test_importing_the_readers_loads_nothing_slow():
    code = "import sys, taskkit.formats; assert not {'pandas', 'numpy', 'nltk'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "line", ["Smoke in Boise, ID, message", "Boise,ID,message", "word,sentence"]
)
@pytest.mark.parametrize(
    "others", [[], ["Rain"] * 3, ["Smoke, ash, and fire", "Yes, 2nd, of course", "Hail, two, ow"]]
)
def test_a_tweet_that_looks_like_a_header_is_a_row_wherever_it_stands(read, line, others):
    # Only names with no blanks, on the first line and over rows that fit them, are a header.
    for place in range(bool(others) and " " not in line, len(others) + 1):
        rows = [*others[:place], line, *others[place:]]
        assert [doc.text for doc in read("a.txt", "\n".join(rows))] == rows


def test_such_a_tweet_does_not_replace_a_lone_columns_header(read):
    docs = read("a.csv", "text\nRain\nBoise, ID, message\nHail\n")
    assert [doc.text for doc in docs] == ["Rain", "Boise, ID, message", "Hail"]
