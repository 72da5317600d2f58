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
_FEWEST_EPOCHS, _MOST_EPOCHS = 5, 40
_HALF_TRUSTED = 20  # corrections


class Pace(NamedTuple):
    """The peak learning rate, and the noise that keeps the network from learning texts by heart.

    Attributes:
        hidden_names: The share of places' tokens whose word it is not told.
        trust: How far the weights end up from where they began, as a share of how far they went.
    """

    rate: float = 6e-3
    dropout: float = 0.1
    hidden_names: float = 0.5
    trust: float = 1.0

    @classmethod
    def further(cls, corrections: int) -> Pace:
        """For a trained network, of whose answers so many differ from the labels.

        A few corrections are mostly accidents, and would make it worse. Many show a new convention.
        """
        trust = corrections**2 / (corrections**2 + _HALF_TRUSTED**2)
        return cls(rate=2e-3, hidden_names=0.2, trust=trust)


def lessons_of(training: Training, with_copies: bool) -> Lessons:
    """Every epoch has the texts as they are. Those of the first half may also have new copies.

    Copies teach context, but they make rare names seem likelier to be places than they are. The
    epochs without them set that right.
    """
    docs = [*certain(training.docs), *training.taught]
    epochs = min(max(math.ceil(_TEXTS_SEEN / len(docs)), _FEWEST_EPOCHS), _MOST_EPOCHS)
    if not with_copies:
        return [docs] * epochs
    names = Names(training.lexicon, training.seed)
    first_half = [[*docs, *swapped(docs, names, len(docs))] for _ in range(epochs // 2)]
    return first_half + [docs] * (epochs - len(first_half))
