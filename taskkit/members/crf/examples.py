"""What a CRF learns from: the features that fire at each token, and its tag."""

from dataclasses import dataclass, replace

import numpy as np

from taskkit.arrays import Array
from taskkit.errors import TaskkitError
from taskkit.features.keys import RESERVED, UNKNOWN, Macros, ids_of, keys_of, vocabulary_of
from taskkit.features.table import Table
from taskkit.features.templates import Templates
from taskkit.members.crf.weights import Weights
from taskkit.text.bio import OUTSIDE, TAG_NAMES

_ABSENT = -1


@dataclass(frozen=True)
class Examples:
    """Training sequences. A feature is known by its row in `features`.

    Attributes:
        rows: For each token and template, the feature that fires, or -1.
        inputs: For each token, its real-valued inputs.
    """

    templates: Templates
    vocabulary: list[str]
    features: Array
    rows: Array
    inputs: Array
    tags: Array
    bounds: Array

    @classmethod
    def of(
        cls,
        table: Table,
        tags: Array,
        templates: Templates,
        name_dropout: bool,
        inputs: Array | None = None,
    ) -> Examples:
        """A sequence for each text and, with `name_dropout`, a masked copy of each with a place."""
        if not (tags != OUTSIDE).any():  # CRFsuite crashes on no data, and learns nothing from this
            raise TaskkitError("there is no location to learn from. Add tweets that name places.")
        templates = _informative(templates, table)
        batch, unigrams = table.batch, templates.unigrams
        vocabulary = vocabulary_of(table, templates.columns)
        ids, inside = ids_of(vocabulary), tags != OUTSIDE
        plain, masked = Macros(table, templates, ids), Macros(table, templates, ids, hidden=inside)
        copied = np.unique(batch.owners[inside & name_dropout])
        copies = batch.tokens_of(copied)
        tokens = np.concatenate([np.arange(len(batch)), copies])

        rows = np.full((len(tokens), len(unigrams)), _ABSENT, np.int32)
        features = np.zeros((0, 1 + max(map(len, unigrams))), np.uint32)
        for number, unigram in enumerate(unigrams):
            values = np.zeros((len(unigram), len(tokens)), np.uint32)
            for slot, macro in enumerate(unigram):
                values[slot] = np.concatenate([plain[macro], masked[macro][copies]])
            known = np.flatnonzero((values != UNKNOWN).all(axis=0))
            keys = keys_of(values, len(tokens))[known]
            _, firsts, positions = np.unique(keys, return_index=True, return_inverse=True)
            rows[known, number] = len(features) + positions
            new = np.zeros((len(firsts), features.shape[1]), np.uint32)
            new[:, 0], new[:, 1 : 1 + len(unigram)] = number, values[:, known[firsts]].T
            features = np.concatenate([features, new])

        sizes = np.diff(batch.bounds)
        bounds = np.cumsum([0, *sizes[sizes > 0], *sizes[copied]])
        if not templates.transitions:
            bounds = np.arange(len(tokens) + 1)
        inputs = np.empty((len(batch), 0)) if inputs is None else inputs
        return cls(templates, vocabulary, features, rows, inputs[tokens], tags[tokens], bounds)

    def as_model(self, weights: Array, transitions: Array) -> Weights:
        """Give a row of `weights` for each feature, then each input. Rows of zeros are left out."""
        weights, count = weights.astype(np.float32), len(self.features)
        kept = np.flatnonzero(weights[:count].any(axis=1))
        features = self.features[kept]
        used = np.union1d(np.arange(len(RESERVED)), features[:, 1:])
        features[:, 1:] = used.searchsorted(features[:, 1:])
        vocabulary = [self.vocabulary[value] for value in used]
        arrays = features, weights[kept], weights[count:], transitions, self.seen
        return Weights(self.templates, vocabulary, *arrays)

    @property
    def seen(self) -> Array:
        """Whether each tag is among them."""
        return np.bincount(self.tags, minlength=len(TAG_NAMES)) > 0


def _informative(templates: Templates, table: Table) -> Templates:
    """Without the lines that read a column that the language lacks, such as POS."""
    lacking = {name for name in templates.columns if table[name] is table.nothing}
    kept = tuple(line for line in templates.unigrams if lacking.isdisjoint(m.column for m in line))
    return replace(templates, unigrams=kept or ((),))
