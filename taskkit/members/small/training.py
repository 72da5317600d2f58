"""Trains the small network."""

import math
from collections.abc import Callable

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from taskkit.arrays import Array
from taskkit.features.table import Table
from taskkit.members.base import Training
from taskkit.members.small.inputs import NAMING, Inputs
from taskkit.members.small.lessons import Lessons, Pace
from taskkit.members.small.network import Network
from taskkit.members.threads import torch_threads
from taskkit.text.batch import Batch
from taskkit.text.bio import BEGIN, INSIDE, NO_TYPE, OUTSIDE, TAG_NAMES, placed, types_of

_BATCH = 64  # texts
_HIDDEN_WORD, _HIDDEN_VECTOR = 0.1, 0.05  # shares of the tokens
_GATE_WEIGHT, _TYPE_WEIGHT = 0.5, 0.5


def train(
    network: Network,
    inputs_of: Callable[[Table], Inputs],
    lessons: Lessons,
    training: Training,
    pace: Pace,
) -> None:
    """Take `network` through the `lessons`, with AdamW and a linear schedule."""
    for module in network.train().modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = pace.dropout
    begun = [weight.detach().clone() for weight in network.parameters()]
    steps = sum(math.ceil(len(docs) / _BATCH) for docs in lessons)
    optimiser = torch.optim.AdamW(network.parameters(), pace.rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(20 * (step + 1), steps - step) / steps
    )
    chance = np.random.default_rng(training.seed)
    with torch_threads(1):
        for docs in lessons:
            table = Table.of(docs, training.lexicon)
            batch, inputs = table.batch, inputs_of(table)
            tags, kinds = _chances(batch), types_of(batch, training.types)
            order = chance.permutation(np.flatnonzero(np.diff(batch.bounds)))
            for texts in np.array_split(order, math.ceil(len(order) / _BATCH)):
                tokens = batch.tokens_of(texts)
                part = inputs.apart(
                    tokens, np.arange(len(texts)).repeat(np.diff(batch.bounds)[texts])
                )
                shares = np.where(tags[tokens, OUTSIDE] < 0.5, pace.hidden_names, _HIDDEN_WORD)
                _hide(part, shares, len(network.values) - 1, chance)
                _loss(network, part, tags[tokens], kinds[tokens]).backward()
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
    for weight, before in zip(network.parameters(), begun, strict=True):
        weight.detach().lerp_(before, 1 - pace.trust)


def _chances(batch: Batch) -> Array:
    """Each token's chances of O, B and I: a span is as likely as its confidence.

    An unlikely span that touches a likely one is a part of it that is in doubt.
    """
    chances = np.zeros((len(batch), len(TAG_NAMES)), np.float32)
    for span, first, stop in placed(batch):
        chances[first:stop] = 0
        chances[first, BEGIN] = chances[first + 1 : stop, INSIDE] = span.confidence
    inside = chances.sum(axis=1)
    both = np.minimum(inside, np.roll(inside, 1) * ~batch.opens_doc)
    goes_on = np.minimum(chances[:, BEGIN], both) * (both <= 0.5)
    chances[:, OUTSIDE], chances[:, BEGIN] = 1 - inside, chances[:, BEGIN] - goes_on
    chances[:, INSIDE] += goes_on
    return chances


def _hide(inputs: Inputs, shares: Array, unknown: int, chance: np.random.Generator) -> None:
    """Name dropout: the network must often do without knowing which word a token is."""
    draws = chance.random(len(shares))
    inputs.numbers[draws < shares, : len(NAMING)] = unknown
    inputs.vectors[draws < _HIDDEN_VECTOR] = 0


def _loss(network: Network, inputs: Inputs, chances: Array, kinds: Array) -> torch.Tensor:
    tags, types = torch.from_numpy(chances), torch.from_numpy(kinds)
    inside = 1 - tags[:, OUTSIDE]
    odds, passed, logits = network(*map(torch.from_numpy, inputs), inside > 0.05)
    of_tags, of_types = logits.tensor_split([len(TAG_NAMES)], dim=1)
    loss = cross_entropy(of_tags, tags[passed], reduction="sum")
    loss += _GATE_WEIGHT * binary_cross_entropy_with_logits(odds, inside, reduction="sum")
    if of_types.numel():
        loss += _TYPE_WEIGHT * cross_entropy(
            of_types, types[passed], ignore_index=NO_TYPE, reduction="sum"
        )
    return loss / len(tags)
