"""The ALTA paper's dynamic-programming matcher: the names that cover the most words."""

from collections.abc import Sequence
from itertools import repeat
from operator import eq
from typing import NamedTuple

import numpy as np
from marisa_trie import Trie
from numba import njit

from taskkit.arrays import Array, distinct
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.names import cased_key, folded_key
from taskkit.text.batch import Batch, Column
from taskkit.text.bio import Segments

#: Marks that may stand inside a name, and whether they part words as a blank does.
_CONNECTORS = dict.fromkeys('."“”', False) | dict.fromkeys([*"-–&/_", "&amp;"], True)


class Matches(NamedTuple):
    """Names found in a batch: their tokens, their number of words, and their keys."""

    starts: Array
    ends: Array
    sizes: Array
    keys: Column

    @property
    def segments(self) -> Segments:
        """The tokens of each name."""
        return Segments(self.starts, self.ends)

    def take(self, rows: Array) -> "Matches":
        """The names that `rows` picks, by position or by mask."""
        keys = Column(self.keys.values, self.keys.codes[rows])
        return Matches(self.starts[rows], self.ends[rows], self.sizes[rows], keys)

    def records(self, gazetteer: Gazetteer) -> Array:
        """What the gazetteer holds about each name."""
        rows = self.keys.array(lambda key: gazetteer.folded[key.lower()], np.int64)
        return np.asarray(gazetteer.records[rows])


def match(batch: Batch, gazetteer: Gazetteer, *, ignore_case: bool = False) -> Matches:
    """The names in `batch` that are not doubtful, chosen so as to cover the most words."""
    trie = gazetteer.folded if ignore_case else gazetteer.cased
    found = candidates(batch, trie, ignore_case=ignore_case)
    return best_cover(found.take(~found.records(gazetteer)["doubtful"]))


def candidates(batch: Batch, trie: Trie, *, ignore_case: bool) -> Matches:
    """Every stretch of tokens whose key is in `trie`, overlapping ones included.

    All stretches grow by a word at a time, together, until none begins a key. So the trie is asked
    about each distinct n-gram once.
    """
    words = batch.types.map(folded_key if ignore_case else cased_key).merged()
    is_word = words.array(bool)
    following, parted = _following_words(batch, is_word)
    starts = lasts = np.flatnonzero(is_word)
    grams = Column(words.values, words.codes[starts])
    found, keys, size = [np.empty((4, 0), np.int64)], list[str](), 1
    while len(starts):
        firsts = _first_keys(trie, grams.values)
        is_key = np.fromiter(map(eq, firsts, grams.values), bool)
        is_open = np.fromiter(map(bool, firsts), bool)
        hits = np.flatnonzero(is_key[grams.codes])
        key_codes = (np.cumsum(is_key) - 1 + len(keys))[grams.codes[hits]]
        found.append(np.stack([starts[hits], lasts[hits] + 1, np.full(len(hits), size), key_codes]))
        keys += [grams.values[code] for code in np.flatnonzero(is_key).tolist()]

        live = np.flatnonzero(is_open[grams.codes] & (following[lasts] >= 0))
        stems = _joined(grams.values, grams.codes[live], ("", " "), parted[lasts[live]])
        grows = np.fromiter(map(bool, _first_keys(trie, stems.values)), bool)[stems.codes]
        starts, lasts, size = starts[live[grows]], following[lasts[live[grows]]], size + 1
        grams = _joined(stems.values, stems.codes[grows], words.values, words.codes[lasts])
    starts, ends, sizes, codes = np.concatenate(found, axis=1)
    return Matches(starts, ends, sizes, Column(keys, codes))


def _first_keys(trie: Trie, prefixes: Sequence[str]) -> list[str | None]:
    """The first key that starts with each prefix: the prefix itself, if it is a key."""
    return list(map(next, map(trie.iterkeys, prefixes), repeat(None)))


def _following_words(batch: Batch, is_word: Array) -> tuple[Array, Array]:
    """For each token, the word that could continue a name (or -1), and whether a blank is due."""
    positions = np.arange(len(batch))
    connects = batch.types.array(_CONNECTORS.__contains__) & ~batch.opens_doc
    parts = batch.types.array(_CONNECTORS.get) | ~batch.glued
    following = positions + 1 + np.roll(connects, -1)
    continues = np.append(is_word & ~batch.opens_doc, [False, False])[following]
    parted = np.roll(parts, -1) | parts.take(following, mode="clip")
    return np.where(continues, following, -1), parted


def _joined(lefts: Sequence[str], left: Array, rights: Sequence[str], right: Array) -> Column:
    """`lefts[left[i]] + rights[right[i]]` for each `i`."""
    pairs, codes = distinct(left * len(rights) + right)
    firsts, seconds = (half.tolist() for half in np.divmod(pairs, len(rights) or 1))
    return Column([lefts[a] + rights[b] for a, b in zip(firsts, seconds, strict=True)], codes)


def best_cover(found: Matches) -> Matches:
    """Those of `found` that cover the most words without overlap, in the fewest names."""
    found = found.take(np.argsort(found.starts, kind="stable"))
    return found.take(_choose(found.starts.searchsorted(found.ends), found.sizes))


@njit(cache=True)
def _choose(after: Array, sizes: Array) -> Array:
    """best(i) = max(best(i + 1), sizes[i] + best(after[i])), where `after[i]` is first past i."""
    best = np.zeros(len(sizes) + 1, np.int64)
    chosen = np.zeros(len(sizes), np.bool_)
    for i in range(len(sizes) - 1, -1, -1):
        taken = best[after[i]] + (sizes[i] << 32) - 1  # the 1 breaks ties towards fewer names
        chosen[i] = taken >= best[i + 1]
        best[i] = max(taken, best[i + 1])
    i = 0
    while i < len(sizes):
        following = after[i] if chosen[i] else i + 1
        chosen[i + 1 : following] = False
        i = following
    return chosen
