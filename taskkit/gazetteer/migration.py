"""Brings a gazetteer of format 1, which knew names and not places, to the present format."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from taskkit.gazetteer.divisions import region_name
from taskkit.gazetteer.index import PLACES, RECORD, finish
from taskkit.gazetteer.keys import sieve_of, write_keys
from taskkit.gazetteer.places import Packer
from taskkit.place import FEATURE_CLASSES, Kind, Name, Place
from taskkit.storage.values import read_json, write_array

_LIKELY_CLASS = {Kind.TOWN: "P", Kind.CITY: "P", Kind.LISTED: "X", Kind.OTHER: "HLRSTUV"}


def migrate_gazetteer(old: Path, new: Path) -> None:
    """Fill the folder `new`. The index stays as it is, and so do the tags that it gives.

    Format 1 kept each key's most prominent place, with no id or point, and only the feature
    classes of the rest. Each key now leads to a place for each of its classes.
    """
    new.mkdir(exist_ok=True)
    records = np.load(old / "records.npy")
    write_array(new / "records.npy", records[list(RECORD.names or ())].astype(RECORD))
    folded, cased, labels = (
        Trie().load(str(old / f"{name}.trie")) for name in ("folded", "cased", "places")
    )
    spellings = [""] * len(folded)
    for text in cased:
        spellings[folded[text.lower()]] += text + "\n"

    packer, keys = Packer(), []
    for key, texts in enumerate(spellings):
        classes, kind, population, label, *flags = records[key].item()
        names = tuple(Name(text, *flags) for text in texts.split("\n")[:-1])
        for place in _places(names, classes, Kind(kind), population, labels.restore_key(label)):
            packer.add(place)
            keys.append(key)
    packer.write(new / PLACES, np.array(keys), np.arange(len(keys)))
    for name, trie in (("folded", folded), ("cased", cased)):
        write_keys(new, name, trie, sieve_of(trie.keys()))
    finish(new, read_json(old / "terms.json"), bare=True)


def _places(
    names: tuple[Name, ...], classes: int, kind: Kind, population: int, label: str
) -> Iterator[Place]:
    """`label` is `country/region code/main name`, or as much of that as was known."""
    country, region, main = [*label.split("/", 2), "", ""][:3]
    letters = [letter for bit, letter in enumerate(FEATURE_CLASSES) if classes >> bit & 1]
    first, *others = sorted(letters, key=lambda letter: letter not in _LIKELY_CLASS.get(kind, "A"))
    id = f"name:{label if main else names[0].text}"
    own = (Name(main, names[0].alternate, names[0].doubtful), *names) if main else names
    where = country, region, region_name(country, region)
    yield Place(id, tuple(dict.fromkeys(own)), None, None, first, kind, population, *where)
    for letter in others:
        yield Place(
            f"name:{names[0].text}/{letter}", names, None, None, letter, Kind.OTHER, 0, country
        )
