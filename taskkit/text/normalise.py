"""Lexical normalisation: `tmrw` is `tomorrow` and `soooo` is `so`."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from taskkit.errors import TaskkitError
from taskkit.storage.lists import read_rows
from taskkit.text.characters import Letters
from taskkit.text.folding import lowered
from taskkit.text.frequency import ENGLISH, Frequencies, frequencies_of

_SEPARATOR = re.compile(r"[,;=|]")
_STRETCH = re.compile(r"([a-z])\1{2,}")
_MOST_STRETCHES = 4  # each one doubles the spellings to try


def read_dictionary(path: Path) -> dict[str, str]:
    """The pairs of a file in Han's format: on each line a spelling, then its standard form."""
    dictionary = {}
    for number, line in enumerate(read_rows(path), 1):
        line = line.lower().replace('"', "").strip(" \t,;")
        cells = line.split("\t") if "\t" in line else _SEPARATOR.split(line)
        match [cell.split() for cell in cells if cell.strip()][:2]:  # a third is a count or note
            case []:
                pass
            case [[spelling]]:
                raise TaskkitError(
                    f"{path}:{number}: {spelling!r} has no standard form. "
                    "Add one after a tab, or drop the line."
                )
            case [[spelling], [*standard]] | [[spelling, *standard]]:
                dictionary[spelling] = " ".join(standard)
            case [words, _]:
                raise TaskkitError(
                    f"{path}:{number}: {' '.join(words)!r} is several words, and spellings are "
                    "looked up one at a time. Give each a line, or drop this one."
                )
    return dictionary


def normalise(
    word: str, dictionary: Mapping[str, str], frequencies: Frequencies | None = None
) -> str:
    """The lower-case standard form of `word`, by a model's `frequencies` or the English ones."""
    return normalised([lowered(word)], dictionary, frequencies or frequencies_of(ENGLISH))[0]


def normalised(
    words: Sequence[str], dictionary: Mapping[str, str], frequencies: Frequencies
) -> list[str]:
    """`normalise` for many words that are already `lowered`."""
    words, (points, bounds) = list(words), Letters.of(words)
    thrice = np.flatnonzero((points[:-2] == points[1:-1]) & (points[:-2] == points[2:]))
    for at in np.unique(bounds.searchsorted(thrice, "right") - 1).tolist():
        if words[at] not in dictionary and words[at].isalpha():
            words[at] = _squeeze(words[at], frequencies)
    return list(map(dictionary.get, words, words))


def _squeeze(word: str, frequencies: Frequencies) -> str:
    """The commonest spelling with each stretched letter once or twice: `so`, but `flood`."""
    if len(set(word)) == 1:  # `www` and `iii` are not stretched
        return word
    pieces = _STRETCH.split(word, maxsplit=_MOST_STRETCHES)  # stretched letters at odd places
    choices = [(piece, piece * 2) if i % 2 else (piece,) for i, piece in enumerate(pieces)]
    return max(map("".join, product(*choices)), key=frequencies.zipf)
