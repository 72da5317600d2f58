"""Finds the words inside `PrayForPerth` and `sydneyfloods`."""

import re
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numba import njit

from taskkit.arrays import FIRST_KEY, Array, empty_slots, mix, slot_of
from taskkit.text.frequency import Frequencies

_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ACRONYM_AND_WORD = re.compile(r"([A-Z]{2,})[a-z]{2,}")
_LETTERS_OR_DIGITS = re.compile(r"[A-Za-z]{1,2}\d{1,3}(?!\d)|\d+(?:st|nd|rd|th)\b|\d+|\D+")
_LONGEST_WORD = 20
_LONGEST_COMPOUND = 40
# Costs are in negative log10 probability. An unknown word is dear, but not much dearer for being
# long, so a name such as `zorvath` stays whole rather than breaking into `zor`, `va` and `th`.
_UNKNOWN_WORD, _UNKNOWN_LETTER, _SHORT_WORD, _CUT = 7.0, 0.9, 1.0, 1.0
_A, _I = b"ai"
_COMMON = 3.5  # Zipf; a word this common is never cut


def split_compound(compound: str, frequencies: Frequencies) -> list[str]:
    """The words of a run of letters and digits, which join to give it back."""
    if compound.isalpha() and compound[1:].islower():
        return list(_likeliest_words(compound, frequencies))
    pieces = _CASE_CHANGE.split(compound)
    if not compound.isalpha():
        pieces = [piece for part in pieces for piece in _LETTERS_OR_DIGITS.findall(part)]
    return [word for piece in pieces for word in _likeliest_words(piece, frequencies)]


@lru_cache(maxsize=2**16)
def _likeliest_words(letters: str, frequencies: Frequencies) -> list[str]:
    """The cut of `letters` with the greatest product of word frequencies."""
    if not (4 <= len(letters) <= _LONGEST_COMPOUND and letters.isascii() and letters.isalpha()):
        return [letters]
    lower, zipf = letters.lower(), frequencies.zipf
    if zipf(lower) > _COMMON:
        return [letters]
    if acronym := _ACRONYM_AND_WORD.fullmatch(letters):  # `NSWfires`, but `NSWFires`
        end = acronym.end(1)
        cut = max(end - 1, end, key=lambda cut: zipf(lower[cut:]))
        return [letters[:cut], letters[cut:]]

    cuts = _cheapest_cuts(lower.encode(), *_word_costs(frequencies))
    return [letters[start:end] for start, end in pairwise(cuts)]


@lru_cache(maxsize=4)
def _word_costs(frequencies: Frequencies) -> tuple[Array, Array]:
    """A hash table of what each known word costs."""
    known = frequencies.shares
    letters = "\0".join([*known, ""]).encode()
    return _cost_table(letters, -np.log10(np.fromiter(known.values(), float)))


@njit(cache=True)
def _cost_table(letters: bytes, rarities: Array) -> tuple[Array, Array]:
    slots = empty_slots(len(rarities))
    costs = np.zeros(len(slots))
    key, word, size, last = FIRST_KEY, 0, 0, 0
    for letter in letters:
        if letter:
            key, size, last = mix(key, np.uint64(letter)), size + 1, letter
            continue
        if size > 1 or last in (_A, _I):  # the only words of one letter
            slot = slot_of(slots, key)
            slots[slot], costs[slot] = key, rarities[word] + _SHORT_WORD * (size < 3) + _CUT
        key, word, size = FIRST_KEY, word + 1, 0
    return slots, costs


@njit(cache=True)
def _cheapest_cuts(letters: bytes, slots: Array, costs: Array) -> list[int]:
    least = np.full(len(letters) + 1, np.inf)  # each prefix's cost, and where its last word starts
    starts = np.zeros(len(letters) + 1, np.int64)
    least[0] = 0
    for start in range(len(letters)):
        key = FIRST_KEY
        for end in range(start + 1, min(start + _LONGEST_WORD, len(letters)) + 1):
            key = mix(key, np.uint64(letters[end - 1]))
            slot = slot_of(slots, key)
            unknown = _UNKNOWN_WORD + _UNKNOWN_LETTER * (end - start) + _CUT
            cost = least[start] + (costs[slot] if slots[slot] else unknown)
            if cost < least[end]:
                least[end], starts[end] = cost, start
    cuts = [len(letters)]
    while cuts[-1]:
        cuts.append(starts[cuts[-1]])
    return cuts[::-1]
