"""Trains a CRF with sklearn-crfsuite, and reads its weights out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from taskkit.arrays import Array
from taskkit.errors import TaskkitError
from taskkit.features.keys import RESERVED, UNKNOWN, Macros, ids_of, keys_of, vocabulary_of
from taskkit.features.table import Table
from taskkit.features.templates import Templates
from taskkit.members.crf.weights import Weights
from taskkit.storage.atomic import scratch
from taskkit.storage.settings import Amount, Names, Positive
from taskkit.text.bio import OUTSIDE, TAG_NAMES

PAPER_TEMPLATES = ("words", "lexical", "structural", "geospatial")

_ABSENT = -1
_SPARE_BYTES = 1 << 16


@dataclass(frozen=True)
class CrfSettings:
    """What to learn from, and how hard.

    Attributes:
        templates: Files in `features/`, without `.template`.
        c1, c2: The L1 and L2 penalties.
        name_dropout: Also show each text that has a place with its place words hidden, so that
            the CRF learns from context and the gazetteer, and does not only memorise names.
    """

    templates: Names = (*PAPER_TEMPLATES, "extra")
    c1: Amount = 0.0
    c2: Amount = 5.0
    iterations: Positive = 80
    name_dropout: bool = True


@dataclass(frozen=True)
class Examples:
    """Training sequences in CRFsuite's terms: a feature's name is its row in `features`.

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
    ) -> "Examples":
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

    def attributes(self) -> Iterator[list[Any]]:
        """Each sequence's items. Inputs are named by the numbers after the last feature's."""
        names = [b"%d" % row for row in range(len(self.features) + self.inputs.shape[1])]
        lookup = np.array([*names, None], object)
        for start, end in pairwise(self.bounds.tolist()):
            items = [list(filter(None, row)) for row in lookup[self.rows[start:end]].tolist()]
            if self.inputs.size:
                extra = names[len(self.features) :]
                yield [
                    dict.fromkeys(item, 1.0) | dict(zip(extra, values, strict=True))
                    for item, values in zip(items, self.inputs[start:end].tolist(), strict=True)
                ]
            else:
                yield items

    def labels(self) -> Iterator[list[str]]:
        """Each sequence's tags, by name."""
        names = np.array(TAG_NAMES, object)[self.tags].tolist()
        return (names[start:end] for start, end in pairwise(self.bounds.tolist()))


def _informative(templates: Templates, table: Table) -> Templates:
    """Without the lines that read a column that the language lacks, such as POS."""
    lacking = {name for name in templates.columns if table[name] is table.nothing}
    kept = tuple(line for line in templates.unigrams if lacking.isdisjoint(m.column for m in line))
    return replace(templates, unigrams=kept or ((),))


def train(examples: Examples, settings: CrfSettings) -> Weights:
    """The weights that L-BFGS finds. No file is left behind."""
    with scratch() as folder:
        return weights_of(run_crfsuite(examples, settings, folder), examples)


def run_crfsuite(examples: Examples, settings: CrfSettings, folder: Path) -> Any:
    """A fitted `sklearn_crfsuite.CRF`, which works for as long as `folder` lasts."""
    from sklearn_crfsuite import CRF  # slow to import, and tagging does not need it

    crf = CRF(
        c1=settings.c1,
        c2=settings.c2,
        min_freq=-1e300,  # it sums values, so by default it drops an input that is mostly negative
        max_iterations=settings.iterations,
        all_possible_transitions=examples.templates.transitions,
        model_filename=str(folder / "model.crfsuite"),
    )
    crf.fit(examples.attributes(), examples.labels())
    _check_room(folder / "model.crfsuite")
    return crf


def _check_room(model: Path) -> None:
    """Raise the error that CRFsuite ignores: it crashes on a model that a full disk cut short.

    The weights are then read through a dump, which is under twice the model's size.
    """
    with model.open("ab") as file:
        size = file.tell()
        file.write(bytes(2 * size + _SPARE_BYTES))
        file.truncate(size)


def weights_of(crf: Any, examples: Examples) -> Weights:
    """CRFsuite's weights as arrays, without the features and values that it gave none."""
    count, tag = len(examples.features), TAG_NAMES.index
    weights = np.zeros((count + examples.inputs.shape[1], len(TAG_NAMES)), np.float32)
    for (name, label), weight in crf.state_features_.items():
        weights[int(name), tag(label)] = weight
    transitions = np.zeros((len(TAG_NAMES), len(TAG_NAMES)))
    for (before, after), weight in crf.transition_features_.items():
        transitions[tag(before), tag(after)] = weight

    kept = np.flatnonzero(weights[:count].any(axis=1))
    features = examples.features[kept]
    used = np.union1d(np.arange(len(RESERVED)), features[:, 1:])
    features[:, 1:] = used.searchsorted(features[:, 1:])
    vocabulary = [examples.vocabulary[value] for value in used]
    seen = np.array([name in crf.classes_ for name in TAG_NAMES])
    return Weights(
        examples.templates, vocabulary, features, weights[kept], weights[count:], transitions, seen
    )
