"""The ALTA paper's words and POS tags (W, P), and its lexical features (L)."""

import re
from functools import cache

import numpy as np

from taskkit.features.table import NOTHING, Table, context_column, lexical, word_column
from taskkit.text.batch import Column
from taskkit.text.characters import ALPHA, CAPITAL
from taskkit.text.normalise import normalise
from taskkit.text.pos import pos_column
from taskkit.text.tokens import is_link

_LEMMAS_UNDER = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}
_REPEATS = re.compile(r"(.)\1+")


@lexical
@context_column
def word(table: Table) -> Column:
    """The token as written, but one value for all links."""
    return table.batch.types


@lexical
@context_column
def norm(table: Table) -> Column:
    """The lower-case standard spelling."""
    lexicon = table.lexicon
    return table["word"].map(lambda word: normalise(word, lexicon.spellings, lexicon.frequencies))


@lexical
@context_column
def lemma(table: Table) -> Column:
    """The dictionary form of the standard spelling."""
    languages = _with_lemmas(table.lexicon.description.languages)
    if not languages:
        return table["norm"]
    from simplemma import lemmatize

    return table["norm"].map(
        lambda word: lemmatize(word, languages).lower() if word.isalpha() else word
    )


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
