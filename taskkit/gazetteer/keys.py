"""A set of names' keys that compiled code can search a text for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from taskkit.arrays import Array, empty_sieve, fill_sieve, mix
from taskkit.gazetteer.names import cased_key
from taskkit.storage.values import map_array, write_array, write_trie
from taskkit.text.characters import BLANK, SINGLE, Letters, classes_of

#: What is mixed into the hash of a key's first words, to tell it from a whole key's.
GOES_ON = np.uint64(0)

_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class Keys:
    """The trie holds the keys. Its sieve rules out nearly all that is no key, by the hash alone.

    Attributes:
        sieve: A Bloom filter of each key, and of its beginnings up to a blank or a `SINGLE` letter.
        spelling: Makes a word into its part of a key, but for case.
        ignores_case: Whether the keys are in lower case.
    """

    trie: Trie
    sieve: Array
    spelling: Callable[[str], str]
    ignores_case: bool

    @classmethod
    def of(cls, keys: Sequence[str], ignores_case: bool) -> Keys:
        """For a few `keys`, as `cased_key` spells them. If it `ignores_case`, in lower case."""
        return cls(Trie(keys), sieve_of(keys), cased_key, ignores_case)

    @property
    def of_plain(self) -> Callable[[str], str]:
        """Does what `of_any` does, for ASCII letters and digits."""
        return str.lower if self.ignores_case else str.__str__

    def of_any(self, text: str) -> str:
        """The key that `text` spells."""
        return self.spelling(text).lower() if self.ignores_case else self.spelling(text)


def sieve_of(keys: Sequence[str]) -> Array:
    """The sieve for `keys`."""
    sieve = empty_sieve(len(keys))
    for first in range(0, len(keys), _AT_ONCE):
        letters = Letters.of(keys[first : first + _AT_ONCE])
        pauses = np.flatnonzero(classes_of(letters.points) & (BLANK | SINGLE))
        owners = letters.bounds.searchsorted(pauses, "right") - 1
        starts = np.append(letters.bounds[:-1], letters.bounds[owners])
        hashes = letters.hashes(starts, np.append(letters.bounds[1:], pauses))
        hashes[len(letters.bounds) - 1 :] = mix(hashes[len(letters.bounds) - 1 :], GOES_ON)
        fill_sieve(sieve, hashes)
    return sieve


def write_keys(folder: Path, name: str, trie: Trie, sieve: Array) -> None:
    """Write a trie and its sieve."""
    write_trie(folder / f"{name}.trie", trie)
    write_array(folder / f"{name}.npy", sieve)


def map_keys(folder: Path, name: str) -> tuple[Trie, Array]:
    """What `write_keys` wrote, read from disk only where it is used."""
    return Trie().mmap(str(folder / f"{name}.trie")), map_array(folder / f"{name}.npy")
