"""A tweet's community: its author's home city or region."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np
import pycountry

from taskkit.doc import Doc
from taskkit.features.lexicon import Lexicon
from taskkit.gazetteer.matcher import best_cover, candidates
from taskkit.members.cllda.settings import CommunitySource
from taskkit.place import Kind, Place
from taskkit.text.batch import Batch, Column

UNKNOWN = ""


def communities_of(docs: Sequence[Doc], source: CommunitySource, lexicon: Lexicon) -> Column:
    """Each document's community. Where its column is empty, its profile serves."""
    profiles = Column.of("" if source == "none" else doc.author_location for doc in docs)
    homes = Column(resolve_profiles(profiles.values, lexicon), profiles.codes)
    if source == "column":
        return Column.of(doc.group or home for doc, home in zip(docs, homes.tolist(), strict=True))
    return homes


def resolve_profiles(profiles: Sequence[str], lexicon: Lexicon) -> list[str]:
    """The place in each free-text profile location: `chicago, il ☀` gives `US/IL/Chicago`."""
    gazetteer = lexicon.gazetteer
    batch = Batch.of([Doc("", profile) for profile in profiles], lexicon.frequencies)
    names = best_cover(candidates(batch, gazetteer.keys(ignore_case=True)))
    records = names.records(gazetteer)
    is_code = batch.words.array(lambda word: word.isupper() and len(word) == 2)[names.starts]
    owners = batch.owners[names.starts]
    after_comma = batch.words.array(",".__eq__)[names.starts - 1]
    is_code &= after_comma | (names.ends == batch.bounds[owners + 1])  # not `LIVING IN TEXAS`
    is_all = names.ends - names.starts == np.diff(batch.bounds)[owners]
    meant = ~records["doubtful"] | (is_code & (records["kind"] == Kind.REGION))
    meant |= is_all & (records["kind"] >= Kind.REGION)
    rows = zip(owners, names.keys.tolist(), meant, strict=True)
    homes = [UNKNOWN] * len(profiles)
    for owner, found in groupby((row for row in rows if row[-1]), itemgetter(0)):
        homes[owner] = _home(
            [(next(gazetteer.places.under(gazetteer.folded[key])), key) for _, key, _ in found]
        )
    return homes


def _home(named: Sequence[tuple[Place, str]]) -> str:
    """The first place smaller than a country, unless a later one shows it to be a namesake.

    Each place comes with the profile's words for it.
    """
    named = [(place, key) for place, key in named if place.country]
    local = [i for i, (place, _) in enumerate(named) if Kind.OTHER < place.kind < Kind.LISTED]
    if not local:
        return UNKNOWN
    home = named[local[0]][0]
    for place, key in named[local[0] + 1 :]:
        if place.kind == Kind.COUNTRY and place.country != home.country:
            return UNKNOWN
        # Only in the US do cities and regions share codes. Elsewhere, `Perth, WA` is no conflict.
        is_state = place.kind == Kind.REGION and place.country == "US"
        if is_state and place.region_code != home.region_code:
            own = pycountry.subdivisions.get(code=f"{home.country}-{key}")
            return _label(home if own and home.country != "US" else place)
    return _label(home)


def _label(place: Place) -> str:
    return f"{place.country}/{place.region_code}/{place.name}"
