"""The cases behind a score: each span as correct, missed, spurious, miscut or mistyped."""

import re
from collections.abc import Container, Iterable
from typing import Literal, NamedTuple

from taskkit.doc import Doc, Span
from taskkit.formats import location_words, unaligned_words, word_key
from taskkit.formats.entity_types import type_key
from taskkit.formats.wordlists import span_words

Kind = Literal["correct", "missed", "spurious", "boundary", "mistyped"]
_HASHTAG = re.compile(r"#\w+")


class Mark(NamedTuple):
    """A gold or a predicted span, judged. A gold word that is not in the text has no length.

    Attributes:
        seen: Whether training had the name: for a boundary error, the gold name.
        type: Its type, where types are judged.
    """

    text: str
    start: int
    end: int
    kind: Kind
    is_gold: bool
    in_hashtag: bool
    seen: bool
    type: str = ""


def marks(gold: Doc, predicted: Doc, names: Container[str] = (), typed: bool = False) -> list[Mark]:
    """Both sides' spans. `names` are the word keys of the locations in training.

    If `typed`, a span with the right offsets must have the right type too.

    A word list does not say where one name ends and the next begins, nor which of two like words
    it means. So against one, neighbouring spans are joined, and only their words are compared.
    """
    by_words = gold.word_list is not None
    expected, found = (
        _joined(gold.text, doc.locations) if by_words else list(doc.locations)
        for doc in (gold, predicted)
    )
    is_perfect = by_words and {*location_words(gold)} == {*location_words(predicted)}
    hashtags = [match.span() for match in _HASHTAG.finditer(gold.text)] if expected or found else []

    def identity(span: Span) -> object:
        return word_key(span.text) if by_words else (span.start, span.end)

    def judge(span: Span, others: list[Span], is_gold: bool) -> Mark:
        touched = [other for other in others if other.start < span.end and span.start < other.end]
        kind: Kind = "boundary" if touched else "missed" if is_gold else "spurious"
        if is_perfect or identity(span) in map(identity, touched):
            agrees = not typed or type_key(span.type) in (type_key(other.type) for other in touched)
            kind = "correct" if agrees else "mistyped"
        in_hashtag = any(start < span.end and span.start < end for start, end in hashtags)
        seen = word_key((span if is_gold or not touched else touched[0]).text) in names
        return Mark(
            span.text, span.start, span.end, kind, is_gold, in_hashtag, seen, span.type * typed
        )

    is_whole = not by_words or location_words(gold) == span_words(gold)  # spares aligning again
    unplaced = [] if is_whole else [Span(word, 0, 0) for word in unaligned_words(gold)]
    return [judge(span, found, True) for span in expected + unplaced] + [
        judge(span, expected, False) for span in found
    ]


def _joined(text: str, spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        start, end = span.start, span.end
        if joined and not text[joined[-1].end : start].strip():
            last = joined.pop()
            start, end = last.start, max(last.end, end)
        joined.append(Span(text[start:end], start, end))
    return joined
