"""Finds a table's header row, under any titles, and with it the table's separator."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from taskkit.formats.fields import FIELD_NAMES, TELLING_FIELDS
from taskkit.formats.wordlists import word_key
from taskkit.storage.decoding import MAX_LINE_LENGTH

HEAD_LINES = 30  # how far down a file its format is looked for

_LIKE_AN_ID = re.compile(r"\S*\d\W*")

csv.field_size_limit(MAX_LINE_LENGTH)  # the default would refuse texts that are within our limit


class Header(NamedTuple):
    """A table's header row, and the column of each field that it names."""

    line: int
    delimiter: str
    cells: list[str]
    columns: dict[str, int]

    @property
    def names(self) -> list[str]:
        """The cells, without case or punctuation."""
        return list(map(word_key, self.cells))

    @property
    def fields(self) -> int:
        """How many of its columns have a name that tells a header from prose."""
        return len({at for field, at in self.columns.items() if field in TELLING_FIELDS})

    @property
    def is_padded(self) -> bool:
        """Whether blanks follow the separators."""
        return any(cell.startswith(" ") for cell in self.cells[1:])


def headers_in(head: Sequence[str], names: Mapping[str, Sequence[str]]) -> Iterator[Header]:
    """Each line, cut by each separator, with the fields in `names` that it has."""
    for line, text in enumerate(head, 1):
        for delimiter in "\t,;|":  # tab first: a lone column is then never split at its commas
            cells = next(csv.reader([text], delimiter=delimiter))
            keys = list(map(word_key, cells))
            columns = {
                field: keys.index(found[0])
                for field, aliases in names.items()
                if (found := [alias for alias in aliases if alias in keys])
            }
            yield Header(line, delimiter, cells, columns)


def find_header(
    head: Sequence[str], is_table: bool, names: Mapping[str, Sequence[str]] = FIELD_NAMES
) -> Header | None:
    """The row among the first lines that names an id or a text column; titles may be above it.

    Prose, too, can hold `ID` or `message`. So unless the file's name says that it `is_table`,
    the rows below must bear the header out.
    """
    headers = [h for h in headers_in(head, names) if "id" in h.columns or "text" in h.columns]
    sure = [header for header in headers if _is_sure(header, head)]
    best = max(sure or (headers if is_table else ()), key=_merit, default=None)
    if best and len(best.cells) == 1 and best.names != ["text"]:  # perhaps a title
        below = next((n for n, text in enumerate(head, 1) if n > best.line and text.strip()), 0)
        return next((h for h in headers if h.line == below and h.cells == ["text"]), best)
    return best


def rows_under(header: Header, head: Sequence[str]) -> list[list[str]]:
    """The first rows, read loosely, to judge a header by."""
    records = csv.reader(head[header.line :], delimiter=header.delimiter, skipinitialspace=True)
    return [row for row in records if "".join(row).strip()]


def _merit(header: Header) -> tuple[int, ...]:
    """A title such as `Tweets` names one field, and hardly ever an id and another."""
    names_two = header.fields > 1
    return names_two, names_two and "id" in header.columns, -header.line, len(header.cells)


def _is_sure(header: Header, head: Sequence[str]) -> bool:
    rows = rows_under(header, head)
    cells, id_at = [cell.rstrip().lower() for cell in header.cells], header.columns.get("id")
    is_first = not "".join(head[: header.line - 1]).strip()
    if len(cells) == 1:
        return header.line == 1 and bool(rows) and (cells == ["text"] or id_at is not None)
    if is_first and not header.is_padded and header.fields == len(cells):
        return True
    if header.is_padded:  # as prose is
        unknown = (cell for at, cell in enumerate(cells) if at not in header.columns.values())
        if id_at is None or header.fields < 2 or any(" " in cell.strip() for cell in unknown):
            return False
    elif header.fields < 2 and (not is_first or any(" " in cell for cell in cells)):
        return False
    needed = max(header.columns.get("text", 0), id_at or 0, min(header.fields - 1, 1))
    sound = [row for row in rows if len(row) > needed]
    if id_at is not None and (header.is_padded or not is_first):
        sound = [row for row in sound if _LIKE_AN_ID.fullmatch(row[id_at].strip())]
    return 2 * len(sound) >= len(rows) > 0
