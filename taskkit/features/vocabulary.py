"""Numbers the values of some columns, for a network that keeps a vector for each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import Table


@dataclass(frozen=True)
class Vocabulary:
    """`values` such as `case=title`. One's number is its position; any other's is their count."""

    values: Sequence[str] = ()

    def grown(self, table: Table, columns: Iterable[str], least: int = 0) -> Vocabulary:
        """With each value that `least` of the table's tokens have. No number changes."""
        found: list[str] = []
        for name in columns:
            column = table[name].merged()
            is_common = np.bincount(column.codes, minlength=len(column.values)) >= least
            found += (f"{name}={value}" for value in compress(column.values, is_common.tolist()))
        return Vocabulary(list(dict.fromkeys([*self.values, *sorted(found)])))

    def numbers(self, table: Table, columns: Iterable[str], tokens: Array | slice) -> Array:
        """For each of the `tokens` and `columns`, the number of its value."""
        pairs = ((table[name], self.columns.get(name, {})) for name in columns)
        other = len(self.values)
        return np.column_stack([c.look_up(own, other)[c.codes[tokens]] for c, own in pairs])

    @cached_property
    def columns(self) -> dict[str, dict[str, int]]:
        """By column, each value's number."""
        columns: dict[str, dict[str, int]] = {}
        for number, described in enumerate(self.values):
            name, _, value = described.partition("=")
            columns.setdefault(name, {})[value] = number
        return columns
