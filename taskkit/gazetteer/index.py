"""The compiled gazetteer: tries and arrays that are mapped from disk, not read."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from taskkit.errors import TaskkitError
from taskkit.gazetteer.names import FEATURE_CLASSES, Kind, Name, cased_key, folded_key
from taskkit.storage.sealed import sealing
from taskkit.storage.values import read_json, write_array, write_json, write_trie

LONGEST_NAME = 12  # words
COMMON_TERMS = 500
_TRIES = ("folded", "cased", "places")

#: What is kept for each key. `classes` has a bit for every place of that name; the rest
#: describes the most prominent one.
RECORD = np.dtype(
    [
        ("classes", "<u2"),
        ("kind", "u1"),
        ("population", "<u4"),
        ("place", "<u4"),
        ("alternate", "?"),
        ("doubtful", "?"),
    ]
)


class Gazetteer:
    """An index that `compile_index` wrote.

    Attributes:
        folded: Every name's `folded_key`; a key's id is its row in `records`.
        cased: Every name's `cased_key`.
        places: The values of `Name.place`, by the id in a record.
        common_terms: The commonest words in the names, such as `river` and `road`.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.folded, self.cased, self.places = (
            Trie().mmap(str(folder / f"{name}.trie")) for name in _TRIES
        )
        self.records = np.asarray(np.load(folder / "records.npy", mmap_mode="r"))
        self.common_terms: list[str] = read_json(folder / "terms.json")

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Gazetteer, (self.folder,)

    def __len__(self) -> int:
        return len(self.cased)

    def __iter__(self) -> Iterator[Name]:
        for text in self.cased:
            yield from self.look_up(text)

    def look_up(self, text: str) -> list[Name]:
        """The most prominent place called `text`, once for each feature class with that name."""
        if (row := self.folded.get(folded_key(text))) is None:
            return []
        classes, kind, population, place, *flags = self.records[row].tolist()
        return [
            Name(text, letter, Kind(kind), population, self.places.restore_key(place), *flags)
            for bit, letter in enumerate(FEATURE_CLASSES)
            if classes >> bit & 1
        ]

    def save(self, folder: Path) -> None:
        with sealing(folder, "gazetteer") as draft:
            self.write(draft)

    def write(self, folder: Path) -> None:
        """Write its files from memory: their folder may have been replaced since it was opened."""
        folder.mkdir(exist_ok=True)
        for name in _TRIES:
            write_trie(folder / f"{name}.trie", getattr(self, name))
        write_array(folder / "records.npy", self.records)
        write_json(folder / "terms.json", self.common_terms)


def compile_index(names: Iterable[Name], folder: Path) -> None:
    """Write the index of `names` into `folder`."""
    cased: list[str] = []
    places = {"": 0}
    terms: Counter[str] = Counter()

    def rows() -> Iterator[tuple[int, ...]]:
        for name in names:
            key = cased_key(name.text)
            if key and key.count(" ") < LONGEST_NAME:
                cased.append(key)
                if not name.alternate and " " in key:
                    terms.update(key.lower().split())
                bit = 1 << FEATURE_CLASSES.index(name.feature_class)
                place = places.setdefault(name.place, len(places))
                population = min(name.population, 2**32 - 1)
                yield bit, name.kind, population, place, name.alternate, name.doubtful

    records = np.fromiter(rows(), RECORD)
    if not cased:
        raise TaskkitError("the gazetteer has no names. Check its sources and their filters.")
    place_trie = Trie(places)
    write_trie(folder / "places.trie", place_trie)
    records["place"] = np.array([place_trie[place] for place in places])[records["place"]]
    write_json(folder / "terms.json", [term for term, _ in terms.most_common(COMMON_TERMS)])

    # Hashtags run words together, so short names are also filed without their blanks.
    joinable = [row for row, key in enumerate(cased) if 0 < key.count(" ") < 3]
    joinable = [row for row in joinable if records["kind"][row] != Kind.OTHER]
    cased += [cased[row].replace(" ", "") for row in joinable]
    write_trie(folder / "cased.trie", Trie(cased))
    keys = [key.lower() for key in cased]
    cased.clear()
    records = np.concatenate([records, records[joinable]])
    trie = Trie(keys)
    write_trie(folder / "folded.trie", trie)
    ids = np.fromiter(map(trie.key_id, keys), np.int64, len(keys))
    write_array(folder / "records.npy", _one_per_key(records, ids))


def _one_per_key(records: np.ndarray, ids: np.ndarray) -> np.ndarray:
    prominence = records["population"], records["kind"], ~records["alternate"], ~records["doubtful"]
    order = np.lexsort((*prominence, ids))
    firsts = np.flatnonzero(np.diff(ids[order], prepend=-1))
    merged = records[order[np.append(firsts[1:], len(ids)) - 1]]
    merged["classes"] = np.bitwise_or.reduceat(records["classes"][order], firsts)
    return np.asarray(merged)
