"""Columns beyond the paper: for names that training lacks, hashtags, and the whole text."""

from collections.abc import Iterator

import numpy as np

from taskkit.arrays import Array
from taskkit.features.columns.geospatial import on_names
from taskkit.features.table import NOTHING, Table, context_column, lexical, word_column
from taskkit.gazetteer.names import folded_key
from taskkit.text.batch import Batch, Column, latest
from taskkit.text.tokens import is_link

_SIGILS = {"#": 1, "@": 2, "http://": 3}


@lexical
@context_column
def lower(table: Table) -> Column:
    """The word in lower case."""
    return table["word"].map(str.lower)


@lexical
@word_column
def prefix(word: str) -> str:
    """The first five letters, which `Nebraska` shares with `Nebraskans`."""
    return word[:5].lower() if len(word) > 3 and word.isalpha() else NOTHING


@lexical
@context_column
def geo_name(table: Table) -> Column:
    """The whole name that the word is in, however it is spaced or cased."""
    keys = table.names.keys
    return on_names(table, keys.codes, lambda code: keys.values[code].replace(" ", ""))


@context_column
def suffix(table: Table) -> Column:
    """The last three letters of a rare word: `pur` and `ton` suggest a place."""
    zipf = table.lexicon.frequencies.zipf
    return table.batch.types.map(
        lambda word: word.lower()[-3:] if word.isalpha() and zipf(word.lower()) < 3 else NOTHING
    )


@context_column
def frequency(table: Table) -> Column:
    """The word's Zipf frequency, from 0 (unknown) to 7."""
    zipf = table.lexicon.frequencies.zipf
    return table.batch.types.map(
        lambda word: str(int(zipf(word.lower()))) if word[0].isalpha() else NOTHING
    )


@context_column
def cluster(table: Table) -> Column:
    """The first 10 bits of the word's path in `features/clusters.paths`."""
    return table["lower"].map(lambda word: table.lexicon.clusters.get(word, NOTHING)[:10])


@context_column
def container(table: Table) -> Column:
    """Whether the word is in a hashtag, handle or link, and if so all of it or which part."""
    batch = table.batch
    sigils = batch.types.array(lambda word: _SIGILS.get(word, 0), np.int8)
    is_word = batch.types.array(lambda word: word[0].isalnum() or word == "_")
    opener = latest(~batch.glued | (sigils > 0) | ~is_word)
    in_link = sigils[latest(~batch.glued)] == 3
    kinds = np.where(in_link, 3, sigils[opener]) * (sigils == 0) * is_word
    after_first = np.arange(len(batch)) - opener > 1
    before_last = np.roll((kinds > 0) & batch.glued, -1)
    parts = ("whole", "last", "first", "middle")
    values = [f"{kind}-{part}" for kind in ("hashtag", "handle", "link") for part in parts]
    codes = (kinds - 1) * 4 + after_first + 2 * before_last + 1
    return Column([NOTHING, *values], np.where(kinds > 0, codes, 0))


@context_column
def glued(table: Table) -> Column:
    """Whether no blank comes before the token."""
    return Column((NOTHING, "glued"), table.batch.glued.astype(np.int64))


@context_column
def text_case(table: Table) -> Column:
    """How the whole text is capitalised, which says how much a capital means."""
    batch = table.batch
    kinds = batch.types.array(_capitals, np.int8) * ~batch.glued
    counts = np.bincount(batch.owners * 4 + kinds, minlength=4 * len(batch.docs)).reshape(-1, 4)
    _, _, title, upper = counts.T
    words = counts[:, 1:].sum(axis=1).clip(1)
    capitals = (title + upper) / words
    codes = np.select([upper / words >= 0.8, capitals > 0.65, capitals == 0], [3, 2, 1])
    return Column(("sentence", "lower", "title", "upper"), codes[batch.owners])


@context_column
def repeat(table: Table) -> Column:
    """Whether the text has the word only once, or this is its first or a later time."""
    batch, words = table.batch, table["lower"].merged()
    keys = batch.owners * len(words.values) + words.codes
    _, firsts, which, counts = np.unique(
        keys, return_index=True, return_inverse=True, return_counts=True
    )
    is_later = firsts[which] != np.arange(len(batch))
    return Column(("only", "first", "later"), (counts[which] > 1) * (1 + is_later))


@context_column
def zone(table: Table) -> Column:
    """Whether the token is among the hashtags and handles before or after all the prose."""
    batch = table.batch
    prose = ~batch.glued & batch.types.array(lambda word: word[0].isalnum() and not is_link(word))
    before = _earlier(batch, prose) - prose
    total = np.bincount(batch.owners, prose, len(batch.docs))[batch.owners]
    return Column(
        ("prose", "head", "tail"),
        np.select([(before == total) & ~prose, (before == 0) & ~prose], [2, 1]),
    )


@context_column
def geo_rank(table: Table) -> Column:
    """How many names that are not doubtful the text has had so far, up to 4."""
    opens_name = np.zeros(len(table.batch), bool)
    opens_name[table.names.starts[~table.records["doubtful"]]] = True
    return Column("01234", np.minimum(_earlier(table.batch, opens_name), 4))


@context_column
def in_profile(table: Table) -> Iterator[str]:
    """Whether the word is in the author's profile location."""
    sentences = table.batch.sentences(table["word"].map(folded_key))
    for doc, words in zip(table.batch.docs, sentences, strict=True):
        profile = folded_key(doc.author_location).split()
        yield from ("profile" if word in profile else NOTHING for word in words)


def _capitals(word: str) -> int:
    """1 for lower case, 2 for a capital, 3 for all capitals; 0 for too little to tell by."""
    return 1 + word[0].isupper() + word.isupper() if len(word) > 2 and word.isalpha() else 0


def _earlier(batch: Batch, marks: Array) -> Array:
    """For each token, how many of its text's tokens up to and including it are marked."""
    counts = np.append(0, np.cumsum(marks))
    return np.asarray(counts[1:] - counts[batch.bounds[batch.owners]])
