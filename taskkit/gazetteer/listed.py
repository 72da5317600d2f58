"""Reads a user's own places: a name on each line, perhaps with its latitude and longitude."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from taskkit.errors import TaskkitError
from taskkit.formats import word_key
from taskkit.gazetteer.points import Point, point_of
from taskkit.place import Name, Place
from taskkit.storage.lists import numbered_entries, read_rows

_COLUMNS = (
    ("name", "names", "placename", "place", "location", "toponym"),
    ("lat", "latitude"),
    ("lon", "lng", "long", "longitude"),
)
_LONGEST_ENTRY = 500  # the patterns slow more than linearly
_HEAD_LINES = 10
_LONGEST_LINE = 100_000  # characters, which is within the limit of `csv`
_NUMBER = r'"?([-+−]?\d+(?:[{}]\d+)?(?:[eE][-+]?\d+)?)"?'
# A name holds the separator only in quotes: `Perth,AU,-31.9,115.8` has a column too many.
_WITH_POINT = [
    re.compile(f" *{gap} *".join([f'(.+"|[^{gap}]+)', *[_NUMBER.format(marks)] * 2]))
    for gap, marks in (("\t", ".,"), (";", ".,"), (",", "."))
]
# A tab, a cell that is a fraction or is negative, two bare numbers, or many cells.
_ROW_OF_A_TABLE = re.compile(
    r'\t|[,;] *"?(?:[-−]\d|\d+\.\d)|;\d+,\d|[,;]\d+[,;]\d+$|(?:[,;][^,;]*){5}'
)


class Header(NamedTuple):
    """A header's line, separator and number of cells, and which are the name and the degrees."""

    line: int
    separator: str
    width: int
    positions: list[int]


def header_of(path: Path) -> Header | None:
    """The header, if the file has columns of names and degrees, and is not GeoNames' own."""
    for number, line in enumerate(islice(read_rows(path), _HEAD_LINES), 1):
        for separator in "\t;,":
            keys = list(map(word_key, _cells(line, separator)))
            found = [next((keys.index(n) for n in names if n in keys), -1) for names in _COLUMNS]
            if min(found) >= 0 and "alternatenames" not in keys:
                return Header(number, separator, len(keys), found)
    return None


def read_table(path: Path, header: Header) -> Iterator[Place]:
    """The places under `header`. Any other column is ignored."""
    for number, line in islice(enumerate(read_rows(path), 1), header.line, None):
        cells = _cells(line, header.separator) + [""] * header.width
        name, lat, lon = (cells[position] for position in header.positions)
        is_too_long = len(line) > _LONGEST_LINE
        if line.count('"') % 2 or is_too_long or any(cells[header.width :]) or (lat and not name):
            raise TaskkitError(
                f"{path}:{number}: the row does not fit the header. Give it a name, one line of up "
                f"to {_LONGEST_LINE:,} characters, and quotes around a cell "
                f"that holds {header.separator!r}."
            )
        if name:
            yield _place(name, point_of(lat, lon, path, number))


def _cells(line: str, separator: str) -> list[str]:
    rows = csv.reader([line[:_LONGEST_LINE]], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in next(rows)]


def read_names(path: Path) -> Iterator[Place]:
    """The places of a list that has no header."""
    for number, entry in numbered_entries(path):
        found = _with_point(entry) if _ROW_OF_A_TABLE.search(entry) else None
        name, lat, lon = found.groups() if found else (entry, "", "")
        if _ROW_OF_A_TABLE.search(name):
            raise TaskkitError(
                f"{path}:{number} looks like a table: {entry[:60]!r}. A GeoNames dump is "
                "tab-separated and unquoted. Any other table needs the header name,lat,lon."
            )
        yield _place(name.strip(' "'), point_of(lat, lon, path, number))


def _with_point(entry: str) -> re.Match[str] | None:
    matches = (pattern.fullmatch(entry) for pattern in _WITH_POINT if len(entry) < _LONGEST_ENTRY)
    return next(filter(None, matches), None)


def _place(name: str, point: Point) -> Place:
    where = "" if point[0] is None else "@{},{}".format(*point)
    return Place(f"list:{name}{where}", (Name(name),), *point)
