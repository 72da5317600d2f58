"""The ALTA paper's gazetteer matching (section 5.4), as tags to add to a system's.

It has two matchers: one takes whole names as they are cased, and a `loose` one also takes them in
any case, and inside a word.
"""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from marisa_trie import Trie

from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.features.table import Table
from taskkit.gazetteer.keys import Keys
from taskkit.gazetteer.loose import is_known, names_inside
from taskkit.gazetteer.matcher import Matches, best_cover, candidates, match
from taskkit.gazetteer.names import cased_key
from taskkit.text.bio import BEGIN, INSIDE, OUTSIDE


def profile_names(docs: Iterable[Doc]) -> tuple[str, ...]:
    """The comma-separated parts of the authors' profile locations."""
    parts = {cased_key(part) for doc in docs for part in doc.author_location.split(",")}
    return tuple(sorted(part for part in parts if len(part) > 1))


def profile_keys(names: Iterable[str], loose: bool) -> Keys:
    """`profile_names`, ready to be matched."""
    return Keys.of([name.lower() if loose else name for name in names], loose)


def profile_tags(table: Table, keys: Keys) -> Array:
    """The paper's U."""
    found = best_cover(candidates(table.batch, keys))
    return _tags(table, found, keys.trie if keys.ignores_case else None)


def gazetteer_tags(table: Table, loose: bool) -> Array:
    """The paper's G."""
    gazetteer = table.lexicon.gazetteer
    found = match(table.batch, gazetteer, ignore_case=loose)
    return _tags(table, found, gazetteer.folded if loose else None, partial(is_known, gazetteer))


def extended(table: Table, tags: Array, loose: bool) -> Array:
    """The paper's DT: a directional word before each location, and a generic term beside it."""
    batch, lexicon = table.batch, table.lexicon
    terms = frozenset(lexicon.gazetteer.common_terms)
    generic = batch.words.array(lambda word: (loose or word.istitle()) and word.lower() in terms)
    directional = batch.words.array(lambda word: word.lower() in lexicon.cues["directions"])
    free, joins = tags == OUTSIDE, ~batch.glued & ~batch.opens_doc
    before = free & (generic | directional) & np.roll(~free & joins, -1)
    after = free & generic & joins & np.roll(~free, 1)
    return np.select([after | np.roll(before, 1), before], [INSIDE, BEGIN], tags).astype(np.int8)


def _tags(
    table: Table, whole: Matches, inner: Trie | None, accepts: Callable[[str], bool] = bool
) -> Array:
    """The `whole` matches, and each other word that holds one of the `inner` names."""
    tags, words = whole.segments.tags(len(table.batch)), table.batch.words
    if inner is not None:
        holders = names_inside(words.values, inner, accepts, table.lexicon.frequencies)
        tags[np.isin(words.codes, list(holders)) & (tags == OUTSIDE)] = BEGIN
    return tags
