"""Columns beyond the paper: for names that training lacks, hashtags, and the whole text."""

from itertools import chain, count
from operator import itemgetter

import numpy as np

from taskkit.arrays import Array, compiled
from taskkit.features.columns.geospatial import on_names
from taskkit.features.table import NOTHING, Table, context_column, lexical
from taskkit.gazetteer.names import folded_key
from taskkit.text.batch import Batch, Column, latest
from taskkit.text.characters import ALNUM, ALPHA, CAPITAL
from taskkit.text.folding import lowered

_SIGILS = {"#": 1, "@": 2, "http://": 3}


@lexical
@context_column
def lower(table: Table) -> Column:
    """The word in lower case."""
    return Column(table.batch.respelt(str.lower, lowered), table.batch.types.codes)


@lexical
@context_column
def prefix(table: Table) -> Column:
    """The first five letters, which `Nebraska` shares with `Nebraskans`."""
    shapes = table.batch.shapes
    is_long = shapes.are_alpha & (shapes.sizes > 3)
    return table["word"].map_where(is_long, lambda word: word[:5].lower(), NOTHING)


@lexical
@context_column
def geo_name(table: Table) -> Column:
    """The whole name that the word is in, however it is spaced or cased."""
    keys = table.names.keys
    return on_names(table, keys.codes, lambda code: keys.values[code].replace(" ", ""))


@context_column
def suffix(table: Table) -> Column:
    """The last three letters of a rare word: `pur` and `ton` suggest a place."""
    is_rare = table.batch.shapes.are_alpha & (table.zipfs < 3)
    return table["lower"].map_where(is_rare, itemgetter(slice(-3, None)), NOTHING)


@context_column
def frequency(table: Table) -> Column:
    """The word's Zipf frequency, from 0 (unknown) to 7."""
    numbers = (table.zipfs.astype(int) + 1) * table.batch.shapes.open_with(ALPHA)
    return table.by_type([NOTHING, *"0123456789"], numbers)


@context_column
def cluster(table: Table) -> Column:
    """The first 10 bits of the word's path in `features/clusters.paths`."""
    return table["lower"].map(lambda word: table.lexicon.clusters.get(word, NOTHING)[:10])


@context_column
def container(table: Table) -> Column:
    """Whether the word is in a hashtag, handle or link, and if so all of it or which part."""
    batch = table.batch
    sigils = batch.signs(_SIGILS)
    is_word = batch.shapes.open_with(ALNUM) | batch.signs({"_": 1}).astype(bool)
    codes = np.zeros(len(batch), np.int64)
    tokens = np.flatnonzero(batch.glued | np.roll(batch.glued, -1))  # no other can be in one
    glued, words = batch.glued[tokens], batch.types.codes[tokens]
    sigils, is_word = sigils[words], is_word[words]
    opener = latest(~glued | (sigils > 0) | ~is_word)
    in_link = sigils[latest(~glued)] == 3
    kinds = np.where(in_link, 3, sigils[opener]) * (sigils == 0) * is_word
    after_first = np.arange(len(tokens)) - opener > 1
    before_last = np.roll((kinds > 0) & glued, -1)
    codes[tokens] = ((kinds - 1) * 4 + after_first + 2 * before_last + 1) * (kinds > 0)
    parts = ("whole", "last", "first", "middle")
    values = [f"{kind}-{part}" for kind in ("hashtag", "handle", "link") for part in parts]
    return Column([NOTHING, *values], codes)


@context_column
def glued(table: Table) -> Column:
    """Whether no blank comes before the token."""
    return Column((NOTHING, "glued"), table.batch.glued.astype(np.int64))


@context_column
def text_case(table: Table) -> Column:
    """How the whole text is capitalised, which says how much a capital means."""
    batch, shapes = table.batch, table.batch.shapes
    tells = shapes.are_alpha & (shapes.sizes > 2)
    kinds = (1 + shapes.open_with(CAPITAL) + shapes.are_upper) * tells  # lower, title or upper
    kinds = kinds.astype(np.int8)[batch.types.codes] * ~batch.glued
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
    codes = np.zeros(len(batch), np.int64)
    _mark_repeats(words.codes, batch.owners, np.full(len(words.values), -1), codes)
    return Column(("only", "first", "later"), codes)


@context_column
def zone(table: Table) -> Column:
    """Whether the token is among the hashtags and handles before or after all the prose."""
    batch = table.batch
    prose = ~batch.glued & (batch.shapes.open_with(ALNUM) & ~batch.type_links)[batch.types.codes]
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
def in_profile(table: Table) -> Column:
    """Whether the word is in the author's profile location."""
    batch, profiles = table.batch, Column.of(doc.author_location for doc in table.batch.docs)
    if not any(profiles.values):
        return Column((NOTHING,), table.nothing.codes)
    parts = [folded_key(profile).split() for profile in profiles.values]
    listed = Column.of(chain.from_iterable(parts))
    words = Column(batch.respelt(str.lower, folded_key), batch.types.codes)
    numbers = words.look_up(dict(zip(listed.values, count())), -1)[words.codes]
    tokens = np.flatnonzero(numbers >= 0)
    pairs = np.repeat(np.arange(len(parts)), list(map(len, parts))) << 32 | listed.codes
    codes = np.zeros(len(batch), np.int64)
    codes[tokens] = np.isin(profiles.codes[batch.owners[tokens]] << 32 | numbers[tokens], pairs)
    return Column((NOTHING, "profile"), codes)


@compiled
def _mark_repeats(words: Array, owners: Array, firsts: Array, codes: Array) -> None:
    """`firsts` holds each word's first token in the latest text that had it."""
    for token in range(len(words)):
        first = firsts[words[token]]
        if first >= 0 and owners[first] == owners[token]:
            codes[first], codes[token] = 1, 2
        else:
            firsts[words[token]] = token


def _earlier(batch: Batch, marks: Array) -> Array:
    """For each token, how many of its text's tokens up to and including it are marked."""
    counts = np.append(0, np.cumsum(marks))
    return np.asarray(counts[1:] - counts[batch.bounds[batch.owners]])
