"""The ALTA paper's structural features (S): where a word stands in its chunk."""

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import Table, context_column
from taskkit.text.batch import Column, latest
from taskkit.text.chunks import chunk_column


@context_column
def chunk(table: Table) -> Column:
    """The BIO tag of the phrase that the word is in, such as `B-NP`."""
    if table["pos"] is table.nothing:
        return table.nothing
    return chunk_column(table["pos"], table.batch.bounds)


@context_column
def chunk_position(table: Table) -> Column:
    """How far the word is into its chunk, up to 4."""
    if table["pos"] is table.nothing:
        return table.nothing
    return Column("01234", np.minimum(np.arange(len(table.batch)) - _chunk_starts(table), 4))


@context_column
def chunk_first_pos(table: Table) -> Column:
    """The POS of the chunk's first word."""
    if table["pos"] is table.nothing:
        return table.nothing
    return Column(table["pos"].values, table["pos"].codes[_chunk_starts(table)])


def _chunk_starts(table: Table) -> Array:
    return latest(~table["chunk"].array(lambda tag: tag.startswith("I-")))
