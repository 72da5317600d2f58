"""Finds a table's header row, under any titles, and with it the table's separator."""

import csv
from collections.abc import Sequence
from typing import NamedTuple

from taskkit.formats.decoding import MAX_LINE_LENGTH
from taskkit.formats.fields import FIELD_NAMES
from taskkit.formats.wordlists import word_key

HEAD_LINES = 30  # how far down a file its format is looked for

csv.field_size_limit(MAX_LINE_LENGTH)  # the default would refuse texts that are within our limit


class Header(NamedTuple):
    """A table's header row, and the column of each field that it names."""

    line: int
    delimiter: str
    cells: list[str]
    columns: dict[str, int]

    @property
    def is_padded(self) -> bool:
        """Whether blanks follow the separators."""
        return any(cell.startswith(" ") for cell in self.cells[1:])


def find_header(head: Sequence[str]) -> Header | None:
    """The row among the first lines that names an id or a text column; titles may be above it."""
    headers = []
    for line, text in enumerate(head, 1):
        for delimiter in "\t,;|":  # tab first: a lone column is then never split at its commas
            cells = next(csv.reader([text], delimiter=delimiter))
            names = [word_key(cell) for cell in cells]
            columns = {
                field: names.index(found[0])
                for field, aliases in FIELD_NAMES.items()
                if (found := [alias for alias in aliases if alias in names])
            }
            if "id" in columns or "text" in columns:
                headers.append(Header(line, delimiter, cells, columns))
    best = max(headers, key=_merit, default=None)
    if best and len(best.cells) == 1 and word_key(best.cells[0]) != "text":  # perhaps a title
        below = next((n for n, text in enumerate(head, 1) if n > best.line and text.strip()), 0)
        return next((h for h in headers if h.line == below and h.cells == ["text"]), best)
    return best


def _merit(header: Header) -> tuple[int, ...]:
    """A title such as `Tweets` names one field, and hardly ever an id and another."""
    names_two = len(header.columns) > 1
    return names_two, names_two and "id" in header.columns, -header.line, len(header.cells)


def is_surely_header(header: Header) -> bool:
    """Whether the line is column names, rather than prose that has "text" or "body" in it."""
    if len(header.columns) > 1 and ("id" in header.columns or not header.is_padded):
        return True
    cells = [cell.rstrip().lower() for cell in header.cells]
    if len(cells) == 1:
        return header.line == 1 and (cells == ["text"] or "id" in header.columns)
    return header.line == 1 and not any(" " in cell for cell in cells)
