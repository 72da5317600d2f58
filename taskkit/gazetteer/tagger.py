"""The gazetteer as a tagger on its own, for `taskkit match`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from taskkit.doc import Doc, Span
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.loose import name_inside, near_spelling
from taskkit.gazetteer.matcher import match
from taskkit.text.batch import Batch
from taskkit.text.bio import with_spans
from taskkit.text.frequency import ENGLISH, Frequencies, frequencies_of


@dataclass(frozen=True)
class Matcher:
    """Marks the gazetteer's names.

    Attributes:
        ignore_case: Match `perth` and `PERTH` too.
        partial: Match names inside unusual words, in any case.
        near: Match unusual words that are near a name's spelling.
    """

    gazetteer: Gazetteer
    ignore_case: bool = False
    partial: bool = False
    near: bool = False
    frequencies: Frequencies = frequencies_of(ENGLISH)

    def __call__(self, docs: Sequence[Doc]) -> list[Doc]:
        """One batch of documents, each with the names in it as its only spans."""
        batch = Batch.of(docs, self.frequencies)
        segments = match(batch, self.gazetteer, ignore_case=self.ignore_case).segments
        tagged = with_spans(batch, segments)
        if not (self.partial or self.near):
            return tagged
        inner = [self._loosely(word) for word in batch.words.values]
        loose = np.array([offsets is not None for offsets in inner], bool)[batch.words.codes]
        loose[segments.tokens()] = False
        spans = [list(doc.spans) for doc in tagged]
        for token in np.flatnonzero(loose).tolist():
            owner, offsets = batch.owners[token], inner[batch.words.codes[token]] or ()
            start, end = (int(batch.starts[token]) + offset for offset in offsets)
            spans[owner].append(Span(docs[owner].text[start:end], start, end))
        return [
            replace(doc, spans=tuple(sorted(found, key=lambda span: span.start)))
            for doc, found in zip(tagged, spans, strict=True)
        ]

    def _loosely(self, word: str) -> tuple[int, int] | None:
        if self.near and near_spelling(word, self.gazetteer, self.frequencies):
            return 0, len(word)
        return name_inside(word, self.gazetteer, self.frequencies) if self.partial else None
