"""Classes of words that are used alike, which stand in for the paper's Brown clusters.

They let the segmenter and the topics carry what they learn of `Kevin` over to `Casey`.
`recipes/word_classes.py` derives them from word vectors.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from taskkit.arrays import Array
from taskkit.features.table import NOTHING
from taskkit.storage.values import write_array, write_trie
from taskkit.text.batch import Column

#: Independent clusterings, and how many classes each has. Only names place those of `name`.
CLUSTERINGS = {"coarse": 64, "middle": 256, "fine": 1024, "name": 512}
#: `capital` grades how much commoner a word is with a capital than without.
KINDS = (*CLUSTERINGS, "capital")

_WORDS, _NUMBERS = "word_classes.trie", "word_classes.npy"


@dataclass(frozen=True, eq=False)
class WordClasses:
    """`numbers[words[word]]` holds a lower-case word's class of each of the `KINDS`."""

    words: Trie
    numbers: Array

    @classmethod
    def none(cls) -> WordClasses:
        """The classes that know no word."""
        return cls(Trie(), np.empty((0, len(KINDS)), np.uint16))

    def columns(self, lower: Column) -> dict[str, Column]:
        """For each kind, the class of each token of `lower`."""
        # A trie refuses half an emoji, and every word in this one is ASCII.
        rows = np.array([self.words.get(w, -1) if w.isascii() else -1 for w in lower.values], int)
        numbers = np.zeros((len(rows), len(KINDS)), np.int64)
        numbers[rows >= 0] = self.numbers[rows[rows >= 0]] + 1
        return {
            kind: Column([NOTHING, *map(str, range(column.max(initial=0)))], column[lower.codes])
            for kind, column in zip(KINDS, numbers.T, strict=True)
        }

    def save(self, folder: Path) -> None:
        """Write its words and their classes into `folder`."""
        write_trie(folder / _WORDS, self.words)
        write_array(folder / _NUMBERS, self.numbers)

    @classmethod
    def load(cls, folder: Path) -> WordClasses:
        """What `save` wrote."""
        return cls(Trie().load(str(folder / _WORDS)), np.load(folder / _NUMBERS))
