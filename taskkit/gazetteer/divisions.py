"""What the packages lack about countries and their divisions: ids, points and regions' names.

`recipes/divisions.py` derives the table from GeoNames and Natural Earth.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from taskkit.gazetteer.names import folded_key
from taskkit.gazetteer.points import Point, point_of
from taskkit.storage.decoding import read_lines

TABLE = Path(__file__).with_name("divisions.tsv.gz")


class Division(NamedTuple):
    """A row of the table. What is not known is empty or None."""

    id: str = ""
    region_code: str = ""
    name: str = ""
    point: Point = (None, None)


UNKNOWN = Division()


@cache
def divisions() -> dict[str, Division]:
    """By code: a country's `AU`, GeoNames' `AU.08`, an `iso_key`, or a US county's `48201`."""
    rows = ([*line.split("\t"), "", ""] for line in read_lines(TABLE))
    return {
        code: Division(id, region, name, point_of(lat, lon, TABLE, number))
        for number, (code, id, region, name, lat, lon, *_) in enumerate(rows, 1)
    }


def iso_key(code: str, name: str) -> str:
    """`AU-WA western australia`: the name too, since ISO gives old codes to new divisions."""
    return f"{code} {folded_key(name)}"


@cache
def region_name(country: str, code: str) -> str:
    """The name of a first division: `AU` and `08` give `Western Australia`."""
    return divisions().get(f"{country}.{code}", UNKNOWN).name
