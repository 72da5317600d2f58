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
_HEAD_LINES = 10
_LONGEST_LINE = 2000
# After a comma a number needs its decimals, or `Highways 1, 2, 3` would have a point.
_WITH_POINT = [
    re.compile(rf'(.+?)"?{gap} *"?([-+]?{number})"? *{gap} *"?([-+]?{number})')
    for gap, number in (("\t", r"\d+(?:[.,]\d+)?"), (";", r"\d+[.,]\d+"), (",", r"\d+(?:\.\d+)?"))
]
_ROW_OF_A_TABLE = re.compile(r'\t|[,;] *"?-?\d+\.\d|;-?\d+,\d|(?:[,;][^,;]*){5}')


class Header(NamedTuple):
    """A table's header: its line, its separator, and where the name and the two degrees are."""

    line: int
    separator: str
    positions: list[int]


def header_of(path: Path) -> Header | None:
    """The header, if the file has columns of names and degrees, and is not GeoNames' own."""
    for number, line in enumerate(islice(read_rows(path), _HEAD_LINES), 1):
        for separator in "\t;,":
            keys = list(map(word_key, line[:_LONGEST_LINE].split(separator)))
            found = [next((keys.index(n) for n in names if n in keys), -1) for names in _COLUMNS]
            if min(found) >= 0 and "alternatenames" not in keys:
                return Header(number, separator, found)
    return None


def read_table(path: Path, header: Header) -> Iterator[Place]:
    """The places under `header`. Any other column is ignored."""
    lines = islice(read_rows(path), header.line - 1, None)
    rows = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    try:
        width = len(next(rows))
        for row in rows:
            number, cells = header.line - 1 + rows.line_num, [c.strip() for c in row] + [""] * width
            name, lat, lon = (cells[position] for position in header.positions)
            if any(cells[width:]) or (not name and (lat or lon)):
                raise TaskkitError(
                    f"{path}:{number}: the row does not fit the header. Give it a name, and put "
                    f"quotes around a cell that holds {header.separator!r}."
                )
            if name:
                yield _place(name, point_of(lat, lon, path, number))
    except csv.Error:
        number = header.line - 1 + rows.line_num
        raise TaskkitError(f"{path}:{number}: a quote is not closed. Close it.") from None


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
        yield _place(name.strip(), point_of(lat, lon, path, number))


def _with_point(entry: str) -> re.Match[str] | None:
    matches = (pattern.fullmatch(entry) for pattern in _WITH_POINT if len(entry) < _LONGEST_LINE)
    return next(filter(None, matches), None)


def _place(name: str, point: Point) -> Place:
    where = "" if point[0] is None else "@{},{}".format(*point)
    return Place(f"list:{name}{where}", (Name(name),), *point)
