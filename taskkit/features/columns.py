"""The built-in columns: the ALTA paper's lexical, structural and geospatial features, and ours."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from taskkit.arrays import Array
from taskkit.features.table import COLUMNS, Table, context_column, lexical, word_column
from taskkit.gazetteer.loose import near_spelling
from taskkit.gazetteer.names import FEATURE_CLASSES, Kind, folded_key
from taskkit.text.batch import Batch, Column
from taskkit.text.chunks import chunk_tags
from taskkit.text.frequency import zipf
from taskkit.text.normalise import normalise
from taskkit.text.pos import pos_tags
from taskkit.text.tokens import is_link

__all__ = ["COLUMNS"]

NOTHING = "-"
_SIGILS = {"#": 1, "@": 2, "http://": 3}
_REPEATS = re.compile(r"(.)\1+")

# Lexical features


@lexical
@word_column
def word(word: str) -> str:
    """The token as written, but one value for all links."""
    return word


@lexical
@context_column
def norm(table: Table) -> Column:
    """The lower-case standard spelling."""
    return table["word"].map(lambda word: normalise(word, table.lexicon.spellings))


@lexical
@context_column
def lemma(table: Table) -> Column:
    import simplemma

    return table["norm"].map(
        lambda word: simplemma.lemmatize(word, lang="en").lower() if word.isalpha() else word
    )


@context_column
def pos(table: Table) -> Iterator[str]:
    """The Penn Treebank tag."""
    return chain.from_iterable(map(pos_tags, table.batch.sentences()))


@word_column
def word_class(word: str) -> str:
    """Settles' brief word class: `Adelaide` is `Aa`, and `I-95` is `A_0`."""
    if word.isascii() and word.isalpha() and word[1:].islower():  # most words, quickly
        return "Aa" if word[0].isupper() else "a"
    if is_link(word):
        return "link"
    classes = (
        "A" if char.isupper() else "a" if char.isalpha() else "0" if char.isdigit() else "_"
        for char in word
    )
    return _REPEATS.sub(r"\1", "".join(classes))


@word_column
def case(word: str) -> str:
    """Capitalisation. Short words in capitals are set apart, as likely abbreviations."""
    if word.isupper():
        return f"upper{min(len(word), 4)}"
    if word[0].isupper():
        return "title"
    return "lower" if word[0].isalpha() and not is_link(word) else NOTHING


@context_column
def locative(table: Table) -> Column:
    """Locative indicators: the names of the cue lists that hold the word."""
    lists: dict[str, str] = {}
    for name, words in table.lexicon.cues.items():
        lists |= {word: f"{lists[word]}+{name}" if word in lists else name for word in words}
    return table["lower"].map(lambda word: lists.get(word, NOTHING))


# Structural features


@context_column
def chunk(table: Table) -> Iterator[str]:
    return chain.from_iterable(map(chunk_tags, table.batch.sentences(table["pos"])))


@context_column
def chunk_position(table: Table) -> Column:
    """How far the word is into its chunk, up to 4."""
    return Column("01234", np.minimum(np.arange(len(table.batch)) - _chunk_starts(table), 4))


@context_column
def chunk_first_pos(table: Table) -> Column:
    """The POS of the chunk's first word."""
    return Column(table["pos"].values, table["pos"].codes[_chunk_starts(table)])


def _chunk_starts(table: Table) -> Array:
    return _latest(~table["chunk"].array(lambda tag: tag.startswith("I-")))


# Geospatial features


@context_column
def geo_class(table: Table) -> Column:
    """The GeoNames feature classes of the name that the word is in: `AP` for Victoria."""

    def letters(bits: int) -> str:
        return "".join(letter for i, letter in enumerate(FEATURE_CLASSES) if bits >> i & 1)

    return _on_names(table, table.records["classes"], letters)


