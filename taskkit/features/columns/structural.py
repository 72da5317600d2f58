"""The ALTA paper's structural features (S): where a word stands in its chunk."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import Table, context_column
from taskkit.text.batch import Column, latest
from taskkit.text.chunks import chunk_tags


@context_column
def chunk(table: Table) -> Iterator[str]:
    """The BIO tag of the phrase that the word is in, such as `B-NP`."""
    return chain.from_iterable(map(chunk_tags, table.batch.sentences(table["pos"])))


@context_column
def chunk_position(table: Table) -> Column:
    """How far the word is into its chunk, up to 4."""
    return Column("01234", np.minimum(np.arange(len(table.batch)) - _chunk_starts(table), 4))


@context_column
def chunk_first_pos(table: Table) -> Column:
    """The POS of the chunk's first word."""
    return Column(table["pos"].values, table["pos"].codes[_chunk_starts(table)])


def _chunk_starts(table: Table) -> Array:
    return latest(~table["chunk"].array(lambda tag: tag.startswith("I-")))
