"""Features as integers: every token's value in each column, as an id in a vocabulary.

Training and tagging both get their features here, so they cannot disagree.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

import numpy as np

from taskkit.arrays import FIRST_KEY, Array, compiled, mix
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
        numbers: Array | None = None,
    ) -> None:
        """Lexical columns are unknown at the tokens marked `hidden`.

        With `numbers`, column `c` holds `numbers[c, id]` in place of each id.
        """
        batch, self._names = table.batch, templates.columns
        reach = max((abs(row) for line in templates.unigrams for row, _ in line), default=0)
        self.positions = np.arange(len(batch)) + reach * (2 * batch.owners + 1)
        edges = batch.bounds + 2 * reach * np.arange(len(batch.bounds))
        rows = np.arange(1, reach + 1)
        gaps = np.append(edges[:-1, None] + reach - rows, edges[1:, None] - reach + rows - 1, 1)
        padding = np.append(rows, rows + MAX_ROW)  # their places in `RESERVED`
        self.grid = np.empty((len(self._names), edges[-1]), np.uint32)
        for number, (name, line) in enumerate(zip(self._names, self.grid, strict=True)):
            known = np.append(table[name].look_up(ids, UNKNOWN), padding).astype(np.uint32)
            known = known if numbers is None else numbers[number, known]
            line[gaps] = known[len(known) - len(padding) :]
            _spread(line, self.positions, known, table[name].codes)
            if hidden is not None and name in COLUMNS and COLUMNS[name].lexical:
                line[self.positions[hidden]] = UNKNOWN

    def __getitem__(self, macro: Macro) -> Array:
        """The macro's value at each token."""
        return np.asarray(self.grid[self._names.index(macro.column), self.positions + macro.row])


@compiled
def _spread(line: Array, positions: Array, values: Array, codes: Array) -> None:
    """`line[positions] = values[codes]`, without the copy between."""
    for token in range(len(codes)):
        line[positions[token]] = values[codes[token]]


def keys_of(values: Iterable[Array], size: int) -> Array:
    """The keys for a template's macros' values."""
    return np.asarray(reduce(mix, values, np.full(size, FIRST_KEY)))
