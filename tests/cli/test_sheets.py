import csv
import json
from pathlib import Path

import openpyxl
import pytest

pytestmark = pytest.mark.usefixtures("in_scratch")

TWEETS = """\
Flood tweets
id;when;text;;likes;likes
902024749899030533;2024-01-05;"Smoke in Perth; and
Darwin";x;-3;007
0042;;=cmd|'/c calc'!A1;;1.50;12
7;;@desk thanks;;+61 4;0.25
"""


def rows_of(name, **options):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, **options))


def test_a_sheet_keeps_every_column_and_runs_no_formula(taskkit, save):
    assert taskkit("tag", save("in.csv", TWEETS), "-o", "out.CSV").status == 0
    header, first, *rest = rows_of("out.CSV")
    assert header == ["id", "when", "text", "", "likes", "likes", "locations", "confidences"]
    assert first[:-1] == [
        *("902024749899030533", "2024-01-05", "Smoke in Perth; and\nDarwin", "x", "-3", "007"),
        "Perth; Darwin",
    ]
    assert [0.5 <= float(each) <= 1 for each in first[-1].split("; ")] == [True, True]
    assert rest == [
        ["0042", "", "'=cmd|'/c calc'!A1", "", "1.50", "12", "", ""],
        ["7", "", "'@desk thanks", "", "'+61 4", "0.25", "", ""],
    ]


def test_a_workbook_has_numbers_only_where_they_show_as_typed(taskkit, save):
    assert taskkit("tag", save("in.csv", TWEETS), "-o", "out.xlsx", "--jobs", 2).status == 0
    _, *rows = openpyxl.load_workbook("out.xlsx").active.iter_rows()
    assert [[row[n].value for n in (0, 4, 5, 6)] for row in rows] == [
        ["902024749899030533", -3, "007", "Perth; Darwin"],
        ["0042", "1.50", 12, None],
        [7, "+61 4", 0.25, None],
    ]
    assert (rows[1][2].value, rows[1][2].data_type) == ("=cmd|'/c calc'!A1", "s")


def test_a_cell_too_long_for_excel_is_refused_and_nothing_is_written(taskkit, save):
    done = taskkit("tag", save("in.txt", "a " * 20_000), "-o", "out.xlsx")
    assert "32,767 characters" in done.status
    assert [path.name for path in Path().iterdir()] == ["in.txt"]


def test_json_gives_a_column_for_each_field_that_any_row_has(taskkit, save):
    lines = [{"id": 1, "text": "hi", "locations": []}, {"text": "In Perth", "id": 2, "u": {"é": 1}}]
    taskkit("tag", save("in.jsonl", "\n".join(map(json.dumps, lines))), "-o", "out.tsv")
    assert [row[:-1] for row in rows_of("out.tsv", delimiter="\t")] == [
        ["id", "text", "locations", "u", "locations_2"],
        ["1", "hi", "[]", "", ""],
        ["2", "In Perth", "", '{"é": 1}', "Perth"],
    ]


def test_a_file_of_ids_gains_its_texts(taskkit, save):
    save("tweets.csv", "id,text\n1,Smoke in Perth\n")
    taskkit("tag", save("ids.csv", "id,seen\n1,yes\n"), "-o", "out.csv")
    assert rows_of("out.csv")[1][:4] == ["1", "yes", "Smoke in Perth", "Perth"]


def test_a_named_format_outranks_the_suffix(taskkit):
    taskkit("tag", "-o", "out.csv", "--format", "alta", stdin="Smoke in Perth")
    assert rows_of("out.csv") == [["id", "locations"], ["1", "perth"]]


@pytest.mark.parametrize("command", ["tag", "pick"])
@pytest.mark.parametrize("target", ["in.csv", "never.csv"])
def test_no_input_is_written_over(taskkit, save, command, target):
    files = save("in.csv", TWEETS), "--stop", save("never.csv", "Perth\n")
    assert "one of the input files" in taskkit(command, *files, "-o", target).status


LABELLED = [
    {
        "id": "0042",
        "text": "🔥🔥 in Perth",
        "locations": [{"text": "Perth", "start": 6, "end": 11}],
    },
    {"id": "7", "text": "@desk thanks", "locations": []},
]


@pytest.mark.parametrize("to", ["csv", "tsv", "xlsx", "doccano", "label-studio"])
def test_what_is_converted_for_people_reads_back_the_same(taskkit, save, to):
    source = save("in.jsonl", "\n".join(map(json.dumps, LABELLED)))
    name = "out.json" if to in ("doccano", "label-studio") else f"out.{to}"
    assert taskkit("convert", source, name, "--to", to).status == 0
    before, after = (taskkit("convert", f, "-", "--to", "jsonl").rows for f in (source, name))
    assert after == before


def test_doccano_counts_an_emoji_as_two_and_label_studio_as_one(taskkit, save):
    source = save("in.jsonl", json.dumps(LABELLED[0]))
    assert taskkit("convert", source, "-", "--to", "doccano").rows[0]["label"] == [[8, 13, "LOC"]]
    (task,) = json.loads(taskkit("convert", source, "-", "--to", "label-studio").out)
    value = {"start": 6, "end": 11, "text": "Perth", "labels": ["LOC"]}
    assert [part["value"] for part in task["annotations"][0]["result"]] == [value]


@pytest.mark.parametrize(("to", "name"), [("csv", "a.csv"), ("doccano", "a.jsonl")])
def test_an_unlabelled_row_never_comes_back_as_one_with_no_place(taskkit, to, name):
    taskkit("convert", "-", name, "--to", to, stdin="Smoke in Perth")
    assert taskkit("convert", name, "-", "--to", "jsonl").rows == [
        {"id": "1", "text": "Smoke in Perth"}
    ]
    mixed = "\n".join(map(json.dumps, [*LABELLED, {"id": "9", "text": "In Perth"}]))
    assert "cannot tell" in taskkit("convert", "-", "b.csv", "--to", "csv", stdin=mixed).status
