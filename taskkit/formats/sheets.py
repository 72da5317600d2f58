"""Writes sheets for people: each row as it was read, with its places beside it."""

import csv
import pickle
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import TextIO

from taskkit.doc import UNTYPED, Doc
from taskkit.errors import TaskkitError
from taskkit.formats.fields import context_of
from taskkit.formats.mentions import would_run
from taskkit.formats.wordlists import NO_LOCATION, location_words, word_key
from taskkit.storage.atomic import replacing, scratch

type Row = list[str]

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767  # Excel's limits
#: What a spreadsheet shows as it was typed. A longer number is an id, and would be rounded.
_PLAIN_NUMBER = re.compile(r"0|-?(0\.\d{0,9}[1-9]|[1-9]\d{0,10}|[1-9]\d{0,4}\.\d{0,9}[1-9])")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


@contextmanager
def sheet_of(docs: Iterable[Doc], as_labels: bool) -> Iterator[Iterator[Row]]:
    """The header, and a row for each document: its `cells`, and then its places.

    `as_labels`, they are to be corrected and read back, so a row with no place says so.
    Rows wait on disk, since the last may bring a column that the others lack.
    """
    own, added, labelled = dict[tuple[str, int], None](), dict[str, None](), set[bool]()
    with scratch() as folder, (folder / "rows").open("w+b") as spool:
        size = 0
        for doc in docs:
            labelled.add(doc.labelled)
            if len(labelled) > 1:
                raise TaskkitError(
                    f"from id {doc.id} on, some rows are labelled and some are not, and a sheet "
                    "cannot tell those from rows with no place. Write jsonl, or split the file."
                )
            cells, places = _numbered(doc.cells or _known(doc)), _places(doc, as_labels)
            own |= dict.fromkeys(cells)
            added |= dict.fromkeys(places)
            if any(span.type != UNTYPED for span in doc.locations) and not as_labels:
                added["types"] = None
            pickle.dump((cells, places, "; ".join(span.type for span in doc.locations)), spool)
            size += 1
        spool.seek(0)

        def next_row(_: int) -> Row:
            cells, places, types = pickle.load(spool)
            return [
                *(cells.get(key, "") for key in own),
                *(places.get(key, types) for key in added),
            ]

        names = [name for name, _ in own] or ["id", "text"]
        header = [*names, *(_unused(name, names) for name in (added if size else ["locations"]))]
        yield chain([header], map(next_row, range(size)))


def _known(doc: Doc) -> list[tuple[str, str]]:
    return [("id", doc.id), ("text", doc.text), *context_of(doc).items()]


def _numbered(cells: Iterable[tuple[str, str]]) -> dict[tuple[str, int], str]:
    """Columns may share a name, or have none."""
    numbered: dict[tuple[str, int], str] = {}
    for name, cell in cells:
        numbered[next((name, n) for n in count() if (name, n) not in numbered)] = cell
    return numbered


def _places(doc: Doc, as_labels: bool) -> dict[str, str]:
    spans = doc.locations
    names = "; ".join(" ".join(span.text.split()) for span in spans)
    if as_labels:
        names = names if doc.word_list is None else " ".join(location_words(doc))
        return {"locations": names or NO_LOCATION} if doc.labelled else {}
    return {"locations": names, "confidences": "; ".join(f"{s.confidence:.2f}" for s in spans)}


def _unused(name: str, taken: Iterable[str]) -> str:
    keys = set(map(word_key, taken))
    choices = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(choice for choice in choices if word_key(choice) not in keys)


def write_csv(rows: Iterable[Row], stream: TextIO, delimiter: str = ",") -> None:
    """Write them, with an apostrophe before any cell that a spreadsheet would run as a formula."""
    csv.writer(stream, delimiter=delimiter).writerows(map(_as_text, row) for row in rows)


def _as_text(cell: str) -> str:
    return f"'{cell}" if would_run(cell) and not _NUMBER.fullmatch(cell) else cell


def write_workbook(rows: Iterable[Row], path: Path) -> None:
    """Write them as an Excel workbook, whole or not at all. No cell is a formula or a link."""
    from xlsxwriter import Workbook

    with replacing(path) as draft:
        options = {"constant_memory": True, "tmpdir": draft.parent, "use_zip64": True}
        with Workbook(draft, options) as book:
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            for line, row in enumerate(rows):
                if line >= _MOST_ROWS or row[_MOST_COLUMNS:] or max(map(len, row)) > _LONGEST_CELL:
                    raise TaskkitError(
                        f"{path}: row {line + 1:,} is past Excel's limits of {_MOST_ROWS:,} rows, "
                        f"{_MOST_COLUMNS:,} columns and {_LONGEST_CELL:,} characters in a cell. "
                        "Write a .csv file."
                    )
                for column, cell in enumerate(row):
                    if _PLAIN_NUMBER.fullmatch(cell):
                        sheet.write_number(line, column, float(cell))
                    elif cell:
                        sheet.write_string(line, column, cell)
