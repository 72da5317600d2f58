"""Brings corpora that were labelled by different rules to the ready-made tagger's own."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from taskkit.doc import Doc, Span
from taskkit.features.lexicon import Lexicon
from taskkit.features.table import Table
from taskkit.place import Kind
from taskkit.text.bio import with_spans

PEOPLE = ("PER", "person")

_ROUTE = re.compile(r"\b(?:(?:I|US|SR|FM)-|(?:Hwy|Highway|Route|Interstate) )\d{1,4}\b")
_LIKELY = 0.85


def with_routes(doc: Doc) -> Doc:
    """Numbered roads, such as `I-45`, are places, though no teacher reliably says so."""
    return _with(doc, [Span(match[0], *match.span()) for match in _ROUTE.finditer(doc.text)])


def with_well_known_places(docs: Sequence[Doc], lexicon: Lexicon) -> list[Doc]:
    """Annotators often pass over one in a hashtag, or in a longer name such as `Perth Police`."""
    table = Table.of(docs, lexicon)
    records, starts = table.records, table.names.starts
    is_known = records["kind"] >= np.where(table.names.sizes > 1, Kind.COUNTY, Kind.REGION)
    is_known &= ~records["doubtful"] & ~records["alternate"] & ~table.in_handle_or_link[starts]
    found = with_spans(table.batch, table.names.take(is_known).segments)

    def is_passed_over(name: Span, doc: Doc) -> bool:
        others = (span for span in doc.spans if not _are_apart(span, name))
        return not any(s.is_location or s.type in PEOPLE or s.text == name.text for s in others)

    return [
        _with(doc, [replace(s, confidence=_LIKELY) for s in names.spans if is_passed_over(s, doc)])
        for doc, names in zip(docs, found, strict=True)
    ]


def _with(doc: Doc, added: Sequence[Span]) -> Doc:
    """With the `added` spans, in place of any that they overlap."""
    clear = [span for span in doc.spans if all(_are_apart(span, new) for new in added)]
    return replace(doc, spans=tuple(sorted([*clear, *added], key=lambda span: span.start)))


def _are_apart(first: Span, second: Span) -> bool:
    return first.end <= second.start or second.end <= first.start
