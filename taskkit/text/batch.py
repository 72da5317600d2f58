"""Many tokenised documents as flat arrays, so that work is done once per distinct word."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, pairwise, repeat
from typing import Any, Self

import numpy as np
from numba import njit

from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.text.frequency import Frequencies
from taskkit.text.tokens import is_link, split_run

_LAST_BLANK = 0x3000
_IS_BLANK = np.array([chr(code).isspace() for code in range(_LAST_BLANK + 1)])


@dataclass(frozen=True, eq=False)
class Column:
    """One string per token, held as `values[codes[token]]`."""

    values: Sequence[str]
    codes: Array

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        """The column that holds `strings`, each distinct one once."""
        seen: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(seen.__getitem__, strings), np.int64)
        return cls(list(seen), codes)

    def map(self, function: Callable[[str], str]) -> "Column":
        """`function` of each token's value."""
        return Column(list(map(function, self.values)), self.codes)

    def merged(self) -> "Column":
        """The same column, with each distinct value held once."""
        once = Column.of(self.values)
        return Column(once.values, once.codes[self.codes])

    def array(self, function: Callable[[str], Any], dtype: type = bool) -> Array:
        """`function` of each token's value, as numbers."""
        return np.fromiter(map(function, self.values), dtype, len(self.values))[self.codes]

    def tolist(self) -> list[str]:
        """Each token's value."""
        return list(map(self.values.__getitem__, self.codes.tolist()))


@dataclass(frozen=True, eq=False)
class Batch:
    """Documents and their tokens, end to end.

    Attributes:
        words: The text of every token.
        starts, ends: Each token's offsets in its own document.
        bounds: Document `d` holds the tokens from `bounds[d]` up to `bounds[d + 1]`.
    """

    docs: Sequence[Doc]
    words: Column
    starts: Array
    ends: Array
    bounds: Array

    @classmethod
    def of(cls, docs: Sequence[Doc], frequencies: Frequencies) -> Self:
        """Tokenise `docs`, as `tokenise` would one by one."""
        texts = [doc.text for doc in docs]
        runs = Column.of(chain.from_iterable(map(str.split, texts)))
        splits = list(map(split_run, runs.values, repeat(frequencies)))
        pieces = Column.of(chain.from_iterable(splits))
        sizes = np.fromiter(map(len, splits), np.int64, len(splits))
        firsts = np.cumsum(sizes) - sizes
        words = Column(pieces.values, pieces.codes[ranges(firsts[runs.codes], sizes[runs.codes])])

        characters = np.frombuffer(" ".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
        lengths = words.array(len, np.int64)
        starts = _place(lengths, characters, _IS_BLANK)
        offsets = np.cumsum([0] + [len(text) + 1 for text in texts])
        bounds = np.searchsorted(starts, offsets)
        starts -= np.repeat(offsets[:-1], np.diff(bounds))
        return cls(docs, words, starts, starts + lengths, bounds)

    def __len__(self) -> int:
        """The number of tokens."""
        return len(self.starts)

    @cached_property
    def types(self) -> Column:
        """The words, with `http://` for every link, since hardly two links are the same."""
        return self.words.map(lambda word: "http://" if is_link(word) else word).merged()

    @cached_property
    def owners(self) -> Array:
        """The document that each token belongs to."""
        return np.repeat(np.arange(len(self.docs)), np.diff(self.bounds))

    @cached_property
    def opens_doc(self) -> Array:
        """Whether each token is the first of its document."""
        opens = np.zeros(len(self) + 1, bool)
        opens[self.bounds] = True
        return opens[:-1]

    @cached_property
    def glued(self) -> Array:
        """Whether each token follows the one before with no blank between."""
        return np.asarray((self.starts == np.roll(self.ends, 1)) & ~self.opens_doc)

    def slices(self) -> Iterator[slice]:
        """Each document's share of any per-token sequence."""
        return (slice(start, end) for start, end in pairwise(self.bounds.tolist()))

    def sentences(self, column: Column | None = None) -> list[list[str]]:
        """Each document's words, or its values of `column`."""
        values = (column or self.words).tolist()
        return [values[share] for share in self.slices()]

    def tokens_of(self, docs: Array) -> Array:
        """The tokens of the documents at the given positions."""
        return ranges(self.bounds[docs], np.diff(self.bounds)[docs])


@njit(cache=True)
def _place(lengths: Array, characters: Array, is_blank: Array) -> Array:
    """Where each token starts. Tokens tile the non-blank characters, so lengths are enough."""
    starts, position = np.empty_like(lengths), 0
    for token in range(len(lengths)):
        while characters[position] < len(is_blank) and is_blank[characters[position]]:
            position += 1
        starts[token] = position
        position += lengths[token]
    return starts


def ranges(starts: Array, sizes: Array) -> Array:
    """`range(start, start + size)` for each pair, end to end."""
    shifts = np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
    return np.asarray(shifts + np.arange(len(shifts)))


def latest(marks: Array) -> Array:
    """For each token, the last marked one up to and including it."""
    return np.asarray(np.maximum.accumulate(np.where(marks, np.arange(len(marks)), 0)))
