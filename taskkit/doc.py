"""The two types that pass through every stage: a `Doc` and the `Span`s in it.

Offsets count code points into the untouched text and are the truth. BIO tags and word lists are
views of them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, make_dataclass, replace
from html import escape
from typing import Any, NamedTuple

#: The type of a location that has no finer one.
UNTYPED = "LOC"

_SHOWN = 60  # characters of a text in its repr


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
    type: str = UNTYPED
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
        cells: The whole row that it was read from, as (column, cell), if that was asked for.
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
    cells: tuple[tuple[str, str], ...] = ()

    @property
    def locations(self) -> tuple[Span, ...]:
        """The spans that are locations."""
        return tuple(span for span in self.spans if span.is_location)

    def __repr__(self) -> str:
        text = self.text if len(self.text) <= _SHOWN else self.text[: _SHOWN - 1] + "…"
        names = [repr(span.text) for span in self.locations[:5]] + ["…"] * (len(self.locations) > 5)
        found = f", locations=[{', '.join(names)}]" if self.labelled or names else ""
        return f"Doc({self.id!r}, {text!r}{found})"

    def _repr_html_(self) -> str:
        """For a notebook: the text, with each location marked and its type beside it."""
        parts, done = [], 0
        for span in self.locations:
            if done <= span.start < span.end <= len(self.text):
                label = "" if span.type == UNTYPED else f" <small>{escape(span.type)}</small>"
                name = escape(self.text[span.start : span.end])
                parts += [escape(self.text[done : span.start]), f"<mark>{name}{label}</mark>"]
                done = span.end
        marked = "".join([*parts, escape(self.text[done:])])
        # The classes keep a notebook from taking what stands between two dollar signs for TeX.
        return (
            '<p dir="auto" class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">'
            f"{marked}</p>"
        )


def _quick_maker(kind: type) -> Any:
    """A class that is called as `kind` is, and whose objects become `kind`s once they are filled.

    A frozen class sets each of its fields through a call, which takes three times as long.
    """

    def freeze(self: object) -> None:
        self.__class__ = kind

    same = [(each.name, each.type, field(default=each.default)) for each in fields(kind)]
    return make_dataclass(kind.__name__, same, namespace={"__post_init__": freeze}, slots=True)


#: For the loops that make one for each of millions of tweets.
new_span: type[Span] = _quick_maker(Span)
new_doc: type[Doc] = _quick_maker(Doc)


def without_labels(docs: Iterable[Doc]) -> list[Doc]:
    """The documents as a tagger is given them: unlabelled, and with no spans."""
    return [replace(doc, spans=(), labelled=False, word_list=None) for doc in docs]
