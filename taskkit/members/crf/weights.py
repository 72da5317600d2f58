"""A trained CRF's parameters, and the scores that they give to tokens."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.features.keys import Macros, ids_of
from taskkit.features.table import Table
from taskkit.features.templates import Macro, Templates
from taskkit.members.crf.lookups import Lookups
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
        """The summed weights of each token's features, with that of O taken from all three."""
        scores, lookups = np.zeros((len(table.batch), len(self.seen))), self._lookups
        if len(scores):
            macros = Macros(table, self.templates, self._ids, numbers=lookups.numbers)
            scores[:, 1:] = lookups.sums(macros)
        scores[:, ~self.seen] = -np.inf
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
    def _lookups(self) -> Lookups:
        return Lookups(self.templates, self.features, self.weights, len(self.vocabulary))

    def save(self, folder: Path) -> None:
        """Write them into `folder`, as JSON and arrays."""
        templates = {"unigrams": self.templates.unigrams, "transitions": self.templates.transitions}
        write_json(folder / "crf.json", templates | {"vocabulary": self.vocabulary})
        for name in _ARRAYS:
            write_array(folder / f"{name}.npy", getattr(self, name))

    @classmethod
    def load(cls, folder: Path) -> Weights:
        """What `save` wrote."""
        saved = read_json(folder / "crf.json")
        unigrams = tuple(tuple(Macro(*macro) for macro in line) for line in saved["unigrams"])
        arrays = (np.load(folder / f"{name}.npy") for name in _ARRAYS)
        return cls(Templates(unigrams, saved["transitions"]), saved["vocabulary"], *arrays)
