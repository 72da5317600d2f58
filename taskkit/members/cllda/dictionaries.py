"""Type dictionaries, the distant supervision: which types a name may have (the paper's Λ).

Each source that knows a name casts a vote, shared among the types that it gives. A name with a
whole vote is constrained to those types; one with less leaves the rest of the vote to any type.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from marisa_trie import Trie

from taskkit.arrays import Array
from taskkit.errors import TaskkitError, unknown_name
from taskkit.features.files import feature_files
from taskkit.features.lexicon import Lexicon
from taskkit.formats.naming import files_in, has_suffix
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.names import folded_key
from taskkit.members.cllda.entity_types import TYPES, types_called
from taskkit.place import Kind
from taskkit.storage.lists import read_list, read_rows
from taskkit.storage.values import write_trie
from taskkit.text.batch import Column

_CUE_TYPES = {"buildings": "facility", "streets": "location", "landforms": "location"}
_LOCATION = TYPES.index("location")
_TYPE_SEPARATORS = re.compile(r'[\s,;"]+')


class Entry(NamedTuple):
    """A name, or a pattern such as `Mount *` or `* Inc`, and the types that it may have."""

    name: str
    types: tuple[str, ...]


def name_key(text: str) -> str:
    """What mentions are pooled by: the name without case, punctuation or a leading `the`."""
    return folded_key(text).removeprefix("the ")


@dataclass(frozen=True, eq=False)
class Dictionary:
    """`votes[keys[key]]` holds the votes for each type. Keys have no blanks, as in a hashtag."""

    keys: Trie
    votes: Array

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Dictionary:
        """The dictionary in which each entry casts one vote."""
        kept = [(key, entry.types) for entry in entries if (key := _entry_key(entry.name))]
        keys, ballots = Trie(key for key, _ in kept), Column.of(" ".join(t) for _, t in kept)
        shares = np.array([np.isin(TYPES, ballot.split()) for ballot in ballots.values], np.float32)
        shares /= shares.sum(axis=-1, keepdims=True)
        votes = np.zeros((len(keys), len(TYPES)), np.float32)
        if kept:
            np.add.at(votes, [keys[key] for key, _ in kept], shares[ballots.codes])
        return cls(keys, votes)

    def plus(self, entries: Iterable[Entry]) -> Dictionary:
        """This dictionary with more entries."""
        parts = self, Dictionary.of(entries)
        keys = Trie(key for part in parts for key in part.keys)
        votes = np.zeros((len(keys), len(TYPES)), np.float32)
        for part in parts:
            rows = np.array([(keys[key], row) for key, row in part.keys.iteritems()], np.int64)
            new, old = rows.reshape(-1, 2).T
            votes[new] += part.votes[old]
        return Dictionary(keys, votes)

    def votes_for(self, names: Sequence[str]) -> Array:
        """For each `name_key`, the votes of the entries and patterns that it matches."""
        votes = np.zeros((len(names), len(TYPES)))
        for row, name in zip(votes, names, strict=True):
            words = name.split()
            patterns = [f"{words[0]}*", f"*{words[-1]}"] if len(words) > 1 else []
            for key in ("".join(words), *patterns):
                if key in self.keys:
                    row += self.votes[self.keys[key]]
        return votes

    def shares(self, names: Sequence[str], gazetteer: Gazetteer) -> Array:
        """For each `name_key`, a distribution over the types. It is 0 for a type ruled out."""
        votes = self.votes_for(names)
        votes[:, _LOCATION] += [_gazetteer_vote(name, gazetteer) for name in names]
        spare = 1 - votes.sum(axis=1, keepdims=True)
        votes += np.where(spare > 1e-4, spare, 0) / len(TYPES)
        return np.asarray(votes / votes.sum(axis=1, keepdims=True))

    def save(self, folder: Path) -> None:
        """Write its keys and votes into `folder`."""
        write_trie(folder / "dictionary.trie", self.keys)
        np.savez_compressed(folder / "dictionary.npz", votes=self.votes)

    @classmethod
    def load(cls, folder: Path) -> Dictionary:
        """What `save` wrote."""
        with np.load(folder / "dictionary.npz") as arrays:
            return cls(Trie().load(str(folder / "dictionary.trie")), arrays["votes"])


def _entry_key(name: str) -> str:
    key = name_key(name).replace(" ", "")
    return key and "*" * name.startswith("* ") + key + "*" * name.endswith(" *")


def _gazetteer_vote(name: str, gazetteer: Gazetteer) -> float:
    """Countries, regions and cities outvote a list. Most towns' names are also someone's name."""
    if (row := gazetteer.folded.get(name)) is None:
        return 0
    record = gazetteer.records[row]
    if record["kind"] >= Kind.REGION:
        return 0.5 if record["doubtful"] else 3
    return 0.1 if record["doubtful"] else 0.5


def read_entries(
    lexicon: Lexicon, features: Path | None = None, extra: Iterable[str | Path] = ()
) -> Iterator[Entry]:
    """The cue lists as patterns, `features/types`, and each `extra` file or folder."""
    for cues, type in _CUE_TYPES.items():
        yield from (Entry(f"* {word}", (type,)) for word in sorted(lexicon.cues[cues]))
    for path in (*_lists(feature_files("types/*", features).values()), *map(Path, extra)):
        if not path.exists():
            raise TaskkitError(f"there is no dictionary at {path}. Check the path.")
        if not (files := _lists(files_in([path])) if path.is_dir() else [path]):
            raise TaskkitError(f"{path} holds no dictionary. Add a .txt or .tsv file to it.")
        for file in files:
            # A list may hold a name many times, as for remakes, and is still one source.
            yield from {(_entry_key(e.name), e.types): e for e in read_dictionary(file)}.values()


def _lists(paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if has_suffix(path, ".txt", ".tsv")]


def read_dictionary(path: Path) -> Iterator[Entry]:
    """`<type>.txt` has a name on each line. Any other file has a name, a tab, and its types."""
    stem = re.sub(r"\.txt(\.gz|\.zip)?$", "", path.name.lower())
    if types := types_called(stem):
        yield from (Entry(name, types) for name in read_list(path))
        return
    for number, line in enumerate(read_rows(path), 1):
        name, _, listed = line.strip().partition("\t")
        labels = [label for label in _TYPE_SEPARATORS.split(listed.lower()) if label]
        if not name.strip(",;") or labels in (["type"], ["types"]):
            continue
        if not labels:
            raise TaskkitError(
                f"{path}:{number}: expected a name, a tab and its types. For a list of one type, "
                "name the file after the type, as in facility.txt."
            )
        if wrong := next((label for label in labels if not types_called(label)), None):
            raise unknown_name("type", wrong, TYPES, f"{path}:{number}")
        yield Entry(name.strip('" '), sum(map(types_called, labels), ()))
