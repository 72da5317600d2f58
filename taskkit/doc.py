"""The two types that pass through every stage: a `Doc` and the `Span`s in it.

Offsets count code points into the untouched text and are the truth. BIO tags and word lists are
views of them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple


class Token(NamedTuple):
    """`text[start:end]` of a document, with a CoNLL file's columns between word and label."""

    text: str
    start: int
    end: int
    columns: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Span:
    """A mention of an entity: `text[start:end]` of a document."""

    text: str
    start: int
    end: int
    type: str = "LOC"
    confidence: float = 1.0
    is_location: bool = True


@dataclass(frozen=True, slots=True)
class Doc:
    """A tweet, or any other short text, with what is known about it.

    Attributes:
        spans: Mentions of any entity type, in text order.
        tokens: The corpus's own tokens, where its format has them.
        author_location: The free-text location in the author's profile.
        group: The event or community that the text comes from.
        labelled: Whether an empty `spans` means "no entity here" rather than "not known".
        word_list: The location words as a word-list file gave them. Scores use these in place of
            `spans`, so a word that could not be aligned still counts as missed.
        links: The addresses behind its short links, where the collector kept them.
        is_retweet: Whether the collector marked it as one. Its text is then the original's.
    """

    id: str
    text: str
    spans: tuple[Span, ...] = ()
    tokens: tuple[Token, ...] = ()
    author_location: str = ""
    group: str = ""
    labelled: bool = False
    word_list: tuple[str, ...] | None = None
    links: tuple[str, ...] = ()
    is_retweet: bool = False

    @property
    def locations(self) -> tuple[Span, ...]:
        """The spans that are locations."""
        return tuple(span for span in self.spans if span.is_location)


def without_labels(docs: Iterable[Doc]) -> list[Doc]:
    return [replace(doc, spans=(), labelled=False, word_list=None) for doc in docs]
