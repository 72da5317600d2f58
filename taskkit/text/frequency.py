"""How common a word is in English, from wordfreq."""

import math
from functools import cache


@cache
def _frequencies() -> dict[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict("en")


def zipf(word: str) -> float:
    """log10 of a lower-case word's uses per billion words: 7.7 for `the`, 0 if it is unknown."""
    frequency = _frequencies().get(word)
    return math.log10(frequency) + 9 if frequency else 0.0
