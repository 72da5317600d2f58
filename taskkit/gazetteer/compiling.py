"""Compiles a stream of places into a gazetteer's files."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from taskkit.arrays import Array
from taskkit.errors import TaskkitError
from taskkit.gazetteer.index import PLACES, RECORD, finish
from taskkit.gazetteer.keys import sieve_of, write_keys
from taskkit.gazetteer.names import cased_key
from taskkit.gazetteer.places import Packer
from taskkit.place import FEATURE_CLASSES, Kind, Place
from taskkit.storage.values import write_array

LONGEST_NAME = 12  # words
COMMON_TERMS = 500

#: One name of one place: the place's row, and what a record would say of it.
_ENTRY = np.dtype([("row", "<u4"), *RECORD.descr])


def compile_gazetteer(places: Iterable[Place], folder: Path) -> None:
    """Write `places`, and the index of their names, into `folder`."""
    packer, cased, terms = Packer(), list[str](), Counter[str]()

    def entries_of(place: Place) -> Iterator[tuple[int, ...]]:
        bit = 1 << FEATURE_CLASSES.index(place.feature_class)
        facts = packer.add(place), bit, place.kind, min(place.population, 2**32 - 1)
        for name in place.names:
            key = cased_key(name.text)
            if key and key.count(" ") < LONGEST_NAME:
                cased.append(key)
                if not name.alternate and " " in key:
                    terms.update(key.lower().split())
                yield *facts, name.alternate, name.doubtful

    entries = np.fromiter((entry for place in places for entry in entries_of(place)), _ENTRY)
    if not cased:
        raise TaskkitError("the gazetteer has no names. Check its sources and their filters.")

    # Hashtags run words together, so short names are also filed without their blanks.
    joinable = [row for row, key in enumerate(cased) if 0 < key.count(" ") < 3]
    joinable = [row for row in joinable if entries["kind"][row] != Kind.OTHER]
    cased += [cased[row].replace(" ", "") for row in joinable]
    entries = np.concatenate([entries, entries[joinable]])

    write_keys(folder, "cased", Trie(cased), sieve_of(cased))
    folded = [key.lower() for key in cased]
    cased.clear()
    write_keys(folder, "folded", trie := Trie(folded), sieve_of(folded))
    keys = np.fromiter(map(trie.key_id, folded), np.int64, len(folded))
    folded.clear()

    order = _by_prominence(entries, keys)
    entries, keys = entries[order], keys[order]
    write_array(folder / "records.npy", _records(entries, keys))
    _, once = np.unique(keys << 32 | entries["row"], return_index=True)  # a place's spellings
    once.sort()
    packer.write(folder / PLACES, keys[once], entries["row"][once])
    finish(folder, [term for term, _ in terms.most_common(COMMON_TERMS)])


def _by_prominence(entries: Array, keys: Array) -> Array:
    """The order of the entries: by key, and within each from the most prominent down."""
    rank = entries["population"], entries["kind"], ~entries["alternate"], ~entries["doubtful"]
    return np.lexsort((*rank, -keys))[::-1]


def _records(entries: Array, keys: Array) -> Array:
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    records = entries[firsts][list(RECORD.names or ())].astype(RECORD)
    records["classes"] = np.bitwise_or.reduceat(entries["classes"], firsts)
    return np.asarray(records)
