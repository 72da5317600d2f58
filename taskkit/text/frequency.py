"""How common each word of a language is, from wordfreq."""

import gzip
import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec

#: The language of the shipped lists and taggers, and of text that comes with no model.
ENGLISH = "en"


class Frequencies:
    """One of wordfreq's tables. Get it from `frequencies_of`.

    A table is a header and then a list of words for each centibel, from the commonest down.
    """

    def __init__(self, language: str, carried: bytes | None) -> None:
        self.language, self._carried = language, carried

    def __reduce__(self) -> tuple[Callable[..., "Frequencies"], tuple[str, bytes | None]]:
        return frequencies_of, (self.language, self._carried)

    def tobytes(self) -> bytes:
        """The table as wordfreq publishes it, for a model to carry."""
        if self._carried is None:
            import wordfreq  # slow to import, and a model that carries its table does not need it

            self._carried = Path(wordfreq.available_languages()[self.language]).read_bytes()
        return self._carried

    @cached_property
    def shares(self) -> dict[str, float]:
        """The share of all text that each lower-case word makes up."""
        _, *bands = msgspec.msgpack.decode(gzip.decompress(self.tobytes()))
        shares: dict[str, float] = {}
        for centibels, words in enumerate(bands):
            shares.update(dict.fromkeys(words, 10 ** (-centibels / 100)))
        return shares

    def zipf(self, word: str) -> float:
        """log10 of a lower-case word's uses per billion words: 7.7 for `the`, 0 if unknown."""
        share = self.shares.get(word)
        return math.log10(share) + 9 if share else 0.0


def frequencies_of(language: str, carried: bytes | None = None) -> Frequencies:
    """The table that a model `carried`, or else the installed one. Equal tables are read once."""
    return _shared(language, carried)


_shared = lru_cache(maxsize=4)(Frequencies)
