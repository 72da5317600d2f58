"""What words look like, as arrays: Python's string tests, made on all of them at once."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from taskkit.arrays import Array
from taskkit.text.characters import ALPHA, CAPITAL, SMALL, Letters, classes_of


class Shapes(NamedTuple):
    """Each word's size, and the classes of its `first` character, of `every` one, and of `some`."""

    sizes: Array
    first: Array
    every: Array
    some: Array

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        """The shapes of `words`, of which none is empty."""
        points, bounds = Letters.of(words)
        classes, starts = classes_of(points), bounds[:-1]
        joined = (join.reduceat(classes, starts) for join in (np.bitwise_and, np.bitwise_or))
        return cls(np.diff(bounds), classes[starts], *joined)

    def open_with(self, classes: int) -> Array:
        """Whether each word's first character is in one of the `classes`."""
        return np.asarray(self.first & classes != 0)

    @property
    def are_alpha(self) -> Array:
        """`str.isalpha` of each word."""
        return np.asarray(self.every & ALPHA != 0)

    @property
    def are_upper(self) -> Array:
        """`str.isupper` of each word."""
        return np.asarray(self.some & (CAPITAL | SMALL) == CAPITAL)
