"""A row of numbers for each of very many words, kept in a trie and an array."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from marisa_trie import Trie

from taskkit.arrays import Array
from taskkit.storage.values import write_array, write_trie


@dataclass(frozen=True, eq=False)
class WordTable:
    """`numbers[words[word]]` is a word's row."""

    words: Trie
    numbers: Array

    @classmethod
    def of(cls, words: Sequence[str], numbers: Array) -> Self:
        """The table in which each of the distinct `words` has its row of `numbers`."""
        trie = Trie(words)
        return cls(trie, numbers[np.argsort(np.fromiter(map(trie.key_id, words), int))])

    def rows(self, words: Sequence[str], otherwise: int) -> Array:
        """Each word's row. That of a word which the table lacks is filled with `otherwise`."""
        find = self.words.get  # it refuses half an emoji, which is not printable
        places = np.array([find(word, -1) if word.isprintable() else -1 for word in words], int)
        rows = np.full((len(words), self.numbers.shape[1]), otherwise, np.int16)
        rows[places >= 0] = self.numbers[places[places >= 0]]
        return rows

    def write(self, folder: Path, name: str) -> None:
        """Write it into `folder`, as two files of that name."""
        write_trie(folder / f"{name}.trie", self.words)
        write_array(folder / f"{name}.npy", self.numbers)

    @classmethod
    def read(cls, folder: Path, name: str) -> Self:
        """What `write` wrote."""
        return cls(Trie().load(str(folder / f"{name}.trie")), np.load(folder / f"{name}.npy"))
