"""How much better one set of answers is than another, and whether that is more than noise."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from taskkit.doc import Doc
from taskkit.scoring.metrics import ratio, row_counts


class Gain(NamedTuple):
    """A change in a metric, positive if for the better, and its paired standard error."""

    size: float
    error: float

    @property
    def is_clear(self) -> bool:
        """Whether it is more than one standard error."""
        return self.size > self.error

    @property
    def is_harmful(self) -> bool:
        """Whether it is a loss of more than one standard error."""
        return -self.size > self.error

    def __str__(self) -> str:
        return f"{100 * self.size:+.2f} ± {100 * self.error:.2f}"


def gain(gold: Sequence[Doc], before: Sequence[Doc], after: Sequence[Doc], metric: str) -> Gain:
    """The gain from `before` to `after`. The error of each ratio comes by the delta method."""
    values, influences = [], []
    for answers in (before, after):
        tops, bottoms = row_counts(gold, answers, metric).T
        values.append(ratio(tops.sum(), bottoms.sum()))
        influences.append((tops - values[-1] * bottoms) / (bottoms.sum() or 1))
    size = (values[1] - values[0]) * (-1 if metric == "wer" else 1)
    return Gain(size, float(np.linalg.norm(influences[1] - influences[0])))
