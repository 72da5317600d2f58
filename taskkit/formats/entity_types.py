"""Which entity types are locations, and the refusal of a file whose types leave that unclear."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from taskkit.doc import UNTYPED, Doc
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


#: Types that sound like places, but are not in every corpus. The user must say.
_DOUBTFUL_TYPES = re.compile(
    "point|poi|area|road|street|highway|river|water|lake|mountain|town|village|suburb|region|"
    "province|neighbourhood|address|building|landmark|venue"
)


def checked_types(docs: Iterable[Doc], name: str, location_types: Collection[str]) -> Iterator[Doc]:
    """`docs`, and then an error if their places may be among types that were not understood.

    That is so if no entity is a location, or if a type sounds like a place and the user has not
    chosen the `location_types`.
    """
    others, has_location = set(), False
    for doc in docs:
        for span in doc.spans:
            if span.is_location:
                has_location = True
            else:
                others.add(span.type)
        yield doc
    unknown = sorted(kind for kind in others if type_key(kind) not in OTHER_TYPES)
    is_chosen = not {*location_types} >= {*LOCATION_TYPES}
    is_doubtful = not is_chosen and any(_DOUBTFUL_TYPES.fullmatch(type_key(k)) for k in unknown)
    listed = ", ".join(unknown[:20])
    if is_doubtful or (unknown and not has_location):
        raise TaskkitError(
            f"{name} has entities of the types {listed}, which do not count as locations. Name all "
            "the types that are places with --location-type, or as `location_types` in task.toml."
        )
    if unknown:
        log.info("%s: these types do not count as locations: %s", name, listed)


def spellings_of_types(docs: Iterable[Doc]) -> dict[str, str]:
    """For the `type_key` of each type of location in `docs`, its commonest spelling."""
    counts = Counter(span.type for doc in docs for span in doc.locations)
    return {type_key(kind): kind for kind, _ in reversed(counts.most_common())}


def with_one_spelling(docs: Sequence[Doc]) -> tuple[list[Doc], tuple[str, ...]]:
    """`docs` with `Road` and `ROAD` as one type, and the labels of a model that learns from them.

    With a single type there is nothing to learn, and the one label is `LOC`.
    """
    spellings = spellings_of_types(docs)
    if len(spellings) < 2:
        return list(docs), (UNTYPED,)

    def respelt(doc: Doc) -> Doc:
        spans = (replace(s, type=spellings.get(type_key(s.type), s.type)) for s in doc.spans)
        return replace(doc, spans=tuple(spans))

    return list(map(respelt, docs)), tuple(sorted(spellings.values()))
