"""The rows under a table's header, however they were quoted and whatever stands between them."""

import csv
from collections.abc import Iterator
from itertools import chain, islice, tee

from taskkit.errors import TaskkitError
from taskkit.formats.headers import Header

_FENCE = ["```"]  # what closes a table that was pasted from Markdown


def table_rows(lines: Iterator[str], header: Header, name: str) -> Iterator[tuple[int, list[str]]]:
    """The rows under the header that hold something, with their line numbers, all of one width."""
    names = header.names
    for field, column in header.columns.items():
        if field != "links" and names.count(names[column]) > 1:
            raise TaskkitError(
                f"{name}:{header.line}: two columns are called {names[column]!r}. Rename one."
            )
    width, needed = len(names), header.columns.get("text", 0) + 1
    named = max(column for column, name in enumerate(names) if name) + 1
    lines = islice(lines, header.line, None)
    if header.delimiter == "\t":
        records = _tab_records(lines, width)
    else:
        records = _csv_records(lines, header.delimiter, header.is_padded)
    line = header.line + 1
    try:
        for lines_read, row in records:
            # `""` alone on a line is how a one-column table writes an empty text.
            filled = "".join(row).strip() or (row and "text" in header.columns and width == 1)
            if filled and row != _FENCE and not _repeats(header, row):
                if len(row) < needed or (len(row) > named and _spills(header, row, named)):
                    raise TaskkitError(
                        f"{name}:{line}: the row has {len(row)} cells and the header has {named}. "
                        f"Quote any cell that holds {header.delimiter!r} or a line break."
                    )
                yield line, row if len(row) >= width else row + [""] * (width - len(row))
            line = header.line + lines_read + 1
    except csv.Error as error:
        raise TaskkitError(
            f"{name}:{line}: a quoted cell is not closed properly ({error}). "
            'Write each " inside it as "".'
        ) from None


def _repeats(header: Header, row: list[str]) -> bool:
    """Whether the row is the header again, perhaps after a joined file's byte-order mark."""
    if row[0].startswith("\ufeff"):
        row = [row[0][1:].strip('"'), *row[1:]]
    return row == header.cells


def _spills(header: Header, row: list[str], named: int) -> bool:
    """Whether cells past the `named` ones show that an unquoted separator has cut a cell."""
    width, after_text = len(header.cells), header.columns.get("text", -1) + 1
    if "".join(row[named if after_text == named else width :]).strip():
        return True
    goes_on = row[after_text].startswith(" ") and not row[after_text].isspace()  # as prose would
    return bool(after_text) and goes_on and len(row) > width and not header.is_padded


def _csv_records(
    lines: Iterator[str], delimiter: str, padded: bool
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=padded, strict=True)
    return ((reader.line_num, row) for row in reader)


def _tab_records(lines: Iterator[str], width: int) -> Iterator[tuple[int, list[str]]]:
    """Spreadsheets quote cells and scripts do not, so quotes count if they make a sound row."""
    lines_read = 0
    while line := next(lines, ""):
        row, length = line.rstrip("\r\n").split("\t") if line.strip() else [], 1
        if '"' in line:
            lines, ahead = tee(lines)
            try:
                used, quoted = next(_csv_records(chain([line], ahead), "\t", padded=False))
            except csv.Error:
                used, quoted = 0, []
            del ahead  # or it would hold on to every later line
            if len(quoted) == width and not any("\t" in cell and "\n" in cell for cell in quoted):
                row, length = quoted, used
                list(islice(lines, used - 1))
        lines_read += length
        yield lines_read, row
