"""What a user tells a tagger without training it: their own names, and what is never a place."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from taskkit.doc import UNTYPED, Doc, Span
from taskkit.errors import TaskkitError
from taskkit.features.table import Table
from taskkit.formats.naming import SPREADSHEETS, TABLES, inner_suffix
from taskkit.gazetteer.index import Gazetteer
from taskkit.gazetteer.keys import Keys
from taskkit.gazetteer.matcher import Matches, best_cover, candidates
from taskkit.gazetteer.names import folded_key
from taskkit.gazetteer.sources import open_gazetteer, recipe_of
from taskkit.place import Kind
from taskkit.storage.lists import read_list
from taskkit.text.bio import with_spans

type Paths = Sequence[str | Path] | str | Path

_MARKS = ",:()#"  # a name goes on past one only if it was listed with one
_ORDINARY = 4.0  # Zipf; in lower case, a word this common is not taken for a name


@dataclass(frozen=True)
class Corrections:
    """Applied to a tagger's answers.

    Attributes:
        names: Each is a place wherever it stands.
        stopped: Nothing within one of these phrases is a place.
        marked: The keys of those phrases that have one of `_MARKS` in them.
        min_confidence: The least that the model's own spans need.
    """

    names: Gazetteer | None = None
    stopped: Keys | None = None
    marked: frozenset[str] = frozenset()
    min_confidence: float | None = None

    @classmethod
    def read(cls, gazetteer: Paths, stop: Paths, min_confidence: float | None) -> Corrections:
        """From gazetteer sources and lists of phrases, as a user gives them."""
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise TaskkitError(f"the least confidence must be from 0 to 1, not {min_confidence}.")
        lists = [stop] if isinstance(stop, str | Path) else stop
        entries = [entry for path in lists for entry in _read_phrases(Path(path))]
        keys = list(map(folded_key, entries))
        marked = frozenset(map(folded_key, filter(_has_mark, entries)))
        keys += [key.replace(" ", "") for key in keys]  # as a hashtag spells them
        names = open_gazetteer(recipe_of(gazetteer)) if gazetteer else None
        return cls(
            names, Keys.of(keys, ignores_case=True) if keys else None, marked, min_confidence
        )

    def __call__(self, table: Table, docs: list[Doc]) -> list[Doc]:
        """The tagged `docs` of `table`, corrected."""
        own = self._own_names(table, self.names) if self.names is not None else None
        stopped = self.stopped and _find(table, self.stopped, self.marked.__contains__)
        found = (
            with_spans(table.batch, m.segments) if m else [None] * len(docs) for m in (own, stopped)
        )
        return list(map(self._corrected, docs, *found))

    def _corrected(self, doc: Doc, own: Doc | None, stopped: Doc | None) -> Doc:
        spans = [span for span in doc.spans if span.confidence >= (self.min_confidence or 0)]
        for name in own.spans if own else ():
            spans = _with_name(spans, name)
        phrases = stopped.spans if stopped else ()
        kept = tuple(span for span in spans if not _is_within(span, phrases))
        return doc if kept == doc.spans else replace(doc, spans=kept)

    def _own_names(self, table: Table, names: Gazetteer) -> Matches:
        """In any case, but for an ordinary word. A dump's doubtful names are left out."""

        def is_marked(key: str) -> bool:
            return any(_has_mark(name.text) for place in names.look_up(key) for name in place.names)

        batch, found = table.batch, _find(table, names.keys(ignore_case=True), is_marked)
        records = found.records(names)
        is_word = table["case"].array("lower".__eq__) & (table.zipfs > _ORDINARY)[batch.types.codes]
        is_left_out = table.in_handle_or_link[found.starts] | (
            is_word[found.starts] & (found.sizes == 1)
        )
        is_left_out |= records["doubtful"] & (records["kind"] != Kind.LISTED)
        return best_cover(found.take(np.flatnonzero(~is_left_out)))


def _read_phrases(path: Path) -> list[str]:
    suffix = inner_suffix(path)
    entries = [] if suffix in SPREADSHEETS else list(read_list(path))
    has_columns = suffix in TABLES and entries[1:] and all({*",;\t"} & {*e} for e in entries)
    if has_columns or suffix in SPREADSHEETS:
        raise TaskkitError(
            f"{path} is a table. Save only the phrases, one to a line, as a .txt file."
        )
    return entries


def _has_mark(text: str) -> bool:
    return any(mark in text for mark in _MARKS)


def _find(table: Table, keys: Keys, is_marked: Callable[[str], bool]) -> Matches:
    """`Paris, Texas` is found as it was listed, but `Mill Road` is not in `the mill, road shut`."""
    found, batch = candidates(table.batch, keys, _MARKS), table.batch
    marks = batch.signs(dict.fromkeys(_MARKS, 1))[batch.types.codes]
    is_kept = found.segments.reduced(np.maximum, marks) == 0
    for row in np.flatnonzero(~is_kept):
        is_kept[row] = is_marked(found.keys.values[found.keys.codes[row]])
    return found.take(is_kept)


def _with_name(spans: list[Span], name: Span) -> list[Span]:
    """A span that holds the name stays, as `12 Mill Road` does. Any other on it gives way."""
    if _is_within(name, spans):
        return [replace(s, confidence=1.0) if _is_within(name, [s]) else s for s in spans]
    clear = [span for span in spans if span.end <= name.start or name.end <= span.start]
    kind = next((span.type for span in spans if span not in clear), UNTYPED)
    return sorted([*clear, replace(name, type=kind)], key=lambda span: span.start)


def _is_within(span: Span, others: Iterable[Span]) -> bool:
    return any(other.start <= span.start and span.end <= other.end for other in others)
