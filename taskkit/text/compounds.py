"""Finds the words in what is written without blanks: `PrayForPerth`, `sydneyfloods`, `東京都内`."""

import numpy as np
from numba.extending import register_jitable

from taskkit.arrays import FIRST_KEY, Array, compiled, may_hold, mix, slot_of
from taskkit.text.characters import DIGIT, LOWER, TO_LOWER, UPPER, WORD, is_ascii_letter
from taskkit.text.frequency import Frequencies, Rarities

_LONGEST_WORD = 20
_LONGEST_COMPOUND = 40
# Costs are in negative log10 probability. An unknown word is dear, but not much dearer for being
# long, so a name such as `zorvath` stays whole rather than breaking into `zor`, `va` and `th`.
_UNKNOWN_WORD, _UNKNOWN_LETTER, _SHORT_WORD, _CUT = 7.0, 0.9, 1.0, 1.0
_UNKNOWN_SYLLABLE, _UNKNOWN_SIGN = 1.7, 3.3  # one of some fifty kana, or of thousands of Han
_FIRST_SIGN = 0x3400
_COMMON = 5.5  # a word that costs less is never cut
_LONE_LETTER = 2.3  # and only so common a letter is a word, as `a` and `i` are
_A, _Z = ord("a"), ord("z")
_ORDINALS = tuple(ord(first) << 21 | ord(second) for first, second in ("st", "nd", "rd", "th"))


def compound_cuts(
    points: Array, classes: Array, starts: Array, opens: Array, frequencies: Frequencies
) -> Array:
    """Where words start in the compounds at `starts`. Each runs to the next that `opens`."""
    if not len(starts):
        return starts
    cuts = np.zeros(len(points), bool)
    room = np.empty(_LONGEST_COMPOUND + 1), np.empty(_LONGEST_COMPOUND + 1, np.int64)
    _cut_compounds(cuts, starts, points, classes, opens, frequencies.rarities, *room)
    return np.flatnonzero(cuts)


@compiled
def _cut_compounds(
    cuts: Array,
    starts: Array,
    points: Array,
    classes: Array,
    opens: Array,
    rarities: Rarities,
    least: Array,
    origins: Array,
) -> None:
    """Cut where the case rises, then between letters and digits, then by word frequencies."""
    for start in starts:
        at = start
        while at == start or (classes[at] & WORD and not opens[at]):
            stop = at + 1
            while classes[stop] & WORD and not opens[stop]:
                if classes[stop - 1] & LOWER and classes[stop] & UPPER:
                    break
                stop += 1
            while at < stop:
                end = _piece_end(points, classes, at, stop)
                _cut_letters(cuts, points, at, end, rarities, least, origins)
                cuts[at], at = True, end


@register_jitable
def _piece_end(points: Array, classes: Array, at: int, stop: int) -> int:
    """The end of a code such as `I95`, of an ordinal, of a number, or of what is no number."""
    digits = at
    while digits < stop and not classes[digits] & DIGIT:
        digits += 1
    end = digits
    while end < stop and classes[end] & DIGIT:
        end += 1
    if digits > at:
        is_code = digits - at <= 2 and end - digits <= 3 and _are_ascii_letters(points, at, digits)
        return end if is_code else digits
    if end + 2 == stop and np.int64(points[end]) << 21 | np.int64(points[end + 1]) in _ORDINALS:
        return stop
    return end


@register_jitable
def _cut_letters(
    cuts: Array,
    points: Array,
    start: int,
    end: int,
    rarities: Rarities,
    least: Array,
    origins: Array,
) -> None:
    """Cut a word of ASCII letters, unless it is common."""
    if not (4 <= end - start <= _LONGEST_COMPOUND and _are_ascii_letters(points, start, end)):
        return
    if _rarity(points, start, end, rarities) < _COMMON:
        return
    capitals = start
    while capitals < end and points[capitals] < _A:
        capitals += 1
    if start + 2 <= capitals <= end - 2:  # `NSWfires`, but `NSWFires`
        with_capital = _rarity(points, capitals - 1, end, rarities)
        cuts[capitals - (with_capital <= _rarity(points, capitals, end, rarities))] = True
    else:
        cut_by_frequency(cuts, points, start, end, rarities, least, origins)


@register_jitable
def cut_by_frequency(
    cuts: Array,
    points: Array,
    start: int,
    end: int,
    rarities: Rarities,
    least: Array,
    origins: Array,
) -> None:
    """Mark the cut with the greatest product of word frequencies. The last two are scratch."""
    size, is_ascii = end - start, points[start] <= _Z
    to_lower, longest = (TO_LOWER, _LONGEST_WORD) if is_ascii else (0, _LONGEST_WORD // 2)
    for last in range(size + 1):  # each prefix's least cost, and where its last word starts
        least[last] = np.inf if last else 0.0
    for first in range(size):
        key, each = FIRST_KEY, _UNKNOWN_LETTER
        if not is_ascii:
            each = _UNKNOWN_SIGN if points[start + first] >= _FIRST_SIGN else _UNKNOWN_SYLLABLE
        for last in range(first + 1, min(first + longest, size) + 1):
            key = mix(key, np.uint64(points[start + last - 1] | to_lower))
            cost, letters = _rarity_of(key, rarities), last - first
            if cost > (_LONE_LETTER if letters == 1 and is_ascii else 99):
                cost = _UNKNOWN_WORD + each * letters
            elif letters < 3 and is_ascii:
                cost += _SHORT_WORD
            if least[first] + (cost + _CUT) < least[last]:
                least[last], origins[last] = least[first] + (cost + _CUT), first
    while origins[size]:
        size = origins[size]
        cuts[start + size] = True


@register_jitable
def _rarity(points: Array, start: int, end: int, rarities: Rarities) -> float:
    key = FIRST_KEY
    for at in range(start, end):
        key = mix(key, np.uint64(points[at] | TO_LOWER))
    return _rarity_of(key, rarities)


@register_jitable
def _rarity_of(key: np.uint64, rarities: Rarities) -> float:
    sieve, slots, costs = rarities
    return float(costs[slot_of(slots, key)]) if may_hold(sieve, key) else np.inf


@register_jitable
def _are_ascii_letters(points: Array, start: int, end: int) -> bool:
    while start < end and is_ascii_letter(points[start]):
        start += 1
    return start == end
