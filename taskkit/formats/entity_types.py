"""Which entity types are locations, and the refusal of a file in which none is."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.formats.wordlists import word_key
from taskkit.progress import log

LOCATION_TYPES = (
    *("LOC", "location", "GPE", "FAC", "facility", "geo-loc", "geo", "place", "toponym"),
    *("location-city", "location-street", "location-stop", "location-route"),  # MobIE's
    # IDRISI's, as its BILOU files and its JSON files spell them
    *("CONT", "CTRY", "STAT", "PROV", "CNTY", "CITY", "DIST", "NBHD", "ISL", "NPOI", "HPOI"),
    *("ST", "OTHR", "Continent", "Country", "State", "County", "City/town", "District"),
    *("Neighborhood", "Island", "Road/street", "Other_locations"),
    *("Natural_Point-of-Interest", "Human-made_Point-of-Interest"),
)

type_key = lru_cache(maxsize=1024)(word_key)

#: Types that are surely not places: those of CoNLL-2003, OntoNotes, W-NUT, GMB and MobIE.
OTHER_TYPES = frozenset(
    map(
        type_key,
        (
            *("PER", "person", "ORG", "organization", "organisation", "MISC", "NORP", "product"),
            *("event", "work_of_art", "law", "language", "date", "time", "percent", "money"),
            *("quantity", "ordinal", "cardinal", "corporation", "company", "group"),
            *("creative-work", "tim", "art", "eve", "nat", "organization-company"),
            *("org-position", "trigger", "event-cause", "disaster-type", "number", "duration"),
            *("distance", "set"),
        ),
    )
)


def checked_types(docs: Iterable[Doc], name: str) -> Iterator[Doc]:
    """`docs`, and then an error if they have entities of unknown types and no location at all."""
    others, has_location = set(), False
    for doc in docs:
        for span in doc.spans:
            if span.is_location:
                has_location = True
            else:
                others.add(span.type)
        yield doc
    unknown = ", ".join(sorted(kind for kind in others if type_key(kind) not in OTHER_TYPES)[:20])
    if unknown and not has_location:
        raise TaskkitError(
            f"{name} has no location in it, but has entities of the types {unknown}. Name those "
            "that are places with --location-type, or as `location_types` in task.toml."
        )
    if unknown:
        log.info("%s: these types do not count as locations: %s", name, unknown)