@context_column
def geo_position(table: Table) -> Column:
    """Whether the word is a whole name, or its beginning, inside or end."""
    codes = np.zeros(len(table.batch), np.int64)
    starts, ends = table.names.segments
    codes[table.names.segments.tokens()] = 3
    codes[starts], codes[ends - 1] = 2, 4
    codes[starts[ends - starts == 1]] = 1
    return Column((NOTHING, *"SBIE"), codes)


@context_column
def geo_kind(table: Table) -> Column:
    """Town, city, county, region or country; `~` marks an alternate name and `?` a doubtful one."""
    records = table.records
    numbers = records["kind"] * 4 + records["alternate"] + records["doubtful"] * 2
    return _on_names(
        table, numbers, lambda n: Kind(n // 4).name.lower() + ("", "~", "?", "~?")[n % 4]
    )


@context_column
def geo_salience(table: Table) -> Column:
    """log10 of the place's population, less the name's Zipf frequency as a word."""
    people = np.log10(np.maximum(table.records["population"], 100))
    salience = np.floor(people - table.names.keys.array(zipf, float)).clip(-3, 4)
    return _on_names(table, salience.astype(int), str)


@context_column
def geo_near(table: Table) -> Column:
    """Whether the word is a well-known name, or a slip away from one."""
    gazetteer = table.lexicon.gazetteer
    return table["lower"].map(lambda word: "near" if near_spelling(word, gazetteer) else NOTHING)


def _on_names(table: Table, numbers: Array, describe: Callable[[int], str]) -> Column:
    """A column that describes one number for each name, on all of the name's tokens."""
    distinct, positions = np.unique(numbers, return_inverse=True)
    codes = np.zeros(len(table.batch), np.int64)
    names = table.names
    codes[names.segments.tokens()] = np.repeat(positions + 1, names.ends - names.starts)
    return Column([NOTHING, *map(describe, distinct.tolist())], codes)


# Beyond the paper


@lexical
@context_column
def lower(table: Table) -> Column:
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
    return _on_names(table, keys.codes, lambda code: keys.values[code].replace(" ", ""))


@word_column
def suffix(word: str) -> str:
    """The last three letters of a rare word: `pur` and `ton` suggest a place."""
    lower = word.lower()
    return lower[-3:] if word.isalpha() and zipf(lower) < 3 else NOTHING


@word_column
def frequency(word: str) -> str:
    """The word's Zipf frequency in English, from 0 (unknown) to 7."""
    return str(int(zipf(word.lower()))) if word[0].isalpha() else NOTHING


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
    opener = _latest(~batch.glued | (sigils > 0) | ~is_word)
    in_link = sigils[_latest(~batch.glued)] == 3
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
    plain = ~batch.glued & batch.types.array(lambda word: word.isalpha() and len(word) > 2)

    def share(test: Callable[[str], bool]) -> Array:
        hits = np.bincount(batch.owners, plain & batch.types.array(test), len(batch.docs))
        return np.asarray(hits / np.bincount(batch.owners, plain, len(batch.docs)).clip(1))

    capitals = share(lambda word: word[0].isupper())
    codes = np.select([share(str.isupper) >= 0.8, capitals > 0.65, capitals == 0], [3, 2, 1])
    return Column(("sentence", "lower", "title", "upper"), codes[batch.owners])


@context_column
def repeat(table: Table) -> Column:
    """Whether the text has the word only once, or this is its first or a later time."""
    batch, words = table.batch, table["lower"]
    keys = batch.owners * len(words.values) + Column.of(words.values).codes[words.codes]
    _, firsts, which, counts = np.unique(keys, True, True, True)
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


def _earlier(batch: Batch, marks: Array) -> Array:
    """For each token, how many of its text's tokens up to and including it are marked."""
    counts = np.append(0, np.cumsum(marks))
    return np.asarray(counts[1:] - counts[batch.bounds[batch.owners]])


def _latest(marks: Array) -> Array:
    """For each token, the last marked one up to and including it."""
    return np.asarray(np.maximum.accumulate(np.where(marks, np.arange(len(marks)), 0)))
