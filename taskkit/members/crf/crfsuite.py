"""Trains a CRF with sklearn-crfsuite, and reads its weights out."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from taskkit.members.crf.examples import Examples
from taskkit.members.crf.weights import Weights
from taskkit.text.bio import TAG_NAMES

_SPARE_BYTES = 1 << 16


def run_crfsuite(examples: Examples, c1: float, c2: float, iterations: int, folder: Path) -> Any:
    """A fitted `sklearn_crfsuite.CRF`, which works for as long as `folder` lasts."""
    from sklearn_crfsuite import CRF  # slow to import, and tagging does not need it

    crf = CRF(
        c1=c1,
        c2=c2,
        min_freq=-1e300,  # it sums values, so by default it drops an input that is mostly negative
        max_iterations=iterations,
        all_possible_transitions=examples.templates.transitions,
        model_filename=str(folder / "model.crfsuite"),
    )
    crf.fit(attributes(examples), _labels(examples))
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
    """CRFsuite's weights as arrays."""
    count, tag = len(examples.features), TAG_NAMES.index
    weights = np.zeros((count + examples.inputs.shape[1], len(TAG_NAMES)), np.float32)
    for (name, label), weight in crf.state_features_.items():
        weights[int(name), tag(label)] = weight
    transitions = np.zeros((len(TAG_NAMES), len(TAG_NAMES)))
    for (before, after), weight in crf.transition_features_.items():
        transitions[tag(before), tag(after)] = weight
    return examples.as_model(weights, transitions)


def attributes(examples: Examples) -> Iterator[list[Any]]:
    """Each sequence's items. Inputs are named by the numbers after the last feature's."""
    names = [b"%d" % row for row in range(len(examples.features) + examples.inputs.shape[1])]
    lookup = np.array([*names, None], object)
    for start, end in pairwise(examples.bounds.tolist()):
        items = [list(filter(None, row)) for row in lookup[examples.rows[start:end]].tolist()]
        if examples.inputs.size:
            extra = names[len(examples.features) :]
            yield [
                dict.fromkeys(item, 1.0) | dict(zip(extra, values, strict=True))
                for item, values in zip(items, examples.inputs[start:end].tolist(), strict=True)
            ]
        else:
            yield items


def _labels(examples: Examples) -> Iterator[list[str]]:
    """Each sequence's tags, by name."""
    names = np.array(TAG_NAMES, object)[examples.tags].tolist()
    return (names[start:end] for start, end in pairwise(examples.bounds.tolist()))
