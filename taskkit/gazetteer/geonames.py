"""Reads GeoNames dumps, such as `AU.zip`, `cities500.zip` and `allCountries.zip`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from taskkit.errors import TaskkitError
from taskkit.gazetteer.names import FEATURE_CLASSES, Kind, Name
from taskkit.storage.decoding import read_lines
from taskkit.text.frequency import zipf

_ROW = re.compile(r"\d+\t[^\t]+\t")
_POPULATION = re.compile(r"(-?\d{1,18})?")
_COLUMNS_USED = 15  # of 19; a spreadsheet may drop empty ones at the end
_CITY_FROM = 100_000
_CODE = re.compile(r"(?:[A-Z0-9]\.?){1,5}")
_COMMON = 4.0  # Zipf


def kind_of_settlement(population: int) -> Kind:
    return Kind.CITY if population >= _CITY_FROM else Kind.TOWN


def is_dump(path: Path) -> bool:
    """Whether the file starts, perhaps after a title or header, with a GeoNames row."""
    filled = (line for line in read_lines(path) if line.strip())
    return any(_ROW.match(line) for line, _ in zip(filled, range(5), strict=False))


def read_dump(path: Path) -> Iterator[Name]:
    """The main, ASCII and alternate names of every row, less codes. Quotes mean nothing here."""
    begun = False
    for number, line in enumerate(read_lines(path), 1):
        begun = begun or bool(_ROW.match(line))
        if not begun or not line.strip():
            continue
        fields = line.split("\t")
        if not _is_sound(fields):
            raise TaskkitError(
                f"{path}:{number}: not a GeoNames row, which has 19 tab-separated columns "
                "with the class in the 7th and the population in the 15th. Download the dump again."
            )
        text, letter, code = fields[1], fields[6].upper(), fields[7]
        population = max(0, int(fields[14] or 0))
        kind = _kind(letter, code, population)
        place = f"{fields[8]}/" + ("/" if kind == Kind.OTHER else f"{fields[10]}/{text}")
        letter = letter if len(letter) == 1 and letter in FEATURE_CLASSES else "X"
        yield Name(text, letter, kind, population, place)
        others = dict.fromkeys([fields[2], *fields[3].split(",")])
        for other in filter(None, (other for other in others if other != text)):
            if not _CODE.fullmatch(other):
                yield Name(other, letter, kind, population, place, alternate=True)
            elif kind == Kind.REGION or (kind >= Kind.CITY and _is_initials(other, text, others)):
                is_word = len(other) < 3 or (kind == Kind.REGION and zipf(other.lower()) >= _COMMON)
                yield Name(
                    other, letter, kind, population, place, True, is_word and kind != Kind.COUNTRY
                )


def _is_initials(code: str, name: str, others: Iterable[str]) -> bool:
    """Whether the capitals stand for the place's name, as `UK` and `NYC` do and `CNN` does not.

    Most are the codes of airports and stations, or the initials of a name in another language.
    """

    def initials(name: str) -> str:
        return "".join(word[0] for word in name.split() if word[0].isupper())

    letters = code.replace(".", "")
    opens_alike = len(letters) > 1 and letters[:2] == initials(name)[:2]
    return opens_alike and letters in map(initials, [name, *others])


def _is_sound(fields: list[str]) -> bool:
    """An added or dropped column moves the feature class and the population."""
    if len(fields) < _COLUMNS_USED:
        return False
    return (fields[6] or "X").isalpha() and bool(_POPULATION.fullmatch(fields[14]))


def _kind(letter: str, code: str, population: int) -> Kind:
    if letter == "P":
        return kind_of_settlement(population)
    if code.startswith("PCL") or code == "CONT":
        return Kind.COUNTRY
    return {"ADM1": Kind.REGION, "ADM2": Kind.COUNTY}.get(code, Kind.OTHER)
