"""Spans as BIO tags on a batch's tokens, and back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from taskkit.arrays import Array, ranges
from taskkit.doc import UNTYPED, Doc, Span, new_doc, new_span
from taskkit.text.batch import Batch

OUTSIDE, BEGIN, INSIDE = range(3)
TAG_NAMES = ("O", "B-LOC", "I-LOC")
NO_TYPE = -1


class Segments(NamedTuple):
    """Stretches of a batch's tokens, each from `starts[i]` up to `ends[i]`."""

    starts: Array
    ends: Array

    @property
    def sizes(self) -> Array:
        """How many tokens each has."""
        return np.asarray(self.ends - self.starts)

    def tokens(self) -> Array:
        """The tokens of every stretch, end to end."""
        return ranges(self.starts, self.sizes)

    def reduced(self, operation: np.ufunc, values: Array) -> Array:
        """For each stretch, `operation` over the `values` of its tokens."""
        return operation.reduceat(values[self.tokens()], np.cumsum(self.sizes) - self.sizes)

    def means(self, values: Array) -> Array:
        """For each stretch, the mean of its tokens' `values`, which may be rows."""
        return np.asarray((self.reduced(np.add, values).T / self.sizes).T)

    def tags(self, size: int) -> Array:
        """The tags that mark them, in a batch of `size` tokens."""
        tags = np.full(size, OUTSIDE, np.int8)
        tags[self.tokens()] = INSIDE
        tags[self.starts] = BEGIN
        return tags


def tags_of(batch: Batch, spans: Iterable[Iterable[Span]] | None = None) -> Array:
    """The tags that mark each document's `spans`, by default its locations."""
    tags = np.full(len(batch), OUTSIDE, np.int8)
    for _, first, stop in placed(batch, spans):
        tags[first], tags[first + 1 : stop] = BEGIN, INSIDE
    return tags


def types_of(batch: Batch, types: Sequence[str]) -> Array:
    """For each token, the position in `types` of its location's type, or `NO_TYPE`."""
    result = np.full(len(batch), NO_TYPE)
    for span, first, stop in placed(batch):
        if span.type in types:
            result[first:stop] = types.index(span.type)
    return result


def placed(
    batch: Batch, spans: Iterable[Iterable[Span]] | None = None
) -> Iterator[tuple[Span, int, int]]:
    """Each document's `spans`, by default its locations, with their first token and their end.

    A token is in a span if any of it is. A span of blanks alone is left out.
    """
    marked = (doc.locations for doc in batch.docs) if spans is None else spans
    for share, doc_spans in zip(batch.slices(), marked, strict=True):
        for span in doc_spans:
            first = share.start + batch.ends[share].searchsorted(span.start, "right")
            stop = share.start + batch.starts[share].searchsorted(span.end)
            if first < stop:
                yield span, first, stop


def segments_of(batch: Batch, tags: Array) -> Segments:
    """The stretches that `tags` mark. An I with nothing to continue opens one."""
    inside = tags != OUTSIDE
    continues = (tags == INSIDE) & np.roll(inside, 1) & ~batch.opens_doc
    starts = np.flatnonzero(inside & ~continues)
    return Segments(starts, np.flatnonzero(inside & ~np.roll(continues, -1)) + 1)


def with_spans(
    batch: Batch,
    segments: Segments,
    certainty: Array | None = None,
    types: Sequence[str] | None = None,
) -> list[Doc]:
    """The batch's documents with `segments` as their only spans, each of its own of the `types`.

    A span's confidence is the least `certainty` of its tokens.
    """
    starts, ends = segments
    confidences = (
        np.ones(len(starts)) if certainty is None else segments.reduced(np.minimum, certainty)
    )
    rows = batch.owners[starts], batch.starts[starts], batch.ends[ends - 1], confidences
    columns = *(row.tolist() for row in rows), types or [UNTYPED] * len(starts)
    found: dict[int, list[Span]] = defaultdict(list)
    docs = list(batch.docs)
    for owner, start, end, confidence, type in zip(*columns, strict=True):
        found[owner].append(new_span(docs[owner].text[start:end], start, end, type, confidence))
    # One that says "no places" already is its own answer, unless some were found.
    others = [n for n, d in enumerate(docs) if d.spans or not d.labelled or d.word_list is not None]
    for at in {*found, *others}:
        d, spans = docs[at], tuple(found.get(at, ()))
        known = d.tokens, d.author_location, d.group, True, None, d.links, d.is_retweet
        docs[at] = new_doc(d.id, d.text, spans, *known)
    return docs
