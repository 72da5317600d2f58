"""What the small network is shown, epoch by epoch, and at what pace."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from taskkit.doc import Doc
from taskkit.members.base import Training
from taskkit.members.small.copies import Names, certain, swapped

#: For each epoch, its texts.
type Lessons = Sequence[Sequence[Doc]]

_TEXTS_SEEN = 25_000
_FEWEST_EPOCHS, _MOST_EPOCHS = 5, 60


class Pace(NamedTuple):
    """The peak learning rate, and the noise that keeps the network from learning texts by heart.

    Attributes:
        hidden_names: The share of places' tokens whose word it is not told.
    """

    rate: float = 6e-3
    dropout: float = 0.1
    hidden_names: float = 0.5


def lessons_of(training: Training) -> Lessons:
    """Every epoch has the texts as they are. Those of the first half also have new copies.

    Copies teach context, but they make rare names seem likelier to be places than they are. The
    epochs without them set that right.
    """
    docs, names = (
        [*certain(training.docs), *training.taught],
        Names(training.lexicon, training.seed),
    )
    epochs = min(max(math.ceil(_TEXTS_SEEN / len(docs)), _FEWEST_EPOCHS), _MOST_EPOCHS)
    return [[*docs, *swapped(docs, names, len(docs) * (n < epochs // 2))] for n in range(epochs)]
