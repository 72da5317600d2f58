"""The ALTA paper's geospatial features (G), and what else the gazetteer knows of a name."""

from collections.abc import Callable

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import NOTHING, Table, context_column
from taskkit.gazetteer.loose import are_near
from taskkit.gazetteer.names import folded_key
from taskkit.place import FEATURE_CLASSES, Kind
from taskkit.text.batch import Column


@context_column
def geo_class(table: Table) -> Column:
    """The GeoNames feature classes of the name that the word is in: `AP` for Victoria."""

    def letters(bits: int) -> str:
        return "".join(letter for i, letter in enumerate(FEATURE_CLASSES) if bits >> i & 1)

    return on_names(table, table.records["classes"], letters)


@context_column
def geo_position(table: Table) -> Column:
    """Whether the word is a whole name, or its beginning, inside or end."""
    codes = np.zeros(len(table.batch), np.int64)
    starts, ends = table.names.segments
    codes[table.names.segments.tokens()] = 3
    codes[starts], codes[ends - 1] = 2, 4
    codes[starts[ends - starts == 1]] = 1
    return Column((NOTHING, *"SBIE"), codes)


@context_column
def geo_kind(table: Table) -> Column:
    """Town, city, county, region or country; `~` marks an alternate name and `?` a doubtful one."""
    records = table.records
    numbers = records["kind"] * 4 + records["alternate"] + records["doubtful"] * 2
    return on_names(
        table, numbers, lambda n: Kind(n // 4).name.lower() + ("", "~", "?", "~?")[n % 4]
    )


@context_column
def geo_salience(table: Table) -> Column:
    """log10 of the place's population, less the name's Zipf frequency as a word."""
    people = np.log10(np.maximum(table.records["population"], 100))
    salience = np.floor(
        people - table.names.keys.array(table.lexicon.frequencies.zipf, float)
    ).clip(-3, 4)
    return on_names(table, salience.astype(int), str)


@context_column
def geo_near(table: Table) -> Column:
    """Whether the word is a well-known name, or a slip away from one."""
    keys = table.batch.respelt(str.lower, folded_key)
    near = are_near(keys, table.lexicon.gazetteer, table.lexicon.frequencies)
    return table.by_type((NOTHING, "near"), near.astype(np.int64))


def on_names(table: Table, numbers: Array, describe: Callable[[int], str]) -> Column:
    """A column that describes one number for each name, on all of the name's tokens."""
    distinct, positions = np.unique(numbers, return_inverse=True)
    codes = np.zeros(len(table.batch), np.int64)
    names = table.names
    codes[names.segments.tokens()] = np.repeat(positions + 1, names.ends - names.starts)
    return Column([NOTHING, *map(describe, distinct.tolist())], codes)
