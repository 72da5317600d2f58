"""The compiled gazetteer: tries and arrays that are mapped from disk, not read."""

from copy import copy
from pathlib import Path

import numpy as np

from taskkit.errors import TaskkitError
from taskkit.gazetteer.keys import Keys, map_keys, write_keys
from taskkit.gazetteer.names import bare_key, cased_key
from taskkit.gazetteer.places import Places
from taskkit.place import Kind, Place
from taskkit.storage.digests import digest
from taskkit.storage.sealed import sealing
from taskkit.storage.values import map_array, read_json, write_array, write_json

KIND = "gazetteer"
PLACES = "places"

#: What tagging reads about a key. `classes` has a bit for every place of that name; the rest
#: describes the most prominent one.
RECORD = np.dtype(
    [
        ("classes", "<u2"),
        ("kind", "u1"),
        ("population", "<u4"),
        ("alternate", "?"),
        ("doubtful", "?"),
    ]
)

_TRIES = ("folded", "cased")
_ABOUT = "gazetteer.json"


class Gazetteer:
    """Places, and an index of their names, in a folder that `compile_gazetteer` wrote.

    Attributes:
        folded: Every name's `folded_key`; a key's id is its row in `records`.
        cased: Every name's `cased_key`.
        common_terms: The commonest words in the names, such as `river` and `road`.
        digest: A hash of all that it held when it was compiled.
    """

    def __init__(self, folder: Path, with_places: bool = True) -> None:
        self.folder = folder
        self._about = read_json(folder / _ABOUT)
        spelling = bare_key if self._about["bare"] else cased_key
        self._keys = {n: Keys(*map_keys(folder, n), spelling, n == "folded") for n in _TRIES}
        self.folded, self.cased = (self._keys[name].trie for name in _TRIES)
        self.records = map_array(folder / "records.npy")
        self._places = (
            Places(folder / PLACES) if with_places and (folder / PLACES).exists() else None
        )
        self.common_terms: list[str] = self._about["terms"]
        self.digest: str = self._about["digest"]

    def __reduce__(self) -> tuple[type, tuple[Path, bool]]:
        return Gazetteer, (self.folder, self._places is not None)

    def __len__(self) -> int:
        """The number of spellings that it can match."""
        return len(self.cased)

    @property
    def places(self) -> Places:
        """Every place. A `slim` gazetteer has none, nor has one opened without."""
        if self._places is None:
            raise TaskkitError("this gazetteer holds only names. For places, open the default one.")
        return self._places

    def keys(self, *, ignore_case: bool) -> Keys:
        """What to search a text for."""
        return self._keys["folded" if ignore_case else "cased"]

    def slim(self) -> Gazetteer:
        """Only what feature columns read: no places, and no names but in lower case."""
        slim, cased = copy(self), Keys.of([], ignores_case=False)
        slim._keys, slim.cased, slim._places = self._keys | {"cased": cased}, cased.trie, None
        return slim

    def look_up(self, name: str) -> list[Place]:
        """Every place called `name`, whatever its case and accents, the most prominent first.

        A bare name from a list comes last, since it tells nothing.
        """
        key = self.folded.get(self._keys["folded"].of_any(name))
        found = dict[str, Place]()
        for place in () if key is None else self.places.under(key):
            found.setdefault(place.id, place)
        return sorted(found.values(), key=lambda p: p.kind == Kind.LISTED and p.lat is None)

    def save(self, folder: Path) -> None:
        """Save it as a folder that can be a source, or be opened as it is."""
        with sealing(folder, KIND) as draft:
            self.write(draft)

    def write(self, folder: Path) -> None:
        """Write its files from memory: their folder may have been replaced since it was opened."""
        folder.mkdir(exist_ok=True)
        for name, keys in self._keys.items():
            write_keys(folder, name, keys.trie, keys.sieve)
        write_array(folder / "records.npy", self.records)
        write_json(folder / _ABOUT, self._about)
        if self._places is not None:
            self._places.write(folder / PLACES)


def finish(folder: Path, common_terms: list[str], bare: bool = False) -> None:
    """Write a new gazetteer's last file, with a hash of the others. Its keys may be `bare_key`s."""
    about = {"terms": common_terms, "bare": bare}
    write_json(folder / _ABOUT, {"digest": digest(folder, about), **about})
