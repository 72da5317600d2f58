"""A CRF's weights, laid out so that a compiled loop finds each token's quickly."""

import math
from typing import NamedTuple

import numpy as np

from taskkit.arrays import Array, compiled, hash_table, mix, slot_of
from taskkit.features.keys import Macros
from taskkit.features.templates import Templates

_MOST_CELLS = 1 << 19
_ROOM = 10  # a hash table is sparse, since most look-ups are for keys that it lacks
_BLOCK = 1024  # tokens, whose keys then stay in the fastest cache
_ONE = np.uint64(1)


class _Template(NamedTuple):
    """Its features are numbered by their values, as the cells of an array with an axis per macro.

    Attributes:
        macros: For each, its row, its column, and the size of its axis.
        slots: Where there would be too many cells, a hash table of the features' numbers.
        weights: For each cell or slot, the weights of B and of I, less that of O.
    """

    macros: Array
    slots: Array
    weights: Array


class Lookups:
    """The `weights` of `features`, as `Weights` holds them, for a vocabulary of `size` values."""

    def __init__(self, templates: Templates, features: Array, weights: Array, size: int) -> None:
        names, lines = templates.columns, templates.unigrams
        rows = [np.flatnonzero(features[:, 0] == number) for number in range(len(lines))]
        is_used = np.zeros((len(names), size), bool)
        for line, own in zip(lines, rows, strict=True):
            for slot, macro in enumerate(line, 1):
                is_used[names.index(macro.column), features[own, slot]] = True
        #: For each column, a short number for each value that has weights there, and else 0.
        self.numbers = np.cumsum(is_used, axis=1, dtype=np.uint32) * is_used
        sizes, leads = is_used.sum(axis=1) + 1, weights[:, 1:] - weights[:, :1]
        self._templates = []
        for line, own in zip(lines, rows, strict=True):
            macros = [(row, c := names.index(name), int(sizes[c])) for row, name in line]
            cells = np.zeros(len(own), np.uint64)
            for slot, (_, column, axis) in enumerate(macros, 1):
                cells = cells * np.uint64(axis) + self.numbers[column, features[own, slot]]
            self._templates.append(_laid_out(macros, cells, leads[own]))

    def sums(self, macros: Macros) -> Array:
        """For each token, how far its features put B and I ahead of O. Give `macros` `numbers`."""
        sums, keys = np.zeros((macros.grid.shape[1], 2), np.float32), np.empty(_BLOCK, np.uint64)
        first, last = macros.positions[[0, -1]].tolist()
        for template in self._templates:
            _add(sums[first : last + 1], macros.grid, first, *template, keys)
        return np.asarray(sums.take(macros.positions, axis=0))


def _laid_out(macros: list[tuple[int, int, int]], cells: Array, weights: Array) -> _Template:
    slots, size = np.zeros(0, np.uint64), math.prod(axis for _, _, axis in macros)
    if size > _MOST_CELLS:
        slots, cells = hash_table(mix(cells, _ONE), _ROOM)
    table = np.zeros((len(slots) or size, 2), np.float32)
    table[cells] = weights
    return _Template(np.array(macros, np.int64).reshape(-1, 3), slots, table)


@compiled
def _add(
    sums: Array, grid: Array, first: int, macros: Array, slots: Array, weights: Array, keys: Array
) -> None:
    for start in range(0, len(sums), _BLOCK):
        block = sums[start : start + _BLOCK]
        for at in range(len(block)):
            keys[at] = 0
        for macro in range(len(macros)):
            values = grid[macros[macro, 1], first + start + macros[macro, 0] :]
            axis = np.uint64(macros[macro, 2])
            for at in range(len(block)):
                keys[at] = keys[at] * axis + values[at]
        for at in range(len(block) if len(slots) else 0):
            keys[at] = slot_of(slots, mix(keys[at], _ONE))  # if it is empty, it has no weights
        for at in range(len(block)):
            begin, inside = weights[keys[at], 0], weights[keys[at], 1]
            block[at, 0], block[at, 1] = block[at, 0] + begin, block[at, 1] + inside
