"""The compiled gazetteer: tries and arrays that are mapped from disk, not read."""

from pathlib import Path

import numpy as np
from marisa_trie import Trie

from taskkit.errors import TaskkitError
from taskkit.gazetteer.names import folded_key
from taskkit.gazetteer.places import Places
from taskkit.place import Kind, Place
from taskkit.storage.digests import digest
from taskkit.storage.sealed import sealing
from taskkit.storage.values import map_array, read_json, write_array, write_json, write_trie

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
        self.folded, self.cased = (Trie().mmap(str(folder / f"{name}.trie")) for name in _TRIES)
        self.records = map_array(folder / "records.npy")
        self._places = (
            Places(folder / PLACES) if with_places and (folder / PLACES).exists() else None
        )
        self._about = read_json(folder / _ABOUT)
        self.common_terms: list[str] = self._about["terms"]
        self.digest: str = self._about["digest"]

    def __reduce__(self) -> tuple[type, tuple[Path, bool]]:
        return Gazetteer, (self.folder, self._places is not None)

    def __len__(self) -> int:
        """The number of spellings that it can match."""
        return len(self.cased)

    @property
    def places(self) -> Places:
        """Every place. The ready-made tagger's gazetteer has none, nor has one opened without."""
        if self._places is None:
            raise TaskkitError("this gazetteer holds only names. For places, open the default one.")
        return self._places

    def look_up(self, name: str) -> list[Place]:
        """Every place called `name`, whatever its case and accents, the most prominent first.

        A bare name from a list comes last, since it tells nothing.
        """
        key, found = self.folded.get(folded_key(name)), dict[str, Place]()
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
        for name in _TRIES:
            write_trie(folder / f"{name}.trie", getattr(self, name))
        write_array(folder / "records.npy", self.records)
        write_json(folder / _ABOUT, self._about)
        if self._places is not None:
            self._places.write(folder / PLACES)


def finish(folder: Path, common_terms: list[str]) -> None:
    """Write a new gazetteer's last file, which holds a hash of the others."""
    write_json(folder / _ABOUT, {"digest": digest(folder, common_terms), "terms": common_terms})
