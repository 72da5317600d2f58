"""Looser matching of single words: names inside a word, and near spellings."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import compress
from operator import itemgetter

import numpy as np
from marisa_trie import Trie
from rapidfuzz import process
from rapidfuzz.distance import OSA

from taskkit.arrays import Array
from taskkit.gazetteer.index import Gazetteer
from taskkit.place import Kind
from taskkit.text.batch import Column
from taskkit.text.frequency import Frequencies

_SHORTEST = 5  # letters; shorter names turn up by chance
_LONGEST = 40
_ORDINARY = 3.0  # Zipf; a word this common is taken as written


def names_inside(
    words: Sequence[str], names: Trie, accepts: Callable[[str], bool], frequencies: Frequencies
) -> dict[int, tuple[int, int]]:
    """By its position, each unusual ASCII word's longest inner name: `Perth` in `Perthnow`.

    The `names` are in lower case, and only those that `accepts` passes count.
    """
    lowered, found = [word.lower() for word in words], {}
    for row in np.flatnonzero(are_unusual(lowered, frequencies)).tolist():
        spans = [
            (start, start + len(key))
            for start in range(len(words[row]) if words[row].isascii() else 0)
            for key in names.prefixes(lowered[row][start:])
            if len(key) >= _SHORTEST and accepts(key)
        ]
        if spans:
            found[row] = max(spans, key=lambda span: span[1] - span[0])
    return found


def is_known(gazetteer: Gazetteer, key: str) -> bool:
    """Whether a name is prominent enough for a loose match to be more than chance."""
    _, kind, _, is_alternate, is_doubtful = gazetteer.records[gazetteer.folded[key]].item()
    return bool(kind >= Kind.REGION) and not (is_alternate or is_doubtful)


def are_near(keys: Sequence[str], gazetteer: Gazetteer, frequencies: Frequencies) -> Array:
    """Whether each `folded_key` is an unusual word one slip from a name, or two if it is long.

    The name must have the same first letter.
    """
    near, rows = np.zeros(len(keys), bool), np.flatnonzero(are_unusual(keys, frequencies))
    unusual = np.array(keys, object)[rows]
    initials = Column.of(map(itemgetter(0), unusual))
    for code, initial in enumerate(initials.values):
        names, own = _known_names(initial, gazetteer), np.flatnonzero(initials.codes == code)
        words = unusual[own].tolist()
        slips = process.cdist(words, names, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
        near[rows[own]] = slips.min(axis=1, initial=3) <= 1 + (_sizes(words) > 9)
    return near


def are_unusual(words: Sequence[str], frequencies: Frequencies) -> Array:
    """Whether each lower-case word is rare, and long enough for a loose match."""
    sizes, are_alpha = _sizes(words), np.fromiter(map(str.isalpha, words), bool, len(words))
    fits = (sizes >= _SHORTEST) & (sizes <= _LONGEST) & are_alpha
    fits[fits] = frequencies.zipfs(list(compress(words, fits.tolist()))) < _ORDINARY
    return np.asarray(fits)


def _sizes(words: Sequence[str]) -> Array:
    return np.fromiter(map(len, words), np.int64, len(words))


@cache
def _known_names(initial: str, gazetteer: Gazetteer) -> list[str]:
    return [key for key in gazetteer.folded.iterkeys(initial) if is_known(gazetteer, key)]
