"""Features as integers: each template turns every token's values into one 64-bit key.

Training and tagging both get their features here, so they cannot disagree.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat

import numpy as np

from taskkit.features.columns import COLUMNS
from taskkit.features.table import Table
from taskkit.features.templates import MAX_ROW, Macro
from taskkit.text.batch import Array

UNKNOWN = 0
#: Every vocabulary starts with these: no value, then CRF++'s padding before and after a text.
RESERVED = ("", *(f"_B{side}{row}" for side in "-+" for row in range(1, MAX_ROW + 1)))

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def vocabulary_of(table: Table, columns: Iterable[str]) -> list[str]:
    """The values in `columns`, after the reserved ones."""
    return [*RESERVED, *sorted({value for name in columns for value in table[name].values})]


def ids_of(vocabulary: Sequence[str]) -> dict[str, int]:
    """Each value's position. A text that holds `_B-1` is not taken for padding."""
    return dict(
        zip(vocabulary[len(RESERVED) :], range(len(RESERVED), len(vocabulary)), strict=True)
    )


class Macros:
    """The value of each macro at each token of a table, as ids in a vocabulary."""

    def __init__(self, table: Table, ids: Mapping[str, int], hidden: Array | None = None) -> None:
        """Lexical columns are unknown at the tokens marked `hidden`."""
        self._table, self._ids, self._hidden = table, ids, hidden
        self._columns: dict[str, Array] = {}
        self._macros: dict[Macro, Array] = {}

    def __getitem__(self, macro: Macro) -> Array:
        if macro not in self._macros:
            self._macros[macro] = self._shifted(self._column(macro.column), macro.row)
        return self._macros[macro]

    def _column(self, name: str) -> Array:
        if name not in self._columns:
            column = self._table[name]
            ids = np.fromiter(map(self._ids.get, column.values, repeat(UNKNOWN)), np.uint32)
            self._columns[name] = ids[column.codes]
            if self._hidden is not None and name in COLUMNS and COLUMNS[name].lexical:
                self._columns[name][self._hidden] = UNKNOWN
        return self._columns[name]

    def _shifted(self, ids: Array, row: int) -> Array:
        bounds = self._table.batch.bounds
        shifted, sizes = np.roll(ids, -row), np.diff(bounds)
        for depth in range(abs(row)):  # the token `depth` from the edge looks past it
            edge = bounds[:-1] + depth if row < 0 else bounds[1:] - 1 - depth
            shifted[edge[sizes > depth]] = abs(row) - depth + (MAX_ROW if row > 0 else 0)
        return shifted


def keys_of(template: int, values: Iterable[Array], size: int) -> Array:
    """A multiplicative hash of a template's number and its macros' values."""
    keys = np.full(size, template + 1, np.uint64) * _MULTIPLIER
    for ids in values:
        keys += ids
        keys *= _MULTIPLIER
    return keys
