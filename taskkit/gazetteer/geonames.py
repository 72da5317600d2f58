"""Reads GeoNames' files: dumps such as `AU.zip` and `allCountries.zip`, and `alternateNamesV2`."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from taskkit.errors import TaskkitError
from taskkit.gazetteer.divisions import region_name
from taskkit.gazetteer.points import point_of
from taskkit.place import FEATURE_CLASSES, Kind, Name, Place
from taskkit.storage.decoding import read_lines
from taskkit.text.frequency import ENGLISH, frequencies_of

_ROW = re.compile(r"\d+\t[^\t]+\t")
_ALTERNATE_ROW = re.compile(r"\d+\t(\d+)\t([^\t]*)\t([^\t]*)")
_ALTERNATE_COLUMNS = 10
_POPULATION = re.compile(r"(-?\d{1,18})?")
_COLUMNS_USED = 15  # of 19; a spreadsheet may drop empty ones at the end
_CITY_FROM = 100_000
_CODE = re.compile(r"(?:[A-Z0-9]\.?){1,5}")
_COMMON = 4.0  # Zipf
#: Besides languages, the column holds kinds of code and link, such as `iata`, `post` and `wkdt`.
_LANGUAGE = re.compile(r"(?P<code>[a-z]{2,3})(?:-\w+)*|abbr|piny|")


def kind_of_settlement(population: int) -> Kind:
    """A city from 100,000 people, and else a town."""
    return Kind.CITY if population >= _CITY_FROM else Kind.TOWN


def is_dump(path: Path) -> bool:
    """Whether the file starts, perhaps after a title or header, with a GeoNames row."""
    return any(map(_ROW.match, _opening(path)))


def has_alternate_names(path: Path) -> bool:
    """Whether the file starts, likewise, with a row of `alternateNamesV2` or `alternateNames`."""
    rows = filter(_ALTERNATE_ROW.match, _opening(path))
    return any(3 <= row.rstrip().count("\t") < _ALTERNATE_COLUMNS for row in rows)


def read_dump(path: Path) -> Iterator[Place]:
    """Every row's place, with its main, ASCII and alternate names. Quotes mean nothing here."""
    for number, line in _rows(path):
        fields = line.split("\t")
        if not _is_sound(fields):
            raise TaskkitError(
                f"{path}:{number}: not a GeoNames row, which has 19 tab-separated columns "
                "with the class in the 7th and the population in the 15th. Download the dump again."
            )
        id, text, plain, others, lat, lon, letter, code, country, _, region = fields[:11]
        letter, population = letter.upper(), max(0, int(fields[14] or 0))
        kind = _kind(letter, code, population)
        letter = letter if len(letter) == 1 and letter in FEATURE_CLASSES else "X"
        names = Name(text), *_alternates(dict.fromkeys([plain, *others.split(",")]), text, kind)
        north, east = point_of(lat, lon, path, number)
        called = region_name(country, region) or (text if code == "ADM1" else "")
        yield Place(id, names, north, east, letter, kind, population, country, region, called)


class AlternateNames:
    """The names in files of alternate names, to be given to the places whose ids they bear."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._rows: dict[str, str] = {}  # one string for each place: the whole file has millions
        for path in paths:
            for number, line in _rows(path):
                if not (row := _ALTERNATE_ROW.match(line)):
                    raise TaskkitError(
                        f"{path}:{number}: not a row of alternate names, which starts with two "
                        "ids, a language and a name, parted by tabs. Download the file again."
                    )
                if language := _LANGUAGE.fullmatch(row[2]):
                    earlier = self._rows.get(row[1], "")
                    self._rows[row[1]] = f"{earlier}{row[3]}\t{language['code'] or ''}\n"

    def added_to(self, place: Place) -> Place:
        """`place`, with each name once for each of its languages. A common word is doubtful."""
        if not (rows := self._rows.get(place.id)):
            return place
        pairs = dict.fromkeys(row.partition("\t")[::2] for row in rows.split("\n")[:-1])
        texts, zipf = {text for text, _ in pairs}, frequencies_of(ENGLISH).zipf
        usable = {
            name.text: replace(name, doubtful=name.doubtful or zipf(name.text.lower()) >= _COMMON)
            for name in _alternates(texts, place.name, place.kind)
        } | {name.text: replace(name, alternate=True) for name in place.names}
        kept = (name for name in place.names[1:] if name.language or name.text not in texts)
        new = (replace(usable[text], language=code) for text, code in pairs if text in usable)
        return replace(place, names=tuple(dict.fromkeys([place.names[0], *kept, *new])))


def _opening(path: Path) -> Iterator[str]:
    return islice(filter(str.strip, read_lines(path)), 5)


def _rows(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not empty, with their numbers, from the first that starts with an id."""
    begun = False
    for number, line in enumerate(read_lines(path), 1):
        begun = begun or bool(_ROW.match(line))
        if begun and line.strip():
            yield number, line


def _alternates(texts: Collection[str], main: str, kind: Kind) -> Iterator[Name]:
    """A place's other names, less the codes that people do not use as names."""
    for text in texts:
        if not text or text == main:
            continue
        if not _CODE.fullmatch(text):
            yield Name(text, alternate=True)
        elif kind == Kind.REGION or (kind >= Kind.CITY and _is_initials(text, main, texts)):
            is_common = (
                kind == Kind.REGION and frequencies_of(ENGLISH).zipf(text.lower()) >= _COMMON
            )
            yield Name(text, True, doubtful=(len(text) < 3 or is_common) and kind != Kind.COUNTRY)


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
