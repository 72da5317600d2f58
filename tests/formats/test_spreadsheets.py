import pytest
from openpyxl import Workbook

from taskkit import TaskkitError
from taskkit.formats import read_docs
from taskkit.storage import unpacking

TABLE = [
    ["Labels"],
    [],
    ["ID", "Text", "Locations"],
    [7, 'Hail, "big"\nin Perth', "Perth"],
    [8, 911],
]


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "a.XLSX")
        return tmp_path / "a.XLSX"

    return workbook


def test_the_sheet_with_the_table_is_read_as_a_csv_would_be(workbook, places):
    docs = list(read_docs(workbook(notes=[["Ask before editing"]], tweets=TABLE)))
    assert [(d.id, d.text) for d in docs] == [("7", 'Hail, "big"\nin Perth'), ("8", "911")]
    assert places(docs) == [["Perth"], []]


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"a": TABLE, "b": TABLE}, "on the sheets 'a' and 'b'"),
        (
            {"a": [["id", "text"], [902024749899030533, "Hail"]]},
            "XLSX:2: a spreadsheet has rounded",
        ),
        ({"a": [["Hail"]]}, "no header row"),
    ],
)
def test_a_workbook_that_is_unclear_is_refused(workbook, sheets, message):
    with pytest.raises(TaskkitError, match=message):
        list(read_docs(workbook(**sheets)))


def test_a_workbook_past_the_size_limit_is_not_opened(workbook, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(TaskkitError, match="unpacks to more than"):
        list(read_docs(workbook(a=TABLE)))
