"""The gazetteer as a tagger on its own, for `taskkit match`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from taskkit.doc import Doc, Span
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.loose import are_near, is_known, names_inside
from taskkit.gazetteer.matcher import match
from taskkit.gazetteer.names import folded_key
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
        inner = self._loosely(batch.words.values)
        loose = np.isin(batch.words.codes, list(inner))
        loose[segments.tokens()] = False
        spans = [list(doc.spans) for doc in tagged]
        for token in np.flatnonzero(loose).tolist():
            owner, offsets = batch.owners[token], inner[batch.words.codes[token]]
            start, end = (int(batch.starts[token]) + offset for offset in offsets)
            spans[owner].append(Span(docs[owner].text[start:end], start, end))
        return [
            replace(doc, spans=tuple(sorted(found, key=lambda span: span.start)))
            for doc, found in zip(tagged, spans, strict=True)
        ]

    def _loosely(self, words: Sequence[str]) -> dict[int, tuple[int, int]]:
        """By a word's position, the offsets in it of a loose match."""
        found: dict[int, tuple[int, int]] = {}
        if self.partial:
            known = partial(is_known, self.gazetteer)
            found |= names_inside(words, self.gazetteer.folded, known, self.frequencies)
        if self.near:
            near = are_near(list(map(folded_key, words)), self.gazetteer, self.frequencies)
            found |= {code: (0, len(words[code])) for code in np.flatnonzero(near).tolist()}
        return found
