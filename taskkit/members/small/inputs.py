"""What the small network is told about a batch."""

from typing import NamedTuple, Self

import numpy as np

from taskkit.arrays import Array
from taskkit.features.keys import keys_of
from taskkit.features.table import Table
from taskkit.features.vocabulary import Vocabulary
from taskkit.text.wordtable import WordTable

#: These tell which word a token is, these follow from the word, and these from where it stands.
NAMING = ("lower", "prefix")
_OF_WORD = ("suffix", "word_class", "case", "frequency", "locative")
_OF_PLACE = (
    *("geo_position", "geo_kind", "geo_salience"),
    *("container", "glued", "text_case", "in_profile"),
)
COLUMNS = (*NAMING, *_OF_WORD, *_OF_PLACE)

#: How many tokens the network reads on each side.
REACH = 4
#: The sort of what stands between texts.
EDGE = 0


class Inputs(NamedTuple):
    """Tokens that are alike in every column are of one *sort*, which the network reads once.

    Attributes:
        numbers: For each sort and each of `COLUMNS`, the number of its value in the vocabulary.
        vectors: Each sort's word vector.
        line: The texts' sorts end to end, counted from 1, with `REACH` edges around each text.
        positions: Where each token is in `line`.
    """

    numbers: Array
    vectors: Array
    line: Array
    positions: Array

    @classmethod
    def of(cls, table: Table, vocabulary: Vocabulary, vectors: WordTable) -> Self:
        """The inputs for all of the table's tokens."""
        batch, lower = table.batch, table["lower"]
        columns = batch.types, *(table[name] for name in _OF_PLACE)
        keys = keys_of((column.codes.view(np.uint64) for column in columns), len(batch))
        distinct, sorts = np.unique(keys, return_inverse=True)
        examples = np.empty(len(distinct), np.int64)
        examples[sorts] = np.arange(len(batch))
        rows = vectors.rows(lower.values, 0)[lower.codes[examples]].astype(np.float32)
        return cls(vocabulary.numbers(table, COLUMNS, examples), rows, *_laid(sorts, batch.owners))

    def apart(self, tokens: Array, owners: Array) -> Inputs:
        """Only those tokens, of those texts. Each is a sort of its own, and so can be changed."""
        sorts = self.line[self.positions[tokens]] - 1
        line, positions = _laid(np.arange(len(tokens)), owners)
        return Inputs(self.numbers[sorts], self.vectors[sorts], line, positions)


def _laid(sorts: Array, owners: Array) -> tuple[Array, Array]:
    positions = np.arange(len(sorts)) + REACH * (owners + 1)
    line = np.full(positions[-1] + REACH + 1, EDGE)
    line[positions] = sorts + 1
    return line, positions
