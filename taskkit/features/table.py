"""Named feature columns, and the table that computes them for a batch on demand."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from taskkit.arrays import Array
from taskkit.doc import Doc
from taskkit.errors import TaskkitError
from taskkit.features.lexicon import Lexicon
from taskkit.gazetteer.matcher import Matches, best_cover, candidates
from taskkit.text.batch import Batch, Column
from taskkit.text.segments import word_openings


class Definition(NamedTuple):
    """How to compute a column, and whether it gives away which word a token is."""

    compute: Callable[[Table], Column | Iterable[str]]
    lexical: bool = False


#: What a column gives where it has nothing to say.
NOTHING = "-"

#: Every column by name, in the order that `make conll` writes them.
COLUMNS: dict[str, Definition] = {}


def word_column[F: Callable[[str], str]](function: F) -> F:
    """Make `function(word)` a column of that name. It is called once per distinct word."""
    COLUMNS[function.__name__] = Definition(lambda table: table.batch.types.map(function))
    return function


def context_column[F: Callable[[Table], Column | Iterable[str]]](function: F) -> F:
    """Make `function(table)`, which gives a value for each token, a column of that name."""
    COLUMNS[function.__name__] = Definition(function)
    return function


def lexical[F: Callable[..., object]](function: F) -> F:
    """Mark a column as one that identifies the word, so that name dropout hides it."""
    COLUMNS[function.__name__] = COLUMNS[function.__name__]._replace(lexical=True)
    return function


@dataclass(eq=False)
class Table:
    """A batch's feature columns. `table["pos"]` computes that column, once."""

    batch: Batch
    lexicon: Lexicon
    columns: dict[str, Column] = field(default_factory=dict)

    @classmethod
    def of(cls, docs: Sequence[Doc], lexicon: Lexicon) -> Table:
        """Tokenise `docs` as the lexicon's model does."""
        return cls(Batch.of(docs, lexicon.frequencies), lexicon)

    def __getitem__(self, name: str) -> Column:
        if name not in self.columns:
            self.columns[name] = self._compute(name)
        return self.columns[name]

    def _compute(self, name: str) -> Column:
        if name.isdecimal():
            return self._from_corpus(int(name))
        if name not in COLUMNS:
            raise TaskkitError(
                f"the model uses a column, {name!r}, that is not built in. "
                "Give the file that defines it with --plugin."
            )
        values = COLUMNS[name].compute(self)
        column = values if isinstance(values, Column) else Column.of(values)
        if len(column.codes) != len(self.batch):
            raise TaskkitError(
                f"column {name!r} gave {len(column.codes)} values for {len(self.batch)} tokens."
            )
        return column

    def _from_corpus(self, number: int) -> Column:
        """A CoNLL file's own column. The pieces of a token that we split share its value."""
        values = []
        for doc, share in zip(self.batch.docs, self.batch.slices(), strict=True):
            if doc.text and not (doc.tokens and min(len(t.columns) for t in doc.tokens) >= number):
                raise TaskkitError(
                    f"the template reads column {number} of a CoNLL file; id {doc.id} has none. "
                    "Give a file with the same columns, or use column names in the template."
                )
            starts = [token.start for token in doc.tokens]
            owners = np.searchsorted(starts, self.batch.starts[share], "right") - 1
            values += [doc.tokens[owner].columns[number - 1] for owner in owners]
        return Column.of(values)

    @cached_property
    def nothing(self) -> Column:
        """The column that has nothing to say, as POS has in a language without a tagger."""
        return Column([NOTHING], np.zeros(len(self.batch), np.int64))

    def cue_lists(self, words: Column) -> Column:
        """The names of the cue lists that hold each of the lower-case `words`."""
        names, numbers = self.lexicon.cue_index
        return Column([NOTHING, *names], (words.look_up(numbers, -1) + 1)[words.codes])

    def by_type(self, values: Sequence[str], numbers: Array) -> Column:
        """The column in which each of the batch's distinct `types` has `values[number]`."""
        return Column(values, numbers[self.batch.types.codes])

    @cached_property
    def zipfs(self) -> Array:
        """The Zipf frequency of each of the batch's distinct `types`."""
        return self.lexicon.frequencies.zipfs(self["lower"].values)

    @cached_property
    def in_handle_or_link(self) -> Array:
        """Whether each token is part of one."""
        return self["container"].array(lambda where: where.startswith(("handle", "link")))

    @cached_property
    def opens_segment(self) -> Array:
        """Whether each token begins a word. Single letters are joined by word frequencies."""
        return word_openings(self.batch, self["lower"], self.lexicon.frequencies)

    @cached_property
    def segments(self) -> Column:
        """The words that `opens_segment` marks, in lower case."""
        words, edges = self["lower"].tolist(), np.flatnonzero(np.append(self.opens_segment, True))
        return Column.of("".join(words[start:end]) for start, end in pairwise(edges.tolist()))

    @cached_property
    def names(self) -> Matches:
        """The gazetteer's names in the batch, in any case, doubtful ones included."""
        return best_cover(candidates(self.batch, self.lexicon.gazetteer.keys(ignore_case=True)))

    @cached_property
    def records(self) -> Array:
        """What the gazetteer holds about each of `names`."""
        return self.names.records(self.lexicon.gazetteer)
