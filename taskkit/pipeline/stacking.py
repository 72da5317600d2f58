"""The second-level CRF, which takes the members' outputs as features."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.members.base import Prediction, Training
from taskkit.members.crf import Crf, CrfSettings
from taskkit.storage.values import write_array
from taskkit.text.bio import BEGIN, INSIDE, OUTSIDE, tags_of

STACKER = CrfSettings(templates=("stack",), c2=3.0, iterations=150, name_dropout=False)

_SMOOTHING = 0.002  # bounds the log odds of a member that is certain, or has no probabilities
_AGREED = 0.99  # a token that every member gets this right says nothing about their shares
_FLOOR, _EM_STEPS = 1e-4, 100
_CHECKS = 4


def average(predictions: Sequence[Prediction]) -> Prediction:
    """The mean of the probabilities, and of the types where any has them."""
    if len(predictions) == 1:
        return predictions[0]
    types = [p.types for p in predictions if p.types is not None]
    return Prediction.from_probabilities(
        np.mean([p.probabilities for p in predictions], axis=0),
        np.mean(types, axis=0) if types else None,
    )


def concatenate(predictions: Iterable[Prediction]) -> Prediction:
    """One member's predictions for several batches, end to end."""
    parts = zip(*predictions, strict=True)
    return Prediction._make(None if part[0] is None else np.concatenate(part) for part in parts)


def stacker_inputs(predictions: Iterable[Prediction]) -> Array:
    """For each token and member: the log odds of B and of I against O."""
    inputs = []
    for prediction in predictions:
        logs = np.log(prediction.probabilities + _SMOOTHING)
        inputs += [(logs[:, [BEGIN, INSIDE]] - logs[:, [OUTSIDE]]) / 2]
    return np.hstack(inputs)


def mixture_shares(opinions: Sequence[Prediction], tags: Array) -> Array:
    """The weighted mean of `opinions` under which `tags` are likeliest, found by EM."""
    chances = np.column_stack([p.probabilities[np.arange(len(tags)), tags] for p in opinions])
    chances = chances[chances.min(axis=1) < _AGREED] + _FLOOR
    shares = np.full(len(opinions), 1 / len(opinions))
    for _ in range(_EM_STEPS if len(chances) else 0):
        credit = chances * shares
        shares = (credit / credit.sum(axis=1, keepdims=True)).mean(axis=0)
    return shares


@dataclass(frozen=True)
class Answered:
    """Labelled texts, and each member's `opinions` of them, from a model that never saw them."""

    training: Training
    opinions: Mapping[str, Prediction]

    @property
    def table(self) -> Table:
        """The texts' tokens and columns."""
        return self.training.table

    @property
    def has_location(self) -> bool:
        """Whether a stacker could learn from them."""
        return bool((tags_of(self.table.batch) != OUTSIDE).any())

    def take(self, is_kept: Array) -> Answered:
        """Only some of the texts."""
        docs, tokens = list(compress(self.training.docs, is_kept)), is_kept[self.table.batch.owners]
        opinions = {name: opinion.take(tokens) for name, opinion in self.opinions.items()}
        return Answered(replace(self.training, docs=docs), opinions)


@dataclass(frozen=True)
class Stacker:
    """A CRF over the members' log odds, averaged with a weighted mean of their probabilities.

    The CRF can let two unsure members add up to a sure answer. The mean cannot, but a wrong label
    in the little data that both learn from sways it less.
    """

    crf: Crf
    shares: Array

    @classmethod
    def fit(cls, held_out: Answered, settings: CrfSettings) -> Stacker:
        """Learn how far to trust each member."""
        opinions = list(held_out.opinions.values())
        crf = Crf.fit(held_out.training, settings, stacker_inputs(opinions))
        return cls(crf, mixture_shares(opinions, tags_of(held_out.table.batch)))

    def predict(self, table: Table, opinions: Sequence[Prediction]) -> Prediction:
        """One prediction from the members', which come in the order that it learned from."""
        stacked = self.crf.predict(table, stacker_inputs(opinions)).probabilities
        mean = sum(share * p.probabilities for share, p in zip(self.shares, opinions, strict=True))
        return Prediction.from_probabilities((stacked + mean) / 2)

    def save(self, folder: Path) -> None:
        """Write it into an empty folder."""
        self.crf.save(folder)
        write_array(folder / "shares.npy", self.shares)

    @classmethod
    def load(cls, folder: Path) -> Stacker:
        """What `save` wrote."""
        return cls(Crf.load(folder), np.load(folder / "shares.npy"))


def cross_predict(held_out: Answered, settings: CrfSettings) -> Prediction:
    """The stacker's prediction for each held-out text, from a stacker that did not learn on it."""
    batch = held_out.table.batch
    result = Prediction.from_tags(np.full(len(batch), OUTSIDE, np.int8))
    parts = np.arange(len(batch.docs)) % _CHECKS
    for part in range(_CHECKS):
        own, rest = held_out.take(parts == part), held_out.take(parts != part)
        if rest.has_location:
            inside = parts[batch.owners] == part
            prediction = Stacker.fit(rest, settings).predict(own.table, [*own.opinions.values()])
            result.probabilities[inside], result.tags[inside], _ = prediction
    return result
