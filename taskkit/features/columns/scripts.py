"""Columns for other languages: affixes, scripts, and the words in text that has no blanks."""

import unicodedata

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import NOTHING, Table, context_column, lexical, word_column
from taskkit.gazetteer.names import stems
from taskkit.text.batch import Column


@word_column
def script(word: str) -> str:
    """The first word of Unicode's name for the first character, such as `katakana` or `digit`."""
    return unicodedata.name(word[0], NOTHING).split()[0].lower() if word[0].isalnum() else NOTHING


@context_column
def opening(table: Table) -> Column:
    """The first two letters, which may be an attached article or preposition."""
    return table["lower"].map(lambda word: word[:2] if len(word) > 3 else NOTHING)


@context_column
def ending(table: Table) -> Column:
    """The last two letters, which may give the case or make an adjective."""
    return table["lower"].map(lambda word: word[-2:] if len(word) > 3 else NOTHING)


@context_column
def long_ending(table: Table) -> Column:
    """The last four letters, which may be the head of a compound: `dorf`, `raße`."""
    return table["lower"].map(lambda word: word[-4:] if len(word) > 5 else NOTHING)


@lexical
@context_column
def stem(table: Table) -> Column:
    """The word without an attached prefix, where that leaves a commoner word."""
    zipf = table.lexicon.frequencies.zipf
    return table["lower"].map(lambda word: max([word, *stems(word)], key=zipf))


@context_column
def stem_cue(table: Table) -> Column:
    """As `locative`, for the `stem` or for the whole word that a letter is in."""
    stemmed, whole = table["stem"], table["segment"]
    codes = np.where(table.batch.single_letters, whole.codes + len(stemmed.values), stemmed.codes)
    return table.cue_lists(Column([*stemmed.values, *whole.values], codes))


@lexical
@context_column
def segment(table: Table) -> Column:
    """In a script without blanks, the word that the letter is in. Elsewhere, the word itself."""
    return _of_segments(table, 0)


@context_column
def segment_before(table: Table) -> Column:
    """The `segment` before this one."""
    return _of_segments(table, -1)


@context_column
def segment_after(table: Table) -> Column:
    """The `segment` after this one."""
    return _of_segments(table, 1)


@context_column
def segment_position(table: Table) -> Column:
    """Whether the token is its whole `segment`, or its beginning, inside or end."""
    opens = table.opens_segment
    return Column("IBES", opens + 2 * np.roll(opens, -1))


@context_column
def segment_end(table: Table) -> Column:
    """The last letter of the `segment`, as in `市` and `県`."""
    return table["segment"].map(lambda word: word[-1] if len(word) > 1 else NOTHING)


@context_column
def segment_frequency(table: Table) -> Column:
    """The Zipf frequency of the `segment`."""
    words = table["segment"]
    zipfs = table.lexicon.frequencies.zipfs(words.values)
    return Column("0123456789", zipfs.astype(int)[words.codes])


@context_column
def run_end(table: Table) -> Column:
    """The last letter of the run of one script that the letter is in, which says what it names."""
    lasts = np.flatnonzero(np.roll(_opens_run(table), -1))
    return _of_runs(table, lasts)


@context_column
def after_run(table: Table) -> Column:
    """What follows that run, which is often a particle."""
    batch, lasts = table.batch, np.flatnonzero(np.roll(_opens_run(table), -1))
    following = (lasts + 1) % max(len(batch), 1)
    return _of_runs(table, np.where(batch.opens_doc[following], -1, following))


def _opens_run(table: Table) -> Array:
    batch, scripts = table.batch, table["script"].merged().codes
    return np.asarray(~batch.glued | ~batch.single_letters | (scripts != np.roll(scripts, 1)))


def _of_runs(table: Table, tokens: Array) -> Column:
    """For each single letter, the word at its run's one of `tokens`."""
    words, at = table["lower"], tokens[np.cumsum(_opens_run(table)) - 1]
    codes = np.where(table.batch.single_letters & (at >= 0), words.codes[at] + 1, 0)
    return Column([NOTHING, *words.values], codes)


def _of_segments(table: Table, shift: int) -> Column:
    owners = table.batch.owners[table.opens_segment]
    at = np.arange(len(owners)) + shift
    is_there = np.append(owners, -1)[at] == owners
    codes = np.where(is_there, table.segments.codes.take(at, mode="wrap") + 1, 0) if len(at) else at
    return Column([NOTHING, *table.segments.values], codes[np.cumsum(table.opens_segment) - 1])
