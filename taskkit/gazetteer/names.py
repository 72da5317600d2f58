"""A place name, and the keys under which it is found."""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

#: GeoNames' nine feature classes, then `X` for a name from a plain list.
FEATURE_CLASSES = "APHLRSTUVX"

_SEPARATORS = re.compile(r"&amp;|[-–&/]")
_MARKS = re.compile(r"[^\w\s]|_")


class Kind(IntEnum):
    """What a name stands for. Where places share a name, the later kind wins."""

    OTHER = 0
    TOWN = 1
    COUNTY = 2
    REGION = 3
    CITY = 4
    LISTED = 5
    COUNTRY = 6


class Name(NamedTuple):
    """One name of one place.

    Attributes:
        place: For a town, region or country: `country code/region code/main name`.
        alternate: Whether the place has another, main name.
        doubtful: Whether text is likelier to mean something else by it, as with `Best`.
    """

    text: str
    feature_class: str = "X"
    kind: Kind = Kind.LISTED
    population: int = 0
    place: str = ""
    alternate: bool = False
    doubtful: bool = False


def cased_key(text: str) -> str:
    """`text` without accents or punctuation: `St. Jérôme-Est` gives `St Jerome Est`."""
    if text.isascii() and text.isalnum():
        return text
    plain = _MARKS.sub("", _SEPARATORS.sub(" ", unicodedata.normalize("NFKD", text)))
    return " ".join(plain.split())


def folded_key(text: str) -> str:
    """`cased_key` without case."""
    return cased_key(text).lower()
