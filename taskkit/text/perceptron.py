"""NLTK's averaged perceptron tagger, run from its weights over a whole batch.

It adds the same features in the same order as `nltk.tag.PerceptronTagger`, and so gives its tags.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, repeat

import numpy as np
from numba.extending import register_jitable

from taskkit.arrays import Array, compiled

_PADDING = ["-START-", "-START2-", "-END-", "-END2-"]
_FEATURES = (
    *("bias", "i suffix", "i pref1", "i-1 tag", "i-2 tag", "i tag+i-2 tag", "i word"),
    *("i-1 tag+i word", "i-1 word", "i-1 suffix", "i-2 word", "i+1 word", "i+1 suffix", "i+2 word"),
)
_PAIRS, _WITH_WORD = _FEATURES.index("i tag+i-2 tag"), _FEATURES.index("i-1 tag+i word")
_KINDS = len(_FEATURES)
_WIDTH, _NEVER = 48, -20_000  # whole vectors are quick to add, so spare tags get a hopeless bias
_KNOWN, _FORM, _FORM_END, _END, _FIRST = range(5)  # what is looked up about each distinct word


class Perceptron:
    """The three parts that NLTK saves, as arrays. Weights must have one decimal place.

    A feature is a kind and a value, such as `i suffix` and `ing`. Where it has a tag as well, each
    tag makes a kind of its own.
    """

    def __init__(
        self, weights: Mapping[str, Mapping[str, float]], known: Mapping[str, str], tags: list[str]
    ) -> None:
        self.tags = sorted(tags)
        states = [*self.tags, *_PADDING[:2]]
        self._ids = ids = {state: number for number, state in enumerate(states)}
        self._known = {word: ids[tag] for word, tag in known.items()}
        kinds = [*_FEATURES, *(f"{_FEATURES[k]} {s}" for k in (_PAIRS, _WITH_WORD) for s in states)]
        numbers = {kind: number for number, kind in enumerate(kinds)}
        parts = (
            feature.rpartition(" ") if " " in feature else (feature, "", "") for feature in weights
        )
        cells = [(numbers[kind], ids.setdefault(value, len(ids))) for kind, _, value in parts]
        self._rows = np.zeros((len(kinds), len(ids) + 1), np.int32)  # row 0 has no weights
        self._rows[tuple(np.array(cells).T)] = np.arange(len(cells)) + 1
        self._rows[0] = self._rows[0].max()
        self._tenths = np.zeros((len(cells) + 1, _WIDTH), np.int16)
        rows = np.repeat(np.arange(len(cells)) + 1, list(map(len, weights.values())))
        values = np.fromiter(chain.from_iterable(row.values() for row in weights.values()), float)
        columns = [ids[tag] for row in weights.values() for tag in row]
        self._tenths[rows, columns] = np.rint(10 * values)
        self._tenths[self._rows[0, 0], len(self.tags) :] = _NEVER

    def tag(self, words: Sequence[str], codes: Array, bounds: Array) -> Array:
        """The number of the tag of each `words[code]`. `bounds` part the sentences."""
        forms = [word.lower() if word.isalpha() else _normalised(word) for word in words] + _PADDING
        words, unknown = [*words, *_PADDING], repeat(len(self._ids))
        spellings = forms, [w[-3:] for w in forms], [w[-3:] for w in words], [w[:1] for w in words]
        looked_up = [map(self._known.get, words, repeat(-1))]
        looked_up += [map(self._ids.get, strings, unknown) for strings in spellings]
        facts = np.column_stack([np.fromiter(each, np.int32, len(words)) for each in looked_up])
        tags = np.empty(len(codes), np.int64)
        room = np.empty(_KINDS, int), np.empty(_WIDTH, np.int16)
        _tag(codes, bounds, len(self.tags), facts, self._rows, self._tenths, tags, *room)
        return tags


def _normalised(word: str) -> str:
    if "-" in word and word[0] != "-":
        return "!HYPHEN"
    if word.isdigit() and len(word) == 4:
        return "!YEAR"
    return "!DIGITS" if word[:1].isdigit() else word.lower()


@compiled
def _tag(
    codes: Array,
    bounds: Array,
    count: int,
    facts: Array,
    rows: Array,
    tenths: Array,
    tags: Array,
    firing: Array,
    scores: Array,
) -> None:
    padding = len(facts) - 4
    for sentence in range(len(bounds) - 1):
        start, end = bounds[sentence], bounds[sentence + 1]
        last, earlier = count, count + 1
        for at in range(start, end):
            word = codes[at]
            tags[at] = facts[word, _KNOWN]
            if tags[at] < 0:
                before = codes[at - 1] if at > start else padding + 1
                after = codes[at + 1] if at + 1 < end else padding + 2
                far_before = codes[at - 2] if at - 1 > start else padding + at - start
                far_after = codes[at + 2] if at + 2 < end else padding + 4 + at - end
                firing[0], firing[1] = rows[0, 0], rows[1, facts[word, _END]]
                firing[2], firing[3] = rows[2, facts[word, _FIRST]], rows[3, last]
                firing[4], firing[5] = rows[4, earlier], rows[_KINDS + last, earlier]
                firing[6] = rows[6, facts[word, _FORM]]
                firing[7] = rows[_KINDS + count + 2 + last, facts[word, _FORM]]
                firing[8] = rows[8, facts[before, _FORM]]
                firing[9] = rows[9, facts[before, _FORM_END]]
                firing[10] = rows[10, facts[far_before, _FORM]]
                firing[11] = rows[11, facts[after, _FORM]]
                firing[12] = rows[12, facts[after, _FORM_END]]
                firing[13] = rows[13, facts[far_after, _FORM]]
                tags[at] = _best(firing, tenths, scores)
            last, earlier = tags[at], last


@register_jitable
def _best(firing: Array, tenths: Array, scores: Array) -> int:
    """The tag with the highest sum. A tie falls as it does in NLTK, by how its floats round."""
    for tag in range(len(scores)):
        scores[tag] = 0
    for row in firing:
        weights = tenths[row]
        for tag in range(len(scores)):
            scores[tag] += weights[tag]
    best, highest, top = 0, -np.inf, scores[0]
    for score in scores:
        top = max(top, score)
    for tag in range(len(scores)):
        if scores[tag] == top:
            total = 0.0
            for row in firing:
                total += tenths[row, tag] / 10
            if total >= highest:
                best, highest = tag, total
    return best
