"""The ALTA paper's words and POS tags (W, P), and its lexical features (L)."""

from functools import cache

import numpy as np

from taskkit.features.table import NOTHING, Table, context_column, lexical
from taskkit.text.batch import Column
from taskkit.text.characters import ALPHA, CAPITAL, code_points, text_of
from taskkit.text.normalise import normalised
from taskkit.text.pos import pos_column

_LEMMAS_UNDER = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}


@lexical
@context_column
def word(table: Table) -> Column:
    """The token as written, but one value for all links."""
    return table.batch.types


@lexical
@context_column
def norm(table: Table) -> Column:
    """The lower-case standard spelling."""
    words, lexicon = table["lower"], table.lexicon
    return Column(normalised(words.values, lexicon.spellings, lexicon.frequencies), words.codes)


@lexical
@context_column
def lemma(table: Table) -> Column:
    """The dictionary form of the standard spelling."""
    languages = _with_lemmas(table.lexicon.description.languages)
    if not languages:
        return table["norm"]
    from simplemma import lemmatize

    words = table["norm"].merged()
    return words.map(lambda word: lemmatize(word, languages).lower() if word.isalpha() else word)


@cache
def _with_lemmas(languages: tuple[str, ...]) -> tuple[str, ...]:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    filed = (_LEMMAS_UNDER.get(language, language) for language in languages)
    return tuple(language for language in filed if language in SUPPORTED_LANGUAGES)


@context_column
def pos(table: Table) -> Column:
    """The Penn Treebank tag, where the text is mainly English."""
    if not table.lexicon.description.is_english:
        return table.nothing
    return pos_column(table.batch.types, table.batch.bounds)


@context_column
def word_class(table: Table) -> Column:
    """Settles' brief word class: `Adelaide` is `Aa`, and `I-95` is `A_0`."""
    points = code_points(" ".join([*table["word"].values, ""]))
    present = np.flatnonzero(counts := np.bincount(points))
    classes = np.zeros(len(counts), np.uint32)
    classes[present] = [ord(_class_of(chr(point))) for point in present.tolist()]
    letters = classes[points]
    brief = Column.of(text_of(letters[letters != np.roll(letters, 1)]).split())
    numbers = np.where(table.batch.type_links, len(brief.values), brief.codes)
    return table.by_type([*brief.values, "link"], numbers)


def _class_of(character: str) -> str:
    if character.isupper():
        return "A"
    if character.isalpha():
        return "a"
    return "0" if character.isdigit() else " " if character == " " else "_"


@context_column
def case(table: Table) -> Column:
    """Capitalisation. Short words in capitals are set apart, as likely abbreviations."""
    shapes = table.batch.shapes
    tests = shapes.are_upper, shapes.open_with(CAPITAL), shapes.open_with(ALPHA)
    numbers = np.select(tests, [2 + shapes.sizes.clip(max=4), 2, ~table.batch.type_links])
    return table.by_type([NOTHING, "lower", "title", *(f"upper{n}" for n in "1234")], numbers)


@context_column
def locative(table: Table) -> Column:
    """Locative indicators: the names of the cue lists that hold the word."""
    return table.cue_lists(table["lower"])
