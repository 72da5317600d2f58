"""Many tokenised documents as flat arrays, so that work is done once per distinct word."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count, pairwise, repeat
from typing import Any, Self

import numpy as np

from taskkit.arrays import Array, ranges
from taskkit.doc import Doc
from taskkit.text.characters import ALNUM, ASCII, SINGLE
from taskkit.text.frequency import Frequencies
from taskkit.text.scanner import scan
from taskkit.text.shapes import Shapes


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

    def map(self, function: Callable[[str], str]) -> Column:
        """`function` of each token's value."""
        return Column(list(map(function, self.values)), self.codes)

    def map_where(self, chosen: Array, function: Callable[[str], str], otherwise: str) -> Column:
        """As `map` for the `chosen` ones of `values`. The rest all become `otherwise`."""
        values = map(function, compress(self.values, chosen.tolist()))
        return Column([otherwise, *values], (np.cumsum(chosen) * chosen)[self.codes])

    def merged(self) -> Column:
        """The same column, with each distinct value held once."""
        once = Column.of(self.values)
        return Column(once.values, once.codes[self.codes])

    def array(self, function: Callable[[str], Any], dtype: type = bool) -> Array:
        """`function` of each token's value, as numbers."""
        return np.fromiter(map(function, self.values), dtype, len(self.values))[self.codes]

    def look_up(self, numbers: Mapping[str, int], otherwise: int = 0) -> Array:
        """The number of each of `values`. Index it by `codes` for each token's."""
        found = map(numbers.get, self.values, repeat(otherwise))
        return np.fromiter(found, np.int64, len(self.values))

    def tolist(self) -> list[str]:
        """Each token's value."""
        return list(map(self.values.__getitem__, self.codes.tolist()))


@dataclass(frozen=True, eq=False)
class Batch:
    """Documents and their tokens, end to end.

    Attributes:
        words: The text of every token.
        links: Whether each of the distinct words is a link.
        starts, ends: Each token's offsets in its own document.
        bounds: Document `d` holds the tokens from `bounds[d]` up to `bounds[d + 1]`.
    """

    docs: Sequence[Doc]
    words: Column
    links: Array
    starts: Array
    ends: Array
    bounds: Array

    @classmethod
    def of(cls, docs: Sequence[Doc], frequencies: Frequencies) -> Self:
        """Tokenise `docs`."""
        words, codes, *rest = scan([doc.text for doc in docs], frequencies)
        return cls(docs, Column(words, codes), *rest)

    def __len__(self) -> int:
        """The number of tokens."""
        return len(self.starts)

    @cached_property
    def types(self) -> Column:
        """The words, with `http://` for every link, since hardly two links are the same."""
        if not self.links.any():
            return self.words
        others = list(compress(self.words.values, (~self.links).tolist()))
        codes = np.where(self.links, len(others), np.cumsum(~self.links) - 1)
        return Column([*others, "http://"], codes[self.words.codes])

    @cached_property
    def shapes(self) -> Shapes:
        """The shape of each of `types.values`."""
        return Shapes.of(self.types.values)

    @cached_property
    def type_links(self) -> Array:
        """Whether each of `types.values` stands for links."""
        size = len(self.types.values)
        return np.asarray((np.arange(size) == size - 1) & self.links.any())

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

    @cached_property
    def single_letters(self) -> Array:
        """Whether each token is a letter of a script without blanks."""
        return np.asarray(self.shapes.open_with(SINGLE)[self.types.codes])

    def signs(self, numbers: Mapping[str, int], otherwise: int = 0) -> Array:
        """As `types.look_up`, for `numbers` none of whose words is plain letters and digits."""
        found = np.full(len(self.types.values), otherwise, np.int8)
        codes = np.flatnonzero(~self.shapes.every & ALNUM)
        found[codes] = [numbers.get(self.types.values[code], otherwise) for code in codes.tolist()]
        return found

    def respelt(self, of_plain: Callable[[str], str], of_any: Callable[[str], str]) -> list[str]:
        """`of_any` of `types.values`. For ASCII letters and digits, `of_plain` is quicker."""
        words = self.types.values
        spelt = list(map(of_plain, words))
        for code in np.flatnonzero(~self.shapes.every & (ASCII | ALNUM)).tolist():
            spelt[code] = of_any(words[code])
        return spelt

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


def latest(marks: Array) -> Array:
    """For each token, the last marked one up to and including it."""
    return np.asarray(np.maximum.accumulate(np.where(marks, np.arange(len(marks)), 0)))
