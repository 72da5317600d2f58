"""A tweet's community: its author's home city or region."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np
import pycountry

from taskkit.doc import Doc
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.matcher import best_cover, candidates
from taskkit.gazetteer.names import Kind
from taskkit.members.cllda.settings import CommunitySource
from taskkit.text.batch import Batch, Column

UNKNOWN = ""

_Place = tuple[Kind, str, str]  # its kind, its `Name.place`, and the profile's words for it


def communities_of(docs: Sequence[Doc], source: CommunitySource, gazetteer: Gazetteer) -> Column:
    """Each document's community. Where its column is empty, its profile serves."""
    profiles = Column.of("" if source == "none" else doc.author_location for doc in docs)
    homes = Column(resolve_profiles(profiles.values, gazetteer), profiles.codes)
    if source == "column":
        return Column.of(doc.group or home for doc, home in zip(docs, homes.tolist(), strict=True))
    return homes


def resolve_profiles(profiles: Sequence[str], gazetteer: Gazetteer) -> list[str]:
    """The place in each free-text profile location: `chicago, il ☀` gives `US/IL/Chicago`."""
    batch = Batch.of([Doc("", profile) for profile in profiles])
    names = best_cover(candidates(batch, gazetteer.folded, ignore_case=True))
    records = names.records(gazetteer)
    is_code = batch.words.array(lambda word: word.isupper() and len(word) == 2)[names.starts]
    owners = batch.owners[names.starts]
    after_comma = batch.words.array(",".__eq__)[names.starts - 1]
    is_code &= after_comma | (names.ends == batch.bounds[owners + 1])  # not `LIVING IN TEXAS`
    is_all = names.ends - names.starts == np.diff(batch.bounds)[owners]
    meant = ~records["doubtful"] | (is_code & (records["kind"] == Kind.REGION))
    meant |= is_all & (records["kind"] >= Kind.REGION)
    rows = zip(owners, records, names.keys.tolist(), meant, strict=True)
    homes = [UNKNOWN] * len(profiles)
    for owner, found in groupby((row for row in rows if row[-1]), itemgetter(0)):
        homes[owner] = _home(
            [(r["kind"], gazetteer.places.restore_key(r["place"]), key) for _, r, key, _ in found]
        )
    return homes


def _home(places: Sequence[_Place]) -> str:
    """The first place smaller than a country, unless a later one shows it to be a namesake."""
    places = [(kind, place, key) for kind, place, key in places if place.count("/") == 2]
    local = [i for i, (kind, *_) in enumerate(places) if Kind.OTHER < kind < Kind.LISTED]
    if not local:
        return UNKNOWN
    home = places[local[0]][1]
    country, region, _ = home.split("/", 2)
    for kind, place, key in places[local[0] + 1 :]:
        if kind == Kind.COUNTRY and not place.startswith(country):
            return UNKNOWN
        # Only in the US do cities and regions share codes. Elsewhere, `Perth, WA` is no conflict.
        if kind == Kind.REGION and place.startswith("US/") and place[3:5] != region:
            is_own = country != "US" and pycountry.subdivisions.get(code=f"{country}-{key}")
            return home if is_own else place
    return home
