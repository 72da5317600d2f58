"""Features as integers: each template turns every token's values into one 64-bit key.

Training and tagging both get their features here, so they cannot disagree.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import repeat

import numpy as np
from numba import njit

from taskkit.arrays import FIRST_KEY, Array, mix
from taskkit.features.columns import COLUMNS
from taskkit.features.table import Table
from taskkit.features.templates import MAX_ROW, Macro, Templates

UNKNOWN = 0
#: Every vocabulary starts with these: no value, then CRF++'s padding before and after a text.
RESERVED = ("", *(f"_B{side}{row}" for side in "-+" for row in range(1, MAX_ROW + 1)))


def vocabulary_of(table: Table, columns: Iterable[str]) -> list[str]:
    """The values in `columns`, after the reserved ones."""
    return [*RESERVED, *sorted({value for name in columns for value in table[name].values})]


def ids_of(vocabulary: Sequence[str]) -> dict[str, int]:
    """Each value's position. A text that holds `_B-1` is not taken for padding."""
    return dict(
        zip(vocabulary[len(RESERVED) :], range(len(RESERVED), len(vocabulary)), strict=True)
    )


class Macros:
    """The columns that some templates read, as ids in a vocabulary, with every text padded.

    Attributes:
        grid: A row for each column. `%x[r,c]` at token `t` is `grid[c, positions[t] + r]`.
    """

    def __init__(
        self,
        table: Table,
        templates: Templates,
        ids: Mapping[str, int],
        hidden: Array | None = None,
    ) -> None:
        """Lexical columns are unknown at the tokens marked `hidden`."""
        batch, self._names = table.batch, templates.columns
        reach = max((abs(row) for line in templates.unigrams for row, _ in line), default=0)
        self.positions = np.arange(len(batch)) + reach * (2 * batch.owners + 1)
        edges = batch.bounds + 2 * reach * np.arange(len(batch.bounds))
        padding = np.zeros(edges[-1], np.uint32)
        for row in range(1, reach + 1):
            padding[edges[:-1] + reach - row] = RESERVED.index(f"_B-{row}")
            padding[edges[1:] - reach + row - 1] = RESERVED.index(f"_B+{row}")
        self.grid = np.tile(padding, (len(self._names), 1))
        for name, line in zip(self._names, self.grid, strict=True):
            column = table[name]
            known = np.fromiter(map(ids.get, column.values, repeat(UNKNOWN)), np.uint32)
            _spread(line, self.positions, known, column.codes)
            if hidden is not None and name in COLUMNS and COLUMNS[name].lexical:
                line[self.positions[hidden]] = UNKNOWN

    def __getitem__(self, macro: Macro) -> Array:
        """The macro's value at each token."""
        return np.asarray(self.grid[self._names.index(macro.column), self.positions + macro.row])


@njit(cache=True)
def _spread(line: Array, positions: Array, values: Array, codes: Array) -> None:
    """`line[positions] = values[codes]`, without the copy between."""
    for token in range(len(codes)):
        line[positions[token]] = values[codes[token]]


def keys_of(values: Iterable[Array], size: int) -> Array:
    """The keys for a template's macros' values."""
    return np.asarray(reduce(mix, values, np.full(size, FIRST_KEY)))
