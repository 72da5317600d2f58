"""A workbook's sheet as the lines of a CSV file, so that one reader serves both."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from taskkit.errors import TaskkitError
from taskkit.formats.fields import FIELD_NAMES
from taskkit.formats.headers import HEAD_LINES, find_header
from taskkit.formats.naming import SPREADSHEETS
from taskkit.progress import log
from taskkit.storage.decoding import read_lines
from taskkit.storage.unpacking import check_unpacked_size

_EXACT_BELOW = 1e15  # a spreadsheet keeps 15 digits


def table_lines(
    path: str | Path, names: Mapping[str, Sequence[str]] = FIELD_NAMES
) -> Iterator[str]:
    """The lines, with their ends, of a text file or of the one sheet of data in a workbook."""
    if Path(path).suffix.lower() not in SPREADSHEETS:
        return read_lines(path, keep_ends=True)
    sheets = _sheets(Path(path))
    tables = [name for name, rows in sheets.items() if _has_header(rows, names)] or list(sheets)
    if len(tables) > 1:
        raise TaskkitError(
            f"{path} has data on the sheets {tables[0]!r} and {tables[1]!r}. "
            "Save each as a file of its own."
        )
    if len(sheets) > 1:
        log.info("%s: reading the sheet %r, the only one with a header row", path, tables[0])
    return _lines(sheets[tables[0]] if tables else [])


def _sheets(path: Path) -> dict[str, list[list[Any]]]:
    """The rows of each sheet that is visible and holds something."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    check_unpacked_size(path)
    try:
        with CalamineWorkbook.from_path(path) as book:
            names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
                for name in names
            }
    except (CalamineError, OSError) as error:
        raise TaskkitError(
            f"{path} cannot be read as a spreadsheet ({error}). Save it again, or as CSV."
        ) from None
    return {name: rows for name, rows in sheets.items() if rows}


def _has_header(rows: list[list[Any]], names: Mapping[str, Sequence[str]]) -> bool:
    return bool(find_header(list(islice(_lines(rows), HEAD_LINES)), True, names))


def _lines(rows: list[list[Any]]) -> Iterator[str]:
    for row in rows:
        csv.writer(text := io.StringIO(newline=""), quoting=csv.QUOTE_ALL).writerow(map(_cell, row))
        text.seek(0)
        yield from text if any(cell != "" for cell in row) else ["\n"]


def _cell(value: Any) -> str:
    """A number as it was typed or, if it has lost digits, in a form that is refused as an id."""
    if isinstance(value, int | float) and abs(value) >= _EXACT_BELOW:
        return f"{value:E}"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
