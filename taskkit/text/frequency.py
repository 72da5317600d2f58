"""How common each word is: from wordfreq or, for a language that it lacks, from a task's texts."""

import gzip
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from taskkit.arrays import Array, empty_sieve, fill_sieve, hash_table
from taskkit.text.characters import Letters
from taskkit.text.folding import same_letters

#: The language of the shipped lists and taggers, and of text that comes with no model.
ENGLISH = "en"

#: A sieve and a hash table of the words, and the -log10 probability of the word in each slot.
Rarities = tuple[Array, Array, Array]

_FILED_UNDER = {"no": "nb", "nn": "nb", "tl": "fil", "bs": "sh", "hr": "sh", "sr": "sh"}
_LEAST_USES = 3  # a rarer word stays unknown, as the rare words of other texts will be


class Frequencies:
    """A table in wordfreq's format. Get it from `frequencies_of` or `frequencies_for`.

    A table is a header and then a list of words for each centibel, from the commonest down.
    """

    def __init__(self, language: str, carried: bytes | None) -> None:
        self.language, self._carried = language, carried

    def __reduce__(self) -> tuple[Callable[..., Frequencies], tuple[str, bytes | None]]:
        return frequencies_of, (self.language, self._carried)

    def tobytes(self) -> bytes:
        """The table, for a model to carry."""
        if self._carried is None:
            self._carried = published_tables()[self.language].read_bytes()
        return self._carried

    def zipf(self, word: str) -> float:
        """log10 of a lower-case word's uses per billion words: 7.7 for `the`, 0 if unknown."""
        return self._zipfs.get(_filed(word) if self._is_filed else word, 0.0)

    def zipfs(self, words: Sequence[str]) -> Array:
        """The `zipf` of each word."""
        filed = map(_filed, words) if self._is_filed else words
        return np.fromiter(map(self._zipfs.get, filed, repeat(0.0)), float, len(words))

    @cached_property
    def rarities(self) -> Rarities:
        """The table, for compiled loops."""
        letters = Letters.of(list(chain.from_iterable(self._bands)))
        keys = letters.hashes(letters.bounds[:-1], letters.bounds[1:])
        (slots, places), sieve = hash_table(keys, room=2), empty_sieve(len(keys))
        fill_sieve(sieve, keys)
        rarities = np.full(len(slots), np.inf)
        costs = -np.log10([_share(band) for band in range(len(self._bands))])
        rarities[places] = costs.repeat(list(map(len, self._bands)))
        return sieve, slots, rarities

    @cached_property
    def _table(self) -> list[Any]:
        return _unpacked(self.tobytes())

    @cached_property
    def _is_filed(self) -> bool:
        """Whether we made the table, under `_filed` keys. wordfreq's English is read as written."""
        return "filed" in self._table[0]

    @property
    def _bands(self) -> list[list[str]]:
        return self._table[1:]

    @cached_property
    def _zipfs(self) -> dict[str, float]:
        each = (repeat(math.log10(_share(n)) + 9, len(band)) for n, band in enumerate(self._bands))
        return dict(zip(chain.from_iterable(self._bands), chain.from_iterable(each), strict=True))


def frequencies_of(language: str, carried: bytes | None = None) -> Frequencies:
    """The table that a model `carried`, or else the installed one. Equal tables are read once."""
    return _shared(language, carried)


_shared = lru_cache(maxsize=4)(Frequencies)


def frequencies_for(
    languages: Sequence[str], words: Iterable[str] = (), size: str = "best"
) -> Frequencies:
    """One table for all the `languages`, in which a word is as common as it is in any.

    Where wordfreq lacks one of them, the `words` of some texts are counted too.
    """
    if tuple(languages) == (ENGLISH,):
        return frequencies_of(ENGLISH)
    installed = published_tables(size)
    paths = [installed.get(_FILED_UNDER.get(language, language)) for language in languages]
    entries = [_entries(_unpacked(path.read_bytes())[1:]) for path in paths if path]
    if not all(paths):
        entries.append(_counted(words))
    centibels: dict[str, int] = {}
    for word, band in chain(*entries):
        key = _filed(word)
        centibels[key] = min(band, centibels.get(key, band))
    return frequencies_of(languages[0], _packed(centibels))


def published_tables(size: str = "best") -> dict[str, Path]:
    """wordfreq's files, by language."""
    import wordfreq  # slow to import, and a model that carries its table does not need it

    return {code: Path(path) for code, path in wordfreq.available_languages(size).items()}


def _filed(word: str) -> str:
    """wordfreq files `Straße` as `strasse`, and only Turkish tells `ı` from `i`."""
    if word.isascii():
        return word.lower()
    return same_letters(word.casefold()).replace("ı", "i").replace("\u0307", "")


def _share(centibels: int) -> float:
    return float(10 ** (-centibels / 100))


def _entries(bands: Sequence[Sequence[str]]) -> Iterator[tuple[str, int]]:
    return ((word, band) for band, words in enumerate(bands) for word in words)


def _counted(words: Iterable[str]) -> Iterator[tuple[str, int]]:
    counts = Counter(_filed(word) for word in words if word[0].isalpha())
    total = counts.total()
    return ((w, round(100 * math.log10(total / n))) for w, n in counts.items() if n >= _LEAST_USES)


def _unpacked(table: bytes) -> list[Any]:
    return list(msgspec.msgpack.decode(gzip.decompress(table)))


def _packed(centibels: Mapping[str, int]) -> bytes:
    bands: list[list[str]] = [[] for _ in range(max(centibels.values(), default=0) + 1)]
    for word, band in centibels.items():
        bands[band].append(word)
    header = {"format": "cB", "version": 1, "filed": True}
    return gzip.compress(msgspec.msgpack.encode([header, *bands]), compresslevel=4, mtime=0)
