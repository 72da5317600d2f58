"""Classes of words that are used alike, which stand in for the paper's Brown clusters.

They let the segmenter and the topics carry what they learn of `Kevin` over to `Casey`.
`recipes/word_classes.py` derives them from word vectors.
"""

import numpy as np

from taskkit.features.table import NOTHING
from taskkit.text.batch import Column
from taskkit.text.wordtable import WordTable

#: Independent clusterings, and how many classes each has. Only names place those of `name`.
CLUSTERINGS = {"coarse": 64, "middle": 256, "fine": 1024, "name": 512}
#: `capital` grades how much commoner a word is with a capital than without.
KINDS = (*CLUSTERINGS, "capital")


class WordClasses(WordTable):
    """For each lower-case word, its class of each of the `KINDS`."""

    @classmethod
    def none(cls) -> WordClasses:
        """The classes that know no word."""
        return cls.of([], np.empty((0, len(KINDS)), np.uint16))

    def columns(self, lower: Column) -> dict[str, Column]:
        """For each kind, the class of each token of `lower`."""
        numbers = self.rows(lower.values, -1).astype(np.int64) + 1
        return {
            kind: Column([NOTHING, *map(str, range(column.max(initial=0)))], column[lower.codes])
            for kind, column in zip(KINDS, numbers.T, strict=True)
        }
