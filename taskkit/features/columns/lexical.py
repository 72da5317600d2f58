"""The ALTA paper's words and POS tags (W, P), and its lexical features (L)."""

import re
from collections.abc import Iterator
from itertools import chain

from taskkit.features.table import NOTHING, Table, context_column, lexical, word_column
from taskkit.text.batch import Column
from taskkit.text.normalise import normalise
from taskkit.text.pos import pos_tags
from taskkit.text.tokens import is_link

_REPEATS = re.compile(r"(.)\1+")


@lexical
@word_column
def word(word: str) -> str:
    """The token as written, but one value for all links."""
    return word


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
    import simplemma

    language = table.lexicon.description.language
    return table["norm"].map(
        lambda word: simplemma.lemmatize(word, lang=language).lower() if word.isalpha() else word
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
