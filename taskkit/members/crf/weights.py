"""A trained CRF's parameters, and the scores that they give to tokens."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numba import njit

from taskkit.arrays import FIRST_KEY, Array, empty_slots, mix, slot_of
from taskkit.features.keys import Macros, ids_of, keys_of
from taskkit.features.table import Table
from taskkit.features.templates import Macro, Templates
from taskkit.storage.values import read_json, write_array, write_json

_ARRAYS = ("features", "weights", "dense", "transitions", "seen")


@dataclass(frozen=True, eq=False)
class Weights:
    """Parameters, each with a column for O, B and I.

    Attributes:
        features: A row for each feature: its template's number, then its values in `vocabulary`.
        weights: A row for each feature.
        dense: A row for each real-valued input, which a stacker has.
        transitions: A row for each previous tag.
        seen: Whether each tag was in the training data. One that was not is never predicted.
    """

    templates: Templates
    vocabulary: list[str]
    features: Array
    weights: Array
    dense: Array
    transitions: Array
    seen: Array

    def scores(self, table: Table, inputs: Array | None = None) -> Array:
        """The summed weights of each token's features."""
        size, macros = len(table.batch), Macros(table, self.templates, self._ids)
        scores = np.zeros((size, len(self.seen)))
        scores[:, ~self.seen] = -np.inf
        for lookup in self._lookups if size else ():
            _add_weights(scores, macros.positions, macros.grid, *lookup)
        if inputs is not None:  # not BLAS, whose rounding varies with the size of the batch
            scores += np.einsum("ti,iy->ty", inputs, self.dense)
        return scores

    def describe(self, row: int) -> str:
        """A feature in words: `lower[-1]=in / case[0]=title`."""
        number, *values = self.features[row].tolist()
        pairs = zip(self.templates.unigrams[number], values, strict=False)
        return " / ".join(f"{name}[{at}]={self.vocabulary[v]}" for (at, name), v in pairs) or "bias"

    @cached_property
    def _ids(self) -> dict[str, int]:
        return ids_of(self.vocabulary)

    @cached_property
    def _lookups(self) -> list[tuple[Array, Array, Array]]:
        """Each template's macros as numbers, and a hash table of its features' weights."""
        tables, columns = [], self.templates.columns
        for number, unigram in enumerate(self.templates.unigrams):
            rows = np.flatnonzero(self.features[:, 0] == number)
            keys = keys_of(self.features[rows, 1 : 1 + len(unigram)].T, len(rows))
            macros = np.array([(row, columns.index(name)) for row, name in unigram], np.int64)
            tables.append((macros.reshape(-1, 2), *_hash_table(keys, self.weights[rows])))
        return tables

    def save(self, folder: Path) -> None:
        """Write them into `folder`, as JSON and arrays."""
        templates = {"unigrams": self.templates.unigrams, "transitions": self.templates.transitions}
        write_json(folder / "crf.json", templates | {"vocabulary": self.vocabulary})
        for name in _ARRAYS:
            write_array(folder / f"{name}.npy", getattr(self, name))

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        """What `save` wrote."""
        saved = read_json(folder / "crf.json")
        unigrams = tuple(tuple(Macro(*macro) for macro in line) for line in saved["unigrams"])
        arrays = (np.load(folder / f"{name}.npy") for name in _ARRAYS)
        return cls(Templates(unigrams, saved["transitions"]), saved["vocabulary"], *arrays)


@njit(cache=True)
def _hash_table(keys: Array, weights: Array) -> tuple[Array, Array]:
    slots = empty_slots(4 * len(keys))  # sparse, since most look-ups are for keys that it lacks
    values = np.zeros((len(slots), 3), np.float32)
    for row in range(len(keys)):
        slot = slot_of(slots, keys[row])
        slots[slot] = keys[row]
        for tag in range(3):
            values[slot, tag] = weights[row, tag]
    return slots, values


@njit(cache=True)
def _add_weights(
    scores: Array, positions: Array, grid: Array, macros: Array, slots: Array, values: Array
) -> None:
    first = positions[0]
    keys = np.full(positions[-1] + 1 - first, FIRST_KEY)  # padding too, so that the loop is dense
    for row, column in macros:
        ids = grid[column, first + row :]
        for position in range(len(keys)):
            keys[position] = mix(keys[position], ids[position])
    for token in range(np.uint64(len(positions))):  # unsigned, so no check for negative indices
        slot = slot_of(slots, keys[np.uint64(positions[token] - first)])  # if empty, it holds zeros
        for tag in range(3):
            scores[token, tag] += values[slot, tag]
