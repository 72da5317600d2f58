"""How common a word is in English, from wordfreq."""

import math
from functools import cache, lru_cache


@cache
def frequencies() -> dict[str, float]:
    """The share of English text that each lower-case word makes up."""
    import wordfreq

    return wordfreq.get_frequency_dict("en")


@lru_cache(maxsize=2**17)
def zipf(word: str) -> float:
    """log10 of a lower-case word's uses per billion words: 7.7 for `the`, 0 if it is unknown."""
    frequency = frequencies().get(word)
    return math.log10(frequency) + 9 if frequency else 0.0
