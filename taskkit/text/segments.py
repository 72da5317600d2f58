"""Joins the letters of a script without blanks into words, for features. Tokens stay letters."""

import numpy as np

from taskkit.arrays import Array, compiled
from taskkit.text.batch import Batch, Column
from taskkit.text.characters import Letters
from taskkit.text.compounds import cut_by_frequency
from taskkit.text.frequency import Frequencies, Rarities


def word_openings(batch: Batch, lower: Column, frequencies: Frequencies) -> Array:
    """Whether each token begins a word: `東京都に住む` is `東京`, `都`, `に`, `住む`."""
    is_single = batch.single_letters
    opens = ~(is_single & np.roll(is_single, 1) & batch.glued)
    if opens.all():
        return np.asarray(opens)
    letters = Letters.of(Column(lower.values, lower.codes[is_single]).tolist())
    runs = letters.bounds[np.append(opens[is_single], True)]
    cuts, longest = np.zeros(len(letters.points), bool), np.diff(runs).max() + 1
    room = np.empty(longest), np.empty(longest, np.int64)
    _cut_runs(cuts, runs, letters.points, frequencies.rarities, *room)
    opens[is_single] |= cuts[letters.bounds[:-1]]
    return np.asarray(opens)


@compiled
def _cut_runs(
    cuts: Array,
    runs: Array,
    points: Array,
    rarities: Rarities,
    least: Array,
    origins: Array,
) -> None:
    for run in range(len(runs) - 1):
        cut_by_frequency(cuts, points, runs[run], runs[run + 1], rarities, least, origins)
