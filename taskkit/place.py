"""A place on the earth, and its names."""

from enum import IntEnum

from msgspec import Struct

#: GeoNames' nine feature classes, then `X` for a place from a plain list.
FEATURE_CLASSES = "APHLRSTUVX"


class Kind(IntEnum):
    """What sort of place it is. Where places share a name, the later kind comes first."""

    OTHER = 0
    TOWN = 1
    COUNTY = 2
    REGION = 3
    CITY = 4
    LISTED = 5
    COUNTRY = 6


# Both are saved as arrays of their fields, so a new field goes last and has a default.
class Name(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    """One name of a place.

    Attributes:
        alternate: Whether the place has another, main name.
        doubtful: Whether text is likelier to mean something else by it, as with `Best`.
        language: Its ISO 639 code, where the source says.
    """

    text: str
    alternate: bool = False
    doubtful: bool = False
    language: str = ""


class Place(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    """A place. What its source does not say is None, 0 or empty.

    Attributes:
        id: Its GeoNames id, such as `2063523`. Any other has a prefix: `iso:GB-ENG`, `list:Zion`.
        names: Its main name, and then the others.
        lat, lon: Degrees north and east.
        feature_class: A letter of `FEATURE_CLASSES`.
        country: The ISO code, such as `AU`.
        region_code, region: The first division of its country: `08` and `Western Australia`.
    """

    id: str
    names: tuple[Name, ...]
    lat: float | None = None
    lon: float | None = None
    feature_class: str = "X"
    kind: Kind = Kind.LISTED
    population: int = 0
    country: str = ""
    region_code: str = ""
    region: str = ""

    @property
    def name(self) -> str:
        """Its main name."""
        return self.names[0].text

    def __repr__(self) -> str:
        known = map(repr, filter(None, (self.id, self.name, self.region, self.country)))
        return f"Place({', '.join(known)}, lat={self.lat}, lon={self.lon})"
