"""Finds the words inside `PrayForPerth` and `sydneyfloods`."""

import math
import re
from functools import lru_cache
from itertools import pairwise

from taskkit.text.frequency import frequencies, zipf

_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ACRONYM_AND_WORD = re.compile(r"([A-Z]{2,})[a-z]{2,}")
_LETTERS_OR_DIGITS = re.compile(r"[A-Za-z]{1,2}\d{1,3}(?!\d)|\d+(?:st|nd|rd|th)\b|\d+|\D+")
_LONGEST_WORD = 20
_LONGEST_COMPOUND = 40
# Costs are in negative log10 probability. An unknown word is dear, but not much dearer for being
# long, so a name such as `zorvath` stays whole rather than breaking into `zor`, `va` and `th`.
_UNKNOWN_WORD, _UNKNOWN_LETTER, _SHORT_WORD, _CUT = 7.0, 0.9, 1.0, 1.0
_UNKNOWN = [_UNKNOWN_WORD + _UNKNOWN_LETTER * size + _CUT for size in range(_LONGEST_WORD + 1)]
_CHEAPEST = 2.2  # what `the` costs
_COMMON = 3.5  # Zipf; a word this common is never cut


def split_compound(compound: str) -> list[str]:
    """The words of a run of letters and digits, which join to give it back."""
    if compound.isalpha() and compound[1:].islower():
        return list(_likeliest_words(compound))
    pieces = [
        piece for part in _CASE_CHANGE.split(compound) for piece in _LETTERS_OR_DIGITS.findall(part)
    ]
    return [word for piece in pieces for word in _likeliest_words(piece)]


@lru_cache(maxsize=2**16)
def _likeliest_words(letters: str) -> list[str]:
    """The cut of `letters` with the greatest product of word frequencies."""
    if not (4 <= len(letters) <= _LONGEST_COMPOUND and letters.isascii() and letters.isalpha()):
        return [letters]
    lower = letters.lower()
    if zipf(lower) > _COMMON:
        return [letters]
    if acronym := _ACRONYM_AND_WORD.fullmatch(letters):  # `NSWfires`, but `NSWFires`
        end = acronym.end(1)
        cut = max(end - 1, end, key=lambda cut: zipf(lower[cut:]))
        return [letters[:cut], letters[cut:]]

    return [letters[start:end] for start, end in pairwise(_cheapest_cuts(lower))]


def _cheapest_cuts(lower: str) -> list[int]:
    known, costs, starts = (
        frequencies(),
        [0.0],
        [0],
    )  # each prefix's cost, and its last word's start
    for end in range(1, len(lower) + 1):
        least, last = math.inf, 0
        for start in range(max(0, end - _LONGEST_WORD), end):
            if costs[start] + _CHEAPEST >= least:
                continue
            word = lower[start:end]
            if word in known and (end - start > 1 or word in "ai"):
                cost = costs[start] + (9 - zipf(word) + _SHORT_WORD * (end - start < 3) + _CUT)
            else:
                cost = costs[start] + _UNKNOWN[end - start]
            if cost < least:
                least, last = cost, start
        costs.append(least)
        starts.append(last)
    cuts = [len(lower)]
    while cuts[-1]:
        cuts.append(starts[cuts[-1]])
    return cuts[::-1]
